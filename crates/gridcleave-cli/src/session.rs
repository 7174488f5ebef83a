//! What every command does around its job: limits, inputs, and outputs that are checked before the work.

use std::io::Write;
use std::path::{Path, PathBuf};

use gridcleave::Control;
use gridcleave_io::front::{Answer, Fields, read_all, write_json};
use gridcleave_io::output::{Job, Outputs, Report};
use gridcleave_io::{Grid, Map, ReadOptions};

use crate::args::{GroundArgs, MapArgs, Named, OutputArgs};
use crate::failure::{Failure, Result, warn};
use crate::progress::with_bar;

/// A map that takes less than this is read under any limit, so that a refusal gives the estimate of the whole job.
const SMALL_MAP: u64 = 2 << 20;

pub(crate) struct Session {
    pub(crate) control: Control,
    pub(crate) outputs: Outputs,
    /// The limits on reading, where they are wider than those on the job.
    small_reads: Option<Control>,
    prints_json: bool,
}

/// A grid, and the map whose values a picture draws beneath its answer.
pub(crate) struct Ground {
    pub(crate) session: Session,
    pub(crate) grid: Grid,
    relief: Option<Map<'static>>,
}

impl Session {
    pub(crate) fn new(args: &OutputArgs, job: Job, named: &Named) -> Result<Self> {
        let mut control = Control::default().threads(args.threads.unwrap_or(0));
        if let Some(limit) = args.max_memory.or_else(gridcleave_io::available_memory) {
            control = control.max_memory(limit);
            crate::memory::hold_to(limit);
        }
        let input = |path: &PathBuf| if is_stdin(path) { "/dev/stdin".into() } else { path.clone() };
        let mut outputs = Outputs::new(named.inputs.iter().map(input).collect());
        args.out.iter().chain(&named.out).try_for_each(|path| outputs.add(path, job, None))?;
        named.layers.iter().try_for_each(|(layer, path)| outputs.add(path, job, Some(*layer)))?;
        let is_tight = args.max_memory.is_some_and(|limit| limit < SMALL_MAP) && job != Job::Values;
        let small_reads = is_tight.then(|| control.clone().max_memory(SMALL_MAP));
        Ok(Self { control, outputs, small_reads, prints_json: args.json })
    }

    /// Checks the outputs, and then reads the map.
    pub(crate) fn with_map(
        args: &MapArgs,
        output: &OutputArgs,
        job: Job,
        mut named: Named,
    ) -> Result<(Self, Map<'static>)> {
        let options = args.reading.read(&mut named)?;
        named.inputs.extend_from_slice(&args.files);
        let session = Self::new(output, job, &named)?;
        let map = session.read_map(args, options)?;
        warn(map.warnings());
        session.outputs.check_georef(map.georef())?;
        Ok((session, map))
    }

    /// All of standard input.
    pub(crate) fn read_stdin(&self) -> Result<Vec<u8>> {
        read_all(std::io::stdin().lock(), &self.control)
            .map_err(|error| Failure::about(input_name(Path::new("-")), error))
    }

    fn read_map(&self, args: &MapArgs, options: ReadOptions) -> Result<Map<'static>> {
        let files = &args.files;
        if args.reads_stdin() {
            let [path] = &files[..] else {
                return Err(Failure::about("standard input", "it cannot be one of several tiles; give it as a file"));
            };
            let map = Map::from_bytes(&self.read_stdin()?, &options.control(self.control.clone()));
            return map.map_err(|error| Failure::about(input_name(path), error));
        }
        if let Some(control) = self.small_reads.clone().filter(|_| files.iter().all(|path| path.is_file()))
            && let Ok(map) = Map::read_tiles(files, &options.clone().control(control))
        {
            return Ok(map);
        }
        Ok(with_bar("reading", &self.control, |control| Map::read_tiles(files, &options.control(control)))?)
    }

    /// Writes every file.
    pub(crate) fn write(&self, report: Report<'_>) -> Result<()> {
        #[cfg(unix)]
        if !self.outputs.is_empty() {
            abandon_drafts_on_interrupt();
        }
        warn(&with_bar("writing", &self.control, |control| self.outputs.write(&report.control(control)))?);
        Ok(())
    }

    /// Shows the answer's warnings, writes its files, and prints any JSON. Tells whether a summary is still wanted.
    pub(crate) fn deliver(&self, answer: &impl Answer, report: Report<'_>, out: &mut dyn Write) -> Result<bool> {
        warn(&answer.question().warnings);
        self.write(report)?;
        if self.prints_json {
            print_json(answer, out)?;
        }
        Ok(!self.prints_json)
    }
}

impl Ground {
    /// Reads the map and applies the settings. The map's values are let go, unless a picture or one of the
    /// question's options needs them.
    pub(crate) fn read<const STEPS: bool>(args: &GroundArgs<STEPS>, job: Job, mut named: Named) -> Result<Self> {
        let reads_values = named.reads_values;
        let settings = args.settings.read(&mut named)?;
        let (session, map) = Session::with_map(&args.map, &args.output, job, named)?;
        let settings = settings.control(session.small_reads.as_ref().unwrap_or(&session.control).clone());
        let (grid, relief) = if session.outputs.has_picture() {
            (Grid::new(&map, &settings)?, Some(map))
        } else {
            (Grid::from_map(map, &settings)?, None)
        };
        warn(grid.warnings());
        Ok(Self { session, grid: if reads_values { grid } else { grid.shrunk() }, relief })
    }

    /// Runs a job on the grid, with a bar.
    pub(crate) fn run<T>(&self, label: &'static str, job: impl FnOnce(&Grid, Control) -> T) -> T {
        let control = self.session.control.clone().holding(self.relief.as_ref().map_or(0, Map::bytes));
        with_bar(label, &control, |control| job(&self.grid, control))
    }

    /// The report, with the values to draw beneath it.
    pub(crate) fn beneath<'a>(&'a self, report: Report<'a>) -> Report<'a> {
        self.relief.iter().fold(report, Report::over)
    }

    /// As [`Session::deliver`].
    pub(crate) fn deliver(&self, answer: &impl Answer, report: Report<'_>, out: &mut dyn Write) -> Result<bool> {
        self.session.deliver(answer, self.beneath(report), out)
    }
}

impl MapArgs {
    pub(crate) fn reads_stdin(&self) -> bool {
        self.files.iter().any(|path| is_stdin(path))
    }
}

/// From now on, Ctrl-C and `kill` remove any drafts before they end the command.
#[cfg(unix)]
fn abandon_drafts_on_interrupt() {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let (registered, is_ready) = std::sync::mpsc::channel::<()>();
    // With no thread to be had, the signals keep their own effect.
    _ = std::thread::Builder::new().stack_size(64 << 10).spawn(move || {
        let signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]);
        drop(registered);
        if let Some(signal) = signals.ok().and_then(|mut signals| signals.forever().next()) {
            gridcleave_io::front::abandon_drafts();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    _ = is_ready.recv();
}

/// Prints a JSON object on a line of its own.
pub(crate) fn print_json(fields: &impl Fields, out: &mut dyn Write) -> std::io::Result<()> {
    write_json(fields, &mut *out).and_then(|()| writeln!(out))
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub(crate) fn input_name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}
