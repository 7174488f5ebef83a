//! The bytes of a file, taken a stretch at a time from the disk or from memory.

use std::borrow::Cow;
use std::fs::File;
use std::io;

use super::guard::zeros;
use crate::support::{Error, Result};

pub(super) enum Source<'a> {
    Memory(&'a [u8]),
    Disk { file: File, length: u64 },
}

impl Source<'_> {
    pub(super) fn open(path: &std::path::Path) -> Result<Self> {
        let file = File::open(path).map_err(Error::system)?;
        Ok(Self::Disk { length: file.metadata().map_err(Error::system)?.len(), file })
    }

    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk { length, .. } => *length,
        }
    }

    /// Whether this stretch lies within the file.
    pub(super) fn has(&self, offset: u64, length: u64) -> bool {
        offset.checked_add(length).is_some_and(|end| end <= self.len())
    }

    /// The memory that [`Source::get`] takes for a stretch of this length.
    pub(super) fn room_for(&self, length: u64) -> u64 {
        if matches!(self, Self::Memory(_)) { 0 } else { length }
    }

    pub(super) fn get(&self, offset: u64, length: u64) -> Result<Cow<'_, [u8]>> {
        match self {
            _ if !self.has(offset, length) => Err(Error::new("the file is cut off")),
            Self::Memory(bytes) => Ok(Cow::Borrowed(&bytes[offset as usize..][..length as usize])),
            Self::Disk { .. } => {
                let mut bytes = zeros(usize::try_from(length).unwrap_or(usize::MAX))?;
                self.fill(offset, &mut bytes).map(|()| Cow::Owned(bytes))
            }
        }
    }

    pub(super) fn fill(&self, offset: u64, out: &mut [u8]) -> Result<()> {
        let Self::Disk { file, .. } = self else {
            return self.get(offset, out.len() as u64).map(|bytes| out.copy_from_slice(&bytes));
        };
        read_at(file, offset, out).map_err(|cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => Error::new("the file is cut off"),
            _ => Error::system(cause),
        })
    }
}

#[cfg(unix)]
fn read_at(file: &File, offset: u64, out: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, out, offset)
}

/// Here threads take turns, since they share a file's position.
#[cfg(not(unix))]
fn read_at(mut file: &File, offset: u64, out: &mut [u8]) -> io::Result<()> {
    use io::{Read, Seek};

    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    file.seek(io::SeekFrom::Start(offset)).and_then(|_| file.read_exact(out))
}
