//! The tables of small cases.

use serde_json::Value;

use crate::{Run, real_file, run};

fn matches(wanted: &Value, found: &Value) -> bool {
    match (wanted, found) {
        (Value::Object(wanted), Value::Object(found)) => {
            wanted.iter().all(|(key, wanted)| found.get(key).is_some_and(|found| matches(wanted, found)))
        }
        (Value::Array(wanted), Value::Array(found)) => {
            wanted.len() == found.len() && wanted.iter().zip(found).all(|(wanted, found)| matches(wanted, found))
        }
        (Value::Number(wanted), Value::Number(found)) if wanted.is_f64() => {
            let (wanted, found) = (wanted.as_f64().unwrap(), found.as_f64().unwrap());
            (wanted - found).abs() <= 1e-6 * wanted.abs()
        }
        (_, Value::Null) => wanted == "null",
        _ => wanted == found,
    }
}

/// `None` if the case's real file is absent.
fn run_case(case: &Value) -> Option<Run> {
    let folder = tempfile::tempdir().unwrap();
    let map = match case["data"].as_str() {
        Some(name) => real_file(name)?,
        None => {
            let (name, text) = (case["file"].as_str().unwrap_or("map.txt"), case["map"].as_str().unwrap());
            let utf16 = || "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
            std::fs::write(
                folder.path().join(name),
                if case["encoding"] == "utf-16" { utf16() } else { Vec::from(text) },
            )
            .unwrap();
            name.to_owned()
        }
    };
    for (name, text) in case["files"].as_object().into_iter().flatten() {
        std::fs::write(folder.path().join(name), text.as_str().unwrap()).unwrap();
    }
    let words = shlex::split(case["args"].as_str().unwrap()).unwrap();
    let mut args = Vec::from_iter(words.iter().map(|word| if word == "MAP" { &map[..] } else { word }));
    args.extend(case.get("json").map(|_| "--json"));
    Some(run(folder.path(), &args, b""))
}

fn passes(case: &Value, run: &Run) -> bool {
    let said = |words: &[Value]| {
        words.iter().all(|word| run.stderr.to_lowercase().contains(&word.as_str().unwrap().to_lowercase()))
    };
    if let Some(words) = case["error"].as_array() {
        return run.status == 2 && run.stdout.is_empty() && said(words);
    }
    if let Some(line) = case["stdout"].as_str() {
        return run.status == 0 && run.stdout == format!("{line}\n");
    }
    let Ok(answer) = serde_json::from_str::<Value>(&run.stdout) else { return false };
    let no_way =
        answer.get("answer").is_none() && (answer["status"] == "unreachable" || answer["status"] == "impossible");
    let warned =
        case["warning"].as_array().is_none_or(|words| said(words) && words.is_empty() == run.stderr.is_empty());
    run.status == i32::from(no_way) && matches(&case["json"], &answer) && answer["rules"].is_object() && warned
}

fn check(table: &str) {
    let cases: serde_json::Map<String, Value> = toml::from_str(table).unwrap();
    let runs = Vec::from_iter(cases.iter().filter_map(|(name, case)| Some((name, case, run_case(case)?))));
    let failed = runs.iter().filter(|(_, case, run)| !passes(case, run));
    let failures = Vec::from_iter(failed.map(|(name, _, run)| format!("{name}: {run:.300?}")));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(runs.len() > 40, "only {} cases ran", runs.len());
}

#[test]
fn known_faults() {
    check(include_str!("../cases.toml"));
}

#[test]
fn regions_costs_and_refusals() {
    check(include_str!("../more-cases.toml"));
}
