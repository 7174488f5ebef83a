//! Answers on real maps that others have published.

use crate::{real_file, root, run};

/// A debug build takes a sample of each scenario, and a release build all of it.
const STRIDE: usize = if cfg!(debug_assertions) { 23 } else { 1 };

#[test]
#[ignore = "needs ../shared/data"]
fn moving_ai_lengths_are_met_from_both_sides() {
    for name in ["16room_000", "Berlin_0_1024", "maze512-32-0", "random512-10-0"] {
        let map = real_file(&format!("movingai/{name}.map"));
        let scenario = std::fs::read_to_string(format!("{map}.scen")).unwrap();
        let lines = Vec::from_iter(scenario.lines().skip(1).step_by(STRIDE));
        let input = format!("version 1\n{}", lines.join("\n"));
        let answers = run(&root(), &["route", &map, "--queries", "-", "--json"], input.as_bytes()).objects();
        assert!(answers.len() == lines.len() && lines.len() > 50, "{name}");
        for (line, answer) in lines.iter().zip(answers) {
            let published: f64 = line.split_whitespace().last().unwrap().parse().unwrap();
            assert!((answer["cost"].as_f64().unwrap() - published).abs() <= 1e-5 * published, "{line}: {answer}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_path_over_free_shrubland_takes_no_needless_step() {
    let map = real_file("geotiff/zion_nlcd2011.tif");
    let words =
        ["route", &map, "--costs", "52=0,*=5", "--from", "1300,100", "--to", "100,900", "--units", "cells", "--json"];
    let route = &run(&root(), &words, b"").objects()[0];
    assert!((route["cost"].as_f64().unwrap() - 417.63456).abs() < 1e-3, "{}", route["cost"]);
    assert!(route["steps"].as_u64().unwrap() <= 2276, "{}", route["steps"]);
}
