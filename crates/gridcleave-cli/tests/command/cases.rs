//! The tables of small cases, which tests/cases/README.md describes.

use serde_json::Value;

use crate::{Run, real_file, root, run};

const EXPECTED: [&str; 3] = ["json", "stdout", "error"];
const OTHER_KEYS: [&str; 10] =
    ["args", "map", "file", "encoding", "data", "files", "inputs", "arrays", "warning", "tolerance"];

fn matches(wanted: &Value, found: &Value, tolerance: f64) -> bool {
    match (wanted, found) {
        (Value::Object(wanted), Value::Object(found)) => {
            wanted.iter().all(|(key, wanted)| found.get(key).is_some_and(|found| matches(wanted, found, tolerance)))
        }
        (Value::Array(wanted), Value::Array(found)) => {
            wanted.len() == found.len()
                && wanted.iter().zip(found).all(|(wanted, found)| matches(wanted, found, tolerance))
        }
        (Value::Number(wanted), Value::Number(found)) if wanted.is_f64() => {
            let (wanted, found) = (wanted.as_f64().unwrap(), found.as_f64().unwrap());
            (wanted - found).abs() <= tolerance * wanted.abs()
        }
        (_, Value::Null) => wanted == "null",
        _ => wanted == found,
    }
}

/// Rows of numbers as a `.npy` file of doubles.
fn npy(rows: &[toml::Value]) -> Vec<u8> {
    let cells = Vec::from_iter(rows.iter().flat_map(|row| row.as_array().unwrap()));
    let shape = (rows.len(), cells.len() / rows.len());
    let header = format!("{:117}\n", format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape:?}, }}"));
    let number = |cell: &&toml::Value| cell.as_float().unwrap_or_else(|| cell.as_integer().unwrap() as f64);
    let numbers = Vec::from_iter(cells.iter().map(number).flat_map(f64::to_le_bytes));
    [b"\x93NUMPY\x01\0\x76\0", header.as_bytes(), &numbers].concat()
}

fn run_case(case: &toml::Value) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let text = |key| case.get(key).and_then(toml::Value::as_str);
    let table = |key| case.get(key).and_then(toml::Value::as_table).into_iter().flatten();
    let map = match text("data") {
        Some(name) => real_file(name),
        None => text("file").unwrap_or("map.txt").to_owned(),
    };
    match (text("map"), text("encoding")) {
        (Some(text), Some("utf-16")) => {
            write(&map, &Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes)));
        }
        (Some(text), _) => write(&map, text.as_bytes()),
        (None, _) => {}
    }
    table("files").for_each(|(name, text)| write(name, text.as_str().unwrap().as_bytes()));
    table("arrays").for_each(|(name, rows)| write(name, &npy(rows.as_array().unwrap())));
    for name in case.get("inputs").and_then(toml::Value::as_array).into_iter().flatten() {
        let name = name.as_str().unwrap();
        write(name, &std::fs::read(root().join("tests/cases/inputs").join(name)).unwrap());
    }
    let words = shlex::split(text("args").unwrap()).unwrap();
    let mut args = Vec::from_iter(words.iter().map(|word| if word == "MAP" { &map[..] } else { word }));
    args.extend(case.get("json").map(|_| "--json"));
    run(folder.path(), &args, b"")
}

fn passes(case: &Value, run: &Run) -> bool {
    let said = |words: &[Value]| {
        words.iter().all(|word| run.stderr.to_lowercase().contains(&word.as_str().unwrap().to_lowercase()))
    };
    if let Some(words) = case["error"].as_array().filter(|_| run.status == 2 || case["json"].is_null()) {
        return run.status == 2 && run.stdout.is_empty() && said(words);
    }
    if let Some(line) = case["stdout"].as_str() {
        return run.status == 0 && run.stdout == format!("{line}\n");
    }
    let Ok(answer) = serde_json::from_str::<Value>(&run.stdout) else { return false };
    let no_way = answer.get("answer").is_none()
        && matches!(answer["status"].as_str(), Some("unreachable" | "impossible" | "partial"));
    let warned =
        case["warning"].as_array().is_none_or(|words| said(words) && words.is_empty() == run.stderr.is_empty());
    run.status == i32::from(no_way)
        && matches(&case["json"], &answer, case["tolerance"].as_f64().unwrap_or(1e-6))
        && answer["rules"].is_object()
        && warned
}

/// Runs the cases that need a real file, or else all the others. Gives their number.
fn run_all(on_real_files: bool) -> usize {
    let tables = root().join("tests/cases").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let (mut count, mut failures) = (0, Vec::new());
    for path in tables.filter(|path| path.extension().is_some_and(|end| end == "toml")) {
        for (name, case) in std::fs::read_to_string(&path).unwrap().parse::<toml::Table>().unwrap() {
            let mut keys = case.as_table().unwrap().keys().map(String::as_str);
            assert!(keys.all(|key| EXPECTED.contains(&key) || OTHER_KEYS.contains(&key)), "{name} has an unknown key");
            assert!(EXPECTED.iter().any(|key| case.get(key).is_some()), "{name} expects nothing");
            if case.get("data").is_some() == on_real_files {
                let run = run_case(&case);
                count += 1;
                if !passes(&serde_json::to_value(case).unwrap(), &run) {
                    failures.push(format!("{name}: {run:.300?}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    count
}

#[test]
fn every_case_has_its_known_answer() {
    assert!(run_all(false) > 80);
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_case_on_a_real_file_has_its_known_answer() {
    assert!(run_all(true) > 0);
}
