//! Programs that hang, crash, flood, read nothing or fork.

use crate::{run, test, verdict};

#[test]
fn each_misdeed_has_its_verdict() {
    let misdeeds = [
        ("silent", "30", "wrong_answer", "printed nothing"),
        ("deaf", "30", "wrong_answer", "another answer"),
        ("garbles", "30", "wrong_answer", "another answer"),
        ("floods", "30", "wrong_answer", "too much"),
        ("aborts", "30", "runtime_error", "ended by"),
        ("exits", "30", "runtime_error", "status 3"),
        ("sleeps", "0.1", "time_limit", "after waiting"),
        ("spins", "0.2", "time_limit", "within 0.2 s"),
        ("naps", "0.4", "wrong_answer", "another answer"),
        ("floods-errors", "0.2", "time_limit", "within 0.2 s"),
    ];
    for (behaviour, limit, status, reason) in misdeeds {
        let found = verdict(test("1420", &[behaviour], &["--time-limit", limit]));
        assert_eq!(
            (found["status"].as_str(), found["input"].as_str()),
            (Some(status), Some("1 2\nKH\n")),
            "{behaviour}"
        );
        assert!(found["reason"].as_str().unwrap().contains(reason) && found.to_string().len() < 6000, "{found}");
    }
}

#[test]
fn a_programs_text_cannot_steer_the_terminal() {
    for (behaviour, words) in [("garbles", "[2J"), ("exits", "last words")] {
        let (_, report, _) = run(test("1420", &[behaviour], &[]));
        assert!(report.contains(words) && !report.contains('\x1b') && report.lines().count() < 50, "{report}");
    }
}

#[test]
fn an_endless_loop_is_shrunk_too() {
    let found = verdict(test("2573", &["hangs-on-wide-maps"], &["--time-limit", "0.5"]));
    assert_eq!(found["status"], "time_limit");
    assert!(found["input"].as_str().unwrap().starts_with("3 6\n"), "{found}");
    assert_eq!(found["expected"], 0);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::process::ExitStatusExt;
    use std::path::Path;
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, kill_process};

    use crate::{test, verdict};

    fn noted(file: &Path) -> Vec<String> {
        std::fs::read_to_string(file).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    fn assert_all_gone(file: &Path) {
        let mut ids = noted(file);
        assert!(ids.len() >= 3);
        ids.retain(|id| {
            std::fs::read_to_string(format!("/proc/{id}/comm")).is_ok_and(|name| name == "judge program\n")
        });
        assert!(ids.is_empty(), "{ids:?} are left");
    }

    #[test]
    fn no_child_outlives_the_test() {
        for (behaviour, limit, status) in [("forks", "30", "wrong_answer"), ("forks-and-hangs", "0.3", "time_limit")] {
            let file = tempfile::NamedTempFile::new().unwrap();
            let found = verdict(test("1420", &[behaviour, file.path().to_str().unwrap()], &["--time-limit", limit]));
            assert_eq!(found["status"], status);
            assert_all_gone(file.path());
        }
    }

    #[test]
    fn no_child_outlives_a_signal() {
        for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
            let file = tempfile::NamedTempFile::new().unwrap();
            let behaviour = ["forks-and-hangs", file.path().to_str().unwrap()];
            let (mut judge, began) =
                (test("1420", &behaviour, &["--time-limit", "90"]).spawn().unwrap(), Instant::now());
            while noted(file.path()).len() < 3 && began.elapsed() < Duration::from_secs(60) {
                std::thread::sleep(Duration::from_millis(10));
            }
            kill_process(Pid::from_child(&judge), signal).unwrap();
            assert_eq!(judge.wait().unwrap().signal(), Some(signal.as_raw()));
            assert_all_gone(file.path());
        }
    }

    #[test]
    fn the_time_of_a_child_counts() {
        let found = verdict(test("1420", &["has-a-child-spin"], &["--time-limit", "0.2"]));
        assert!(found["status"] == "time_limit" && found["time"].as_f64().unwrap() > 0.2, "{found}");
    }

    #[test]
    fn a_program_that_hoards_memory_is_stopped() {
        let found = verdict(test("1420", &["hoards"], &["--max-memory", "32M", "--time-limit", "60"]));
        assert!(found["status"] == "runtime_error" && found["reason"].as_str().unwrap().contains("memory"), "{found}");
    }
}
