//! The command, run as a user runs it.

mod cases;
mod manual;
mod real_maps;
mod streams;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_gridcleave");

#[derive(Debug)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    /// The JSON object on each line.
    fn objects(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect("each line is JSON")).collect()
    }
}

fn command(folder: &Path, args: &[impl AsRef<str>]) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(args.iter().map(AsRef::as_ref))
        .current_dir(folder)
        .env_remove("CLICOLOR_FORCE")
        .env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(folder: &Path, args: &[impl AsRef<str>], input: &[u8]) -> Run {
    let mut child = command(folder, args).spawn().unwrap();
    // A command that fails early may not read its input.
    _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().expect("no signal"), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// One of the real files, which are kept beside the checkout. A test that needs one is marked `#[ignore]`.
fn real_file(name: &str) -> String {
    let path = root().join("../shared/data").join(name);
    assert!(path.exists(), "../shared/data/{name} is absent");
    path.display().to_string()
}
