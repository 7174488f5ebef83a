//! A map being drawn. Whatever is drawn on it enters its legend.

use gridcleave::{Cell, Region};

use super::backdrop::{Ground, open_cost, varies};
use super::canvas::{Canvas, Shape, Spot, spot};
use super::colours::{BLUE, FAINT_INK, GREEN, INK, PURPLE, Rgb, WHITE, legible_on, mix};
use super::ink::{LABEL, Pen, SMALL};
use super::legend::{Entry, Key};
use super::page::{self, RIM};
use super::view::View;
use super::wording::{number, site_name};
use crate::output::report::middle;
use crate::output::{Report, seams};

/// From this many pixels a cell, cells have lines between them.
const GRID_ZOOM: usize = 12;
/// From this many pixels a cell, cells show their values.
const NUMBER_ZOOM: usize = 30;
/// More sites than this are marked, but not named.
const MOST_NAMES: usize = 40;

pub(super) struct Figure {
    pub(super) view: View,
    pub(super) legend: Vec<Entry>,
    canvas: Canvas,
    /// Follows the answer's own entries.
    ground_legend: Vec<Entry>,
}

impl Figure {
    pub(super) fn new(view: View, ground: Ground) -> Self {
        let (width, height) = (view.across.pixels, view.down.pixels);
        let mut canvas = Canvas::new(width + 2 * RIM, height + 2 * RIM);
        let has_lines = view.zoom() >= GRID_ZOOM;
        view.pixels().for_each(|(x, y, block)| {
            let is_edge =
                || [view.block_at(x.wrapping_sub(1), y), view.block_at(x, y.wrapping_sub(1))] != [Some(block); 2];
            let colour = ground.colours[block];
            canvas.pixels[(y + RIM) * (width + 2 * RIM) + x + RIM] =
                if has_lines && is_edge() { mix(colour, FAINT_INK, 0.16) } else { colour };
        });
        canvas.frame(spot(RIM as f32, RIM as f32), width, height, FAINT_INK);
        let mut figure = Self { view, canvas, legend: Vec::new(), ground_legend: ground.legend };
        figure.seams();
        figure
    }

    /// Lines along the edges that are joined, where both are shown.
    fn seams(&mut self) {
        let (View { down, across, wrap, shape, .. }, near) = (self.view, RIM as f32 - 2.0);
        let (right, bottom) = (near + 4.0 + across.pixels as f32, near + 4.0 + down.pixels as f32);
        let upright = [near, right].map(|x| [spot(x, near), spot(x, bottom)]);
        let level = [near, bottom].map(|y| [spot(near, y), spot(right, y)]);
        let pairs = [
            (wrap.joins_columns() && across.cells == shape.1, upright),
            (wrap.joins_rows() && down.cells == shape.0, level),
        ];
        let edges = Vec::from_iter(pairs.into_iter().filter(|&(is_joined, _)| is_joined).flat_map(|(_, edges)| edges));
        edges.iter().for_each(|edge| self.canvas.line(edge, 3.0, PURPLE));
        if !edges.is_empty() {
            self.ground_legend.insert(0, Entry::Item(Key::Line(PURPLE), "Joined to the far edge".to_owned()));
        }
    }

    pub(super) fn finish(mut self, title: &str, subtitle: &str) -> Canvas {
        self.legend.append(&mut self.ground_legend);
        page::compose(&self.canvas, self.view, &self.legend, title, subtitle)
    }

    /// Adds entries at the very end of the legend.
    pub(super) fn append(&mut self, entries: impl IntoIterator<Item = Entry>) {
        self.ground_legend.extend(entries);
    }

    pub(super) fn explain(&mut self, key: Key, label: impl Into<String>) {
        self.legend.push(Entry::Item(key, label.into()));
    }

    /// Whether one filled cell is easy to see.
    pub(super) fn has_large_cells(&self) -> bool {
        self.view.zoom() >= 5
    }

    fn shows_numbers(&self) -> bool {
        self.view.zoom() >= NUMBER_ZOOM
    }

    /// Where cells are large, writes each one's value in its corner.
    pub(super) fn numbers(&mut self, value: impl Fn(Cell) -> Option<f64>) {
        let zoom = self.view.zoom() as f32;
        if !self.shows_numbers() {
            return;
        }
        for cell in self.view.sample(|cell| cell) {
            let Some(text) = value(cell).filter(|value| value.is_finite()).map(number) else { continue };
            let centre = self.centre(cell);
            let at =
                spot(centre.x - zoom / 2.0 + 4.0, centre.y - zoom * if self.view.is_hex { 0.4 } else { 0.5 } + 10.0);
            let colour = legible_on(self.canvas.pixels[at.y as usize * self.canvas.width + at.x as usize]);
            Pen { colour, ..SMALL }.fitted(&text, zoom - 6.0).write(&mut self.canvas, at, &text);
        }
    }

    /// Where cells are large, writes their costs.
    pub(super) fn write_costs(&mut self, report: &Report<'_>) {
        let Some(terrain) = report.terrain.filter(|_| self.shows_numbers()) else { return };
        let costs: Vec<f64> = self.view.sample(|cell| open_cost(terrain, cell)).into_iter().flatten().collect();
        // Where most cells cost 1, only the exceptions are worth reading.
        let is_plain = 2 * costs.iter().filter(|&&cost| cost == 1.0).count() > costs.len();
        if varies(&costs) {
            self.numbers(|cell| open_cost(terrain, cell).filter(|&cost| !is_plain || cost != 1.0));
        }
    }

    /// Tints a set of cells, so that what lies beneath still shows.
    pub(super) fn tint(&mut self, cells: impl Iterator<Item = Cell>, colour: Rgb, strength: f32, label: &str) {
        let cover = self.view.cover(cells);
        for Pixel { x, y, share } in covered(self.view, &cover) {
            self.canvas.blend((x + RIM) as isize, (y + RIM) as isize, colour, strength * share);
        }
        if cover.iter().any(|&share| share > 0.0) {
            self.explain(Key::Swatch(mix(WHITE, colour, strength)), label);
        }
    }

    /// Paints a set of cells and its edge. Every block that holds one of them counts, so that none is lost.
    pub(super) fn area(&mut self, cells: impl Iterator<Item = Cell>, colour: Rgb, strength: f32, label: &str) {
        let (view, cover) = (self.view, self.view.cover(cells));
        let holds = |[x, y]: [usize; 2]| view.block_at(x, y).is_some_and(|block| cover[block] > 0.0);
        // A broad edge keeps a region of one row in sight where cells are small.
        let (edge, reach) = (mix(colour, INK, 0.2), usize::from(view.zoom() < 3));
        for Pixel { x, y, .. } in covered(view, &cover) {
            if [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]].into_iter().all(holds) {
                self.canvas.blend((x + RIM) as isize, (y + RIM) as isize, colour, strength);
            } else {
                let corner = spot((x + RIM - reach) as f32, (y + RIM - reach) as f32);
                self.canvas.rectangle(corner, 1 + 2 * reach, 1 + 2 * reach, edge);
            }
        }
        if cover.iter().any(|&share| share > 0.0) {
            self.explain(Key::Swatch(mix(WHITE, colour, strength)), label);
        }
    }

    /// Draws the source and the target. One that would be a speck gets a mark instead.
    pub(super) fn regions(&mut self, source: Option<&Region>, target: Option<&Region>) {
        self.regions_where(source, target, |_| true);
    }

    /// [`Figure::regions`], of only the cells that pass the test.
    pub(super) fn regions_where(
        &mut self,
        source: Option<&Region>,
        target: Option<&Region>,
        test: impl Fn(Cell) -> bool,
    ) {
        let view = self.view;
        let regions = [(source, Shape::Disc, BLUE, "Source"), (target, Shape::Square, GREEN, "Target")];
        for (region, shape, colour, label) in regions {
            let Some(region) = region else { continue };
            let cells = || region.cells().filter(|&cell| test(cell) && view.block(cell).is_some());
            let Some(first) = cells().next() else { continue };
            if cells().all(|cell| self.centre(cell).distance(self.centre(first)) < 8.0) {
                self.marks(&[first], shape, colour, label);
            } else {
                self.area(cells(), colour, 0.72, label);
            }
        }
    }

    /// Fills cells, as a line that stays visible however small they are.
    pub(super) fn barrier(&mut self, cells: &[Cell], colour: Rgb, label: &str) {
        if self.has_large_cells() {
            return self.area(cells.iter().copied(), colour, 1.0, label);
        }
        let spots = self.distinct_spots(cells);
        // A few cells on a large map would be overlooked as a thin line.
        let width = (self.view.zoom() as f32 * 1.6).max(if spots.len() < 40 { 7.0 } else { 3.6 });
        for (width, colour) in [(width + 2.6, WHITE), (width, colour)] {
            spots.iter().for_each(|&at| self.canvas.line(&[at], width, colour));
        }
        if !cells.is_empty() {
            self.explain(Key::Swatch(colour), label);
        }
    }

    /// Bold lines with a white casing, through the middles of cells.
    pub(super) fn paths(&mut self, paths: &[&[Cell]], colour: Rgb, label: &str) {
        let lines = Vec::from_iter(paths.iter().flat_map(|path| self.trace(path)));
        self.bold(&lines, colour, label);
    }

    /// Likewise through positions, of which whole numbers are the middles of cells.
    pub(super) fn lines<'a>(&mut self, lines: impl Iterator<Item = &'a [[f64; 2]]>, colour: Rgb, label: &str) {
        let lines = Vec::from_iter(lines.flat_map(|places| self.follow(places.iter().copied())));
        self.bold(&lines, colour, label);
    }

    fn bold(&mut self, lines: &[Vec<Spot>], colour: Rgb, label: &str) {
        let width = (self.view.zoom() as f32 * 0.3).clamp(if lines.len() > 40 { 1.6 } else { 3.0 }, 8.0);
        for (width, colour) in [(width + 2.6, WHITE), (width, colour)] {
            lines.iter().for_each(|spots| self.canvas.line(spots, width, colour));
        }
        if !lines.is_empty() {
            self.explain(Key::Line(colour), label);
        }
    }

    /// Marks the sites and any targets, and names them where there is room.
    pub(super) fn sites(&mut self, report: &Report<'_>) {
        let mut named = Vec::new();
        for (sites, shape, colour, label) in
            [(report.sites, Shape::Disc, BLUE, "Site"), (report.targets, Shape::Square, GREEN, "Target")]
        {
            let wide = sites.iter().map(|(_, cells)| cells).filter(|cells| cells.cells().nth(3).is_some());
            self.area(wide.flat_map(Region::cells), colour, 0.4, &format!("{label}'s area"));
            let middles = Vec::from_iter(sites.iter().filter_map(|(_, cells)| middle(cells)));
            self.marks(&middles, shape, colour, label);
            named.extend(middles.into_iter().zip(sites).enumerate());
        }
        let (has_room, mut taken) = (named.len() <= MOST_NAMES, Vec::new());
        for (place, (cell, (name, _))) in named.into_iter().filter(|_| has_room) {
            self.name(cell, &site_name(place, name), &mut taken);
        }
    }

    /// Writes a name beside a cell, on the first side where it covers none of the `taken` boxes, and adds its own.
    fn name(&mut self, cell: Cell, text: &str, taken: &mut Vec<[Spot; 2]>) {
        let (centre, width, gap) = (self.centre(cell), LABEL.width(text), self.ring_radius() + 5.0);
        let places = [(gap, 0.0), (-gap - width, 0.0), (-width / 2.0, -gap - 8.0), (-width / 2.0, gap + 8.0)];
        let boxes = places.map(|(right, down)| {
            [spot(centre.x + right, centre.y + down - 9.0), spot(centre.x + right + width, centre.y + down + 9.0)]
        });
        let is_free = |[low, high]: &[Spot; 2]| {
            let covers = |[from, to]: &[Spot; 2]| low.x < to.x && from.x < high.x && low.y < to.y && from.y < high.y;
            low.x > RIM as f32 && high.x < (self.canvas.width - RIM) as f32 && !taken.iter().any(covers)
        };
        let [low, high] = boxes.into_iter().find(is_free).unwrap_or(boxes[0]);
        taken.push([low, high]);
        for (right, down) in [-2.0, 0.0, 2.0].into_iter().flat_map(|right| [-2.0, 0.0, 2.0].map(|down| (right, down))) {
            Pen { colour: WHITE, ..LABEL }.write(&mut self.canvas, spot(low.x + right, low.y + 9.0 + down), text);
        }
        LABEL.write(&mut self.canvas, spot(low.x, low.y + 9.0), text);
    }

    /// Thin lines.
    pub(super) fn threads<'a>(&mut self, paths: impl Iterator<Item = &'a [Cell]>, colour: Rgb) {
        let width = (self.view.zoom() as f32 * 0.1).clamp(0.8, 3.0);
        for shown in paths.flat_map(|path| path.split(|&cell| self.view.block(cell).is_none())) {
            self.trace(shown).iter().for_each(|part| self.canvas.line(part, width, colour));
        }
    }

    pub(super) fn marks(&mut self, cells: &[Cell], shape: Shape, colour: Rgb, label: &str) {
        let spots = self.distinct_spots(cells);
        let radius = (self.view.zoom() as f32 * 0.24).max(if spots.len() > 30 { 3.0 } else { 6.5 });
        let mut last = None;
        for at in spots {
            if last.is_none_or(|last| at.distance(last) >= radius) {
                self.canvas.mark(at, shape, radius, colour);
                last = Some(at);
            }
        }
        if !cells.is_empty() {
            self.explain(Key::Mark(shape, colour), label);
        }
    }

    pub(super) fn dots(&mut self, cells: &[Cell], colour: Rgb) {
        for &cell in cells {
            let centre = self.centre(cell);
            Key::Dot(colour).draw(&mut self.canvas, centre);
        }
    }

    /// A ring around a cell, which leaves it in sight.
    pub(super) fn ring(&mut self, cell: Cell, colour: Rgb) {
        self.canvas.mark(self.centre(cell), Shape::Ring, self.ring_radius(), colour);
    }

    /// A number beside a ring, on the side that is furthest from the `others`.
    pub(super) fn tag(&mut self, cell: Cell, number: usize, others: &[Cell]) {
        let (centre, offset) = (self.centre(cell), 0.71 * (self.ring_radius() + 12.0));
        let room = |at: &Spot| {
            let others = others.iter().filter(|&&other| other != cell);
            others.map(|&other| self.centre(other).distance(*at)).fold(60.0, f32::min)
        };
        let sides = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        let places = sides.map(|(right, down)| spot(centre.x + right * offset, centre.y + down * offset));
        let best = places.into_iter().max_by(|one, other| room(one).total_cmp(&room(other)));
        Key::Number(number).draw(&mut self.canvas, best.unwrap_or(centre));
    }

    fn ring_radius(&self) -> f32 {
        (self.view.zoom() as f32 * 0.3).max(8.0)
    }

    fn centre(&self, cell: Cell) -> Spot {
        let centre = self.view.centre(cell);
        spot(centre.x + RIM as f32, centre.y + RIM as f32)
    }

    /// The middles of the cells, but only one a block.
    fn distinct_spots(&self, cells: &[Cell]) -> Vec<Spot> {
        let mut seen = vec![false; self.view.blocks()];
        let is_new =
            |cell: &&Cell| self.view.block(**cell).is_some_and(|block| !std::mem::replace(&mut seen[block], true));
        cells.iter().filter(is_new).map(|&cell| self.centre(cell)).collect()
    }

    fn trace(&self, path: &[Cell]) -> Vec<Vec<Spot>> {
        self.follow(path.iter().map(|cell| [cell.row as f64, cell.col as f64]))
    }

    /// The parts of a line between seams, with no spot within two pixels of the one before but the last.
    fn follow(&self, places: impl Iterator<Item = [f64; 2]>) -> Vec<Vec<Spot>> {
        let within = |position: f32, pixels: usize| position.clamp(0.0, pixels as f32) + RIM as f32;
        let thinned = |part: Vec<[f64; 2]>| {
            let spots = part.into_iter().map(|place| self.view.spot(place));
            let mut spots = Vec::from_iter(
                spots.map(|at| spot(within(at.x, self.view.across.pixels), within(at.y, self.view.down.pixels))),
            );
            let last = spots.last().copied();
            spots.dedup_by(|next, kept| kept.distance(*next) < 2.0);
            spots.extend(last);
            spots
        };
        seams::split(self.view.shape, self.view.wrap, places).into_iter().map(thinned).collect()
    }
}

/// A pixel, from the map's corner, and how much of its block is covered.
struct Pixel {
    x: usize,
    y: usize,
    share: f32,
}

fn covered(view: View, cover: &[f32]) -> impl Iterator<Item = Pixel> {
    let pixels = cover.iter().any(|&share| share > 0.0).then(|| view.pixels()).into_iter().flatten();
    pixels.map(|(x, y, block)| Pixel { x, y, share: cover[block] }).filter(|pixel| pixel.share > 0.0)
}
