//! An answer as CSV. Every field is a number or a fixed word, so none needs quotes.

use std::collections::HashSet;
use std::io::{self, Write};

use gridcleave::Cell;

use super::report::Answer;
use super::{CutData, Failure, QueryRow, Report, RouteData};

pub(super) fn write(report: &Report<'_>, out: &mut dyn Write) -> Result<(), Failure> {
    match &report.answer {
        Answer::Route(route) => path(report, route, out)?,
        Answer::Queries(rows) => queries(report, rows, out)?,
        Answer::Cut(cut) => cells(report, cut, out)?,
        Answer::Melt(melt) => {
            writeln!(out, "time,pieces,area,largest")?;
            for row in melt.timeline() {
                writeln!(out, "{},{},{},{}", row.time, row.pieces, row.area, row.largest)?;
            }
        }
        Answer::Field(_) | Answer::Values(_) => return Err("a raster makes no table".into()),
    }
    Ok(())
}

fn path(report: &Report<'_>, route: &RouteData<'_>, out: &mut dyn Write) -> io::Result<()> {
    let breached: HashSet<_> = route.breached.iter().collect();
    writeln!(out, "row,col{},breach", if has_xy(report) { ",x,y" } else { "" })?;
    for cell in route.path {
        write!(out, "{cell}")?;
        xy(report, *cell, out)?;
        writeln!(out, ",{}", u8::from(breached.contains(cell)))?;
    }
    Ok(())
}

fn cells(report: &Report<'_>, cut: &CutData<'_>, out: &mut dyn Write) -> io::Result<()> {
    let cost = if report.terrain.is_some() { ",cost" } else { "" };
    writeln!(out, "row,col{}{cost}", if has_xy(report) { ",x,y" } else { "" })?;
    for &cell in cut.cells {
        write!(out, "{cell}")?;
        xy(report, cell, out)?;
        if let Some(terrain) = report.terrain {
            optional(terrain.cost(cell), out)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn queries(report: &Report<'_>, rows: &[QueryRow], out: &mut dyn Write) -> io::Result<()> {
    let places = if has_xy(report) { ",from_x,from_y,to_x,to_y" } else { "" };
    writeln!(out, "from_row,from_col,to_row,to_col,status,cost,steps,length,breaches,breaches_needed{places}")?;
    for row in rows {
        write!(out, "{},{},", row.from, row.to)?;
        match row.cost {
            Some(cost) => write!(out, "found,{cost},{},{},{}", row.steps, row.length, row.breaches)?,
            None => write!(out, "{},,,,", if row.answered { "unreachable" } else { "error" })?,
        }
        optional(row.breaches_needed, out)?;
        xy(report, row.from, out)?;
        xy(report, row.to, out)?;
        writeln!(out)?;
    }
    Ok(())
}

fn has_xy(report: &Report<'_>) -> bool {
    report.georef.is_some() || report.plain_xy
}

fn xy(report: &Report<'_>, cell: Cell, out: &mut dyn Write) -> io::Result<()> {
    match report.georef.map(|georef| georef.centre(cell)) {
        Some(centre) => write!(out, ",{},{}", centre.x, centre.y),
        None if report.plain_xy => write!(out, ",{},{}", cell.col, cell.row),
        None => Ok(()),
    }
}

fn optional(field: Option<impl std::fmt::Display>, out: &mut dyn Write) -> io::Result<()> {
    match field {
        Some(field) => write!(out, ",{field}"),
        None => write!(out, ","),
    }
}
