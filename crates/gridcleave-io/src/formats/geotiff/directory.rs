//! The directories of a TIFF or BigTIFF and their tags, as views of the file's bytes.

use super::{damaged, kind};
use crate::support::{Error, Result};

/// One image's tags.
#[derive(Clone, Copy)]
pub(super) struct Directory<'a> {
    pub(super) file: &'a [u8],
    pub(super) big_endian: bool,
    /// The bytes in an offset: 4, or 8 in a BigTIFF.
    word: usize,
    entries: &'a [u8],
    next: u64,
}

/// One tag's values.
#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    kind: u16,
    width: usize,
    big_endian: bool,
    pub(super) bytes: &'a [u8],
}

impl<'a> Directory<'a> {
    pub(super) fn first(file: &'a [u8]) -> Result<Self> {
        let (big_endian, word) = match file {
            [b'I', b'I', version @ (42 | 43), 0, ..] => (false, if *version == 42 { 4 } else { 8 }),
            [b'M', b'M', 0, version @ (42 | 43), ..] => (true, if *version == 42 { 4 } else { 8 }),
            _ => return Err(Error::new("this is not a TIFF file")),
        };
        let offset = file.get(word..2 * word).ok_or_else(|| damaged("it ends within its header"))?;
        let header = Self { file, big_endian, word, entries: &[], next: unsigned(offset, big_endian) };
        header.next()?.ok_or_else(|| damaged("it holds no image"))
    }

    pub(super) fn next(&self) -> Result<Option<Self>> {
        let read = || {
            let count_bytes = if self.word == 4 { 2 } else { 8 };
            let count = unsigned(slice(self.file, self.next, count_bytes)?, self.big_endian);
            // Tags have 16-bit numbers, and none may come twice.
            let length = u64::from(u16::try_from(count).ok()?) * self.entry_bytes() as u64;
            let entries = slice(self.file, self.next + count_bytes, length)?;
            let next = slice(self.file, self.next + count_bytes + length, self.word as u64)?;
            Some(Self { entries, next: unsigned(next, self.big_endian), ..*self })
        };
        if self.next == 0 {
            return Ok(None);
        }
        read().map(Some).ok_or_else(|| damaged(format!("the directory at byte {} does not fit in the file", self.next)))
    }

    fn entry_bytes(&self) -> usize {
        4 + 2 * self.word
    }

    pub(super) fn values(&self, tag: u16) -> Result<Option<Values<'a>>> {
        let number = |bytes| unsigned(bytes, self.big_endian);
        let Some(entry) = self.entries.chunks(self.entry_bytes()).find(|entry| number(&entry[..2]) == u64::from(tag))
        else {
            return Ok(None);
        };
        let (kind, (count, place)) = (number(&entry[2..4]) as u16, entry[4..].split_at(self.word));
        let width = match kind {
            kind::BYTE | kind::ASCII | kind::UNDEFINED => 1,
            kind::SHORT | kind::SIGNED_SHORT => 2,
            kind::LONG | kind::SIGNED_LONG | kind::FLOAT => 4,
            kind::LONG8 | kind::SIGNED_LONG8 | kind::DOUBLE => 8,
            _ => return Err(damaged(format!("tag {tag} has values of type {kind}"))),
        };
        let length = number(count).saturating_mul(width as u64);
        let bytes = slice(place, 0, length).or_else(|| slice(self.file, number(place), length));
        let bytes = bytes.ok_or_else(|| damaged(format!("the values of tag {tag} do not fit in the file")))?;
        Ok(Some(Values { kind, width, big_endian: self.big_endian, bytes }))
    }

    /// A tag's first value.
    pub(super) fn number(&self, tag: u16) -> Result<Option<u64>> {
        Ok(self.values(tag)?.and_then(|values| values.whole().next()))
    }

    pub(super) fn floats(&self, tag: u16) -> Result<Vec<f64>> {
        Ok(self.values(tag)?.map_or_else(Vec::new, |values| values.floats().collect()))
    }

    pub(super) fn text(&self, tag: u16) -> Result<Option<String>> {
        Ok(self.values(tag)?.map(|values| String::from_utf8_lossy(values.bytes).trim_end_matches('\0').to_owned()))
    }
}

impl Values<'_> {
    pub(super) fn len(&self) -> usize {
        self.bytes.len() / self.width
    }

    pub(super) fn get(&self, index: usize) -> u64 {
        unsigned(&self.bytes[index * self.width..][..self.width], self.big_endian)
    }

    pub(super) fn whole(self) -> impl DoubleEndedIterator<Item = u64> {
        (0..self.len()).map(move |index| self.get(index))
    }

    fn floats(self) -> impl Iterator<Item = f64> {
        self.whole().map(move |bits| match self.kind {
            kind::DOUBLE => f64::from_bits(bits),
            kind::FLOAT => f32::from_bits(bits as u32).into(),
            kind::SIGNED_SHORT => (bits as i16).into(),
            kind::SIGNED_LONG => (bits as i32).into(),
            kind::SIGNED_LONG8 => bits as i64 as f64,
            _ => bits as f64,
        })
    }
}

pub(super) fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

fn unsigned(bytes: &[u8], big_endian: bool) -> u64 {
    let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
    if big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
}
