//! Runs the commands that README.md and docs/*.md show.
//!
//! In a fenced block, but for JavaScript's, a line that starts with `gridcleave ` or `$ gridcleave ` is run in a scratch
//! folder with a copy of examples/, and must answer. After a `$` line comes its output, in which `...` stands for any
//! lines. A block under `<!-- not run -->` is about the reader's own files.
//!
//! With `GRIDCLEAVE_MANUAL`, the pages are those of an earlier release, in that folder. Its summaries may be worded
//! otherwise by now, so only the output of `--json` and of a plain `judge` must still be as shown.

use std::path::{Path, PathBuf};

use crate::{root, run};

struct Shown {
    command: String,
    output: Vec<String>,
}

fn commands(page: &str) -> Vec<Shown> {
    let (mut found, mut lines, mut skip) = (Vec::<Shown>::new(), page.lines(), false);
    while let Some(line) = lines.next() {
        if !line.trim_start().starts_with("```") {
            skip = line.contains("<!-- not run -->") || (skip && line.is_empty());
            continue;
        }
        skip |= line.trim() == "```js";
        let block = Vec::from_iter(lines.by_ref().take_while(|line| !line.trim_start().starts_with("```")));
        let block = if std::mem::take(&mut skip) { String::new() } else { block.join("\n").replace("\\\n", " ") };
        let mut has_output = false;
        for line in block.lines() {
            if let Some(command) = line.trim_start().trim_start_matches("$ ").strip_prefix("gridcleave ") {
                found.push(Shown { command: command.to_owned(), output: Vec::new() });
                has_output = line.trim_start().starts_with("$ ");
            } else if line.starts_with("$ ") {
                has_output = false;
            } else if has_output {
                found.last_mut().unwrap().output.push(line.to_owned());
            }
        }
    }
    found
}

fn same_lines(shown: &[String], real: &[&str]) -> bool {
    match shown {
        [] => real.is_empty(),
        [dots, rest @ ..] if dots == "..." => (0..=real.len()).any(|skipped| same_lines(rest, &real[skipped..])),
        [blank, rest @ ..] if blank.is_empty() && real.is_empty() => same_lines(rest, real),
        [line, rest @ ..] => real.first().is_some_and(|first| first == line) && same_lines(rest, &real[1..]),
    }
}

fn copy_tree(from: &Path, to: &Path, with_files: bool) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_tree(&entry.path(), &to.join(entry.file_name()), with_files);
        } else if with_files {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn fault(folder: &Path, shown: &Shown) -> Option<String> {
    let (mut args, mut input) = (Vec::new(), Vec::new());
    let mut words = shlex::split(&shown.command).expect("the quotes pair up").into_iter();
    while let Some(word) = words.next() {
        match word.as_str() {
            "<" => input = std::fs::read(folder.join(words.next().unwrap())).unwrap(),
            ">" | "|" | "&&" => break,
            _ => args.push(word),
        }
    }
    let run = run(folder, &args, &input);
    let printed = format!("{}{}", run.stderr, run.stdout);
    let shows_error = shown.output.first().is_some_and(|line| line.starts_with("error:"));
    let agrees = [&run.stdout, &printed].iter().any(|text| same_lines(&shown.output, &Vec::from_iter(text.lines())));
    let passes = (run.status < 2 || shows_error) && (shown.output.is_empty() || agrees);
    (!passes).then(|| format!("gridcleave {}\n{printed}", shown.command))
}

#[test]
fn commands_run_as_shown() {
    let earlier = std::env::var_os("GRIDCLEAVE_MANUAL").map(PathBuf::from);
    let top = earlier.clone().unwrap_or_else(root);
    let pages = top.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([top.join("README.md")]).filter(|page| page.extension().is_some_and(|end| end == "md"));
    let (mut count, mut failures) = (0, Vec::new());
    for page in pages.filter(|page| page.exists()) {
        let folder = tempfile::tempdir().unwrap();
        copy_tree(&top.join("examples"), &folder.path().join("examples"), true);
        copy_tree(&top.join("docs"), &folder.path().join("docs"), false);
        for mut shown in commands(&std::fs::read_to_string(&page).unwrap()) {
            let is_exact =
                shown.command.contains("--json") || (shown.command.starts_with("judge") && shown.output.len() == 1);
            if earlier.is_some() && !is_exact && !shown.output.first().is_some_and(|line| line.starts_with("error:")) {
                shown.output.clear();
            }
            let fault = fault(folder.path(), &shown);
            count += 1;
            failures.extend(fault.map(|fault| format!("{}: {fault}", page.file_name().unwrap().display())));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(count >= 10, "only {count} commands were found");
}

#[test]
fn help_examples_on_our_own_maps_run() {
    for job in ["route", "cost-distance", "cut", "melt", "judge", "info"] {
        let help = run(&root(), &[job, "--help"], b"").stdout;
        let examples = help.lines().filter_map(|line| line.trim().strip_prefix("gridcleave "));
        let ours = Vec::from_iter(examples.filter(|command| command.contains("examples/")));
        assert!(!ours.is_empty(), "{job} has no example");
        for command in ours {
            assert_eq!(fault(&root(), &Shown { command: command.to_owned(), output: Vec::new() }), None);
        }
    }
}
