//! `gridcleave info`.

use std::io::{self, Write};

use gridcleave_io::geo::Georef;
use gridcleave_io::output::{Job, Report};
use gridcleave_io::{Costs, Grid, Info};

use crate::args::{GroundArgs, Named};
use crate::canvas::Canvas;
use crate::failure::{Result, warn};
use crate::session::{Session, print_json};
use crate::words::{counted, number};

pub(super) fn run(args: &GroundArgs<false>, out: &mut dyn Write) -> Result<()> {
    let mut named = Named::default();
    let settings = args.settings.read(&mut named)?;
    let (session, map) = Session::with_map(&args.map, &args.output, Job::Values, named)?;
    let settings = settings.control(session.control.clone());
    let info = map.info(&settings)?;
    warn(&info.warnings);
    if !session.outputs.is_empty() {
        session.write(Report::values(map.values()?.as_ref(), &map))?;
    }
    if args.output.json {
        return Ok(print_json(&info, out)?);
    }
    summarize(out, &info, map.georef())?;
    if args.output.show {
        // The drawing shows costs where they are sound, and else only what is open.
        let grid =
            Grid::new(&map, &settings).or_else(|_| Grid::new(&map, &settings.costs("unit".parse::<Costs>()?)))?;
        Canvas::of(grid.terrain(), true).map_or(Ok(()), |canvas| canvas.print(out))?;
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
        match (info.epsg, georef.projection()) {
            (Some(code), _) => writeln!(out, "CRS: EPSG:{code}")?,
            (None, Ok(_)) => writeln!(out, "CRS: user-defined")?,
            (None, Err(_)) => writeln!(out, "CRS: not known")?,
        }
    }
    writeln!(out, "Rules: {}", info.rules)
}
