//! Writing a file whole or not at all: the bytes go to a draft in the same folder, which then takes the file's name.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use gridcleave::Control;
use tempfile::NamedTempFile;

use super::Failure;
use crate::support::drafts::draft;

/// More links in a row than this are taken for a loop.
const MOST_LINKS: usize = 40;
const BUFFER: usize = 1 << 16;

/// Whether both paths lead to one existing file, through links of either kind.
pub(super) fn is_same(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path| {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).map(|file| (file.dev(), file.ino()))
    };
    #[cfg(not(unix))]
    let identity = fs::canonicalize::<&Path>;
    matches!((identity(one), identity(other)), (Ok(one), Ok(other)) if one == other)
}

/// Follows every link, and checks that a file can be written where they lead.
pub(super) fn prepare(path: &Path) -> io::Result<PathBuf> {
    let mut place = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&place) else { break };
        place = folder(&place).join(next);
    }
    let name = match place.file_name() {
        Some(name) if !place.to_string_lossy().ends_with(std::path::is_separator) => name,
        _ => return Err(io::Error::new(ErrorKind::IsADirectory, "it names a folder")),
    };
    let place = match fs::canonicalize(folder(&place)) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            let message = format!("the folder {} does not exist; create it first", folder(&place).display());
            return Err(io::Error::new(ErrorKind::NotFound, message));
        }
        found => found?.join(name),
    };
    old_permissions(&place)?;
    draft(folder(&place))
        .map_err(|cause| io::Error::new(cause.kind(), format!("no file can be made in its folder: {cause}")))?;
    Ok(place)
}

/// A whole file that has yet to take its name, and vanishes if it is dropped.
pub(super) struct Written {
    pub(super) draft: NamedTempFile,
    pub(super) place: PathBuf,
}

/// Writes the bytes of `fill` for `place`, which came from [`prepare`], unless the control says to stop.
pub(super) fn write(
    place: &Path,
    control: &Control,
    fill: impl FnOnce(&mut Draft<'_>) -> Result<(), Failure>,
) -> Result<Written, Failure> {
    let draft = draft(folder(place))?;
    if let Some(permissions) = old_permissions(place)? {
        // Some file systems have no permissions to set, which is no reason to lose the answer.
        let _ = draft.as_file().set_permissions(permissions);
    }
    let mut out = BufWriter::with_capacity(BUFFER, Watched { file: draft.as_file(), control });
    fill(&mut out)?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?.file.sync_all()?;
    Ok(Written { draft, place: place.to_owned() })
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The permissions of the file that is there now, if it may be replaced.
fn old_permissions(place: &Path) -> io::Result<Option<fs::Permissions>> {
    match fs::metadata(place) {
        Ok(old) if old.is_dir() => Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder")),
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only")),
        Ok(old) => File::options().write(true).open(place).map(|_| Some(old.permissions())),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(cause),
    }
}

/// What the bytes of a file are written to.
pub(super) type Draft<'a> = BufWriter<Watched<'a>>;

/// Asks the job's control before each write whether to go on.
pub(super) struct Watched<'a> {
    file: &'a File,
    control: &'a Control,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.control.report(0.0).map_err(io::Error::other)?;
        self.file.write(&bytes[..bytes.len().min(16 * BUFFER)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.file.seek(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_midway_leaves_the_old_file_and_nothing_else() {
        let home = tempfile::tempdir().unwrap();
        let place = home.path().join("answer.csv");
        fs::write(&place, "old").unwrap();
        let outcome = write(&place, &Control::default(), |out| {
            out.write_all(&[b'x'; 200_000])?;
            assert_eq!(fs::read_to_string(&place)?, "old");
            Err(io::Error::from(ErrorKind::StorageFull).into())
        });
        assert!(outcome.is_err());
        assert_eq!(fs::read_to_string(&place).unwrap(), "old");
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    }
}
