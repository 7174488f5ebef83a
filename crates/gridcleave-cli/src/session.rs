//! What every command does around its job: limits, inputs, and outputs that are checked before the work.

use std::path::{Path, PathBuf};

use gridcleave::Control;
use gridcleave_io::output::{Destination, Job, Report};
use gridcleave_io::{Area, Grid, Map, ReadOptions, Settings, Sites, read_all, read_file};

use crate::args::{CellArgs, MapArgs, OutputArgs, SiteArgs};
use crate::failure::{Failure, Result, warn};
use crate::progress::with_bar;

/// A map that takes less than this is read under any limit, so that a refusal gives the estimate of the whole job.
const SMALL_MAP: u64 = 2 << 20;

pub(crate) struct Session {
    pub(crate) control: Control,
    /// The limits on reading, where they are wider than those on the job.
    small_reads: Option<Control>,
    inputs: Vec<PathBuf>,
    /// The files of `--out`.
    outputs: Vec<Destination>,
    /// Those of other flags.
    extras: Vec<Destination>,
}

/// A grid, and the map whose values a picture draws beneath its answer.
pub(crate) struct Ground {
    pub(crate) grid: Grid,
    /// The limits of a job on it.
    pub(crate) control: Control,
    relief: Option<Map<'static>>,
}

impl Session {
    /// `inputs` are the files that the job may read.
    pub(crate) fn new(args: &OutputArgs, job: Job, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut control = Control::default().threads(args.threads.unwrap_or(0));
        if let Some(limit) = args.max_memory.or_else(gridcleave_io::available_memory) {
            control = control.max_memory(limit);
        }
        let named = |path: &Path| if is_stdin(path) { "/dev/stdin".into() } else { path.to_owned() };
        let inputs = inputs.into_iter().map(|path| named(path.as_ref())).filter(|path| path.exists()).collect();
        let is_tight = args.max_memory.is_some_and(|limit| limit < SMALL_MAP) && job != Job::Values;
        let small_reads = is_tight.then(|| control.clone().max_memory(SMALL_MAP));
        let mut session = Self { control, small_reads, inputs, outputs: Vec::new(), extras: Vec::new() };
        for (place, path) in args.out.iter().enumerate() {
            // The same name twice would only write the same file twice.
            if args.out[..place].contains(path) {
                continue;
            }
            session.outputs.push(session.destination(path, job)?);
        }
        Ok(session)
    }

    /// A file to write beside those of `--out`, if one is named.
    pub(crate) fn extra_output(&mut self, path: Option<&Path>, job: Job) -> Result<Option<Destination>> {
        let extra = path.map(|path| self.destination(path, job)).transpose()?;
        self.extras.extend(extra.clone());
        Ok(extra)
    }

    fn destination(&self, path: &Path, job: Job) -> Result<Destination> {
        let new = Destination::new(path, job, &self.inputs)?;
        match self.files().find(|known| known.is_same_file(&new)) {
            Some(known) => {
                let fault =
                    format!("another output, {}, names this file too; give each its own name", known.path().display());
                Err(Failure::about(path.display(), fault))
            }
            None => Ok(new),
        }
    }

    fn files(&self) -> impl Iterator<Item = &Destination> {
        self.outputs.iter().chain(&self.extras)
    }

    pub(crate) fn has_outputs(&self) -> bool {
        !self.outputs.is_empty()
    }

    /// Whether a file of `--out` draws routes, and so needs their paths.
    pub(crate) fn writes_shapes(&self) -> bool {
        !self.outputs.iter().all(Destination::is_table)
    }

    /// The content of a file, or of standard input.
    pub(crate) fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        if !is_stdin(path) {
            return Ok(read_file(path, &self.control)?);
        }
        read_all(std::io::stdin().lock(), &self.control).map_err(|error| Failure::about(input_name(path), error))
    }

    pub(crate) fn read_map(&self, args: &MapArgs) -> Result<Map<'static>> {
        let options = ReadOptions::default().format(args.format).band(args.band).nodata(args.nodata);
        let (options, files) = (options.crs(args.crs.clone()).window(area(&args.window)), &args.files);
        let map = if args.reads_stdin() {
            let [path] = &files[..] else {
                return Err(Failure::about("standard input", "it cannot be one of several tiles; give it as a file"));
            };
            let map = Map::from_bytes(&self.read_bytes(path)?, &options.control(self.control.clone()));
            map.map_err(|error| Failure::about(input_name(path), error))?
        } else if let Some(control) = self.small_reads.clone().filter(|_| files.iter().all(|path| path.is_file()))
            && let Ok(map) = Map::read_tiles(files, &options.clone().control(control))
        {
            map
        } else {
            with_bar("reading", &self.control, |control| Map::read_tiles(files, &options.control(control)))?
        };
        warn(map.warnings());
        self.files().try_for_each(|output| output.check_georef(map.georef()))?;
        Ok(map)
    }

    pub(crate) fn settings(&self, map: &MapArgs, cells: &CellArgs) -> Result<Settings> {
        let settings = Settings::default().walls(area(&cells.walls)).solid(area(&cells.solid));
        let costs = cells.costs.as_deref().map(str::parse::<gridcleave_io::Costs>).transpose()?;
        Ok(settings
            .costs(costs)
            .connectivity(map.connectivity)
            .control(self.small_reads.as_ref().unwrap_or(&self.control).clone()))
    }

    /// Reads the map and applies the settings. The map's values are let go, unless a picture or one of the
    /// question's `regions` needs them.
    pub(crate) fn read_ground(&self, args: &MapArgs, settings: &Settings, regions: &[&[String]]) -> Result<Ground> {
        let map = self.read_map(args)?;
        let regions = area(&regions.concat());
        let mut control = self.control.clone();
        let (grid, relief) = if self.files().any(Destination::is_picture) {
            control = control.holding(map.bytes());
            (Grid::new(&map, settings)?.shrunk_for(&regions), Some(map))
        } else {
            (Grid::from_map(map, settings)?.shrunk_for(&regions), None)
        };
        warn(grid.warnings());
        Ok(Ground { grid, control, relief })
    }

    /// Writes the files of `--out`.
    pub(crate) fn write(&self, report: &Report<'_>) -> Result<()> {
        self.outputs.iter().try_for_each(|output| self.write_to(output, report))
    }

    /// Writes the file of another flag, if that was given.
    pub(crate) fn write_extra(&self, output: Option<Destination>, report: Option<Report<'_>>) -> Result<()> {
        output.zip(report).map_or(Ok(()), |(output, report)| self.write_to(&output, &report))
    }

    pub(crate) fn write_to(&self, output: &Destination, report: &Report<'_>) -> Result<()> {
        warn(&with_bar("writing", &self.control, |control| output.write(&report.clone().control(control)))?);
        Ok(())
    }
}

impl Ground {
    /// The report, with the values to draw beneath it.
    pub(crate) fn beneath<'a>(&'a self, report: Report<'a>) -> Report<'a> {
        match &self.relief {
            Some(map) => report.map(map),
            None => report,
        }
    }
}

impl MapArgs {
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        [self.files.clone(), region_files(&[&self.window])].concat()
    }

    pub(crate) fn reads_stdin(&self) -> bool {
        self.files.iter().any(|path| is_stdin(path))
    }
}

impl CellArgs {
    /// The words that may name files.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        [region_files(&[&self.walls, &self.solid]), Vec::from_iter(self.costs.as_ref().map(PathBuf::from))].concat()
    }
}

impl SiteArgs {
    pub(crate) fn sites(&self) -> Sites {
        let sites = self.sites.as_ref().map(Sites::file).unwrap_or_default();
        match &self.id {
            Some(field) => sites.id(field),
            None => sites,
        }
    }
}

/// The files that these regions would read.
pub(crate) fn region_files(regions: &[&[String]]) -> Vec<PathBuf> {
    area(&regions.concat()).files()
}

pub(crate) fn area(parts: &[String]) -> Area {
    parts.iter().map(String::as_str).collect()
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub(crate) fn input_name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}
