//! `gridcleave info`.

use std::io::{self, Write};

use gridcleave_io::front::text::quoted;
use gridcleave_io::geo::Georef;
use gridcleave_io::output::{Job, Report};
use gridcleave_io::{Contents, Costs, Grid, Info};

use crate::args::{GroundArgs, Named};
use crate::canvas::Canvas;
use crate::failure::{Result, warn};
use crate::session::{Session, is_stdin, print_json};
use crate::words::{counted, number};

pub(super) fn run(args: &GroundArgs<false>, out: &mut dyn Write) -> Result<()> {
    if let Some(contents) = contents(args)? {
        return Ok(if args.output.json { print_json(&contents, out) } else { summarize_contents(out, &contents) }?);
    }
    let mut named = Named::default();
    let settings = args.settings.read(&mut named)?;
    let (session, map) = Session::with_map(&args.map, &args.output, Job::Values, named)?;
    let settings = settings.control(session.control.clone());
    let info = map.info(&settings)?;
    warn(&info.warnings);
    if !session.outputs.is_empty() {
        session.write(Report::values(map.surface(&settings)?.as_ref(), &map))?;
    }
    if args.output.json {
        return Ok(print_json(&info, out)?);
    }
    summarize(out, &info, map.georef())?;
    if args.output.show {
        // The drawing shows costs where they are sound, and else only what is open.
        let grid =
            Grid::new(&map, &settings).or_else(|_| Grid::new(&map, &settings.costs("unit".parse::<Costs>()?)))?;
        Canvas::of(grid.terrain(), true, |_| None).map_or(Ok(()), |canvas| canvas.print(out))?;
    }
    Ok(())
}

fn summarize(out: &mut dyn Write, info: &Info, georef: Option<&Georef>) -> io::Result<()> {
    let format = info.format.map(|format| format.to_string()).unwrap_or_default();
    writeln!(out, "Format: {format}, {} by {}", counted(info.rows, "row"), counted(info.cols, "column"))?;
    writeln!(out, "Cells: {} open, {} wall, {} solid", info.open, info.wall, info.solid)?;
    match info.min.zip(info.max) {
        Some((min, max)) => writeln!(out, "Values: {} to {}", number(min), number(max))?,
        None => writeln!(out, "Values: none is finite")?,
    }
    if let Some(georef) = georef {
        writeln!(out, "Transform: {}", georef.transform().map(|term| term.to_string()).join(", "))?;
        match (info.epsg, georef.crs()) {
            (Some(code), _) => writeln!(out, "CRS: EPSG:{code}")?,
            (None, Some(_)) => writeln!(out, "CRS: user-defined")?,
            (None, None) => writeln!(out, "CRS: not known")?,
        }
    }
    writeln!(out, "Rules: {}", info.rules)
}

/// What a file of shapes or a table holds. With any flag that is about a map, the file is read as one.
fn contents(args: &GroundArgs<false>) -> Result<Option<Contents>> {
    let is_plain = args.settings.is_empty() && args.map.reading.is_empty() && args.output.out.is_empty();
    let [file] = &args.map.files[..] else { return Ok(None) };
    if !is_plain || args.output.show || is_stdin(file) {
        return Ok(None);
    }
    let control = Session::new(&args.output, Job::Values, &Named::default())?.control;
    let Some((contents, warnings)) = Contents::of(file, &control)? else { return Ok(None) };
    warn(&warnings);
    Ok(Some(contents))
}

fn summarize_contents(out: &mut dyn Write, contents: &Contents) -> io::Result<()> {
    const SHOWN: usize = 20;
    match contents {
        Contents::Shapes { format, features, points, lines, polygons, crs, bounds, fields, .. } => {
            writeln!(out, "Format: {format}, {}", counted(*features, "feature"))?;
            let shapes = [counted(*points, "point"), counted(*lines, "line"), counted(*polygons, "polygon")];
            writeln!(out, "Shapes: {}", shapes.join(", "))?;
            if let Some([left, bottom, right, top]) = bounds {
                writeln!(out, "Extent: x {left} to {right}, y {bottom} to {top}")?;
            }
            writeln!(out, "CRS: {}", crs.as_deref().unwrap_or("not stated"))?;
            let fields = Vec::from_iter(fields.iter().map(|name| quoted(name))).join(", ");
            writeln!(out, "Fields: {}", if fields.is_empty() { "none" } else { &fields })
        }
        Contents::Table { column, classes, .. } => {
            let column = column.as_ref().map(|name| format!(", from the column {}", quoted(name)));
            writeln!(out, "Format: table, {}{}", counted(classes.len(), "row"), column.unwrap_or_default())?;
            for (class, value) in classes.iter().take(SHOWN) {
                writeln!(out, "  {} = {}", quoted(class), value.map_or("nodata".to_owned(), number))?;
            }
            if classes.len() > SHOWN { writeln!(out, "  and {} more", classes.len() - SHOWN) } else { Ok(()) }
        }
        _ => Ok(()),
    }
}
