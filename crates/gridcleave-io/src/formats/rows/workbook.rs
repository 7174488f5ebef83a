//! Workbooks: `.xlsx`, `.xls` and `.ods`. A sheet becomes text, with a line for each row, and is then read as any other.

use std::io::Cursor;

use calamine::{Data, Reader, SheetVisible, Sheets};

use crate::formats::{Budget, File};
use crate::support::system::contain_panic;
use crate::support::text::{listed, quoted};
use crate::support::{Error, Result};

/// The most that a workbook may unpack to.
const LARGEST: u64 = 256 << 20;
/// What the reader holds for each byte of a workbook, once unpacked.
const HELD_PER_BYTE: u64 = 4;

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the workbook cannot be read: {cause}; save the sheet as CSV"))
}

/// The name and text of the sheet that the file's name picks, or else of each visible one.
pub(super) fn sheets(file: &File<'_>, budget: Budget<'_>) -> Result<Vec<(String, String)>> {
    let length = file.workbook_length(LARGEST, budget)?;
    if length > LARGEST {
        let limit = LARGEST >> 20;
        return Err(Error::new(format!(
            "the workbook unpacks to more than the limit of {limit} MiB; save the sheet as CSV"
        )));
    }
    let (bytes, mut budget) = (file.bytes(budget)?, budget.holding(file.len() + HELD_PER_BYTE * length));
    budget.check(0)?;
    let read = || {
        let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..])).map_err(damaged)?;
        let is_wanted = |sheet: &calamine::Sheet| match file.part() {
            Some(part) => sheet.name.to_lowercase() == part.to_lowercase(),
            None => sheet.visible == SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet,
        };
        let wanted = Vec::from_iter(book.sheets_metadata().iter().filter(|sheet| is_wanted(sheet)).cloned());
        if let Some(part) = file.part().filter(|_| wanted.is_empty()) {
            return Err(Error::new(format!("it has no sheet {}, only {}", quoted(part), listed(book.sheet_names()))));
        }
        let sheet = |sheet: calamine::Sheet| {
            let text = text_of(&mut book, &sheet.name, budget)?;
            budget = budget.holding(text.len() as u64);
            Ok((sheet.name, text))
        };
        wanted.into_iter().map(sheet).collect()
    };
    contain_panic(read).ok_or_else(|| damaged("it is damaged"))?
}

fn text_of(book: &mut Sheets<Cursor<&[u8]>>, sheet: &str, budget: Budget<'_>) -> Result<String> {
    let (mut text, mut at) = (String::new(), (0, 0));
    let mut add = |(row, col): (u32, u32), cell: &Data| {
        if *cell == Data::Empty {
            return Ok(());
        }
        let (down, across) = match row.checked_sub(at.0) {
            Some(0) if col >= at.1 => (0, col - at.1),
            Some(down @ 1..) => (down, col),
            _ => return Err(damaged("its cells are out of order")),
        };
        let field = cell.to_string().replace(char::is_control, " ");
        let length = (text.len() + field.len()) as u64 + u64::from(down) + u64::from(across);
        if length > LARGEST {
            return Err(damaged("its cells lie too far apart"));
        }
        budget.check(2 * length)?;
        // A row ends with a separator, since its last cells may be blank.
        text.extend(std::iter::repeat_n("\t\n", down as usize).chain(std::iter::repeat_n("\t", across as usize)));
        text.push_str(&if field.starts_with('"') { format!("\"{}\"", field.replace('"', "\"\"")) } else { field });
        at = (row, col);
        Ok(())
    };
    // A whole range would hold every cell between the first and the last.
    if let Sheets::Xlsx(book) = book {
        let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            add(cell.get_position(), &cell.get_value().clone().into())?;
        }
    } else {
        let range = book.worksheet_range(sheet).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, col, cell)| add((top + row as u32, left + col as u32), cell))?;
    }
    Ok(text + "\t")
}
