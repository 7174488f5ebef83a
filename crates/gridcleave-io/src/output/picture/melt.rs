//! The pictures of a melt: its loss times, and its pieces at one time.

use gridcleave::{Cause, Melt, Parting, Rule};

use super::backdrop::{Ground, relief, sample};
use super::canvas::{Canvas, Shape};
use super::colours::{self, CRUMB, LOST, NEVER, NODATA, SEA, VERMILION, WHITE, lit};
use super::figure::Figure;
use super::hues::Hues;
use super::legend::{Entry, Key};
use super::plans;
use super::plots::{CHART_WIDTH, Chart};
use super::view::View;
use super::wording::{count, number};
use crate::jobs::MeltAnswer;
use crate::output::{Report, Split, codes};

/// Necks that get a number and a legend entry, and necks that are marked at all.
const NUMBERED: usize = 5;
const MARKED: usize = 30;

/// What all pictures of one melt share.
pub(super) struct Scene<'a> {
    report: &'a Report<'a>,
    answer: &'a MeltAnswer,
    melt: &'a Melt,
    view: View,
    /// Every block's loss time.
    pub(super) loss: Vec<f64>,
    light: Option<Vec<f32>>,
    /// Every block's height, where the water has a depth.
    heights: Option<Vec<f64>>,
    pub(super) splits: Vec<Split>,
    pub(super) chart: Chart,
    hues: Hues,
}

impl<'a> Scene<'a> {
    pub(super) fn new(report: &'a Report<'a>, view: View, answer: &'a MeltAnswer) -> Self {
        let melt = &answer.melt;
        let (mut loss, heights) = (sample(view, melt.loss()), report.relief().map(|heights| sample(view, &heights)));
        let light = relief(view, heights.as_ref().unwrap_or(&loss));
        let until = melt.until().unwrap_or(f64::INFINITY);
        loss.iter_mut().filter(|time| **time > until).for_each(|time| *time = f64::INFINITY);
        let (splits, hues) = (answer.greatest_splits(MARKED, until), Hues::default());
        let heights = heights.filter(|_| melt.rule() != Rule::Exposure);
        Self { report, answer, melt, view, chart: chart(melt, &loss), loss, light, heights, splits, hues }
    }

    pub(super) fn loss_times(&self) -> Canvas {
        let start = self.chart.start;
        let land: Vec<f64> = self.loss.iter().map(|&time| if time > start { time } else { f64::NAN }).collect();
        let mut ground = Ground::of_values(&land, colours::viridis, &format!("Lost at {}", self.time_word()));
        let lasting =
            self.melt.until().map_or("Never lost".to_owned(), |until| format!("Land at {}", self.when(until)));
        ground.fill(&self.loss, |time| time == f64::INFINITY, NEVER, &lasting);
        ground.shade(self.light.as_deref());
        ground.fill(&self.loss, f64::is_nan, NODATA, "Nodata");
        ground.fill(&self.loss, |time| time <= start, SEA, "Not land at the start");
        ground.legend.extend(self.chart_entries(None));

        let mut figure = Figure::new(self.view, ground);
        figure.regions(self.report.source, self.report.target);
        figure.numbers(|cell| self.melt.loss().get(cell).filter(|&time| time > start && time <= self.chart.end));
        self.annotate(&mut figure, &self.splits, f64::INFINITY);
        let first_split = self.melt.lineage().find(|row| row.parent.is_some()).map(|row| self.when(row.born));
        let (title, first) = match self.splits.first().zip(first_split) {
            Some((_, first)) if !self.melt.sites().is_empty() => {
                ("When the land and its sites are lost".to_owned(), format!("first split at {first}"))
            }
            Some((neck, first)) => {
                (format!("The greatest split comes at {}", self.when(neck.time)), format!("first split at {first}"))
            }
            None => {
                let title = self.melt.until().map(|until| format!("No split up to {}", self.when(until)));
                (title.unwrap_or("The land never splits".to_owned()), format!("from {}", self.when(start)))
            }
        };
        figure.finish(&title, &format!("{}; {first}", self.rules()))
    }

    /// The pieces at a time, with the necks that have broken by then, and the depth of the water.
    pub(super) fn pieces(&mut self, time: f64) -> gridcleave::Result<Canvas> {
        let time = self.melt.loss().round(time);
        let is_flooded = |&(&loss, _): &(&f64, &f64)| self.chart.start < loss && loss <= time;
        let depth = |block| Some(block).filter(is_flooded).map_or(f64::NAN, |(_, height)| time - height);
        let depths = self.heights.as_ref().map(|heights| Vec::from_iter(self.loss.iter().zip(heights).map(depth)));
        let water = depths.map(|depths| Ground::of_values(&depths, colours::water, "Depth where land is lost"));
        self.draw_pieces(time, water, |scene, figure| {
            scene.annotate(figure, &scene.answer.greatest_splits(MARKED, time), time);
        })
    }

    /// The pieces at a time, with the necks that have broken since `before`. All frames have one size and legend.
    pub(super) fn frame(&mut self, before: f64, time: f64) -> gridcleave::Result<Canvas> {
        self.draw_pieces(time, None, |scene, figure| {
            let fresh = scene.splits.iter().filter(|split| before < split.time && split.time <= time);
            fresh.filter_map(|split| split.neck).for_each(|neck| figure.ring(neck, WHITE));
            figure.explain(Key::Mark(Shape::Ring, WHITE), "Neck, as it breaks");
            figure.sites(scene.report);
        })
    }

    fn draw_pieces(
        &mut self,
        time: f64,
        water: Option<Ground>,
        annotate: impl Fn(&Self, &mut Figure),
    ) -> gridcleave::Result<Canvas> {
        self.report.control.report(((time - self.chart.start) / (self.chart.end - self.chart.start)).max(0.0))?;
        let labels = codes::pieces_at(self.report, self.melt, time)?;
        let pieces = labels.iter().max().map_or(0, |&last| last as usize);
        let area = labels.iter().filter(|&&label| label != 0).count();
        self.hues.advance(self.view.sample(|cell| labels[cell.row * self.report.cols + cell.col]));
        drop(labels);

        let colour = |block: usize| {
            let light = self.light.as_ref().map_or(0.0, |light| light[block]);
            match (self.hues.colour(block), self.loss[block]) {
                (Some(colour), _) => lit(colour, light),
                (None, loss) if loss > time => CRUMB,
                (None, loss) if loss > self.chart.start => water.as_ref().map_or(LOST, |water| water.colours[block]),
                (None, loss) if loss.is_nan() => NODATA,
                (None, _) => SEA,
            }
        };
        let mut legend = vec![Entry::Item(Key::Pieces, "Pieces".to_owned())];
        let mut explain = |colour, label: &str| legend.push(Entry::Item(Key::Swatch(colour), label.to_owned()));
        if self.melt.min_size() > 1 {
            explain(CRUMB, &format!("Under {}", count(self.melt.min_size(), "cell")));
        }
        if water.is_none() {
            explain(LOST, "Lost by now");
        }
        if self.loss.iter().any(|&loss| loss <= self.chart.start) {
            explain(SEA, "Not land at the start");
        }
        if !self.melt.loss().nodata().is_empty() {
            explain(NODATA, "Nodata");
        }
        legend.extend(water.iter().flat_map(|water| water.legend.clone()));
        legend.extend(self.chart_entries(Some(time)));

        let mut figure =
            Figure::new(self.view, Ground { colours: (0..self.view.blocks()).map(colour).collect(), legend });
        figure.regions(self.report.source, self.report.target);
        annotate(self, &mut figure);
        let title = format!("{} at {}", count(pieces, "piece"), self.when(time));
        Ok(figure.finish(&title, &format!("{}; {} in pieces", self.rules(), count(area, "cell"))))
    }

    /// Marks what has happened up to a time: the partings that were asked about, or else the greatest splits.
    fn annotate(&self, figure: &mut Figure, splits: &[Split], until: f64) {
        if self.melt.sites().is_empty() {
            self.draw_necks(figure, splits);
        }
        if let Some(Parting { time, neck: Some(cell), .. }) =
            self.melt.parting().filter(|parting| parting.time <= until)
        {
            figure.marks(&[cell], Shape::Diamond, VERMILION, &format!("Parted, {}", self.when(time)));
        }
        let pairs = self.melt.pairs().iter().map(|pair| pair.parting);
        let partings = self.melt.sites().iter().map(|site| site.parting).chain(pairs).flatten();
        let broken = partings.filter(|parting| parting.time <= until && parting.cause == Cause::Neck);
        figure.marks(
            &Vec::from_iter(broken.filter_map(|parting| parting.neck)),
            Shape::Diamond,
            VERMILION,
            "Where a site is cut off",
        );
        figure.sites(self.report);
    }

    fn draw_necks(&self, figure: &mut Figure, splits: &[Split]) {
        let (mut numbered, mut cells, mut lesser) = (Vec::new(), Vec::new(), Vec::new());
        for (split, neck) in splits.iter().filter_map(|split| Some((split, split.neck?))) {
            if cells.iter().any(|&other| self.view.centre(other).distance(self.view.centre(neck)) < 12.0) {
                continue;
            }
            if numbered.len() < NUMBERED {
                numbered.push(split);
                cells.push(neck);
            } else {
                lesser.push(neck);
            }
        }
        figure.dots(&lesser, WHITE);
        cells.iter().for_each(|&cell| figure.ring(cell, WHITE));
        for ((split, &neck), rank) in numbered.into_iter().zip(&cells).zip(1..) {
            figure.tag(neck, rank, &cells);
            figure.explain(Key::Number(rank), format!("Neck, {}", self.when(split.time)));
            let note = format!("parts {} from {}", count(split.parted, "cell"), number(split.kept as f64));
            figure.legend.push(Entry::Note(note));
        }
        if !lesser.is_empty() {
            figure.explain(Key::Dot(WHITE), "Next greatest necks");
        }
    }

    /// The plots of what was asked about, or else that of the number of pieces.
    fn chart_entries(&self, now: Option<f64>) -> Vec<Entry> {
        let word = self.time_word();
        let asked =
            [plans::curves(self.answer.levels(), word, now), plans::tree(self.report, self.melt, word)].concat();
        if !asked.is_empty() || self.chart.end <= self.chart.start {
            return asked;
        }
        vec![Entry::Heading(format!("Pieces by {word}")), Entry::Chart(Chart { now, ..self.chart.clone() })]
    }

    fn time_word(&self) -> &'static str {
        match self.melt.rule() {
            Rule::Exposure => "year",
            Rule::Flood => "sea level",
            _ => "level",
        }
    }

    fn when(&self, time: f64) -> String {
        format!("{} {}", self.time_word(), super::wording::time(time))
    }

    fn rules(&self) -> String {
        match self.melt.min_size() {
            0 | 1 => format!("Rule: {}", self.melt.rule()),
            least => format!("Rule: {}, pieces of {} or more", self.melt.rule(), count(least, "cell")),
        }
    }
}

/// The most pieces in each slice of the time from the start to the last change.
fn chart(melt: &Melt, loss: &[f64]) -> Chart {
    let start = melt.start();
    let times = melt.timeline().map(|row| row.time).chain(loss.iter().copied());
    let end = times.chain(melt.until()).filter(|time| time.is_finite()).fold(start, f64::max);
    let mut rows = melt.timeline().peekable();
    let mut current = 0;
    let column = |index: usize| {
        let until = start + (end - start) * (index + 1) as f64 / CHART_WIDTH as f64;
        let mut most = current;
        while let Some(row) = rows.next_if(|row| row.time < until) {
            current = row.pieces;
            most = most.max(current);
        }
        most
    };
    Chart { columns: (0..CHART_WIDTH).map(column).collect(), start, end, now: None }
}
