//! A file's bytes on the disk or in memory, as something to read and seek in.

use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

/// Bytes in memory, which a copy shares.
#[derive(Clone)]
pub(crate) enum Bytes<'a> {
    Borrowed(&'a [u8]),
    Shared(Arc<Vec<u8>>),
}

impl From<Vec<u8>> for Bytes<'_> {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Shared(Arc::new(bytes))
    }
}

impl Deref for Bytes<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(bytes) => bytes,
            Self::Shared(bytes) => bytes,
        }
    }
}

impl AsRef<[u8]> for Bytes<'_> {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

/// A file on the disk is opened when it is first read, and a copy is closed again: a map may have thousands of tiles.
pub(super) enum Stream<'a> {
    Disk(PathBuf, Option<BufReader<std::fs::File>>),
    Memory(Cursor<Bytes<'a>>),
}

pub(super) trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

impl Stream<'_> {
    fn opened(&mut self) -> io::Result<&mut dyn ReadSeek> {
        Ok(match self {
            Self::Disk(_, Some(file)) => file,
            Self::Disk(path, file) => file.insert(BufReader::new(std::fs::File::open(path)?)),
            Self::Memory(bytes) => bytes,
        })
    }
}

impl Clone for Stream<'_> {
    fn clone(&self) -> Self {
        match self {
            Self::Disk(path, _) => Self::Disk(path.clone(), None),
            Self::Memory(bytes) => Self::Memory(Cursor::new(bytes.get_ref().clone())),
        }
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.opened()?.read(out)
    }
}

impl Seek for Stream<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.opened()?.seek(to)
    }
}
