//! The dBASE table that holds a shapefile's fields. Only the values that are asked for are decoded, and numbers stay
//! text, so that none is rounded.

use std::ops::Range;

use encoding_rs::Encoding;
use yore::code_pages as dos;

use super::number_as_name;
use crate::support::text::encoding_of;
use crate::support::{Error, Result};

pub(super) struct Table<'a> {
    pub(super) names: Vec<String>,
    /// Each field's type, and its bytes in a record.
    fields: Vec<(u8, Range<usize>)>,
    records: &'a [u8],
    width: usize,
    code_page: CodePage,
}

impl<'a> Table<'a> {
    /// `cpg` is the content of the file that names the encoding.
    pub(super) fn new(bytes: &'a [u8], cpg: Option<&str>) -> Result<Self> {
        Self::parse(bytes, cpg).ok_or_else(|| Error::new("its .dbf is cut off or damaged"))
    }

    fn parse(bytes: &'a [u8], cpg: Option<&str>) -> Option<Self> {
        let header = bytes.first_chunk::<32>()?;
        let count = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
        let [start, width] = [8, 10].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        let records = bytes.get(start..)?.get(..count.checked_mul(width)?)?;
        let stated = cpg.and_then(CodePage::named).or_else(|| CodePage::of_language(header[29]));
        let code_page = stated.unwrap_or_else(|| CodePage::Web(encoding_of(records)));
        let mut table = Self { names: Vec::new(), fields: Vec::new(), records, width, code_page };
        let mut offset = 1;
        for field in bytes.get(32..start)?.as_chunks::<32>().0.iter().take_while(|field| field[0] != b'\r') {
            table.names.push(table.text(&field[..11]));
            table.fields.push((field[11], offset..offset + usize::from(field[16])));
            offset += usize::from(field[16]);
        }
        (offset <= width).then_some(table)
    }

    pub(super) fn len(&self) -> usize {
        self.records.len() / self.width
    }

    pub(super) fn is_deleted(&self, record: usize) -> bool {
        self.records.get(record * self.width) == Some(&b'*')
    }

    /// `None` where the field is empty.
    pub(super) fn value(&self, record: usize, column: usize) -> Option<String> {
        let (kind, bytes) = &self.fields[column];
        let text = self.text(self.records.get(record * self.width..)?.get(bytes.clone())?);
        match kind {
            _ if text.is_empty() => None,
            b'N' | b'F' => (!text.starts_with('*')).then(|| number_as_name(&text)),
            b'L' => (text != "?").then(|| text.starts_with(['T', 't', 'Y', 'y']).to_string()),
            _ => Some(text),
        }
    }

    fn text(&self, bytes: &[u8]) -> String {
        let bytes = bytes.split(|&byte| byte == 0).next().unwrap_or_default().trim_ascii();
        match self.code_page {
            CodePage::Web(encoding) => encoding.decode_without_bom_handling(bytes).0.into_owned(),
            CodePage::Dos(page) => page.decode_lossy(bytes).into_owned(),
        }
    }
}

#[derive(Clone, Copy)]
enum CodePage {
    Web(&'static Encoding),
    Dos(&'static dyn yore::CodePage),
}

impl CodePage {
    /// The one that a `.cpg` names, often by its bare number.
    fn named(name: &str) -> Option<Self> {
        let number = name.trim().trim_start_matches(|letter: char| !letter.is_ascii_digit());
        let label = number.strip_prefix("8859").map_or(name.to_owned(), |part| format!("iso8859{part}"));
        Encoding::for_label(label.as_bytes()).map(Self::Web).or_else(|| Self::numbered(number.parse().ok()?))
    }

    /// The one that the header's language driver stands for. Programs write 0x57, the system's own, whatever that is.
    fn of_language(driver: u8) -> Option<Self> {
        Self::numbered(match driver {
            0x01 | 0x09 | 0x0B | 0x0D | 0x0F | 0x11 | 0x15 | 0x18 | 0x19 | 0x1B => 437,
            0x02 | 0x0A | 0x0E | 0x10 | 0x12 | 0x14 | 0x16 | 0x1A | 0x1D | 0x25 | 0x37 => 850,
            0x03 | 0x58 | 0x59 => 1252,
            0x08 | 0x17 | 0x66 => 865,
            0x13 | 0x7B => 932,
            0x1C | 0x6C => 863,
            0x1F | 0x22 | 0x23 | 0x40 | 0x64 | 0x87 => 852,
            0x24 => 860,
            0x26 | 0x65 => 866,
            0x4D | 0x7A => 936,
            0x4E | 0x79 => 949,
            0x4F | 0x78 => 950,
            0x50 | 0x7C => 874,
            0x67 => 861,
            0x6A | 0x86 => 737,
            0x6B | 0x88 => 857,
            0x7D => 1255,
            0x7E => 1256,
            0xC8 => 1250,
            0xC9 => 1251,
            0xCA => 1254,
            0xCB => 1253,
            0xCC => 1257,
            _ => return None,
        })
    }

    fn numbered(number: u16) -> Option<Self> {
        Some(Self::Dos(match number {
            437 => &dos::CP437,
            737 => &dos::CP737,
            850 => &dos::CP850,
            852 => &dos::CP852,
            855 => &dos::CP855,
            857 => &dos::CP857,
            860 => &dos::CP860,
            861 => &dos::CP861,
            862 => &dos::CP862,
            863 => &dos::CP863,
            865 => &dos::CP865,
            869 => &dos::CP869,
            _ => return codepage::to_encoding(number).map(Self::Web),
        }))
    }
}
