//! The files that are being written under other names, so that a command that must end at once can remove them.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::{Builder, NamedTempFile};

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file in this folder that vanishes when it is dropped.
pub(crate) fn draft(folder: &Path) -> io::Result<NamedTempFile> {
    let mut drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    drafts.retain(|path| path.exists());
    // Opened as any new file is, since a temporary one would be private to its owner.
    let draft = Builder::new().prefix(".gridcleave-").suffix(".part").make_in(folder, |name| File::create_new(name))?;
    drafts.push(draft.path().to_owned());
    Ok(draft)
}

/// Removes every draft, and lets no other be made. The process must end next.
pub fn abandon_drafts() {
    // The caller may be an allocation within `draft` itself, so this does not wait for ever.
    let mut tries = (0..50).map(|_| DRAFTS.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(2))));
    if let Some(drafts) = tries.find_map(Result::ok) {
        drafts.iter().for_each(|path| _ = std::fs::remove_file(path));
        std::mem::forget(drafts);
    }
}
