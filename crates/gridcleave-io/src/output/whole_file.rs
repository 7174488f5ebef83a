//! Writing a file whole or not at all: the bytes go to a draft in the same folder, which then takes the file's name.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::Failure;

/// More links in a row than this are taken for a loop.
const MOST_LINKS: usize = 40;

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
    Draft::new(folder(&place))
        .map_err(|cause| io::Error::new(cause.kind(), format!("no file can be made in its folder: {cause}")))?;
    Ok(place)
}

/// Gives `place`, which came from [`prepare`], the bytes that `fill` writes.
pub(super) fn write(place: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<(), Failure>) -> Result<(), Failure> {
    let draft = Draft::new(folder(place))?;
    if let Some(permissions) = old_permissions(place)? {
        // Some file systems have no permissions to set, which is no reason to lose the answer.
        let _ = draft.file.set_permissions(permissions);
    }
    let mut out = BufWriter::with_capacity(1 << 16, &draft.file);
    fill(&mut out)?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    Ok(draft.into_named(folder(place))?.persist(place).map_err(|failed| failed.error)?)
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

/// A file that vanishes when it is dropped. Where the system allows, it has no name until it is complete, and so
/// vanishes even if the process is killed.
struct Draft {
    file: File,
    name: Option<TempPath>,
}

impl Draft {
    fn new(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::create(folder) {
            return Ok(Self { file, name: None });
        }
        // Opened as any new file is, since a temporary one would be private to its owner.
        let (file, name) = names().make_in(folder, |name| File::create_new(name))?.into_parts();
        Ok(Self { file, name: Some(name) })
    }

    fn into_named(self, folder: &Path) -> io::Result<TempPath> {
        #[cfg(target_os = "linux")]
        if self.name.is_none() {
            return Ok(names().make_in(folder, |name| unnamed::link(&self.file, name))?.into_temp_path());
        }
        self.name.ok_or_else(|| io::Error::other(format!("the draft in {} has no name", folder.display())))
    }
}

fn names() -> Builder<'static, 'static> {
    let mut names = Builder::new();
    names.prefix(".gridcleave-").suffix(".part");
    names
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::{File, Path, PathBuf, io};

    /// `None` where the file system has no unnamed files, or `/proc` is not there to name them by.
    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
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
        let outcome = write(&place, |out| {
            out.write_all(&[b'x'; 200_000])?;
            assert_eq!(fs::read_to_string(&place)?, "old");
            Err(io::Error::from(ErrorKind::StorageFull).into())
        });
        assert!(outcome.is_err());
        assert_eq!(fs::read_to_string(&place).unwrap(), "old");
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    }
}
