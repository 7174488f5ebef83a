//! Each folder of the crate uses only those below it.

use std::path::Path;

const FLOORS: [&str; 6] = ["support", "geo", "formats", "map", "jobs", "output"];

/// The paths from the crate's root that stand in a folder's code, each with its file.
fn paths_used(folder: &Path, found: &mut Vec<(String, String)>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            paths_used(&path, found);
        } else if path.extension().is_some_and(|end| end == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for rest in code.flat_map(|line| line.split("crate::").skip(1)) {
                let first = rest.chars().take_while(|letter| letter.is_alphanumeric()).collect();
                found.push((first, path.display().to_string()));
            }
        }
    }
}

#[test]
fn no_floor_uses_one_above_it() {
    for (height, floor) in FLOORS.into_iter().enumerate() {
        let mut used = Vec::new();
        paths_used(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(floor), &mut used);
        assert!(!used.is_empty(), "{floor} has no code");
        used.retain(|(first, _)| !FLOORS[..=height].contains(&first.as_str()));
        assert!(used.is_empty(), "{floor} must name a floor below it in these paths: {used:?}");
    }
}
