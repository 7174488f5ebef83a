//! Large files that are read as they pass, so that the file and its values are never in memory together.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use gridcleave::{Control, Raster};

use super::{Store, npy, plain_numbers, sniff};
use crate::formats::{Format, Parsed};
use crate::support::Result;

const BUFFER: usize = 256 << 10;

/// A longer line is left to the reader of whole files, which knows its size in advance.
const LONGEST_LINE: u64 = 4 << 20;

/// The map, if the file is large, and is `.npy` or plain rows of numbers.
pub(crate) fn read(path: &Path, format: Option<Format>, control: &Control) -> Option<Result<Parsed>> {
    // Asked before the file is opened, since a pipe can be read only once.
    let length = path.metadata().ok().filter(|facts| facts.is_file() && facts.len() > BUFFER as u64)?.len();
    let mut file = BufReader::with_capacity(BUFFER, File::open(path).ok()?);
    match (sniff(file.fill_buf().ok()?), format) {
        (Some(Format::Npy), None | Some(Format::Npy)) => {
            Some(npy::read_npy(&mut file, length, control).map(|loaded| Parsed::of_raster(Format::Npy, loaded)))
        }
        (None, None | Some(Format::Numbers)) => plain_rows(&mut file, length, control).transpose(),
        _ => None,
    }
}

/// `None` at the first line that needs the tolerant reader: a heading, a size, a fault.
fn plain_rows(file: &mut impl BufRead, length: u64, control: &Control) -> Result<Option<Parsed>> {
    let (mut store, mut line, mut row) = (Store::new(), String::new(), Vec::new());
    let (mut rows, mut cols, mut done) = (0, 0, 0);
    loop {
        line.clear();
        row.clear();
        match file.take(LONGEST_LINE).read_line(&mut line) {
            Ok(0) if rows > 0 => break,
            Ok(read) if (1..LONGEST_LINE).contains(&(read as u64)) => done += read as u64,
            _ => return Ok(None),
        }
        let text = line.strip_suffix('\n').map_or(&line[..], |text| text.strip_suffix('\r').unwrap_or(text));
        if text.is_empty() {
            continue;
        }
        if plain_numbers::read_row(text, &mut row).is_none() || row.len() < 3 || (rows > 0 && row.len() != cols) {
            return Ok(None);
        }
        store.push(&row);
        control.check_memory(store.expected_bytes(done, length))?;
        (rows, cols) = (rows + 1, row.len());
    }
    Ok(Some(Parsed::of_values(Format::Numbers, Raster::new(rows, cols, store)?)))
}
