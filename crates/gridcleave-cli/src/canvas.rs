//! A map in the terminal. Every mark has its own letter, so that it also reads without colour.

use std::borrow::Borrow;
use std::io::{self, IsTerminal, Write};

use anstyle::{Ansi256Color, Style};
use gridcleave::{Cell, Connectivity, Kind, Terrain};

/// How a cell looks, and what the legend calls it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    letter: char,
    /// Of the terminal's 256 colours.
    ink: u8,
    paper: Option<u8>,
    meaning: &'static str,
}

impl Mark {
    pub(crate) const OPEN: Self = Self::plain('.', 244, "open");
    pub(crate) const SEA: Self = Self::plain('~', 32, "sea");
    pub(crate) const INSIDE: Self = Self::plain(':', 74, "inside");
    pub(crate) const PROOF: Self = Self::plain('+', 136, "proof");
    pub(crate) const CRUMB: Self = Self::plain('.', 136, "crumb");
    pub(crate) const UNPAYABLE: Self = Self::plain('%', 133, "cost inf");
    pub(crate) const WALL: Self = Self::filled('#', 246, "wall");
    pub(crate) const SOLID: Self = Self::filled('X', 240, "solid");
    pub(crate) const NODATA: Self = Self::filled('X', 240, "nodata");
    pub(crate) const SOURCE: Self = Self::filled('S', 75, "source");
    pub(crate) const TARGET: Self = Self::filled('T', 176, "target");
    pub(crate) const PATH: Self = Self::filled('*', 220, "route");
    pub(crate) const LEAK: Self = Self::filled('*', 202, "leak");
    pub(crate) const BREACH: Self = Self::filled('!', 202, "breach");
    pub(crate) const CUT: Self = Self::filled('@', 208, "cut");
    pub(crate) const CHOKEPOINT: Self = Self::filled('!', 227, "chokepoint");
    pub(crate) const NECK: Self = Self::filled('!', 202, "neck");

    const fn plain(letter: char, ink: u8, meaning: &'static str) -> Self {
        Self { letter, ink, paper: None, meaning }
    }

    const fn filled(letter: char, paper: u8, meaning: &'static str) -> Self {
        Self { letter, ink: 16, paper: Some(paper), meaning }
    }

    /// The piece with this number, from 1.
    pub(crate) fn piece(number: u32) -> Self {
        const PAPERS: [u8; 6] = [153, 222, 115, 182, 229, 250];
        let letters = b"ABCDEFGHIJKLMNOPQRSTUVWYZ";
        let place = number as usize - 1;
        Self::filled(letters[place % letters.len()].into(), PAPERS[place % PAPERS.len()], "pieces")
    }

    /// The path with this number, from 1.
    pub(crate) fn path(number: usize) -> Self {
        const INKS: [u8; 4] = [136, 35, 168, 99];
        Self::plain((b'0' + (number % 10) as u8).into(), INKS[(number - 1) % INKS.len()], "digits: paths")
    }

    pub(crate) fn named(self, letter: char, meaning: &'static str) -> Self {
        Self { letter, meaning, ..self }
    }

    /// A cell of a terrain, with a whole cost of one digit shown as that digit.
    fn of(terrain: &Terrain, cell: Cell) -> Self {
        match (terrain.kind(cell), terrain.cost(cell)) {
            (Kind::Wall, _) => Self::WALL,
            (_, None) => Self::SOLID,
            (_, Some(f64::INFINITY)) => Self::UNPAYABLE,
            (_, Some(cost)) if cost != 1.0 && cost < 10.0 && cost.fract() == 0.0 => {
                Self::plain((b'0' + cost as u8).into(), 101, "digits: cost")
            }
            _ => Self::OPEN,
        }
    }

    fn style(self) -> Style {
        Style::new()
            .fg_color(Some(Ansi256Color(self.ink).into()))
            .bg_color(self.paper.map(|paper| Ansi256Color(paper).into()))
    }
}

pub(crate) fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// A map as letters, each of which stands for a block of cells.
pub(crate) struct Canvas {
    rows: usize,
    cols: usize,
    block_rows: usize,
    block_cols: usize,
    /// Whether a blank follows each letter, which makes cells look square.
    spaced: bool,
    /// Whether odd rows lie half a cell to the right.
    is_hex: bool,
    marks: Vec<Mark>,
}

impl Canvas {
    /// A blank canvas, if the map is to be drawn: where it is `wanted`, or where a terminal has room for every cell.
    pub(crate) fn new(rows: usize, cols: usize, connectivity: Connectivity, wanted: bool) -> Option<Self> {
        let terminal = io::stdout().is_terminal().then(terminal_size::terminal_size).flatten();
        let (width, height) = terminal.map_or((120, 120), |(width, height)| (width.0.into(), height.0.into()));
        if !wanted && (terminal.is_none() || cols > width || rows + 4 > height) {
            return None;
        }
        let (width, height) = (width.max(20), height.max(100));
        let fits = cols <= width && rows <= height;
        // A letter is about twice as high as it is wide.
        let block_cols = if fits { 1 } else { cols.div_ceil(width).max(rows.div_ceil(height.min(60) * 2)) };
        let block_rows = if fits { 1 } else { 2 * block_cols };
        let marks = vec![Mark::OPEN; rows.div_ceil(block_rows) * cols.div_ceil(block_cols)];
        let (spaced, is_hex) = (fits && 2 * cols <= width, connectivity == Connectivity::Hex);
        Some(Self { rows, cols, block_rows, block_cols, spaced, is_hex, marks })
    }

    /// The same with a terrain on it. `over` gives the marks that replace some of its own.
    pub(crate) fn of(terrain: &Terrain, wanted: bool, over: impl Fn(Cell) -> Option<Mark>) -> Option<Self> {
        let canvas = Self::new(terrain.rows(), terrain.cols(), terrain.connectivity(), wanted)?;
        Some(canvas.fill(|cell| over(cell).unwrap_or_else(|| Mark::of(terrain, cell))))
    }

    /// Gives each letter the commonest mark among some of its cells.
    pub(crate) fn fill(mut self, mark_of: impl Fn(Cell) -> Mark) -> Self {
        let width = self.cols.div_ceil(self.block_cols);
        let some = |block: usize, size: usize, limit: usize| {
            (block * size..limit.min((block + 1) * size)).step_by(size.div_ceil(5))
        };
        for (place, mark) in self.marks.iter_mut().enumerate() {
            let (rows, cols) =
                (some(place / width, self.block_rows, self.rows), some(place % width, self.block_cols, self.cols));
            let seen =
                Vec::from_iter(rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col))).map(&mark_of));
            let count = |mark: &Mark| seen.iter().filter(|other| *other == mark).count();
            *mark = seen.iter().copied().max_by_key(count).unwrap_or(Mark::OPEN);
        }
        self
    }

    /// Marks every letter that holds any of these cells, so that a thin path shows at any scale.
    pub(crate) fn paint(&mut self, mark: Mark, cells: impl IntoIterator<Item: Borrow<Cell>>) {
        let width = self.cols.div_ceil(self.block_cols);
        for cell in cells {
            let Cell { row, col } = *cell.borrow();
            self.marks[row / self.block_rows * width + col / self.block_cols] = mark;
        }
    }

    pub(crate) fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        let colour = has_colour();
        let style = |mark: &Mark| if colour { mark.style() } else { Style::new() };
        let mut legend: Vec<Mark> = Vec::new();
        writeln!(out)?;
        for (row, line) in self.marks.chunks(self.cols.div_ceil(self.block_cols)).enumerate() {
            let mut text = " ".repeat(usize::from(self.is_hex && self.spaced && row % 2 == 1));
            for run in line.chunk_by(|one, next| one == next) {
                let (mark, style) = (run[0], style(&run[0]));
                let letters = format!("{}{}", mark.letter, if self.spaced { " " } else { "" }).repeat(run.len());
                text += &format!("{style}{letters}{style:#}");
                if legend.iter().all(|known| known.meaning != mark.meaning) {
                    legend.push(mark);
                }
            }
            writeln!(out, "{}", text.trim_end())?;
        }
        let entry = |mark: &Mark| match mark.meaning {
            "pieces" => "letters: pieces".to_owned(),
            meaning if meaning.contains(':') => meaning.to_owned(),
            meaning => format!("{0}{1}{0:#} {meaning}", style(mark), mark.letter),
        };
        write!(out, "{}", Vec::from_iter(legend.iter().map(entry)).join("   "))?;
        if self.block_rows > 1 {
            write!(out, "   (a letter is {}×{} cells)", self.block_rows, self.block_cols)?;
        }
        writeln!(out)
    }
}
