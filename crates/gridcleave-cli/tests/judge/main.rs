//! `gridcleave judge --test` and `--generate`, with real processes. The library's own tests try many more slips.

mod conduct;
mod reports;

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

/// The path of program/main.rs, compiled.
static PROGRAM: LazyLock<String> = LazyLock::new(|| {
    let name = format!("judge program{}", std::env::consts::EXE_SUFFIX);
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (built, kept) = (folder.path().join(&name), Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name));
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "-O", "tests/judge/program/main.rs", "-o"]).arg(&built);
    assert!(rustc.current_dir(env!("CARGO_MANIFEST_DIR")).status().unwrap().success());
    std::fs::rename(built, &kept).unwrap();
    kept.display().to_string()
});

fn judge(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcleave"));
    command.arg("judge").args(args).env_remove("CLICOLOR_FORCE").stdin(Stdio::null());
    command
}

/// Tests the program, given the words after its problem.
fn test(problem: &str, behaviour: &[&str], flags: &[&str]) -> Command {
    let program = shlex::try_join([&[PROGRAM.as_str(), problem], behaviour].concat()).unwrap();
    judge(&[&[problem, "--test", &program], flags].concat())
}

/// The exit status, the output and the errors.
fn run(mut command: Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn verdict(mut command: Command) -> Value {
    command.arg("--json");
    let (status, output, errors) = run(command);
    let verdict: Value = serde_json::from_str(&output).expect(&errors);
    assert_eq!((status, errors.as_str()), (i32::from(verdict["status"] != "accepted"), ""));
    verdict
}
