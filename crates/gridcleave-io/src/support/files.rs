//! Reading whole files within the limit on memory.

use std::io::Read;
use std::path::Path;

use gridcleave::Control;
use gridcleave::internal::prefer_huge_pages;

use super::{Error, Result};

/// A pipe or a device does not tell its size, so the limit is checked after every so many bytes.
const STRETCH: u64 = 1 << 20;

/// The content of a file, unless it is larger than the limit on memory. An error names the file.
pub fn read_file(path: impl AsRef<Path>, control: &Control) -> Result<Vec<u8>> {
    let read = |path| {
        let file = std::fs::File::open(path).map_err(Error::system)?;
        read_sized(&file, file.metadata().map_err(Error::system)?.len(), control)
    };
    read(path.as_ref()).map_err(|error| error.within(path.as_ref()))
}

/// All that a stream holds, unless it is more than the limit on memory.
pub fn read_all(stream: impl Read, control: &Control) -> Result<Vec<u8>> {
    read_sized(stream, 0, control)
}

/// As [`read_all`], for a stream that is likely to have this many bytes.
pub(crate) fn read_sized(mut stream: impl Read, expected: u64, control: &Control) -> Result<Vec<u8>> {
    control.check_memory(expected)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected as usize + 1).map_err(|cause| Error::system(cause.into()))?;
    prefer_huge_pages(bytes.spare_capacity_mut());
    while stream.by_ref().take(STRETCH).read_to_end(&mut bytes).map_err(Error::system)? as u64 == STRETCH {
        control.check_memory(bytes.len() as u64)?;
    }
    control.check_memory(bytes.len() as u64)?;
    Ok(bytes)
}
