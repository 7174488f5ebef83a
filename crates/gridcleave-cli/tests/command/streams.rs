//! What goes to which stream and file, and how a run ends.

use std::io::Write;

use crate::{command, root, run};

#[test]
fn a_closed_pipe_is_quiet() {
    let map = format!("S{}T", ".".repeat(100_000));
    let mut child = command(&root(), &["route", "-", "--json"]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(map.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_standard_output_is_an_error() {
    let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let output = command(&root(), &["route", "examples/maze.txt"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("standard output"));
}

/// A limit on the size of files kills the process in mid-write, or with that signal ignored acts like a full disk.
#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_or_is_killed_leaves_the_old_file() {
    for name in ["old.png", "old.gif", "old.tif", "old.asc", "old.npy", "old.geojson", "old.csv"] {
        for (trap, status) in [("", None), ("trap '' XFSZ;", Some(2))] {
            let folder = tempfile::tempdir().unwrap();
            let old = folder.path().join(name);
            std::fs::write(&old, "old").unwrap();
            let script = format!(r#"{trap} ulimit -c 0; ulimit -f 0; exec "$0" melt examples/iceberg.txt --out "$1""#);
            let mut shell = std::process::Command::new("sh");
            let output = shell.args(["-c", &script, crate::BINARY]).arg(&old).current_dir(root()).output().unwrap();
            assert_eq!(output.status.code(), status, "{name}");
            assert_eq!(std::fs::read_to_string(&old).unwrap(), "old");
            if status.is_some() {
                assert!(String::from_utf8_lossy(&output.stderr).contains(name));
                assert_eq!(folder.path().read_dir().unwrap().count(), 1);
            }
        }
    }
}

#[test]
fn an_unwritable_output_is_reported_before_the_map_is_read() {
    let run = run(&root(), &["route", "-", "--out", "no-such-folder/way.csv"], b"no map at all?");
    assert!(run.status == 2 && run.stderr.contains("no-such-folder does not exist"), "{run:?}");
}

#[test]
fn queries_answer_in_order_and_exit_0() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("queries.csv"), "0,0,0,1\n0,2,0,0\n0,0,0,3\n").unwrap();
    let done = run(folder.path(), &["route", "-", "--queries", "queries.csv", "--json", "--out", "all.csv"], b"..#.");
    let answers = done.objects();
    assert_eq!(Vec::from_iter(answers.iter().map(|answer| &answer["status"])), ["found", "error", "unreachable"]);
    assert!(done.status == 0 && answers[0].get("path").is_none());
    assert_eq!(std::fs::read_to_string(folder.path().join("all.csv")).unwrap().lines().count(), 4);
}

#[test]
fn written_rasters_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let route = ["route", "-", "--to", "right", "--breaches", "1", "--out", "way.tif", "--field", "field.npy"];
    assert_eq!(run(folder.path(), &route, b"S5#.").status, 0);
    assert_eq!(
        run(folder.path(), &["melt", "-", "--rule", "level", "--at", "2", "--out", "pieces.asc"], b"9 2 9").status,
        0
    );
    for (name, greatest) in [("way.tif", 2), ("field.npy", 7), ("pieces.asc", 2)] {
        assert_eq!(run(folder.path(), &["info", name, "--json"], b"").objects()[0]["max"], greatest, "{name}");
    }
}

#[test]
fn a_melt_of_many_splits_is_a_screenful_led_by_the_largest() {
    let teeth = String::from_iter((1..500).map(|level| format!("999 {level} ")));
    let ridge = format!("{teeth}{}700 {}", "999 ".repeat(40), "999 ".repeat(30));
    let summary = run(&root(), &["melt", "-", "--rule", "level"], ridge.as_bytes()).stdout;
    assert!(summary.lines().count() <= 20 && summary.contains("--min-size"), "{summary}");
    assert!(summary.lines().nth(2).unwrap().split_whitespace().eq(["700", "30", "40", "2", "0,1038"]), "{summary}");
}

#[test]
fn a_printed_time_is_never_before_its_split() {
    let summary = run(&root(), &["melt", "-", "--rule", "level"], b"9 2.00000001234 9").stdout;
    assert!(summary.contains("first split is at level 2.0000001."), "{summary}");
}

#[test]
fn a_huge_map_is_drawn_small_with_its_route() {
    let map = format!("{}\n", ".".repeat(1000)).repeat(700);
    let drawn = run(&root(), &["route", "-", "--from", "0,0", "--to", "699,999", "--show"], map.as_bytes()).stdout;
    assert!(drawn.lines().count() < 70 && drawn.lines().all(|line| line.chars().count() <= 120), "{drawn}");
    assert!(drawn.matches('*').count() > 100 && !drawn.contains('\x1b'));
}

#[test]
fn colour_can_be_forced_but_never_reaches_json() {
    let printed = |flag| {
        command(&root(), &["route", "examples/maze.txt", flag]).env("CLICOLOR_FORCE", "1").output().unwrap().stdout
    };
    assert!(printed("--show").contains(&0x1b) && !printed("--json").contains(&0x1b));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&root(), &["completions", shell], b"").stdout.contains("chokepoints"), "{shell}");
    }
}

#[test]
fn a_summary_stops_counting_a_long_proof() {
    for (rows, paths) in [(1000, "by 1000 paths,"), (1001, "by more than 1000 paths,")] {
        let summary = run(&root(), &["cut", "-", "--proof"], "S.T\n".repeat(rows).as_bytes()).stdout;
        assert!(summary.contains(paths), "{summary}");
    }
}

#[test]
fn a_drawing_tells_targets_from_sites() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("s.csv"), "row,col\n0,0\n").unwrap();
    std::fs::write(folder.path().join("t.csv"), "row,col\n0,2\n").unwrap();
    let run = run(folder.path(), &["network", "-", "--sites", "s.csv", "--targets", "t.csv", "--show"], b"...");
    assert!(run.stdout.ends_with("S * T\nS site   * route   T target\n"), "{run:?}");
}

#[test]
fn queries_refuse_to_snap() {
    let run = run(&root(), &["route", "examples/maze.txt", "--queries", "-", "--snap", "2"], b"0,0,0,1");
    assert!(run.stderr.contains("--snap does not go with --queries"), "{run:?}");
}
