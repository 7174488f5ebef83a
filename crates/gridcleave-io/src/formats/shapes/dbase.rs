//! The dBASE table that holds a shapefile's fields. Only the values that are asked for are decoded.

use std::ops::Range;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::number_as_name;
use crate::support::{Error, Result};

pub(super) struct Table<'a> {
    pub(super) names: Vec<String>,
    /// Each field's type, and its bytes in a record.
    fields: Vec<(u8, Range<usize>)>,
    records: &'a [u8],
    width: usize,
    encoding: Option<&'static Encoding>,
}

impl<'a> Table<'a> {
    /// `cpg` is the content of the file that names the encoding.
    pub(super) fn new(bytes: &'a [u8], cpg: Option<&[u8]>) -> Result<Self> {
        Self::parse(bytes, cpg).ok_or_else(|| Error::new("its .dbf is cut off or damaged"))
    }

    fn parse(bytes: &'a [u8], cpg: Option<&[u8]>) -> Option<Self> {
        let header = bytes.first_chunk::<32>()?;
        let count = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
        let [start, width] = [8, 10].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        let records = bytes.get(start..)?.get(..count.checked_mul(width)?)?;
        let mut table =
            Self { names: Vec::new(), fields: Vec::new(), records, width, encoding: cpg.and_then(encoding) };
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

    /// Without a stated encoding, it is UTF-8 if it can be.
    fn text(&self, bytes: &[u8]) -> String {
        let bytes = bytes.split(|&byte| byte == 0).next().unwrap_or_default().trim_ascii();
        match (self.encoding, std::str::from_utf8(bytes)) {
            (None, Ok(text)) => text.to_owned(),
            (encoding, _) => encoding.unwrap_or(WINDOWS_1252).decode_without_bom_handling(bytes).0.into_owned(),
        }
    }
}

/// The encoding that a `.cpg` names, often by the bare number of a code page.
fn encoding(cpg: &[u8]) -> Option<&'static Encoding> {
    let name = std::str::from_utf8(cpg).ok()?.trim();
    let label = match name.trim_start_matches("ANSI ").trim_start_matches("CP") {
        "932" => "shift_jis".to_owned(),
        "936" => "gbk".to_owned(),
        "949" => "euc-kr".to_owned(),
        "950" => "big5".to_owned(),
        page => page.strip_prefix("8859").map_or(format!("windows-{page}"), |part| format!("iso8859{part}")),
    };
    Encoding::for_label(name.as_bytes()).or(Encoding::for_label(label.as_bytes()))
}
