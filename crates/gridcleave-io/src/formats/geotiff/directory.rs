//! The directories of a TIFF or BigTIFF and their tags. Values are read from the file only as they are asked for.

use std::borrow::Cow;
use std::ops::Range;

use super::{damaged, kind};
use crate::formats::Budget;
use crate::formats::source::Source;
use crate::support::{Error, Result};

/// One image's tags.
#[derive(Clone)]
pub(super) struct Directory<'a> {
    pub(super) file: &'a Source<'a>,
    pub(super) big_endian: bool,
    budget: Budget<'a>,
    /// The bytes in an offset: 4, or 8 in a BigTIFF.
    word: u64,
    entries: Cow<'a, [u8]>,
    next: u64,
}

/// One tag's values, or a stretch of them.
pub(super) struct Values<'a> {
    kind: u16,
    width: usize,
    big_endian: bool,
    pub(super) bytes: Cow<'a, [u8]>,
}

impl<'a> Directory<'a> {
    pub(super) fn first(file: &'a Source<'a>, budget: Budget<'a>) -> Result<Self> {
        let opening = file.get(0, file.len().min(16))?;
        let (big_endian, word) = match opening[..] {
            [b'I', b'I', version @ (42 | 43), 0, ..] => (false, if version == 42 { 4 } else { 8 }),
            [b'M', b'M', 0, version @ (42 | 43), ..] => (true, if version == 42 { 4 } else { 8 }),
            _ => return Err(Error::new("this is not a TIFF file")),
        };
        let offset = opening.get(word..2 * word).ok_or_else(|| damaged("it ends within its header"))?;
        let next = unsigned(offset, big_endian);
        let header = Self { file, big_endian, budget, word: word as u64, entries: Cow::default(), next };
        header.next()?.ok_or_else(|| damaged("it holds no image"))
    }

    pub(super) fn next(&self) -> Result<Option<Self>> {
        if self.next == 0 {
            return Ok(None);
        }
        let misfit = || damaged(format!("the directory at byte {} does not fit in the file", self.next));
        let get =
            |offset, length| if self.file.has(offset, length) { self.file.get(offset, length) } else { Err(misfit()) };
        let count_bytes = if self.word == 4 { 2 } else { 8 };
        // Tags have 16-bit numbers, and none may come twice.
        let count = u16::try_from(unsigned(&get(self.next, count_bytes)?, self.big_endian)).map_err(|_| misfit())?;
        let length = u64::from(count) * self.entry_bytes();
        let entries = get(self.next + count_bytes, length)?;
        let next = unsigned(&get(self.next + count_bytes + length, self.word)?, self.big_endian);
        Ok(Some(Self { entries, next, ..*self }))
    }

    fn entry_bytes(&self) -> u64 {
        4 + 2 * self.word
    }

    /// Those of a tag's values at these places that it has.
    pub(super) fn values_at(&self, tag: u16, places: Range<u64>) -> Result<Option<Values<'a>>> {
        let number = |bytes| unsigned(bytes, self.big_endian);
        let mut entries = self.entries.chunks(self.entry_bytes() as usize);
        let Some(entry) = entries.find(|entry| number(&entry[..2]) == u64::from(tag)) else { return Ok(None) };
        let (kind, (count, place)) = (number(&entry[2..4]) as u16, entry[4..].split_at(self.word as usize));
        let width = match kind {
            kind::BYTE | kind::ASCII | kind::UNDEFINED => 1,
            kind::SHORT | kind::SIGNED_SHORT => 2,
            kind::LONG | kind::SIGNED_LONG | kind::FLOAT => 4,
            kind::LONG8 | kind::SIGNED_LONG8 | kind::DOUBLE => 8,
            _ => return Err(damaged(format!("tag {tag} has values of type {kind}"))),
        };
        let [start, end, length] =
            [places.start, places.end, u64::MAX].map(|place| place.min(number(count)).saturating_mul(width));
        let bytes = if length <= self.word {
            Cow::Owned(place[start as usize..end as usize].to_vec())
        } else if self.file.has(number(place), length) {
            // There must be room for them as doubles too.
            self.budget.check(((end - start) / width).saturating_mul(width + 8))?;
            self.file.get(number(place) + start, end - start)?
        } else {
            return Err(damaged(format!("the values of tag {tag} do not fit in the file")));
        };
        Ok(Some(Values { kind, width: width as usize, big_endian: self.big_endian, bytes }))
    }

    pub(super) fn values(&self, tag: u16) -> Result<Option<Values<'a>>> {
        self.values_at(tag, 0..u64::MAX)
    }

    /// A tag's first value.
    pub(super) fn number(&self, tag: u16) -> Result<Option<u64>> {
        Ok(self.values_at(tag, 0..1)?.and_then(|values| values.whole().next()))
    }

    pub(super) fn floats(&self, tag: u16) -> Result<Vec<f64>> {
        Ok(self.values(tag)?.map_or_else(Vec::new, |values| values.floats().collect()))
    }

    pub(super) fn text(&self, tag: u16) -> Result<Option<String>> {
        Ok(self.values(tag)?.map(|values| String::from_utf8_lossy(&values.bytes).trim_end_matches('\0').to_owned()))
    }
}

impl Values<'_> {
    pub(super) fn len(&self) -> usize {
        self.bytes.len() / self.width
    }

    pub(super) fn get(&self, index: usize) -> u64 {
        unsigned(&self.bytes[index * self.width..][..self.width], self.big_endian)
    }

    pub(super) fn whole(&self) -> impl DoubleEndedIterator<Item = u64> {
        (0..self.len()).map(|index| self.get(index))
    }

    fn floats(&self) -> impl Iterator<Item = f64> {
        self.whole().map(|bits| match self.kind {
            kind::DOUBLE => f64::from_bits(bits),
            kind::FLOAT => f32::from_bits(bits as u32).into(),
            kind::SIGNED_SHORT => (bits as i16).into(),
            kind::SIGNED_LONG => (bits as i32).into(),
            kind::SIGNED_LONG8 => bits as i64 as f64,
            _ => bits as f64,
        })
    }
}

fn unsigned(bytes: &[u8], big_endian: bool) -> u64 {
    let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
    if big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
}
