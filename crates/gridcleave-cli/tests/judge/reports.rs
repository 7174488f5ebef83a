//! What the command says of right programs, wrong ones, and its own flags.

use crate::{PROGRAM, judge, run, test, verdict};

const PROBLEMS: [&str; 5] = ["14923", "2206", "14442", "1420", "2573"];

#[test]
fn right_programs_are_accepted_and_find_every_input_legal() {
    for problem in PROBLEMS {
        let verdict = verdict(test(problem, &["right"], &["--seed", "3", "--time-limit", "60"]));
        assert_eq!(verdict["status"], "accepted", "{verdict}");
        assert!(verdict["cases"].as_u64().unwrap() > 300 && verdict["slowest"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn a_wrong_answer_comes_small_with_its_explanation() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("failure.txt").display().to_string();
    for (problem, slip) in [("14923", "one-visited-array"), ("1420", "no-reverse-arcs"), ("2573", "melts-in-place")] {
        let found = verdict(test(problem, &[slip], &[]));
        let alone = verdict(test(problem, &[slip], &["--threads", "1"]));
        assert!(["status", "cases", "input", "expected", "got"].iter().all(|key| found[key] == alone[key]));
        assert_eq!(found["status"], "wrong_answer");
        let (status, report, _) = run(test(problem, &[slip], &["--out", &file]));
        let (input, got) = (found["input"].as_str().unwrap(), found["got"].as_str().unwrap());
        assert_eq!((status, std::fs::read_to_string(&file).unwrap().as_str()), (1, input));
        let (_, shown, _) = run(judge(&[problem, &file, "--show"]));
        let (expected, explanation) = shown.split_once('\n').unwrap();
        assert_eq!(found["expected"].to_string(), expected);
        let (_, rest) = report.split_once('\n').unwrap();
        assert!(rest.starts_with(&format!("Expected: {expected}\nGot:      {got}\nCPU time: 0.")), "{report}");
        assert!(report.ends_with(&format!("{input}{explanation}")), "{report}");
    }
}

#[test]
fn a_large_input_goes_to_a_new_file_that_the_report_names() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    std::fs::write(folder.path().join("failure-1420-1.txt"), "mine").unwrap();
    let mut command = test("1420", &["wrong-on-tall-maps"], &[]);
    command.current_dir(&folder);
    let (status, report, _) = run(command);
    assert!(status == 1 && report.lines().count() < 10 && report.contains("failure-1420-2.txt"), "{report}");
    assert!(read("failure-1420-1.txt") == "mine" && read("failure-1420-2.txt").starts_with("60 1\n"));
}

#[test]
fn generated_inputs_are_legal_and_follow_their_seed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("input.txt");
    for (problem, greatest) in PROBLEMS.into_iter().zip(["1000 1000", "1000 1000", "1000 1000", "100 100", "300 300"]) {
        let generate = |flags: &[&str]| run(judge(&[&[problem, "--generate"], flags].concat())).1;
        let inputs = [generate(&["--seed", "1"]), generate(&["--seed", "2"]), generate(&["--large"])];
        assert!(inputs[0] == generate(&["--seed", "1"]) && inputs[0] != inputs[1] && inputs[2].starts_with(greatest));
        for input in inputs {
            std::fs::write(&file, input).unwrap();
            let mut program = std::process::Command::new(&*PROGRAM);
            program.args([problem, "right"]).stdin(std::fs::File::open(&file).unwrap());
            assert_eq!(run(program).1.trim(), run(judge(&[problem, file.to_str().unwrap()])).1.trim());
        }
    }
}

#[test]
fn each_path_of_a_proof_has_its_own_mark() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("input.txt");
    std::fs::write(&file, "3 7\n.......\n.K...H.\n.......\n").unwrap();
    let (_, shown, _) = run(judge(&["1420", file.to_str().unwrap(), "--show"]));
    let map = Vec::from_iter(shown.rsplit("\n\n").next().unwrap().lines().map(str::as_bytes));
    for (mark, path) in (b'1'..=b'3').map(|mark| (mark, format!("Path {}: ", char::from(mark)))) {
        let line = shown.lines().find_map(|line| line.strip_prefix(&path)).unwrap();
        let numbers = Vec::from_iter(line.matches(char::is_numeric).map(|digit| digit.parse::<usize>().unwrap() - 1));
        let mut marks = Vec::from_iter(numbers.chunks(2).map(|cell| map[cell[0]][2 * cell[1]]));
        marks.sort_unstable();
        marks.dedup();
        assert_eq!(marks, [mark, b'@', b'H', b'K'], "{shown}");
    }
}

#[test]
fn a_bad_call_is_an_error_and_no_verdict() {
    let calls: [(&[&str], &[&str]); 13] = [
        (&["--test", "./no-such-program"], &["cannot start", "no-such-program"]),
        (&["--test", "."], &["cannot start"]),
        (&["--test", " "], &["empty"]),
        (&["--test", "'open"], &["quote"]),
        (&["--test", "x", "--out", "main.py"], &["main.py", ".txt"]),
        (&["--test", "x", "--time-limit", "0"], &["--time-limit", "above 0"]),
        (&["--test", "x", "--generate"], &["--test", "--generate"]),
        (&["--test", "x", "--large"], &["--test", "--large"]),
        (&["--test", "x", "input.txt"], &["--test", "FILE"]),
        (&["--generate", "--time-limit", "1"], &["--generate", "--time-limit"]),
        (&["--generate", "--json"], &["--generate", "--json"]),
        (&["--large"], &["--generate"]),
        (&["--seed", "1"], &["--test", "--generate"]),
    ];
    for (flags, words) in calls {
        let (status, output, errors) = run(judge(&[&["1420"], flags].concat()));
        assert!(
            status == 2 && output.is_empty() && words.iter().all(|word| errors.contains(word)),
            "{flags:?}: {errors}"
        );
    }
}
