//! The pictures of a melt: its loss times, and its pieces at one time.

use gridcleave::{Cell, Rule};

use super::backdrop::{Ground, relief, sample};
use super::canvas::{Canvas, Shape};
use super::colours::{self, CRUMB, LOST, NEVER, NODATA, SEA, VERMILION, WHITE, lit};
use super::figure::Figure;
use super::hues::Hues;
use super::legend::{CHART_WIDTH, Chart, Entry, Key};
use super::view::View;
use super::wording::{count, number};
use crate::output::necks::{self, Neck};
use crate::output::{MeltData, Report};

/// Necks that get a number and a legend entry, and necks that are marked at all.
const NUMBERED: usize = 5;
const MARKED: usize = 30;

/// What all pictures of one melt share.
pub(super) struct Scene<'a> {
    report: &'a Report<'a>,
    melt: &'a MeltData<'a>,
    view: View,
    /// Every block's loss time.
    pub(super) loss: Vec<f64>,
    light: Option<Vec<f32>>,
    pub(super) necks: Vec<Neck>,
    pub(super) chart: Chart,
    hues: Hues,
}

impl<'a> Scene<'a> {
    pub(super) fn new(report: &'a Report<'a>, view: View, melt: &'a MeltData<'a>) -> Self {
        let loss = sample(view, melt.loss);
        let light = match report.relief() {
            Some(heights) => relief(view, &sample(view, &heights)),
            None => relief(view, &loss),
        };
        let (necks, hues) = (necks::greatest(melt, MARKED, f64::INFINITY), Hues::default());
        Self { report, melt, view, chart: chart(melt, &loss), loss, light, necks, hues }
    }

    pub(super) fn loss_times(&self) -> Canvas {
        let start = self.chart.start;
        let land: Vec<f64> = self.loss.iter().map(|&time| if time > start { time } else { f64::NAN }).collect();
        let mut ground = Ground::of_values(&land, colours::viridis, &format!("Lost at {}", self.time_word()));
        ground.fill(&self.loss, |time| time == f64::INFINITY, NEVER, "Never lost");
        ground.shade(self.light.as_deref());
        ground.fill(&self.loss, f64::is_nan, NODATA, "Nodata");
        ground.fill(&self.loss, |time| time <= start, SEA, "Not land at the start");
        ground.legend.extend(self.chart_entries(None));

        let mut figure = Figure::new(self.view, ground);
        figure.regions(self.report.source, self.report.target);
        figure.numbers(|cell| self.melt.loss.get(cell).filter(|&time| time > start));
        self.draw_necks(&mut figure, &self.necks);
        self.draw_parting(&mut figure, f64::INFINITY);
        let first_split = self.melt.lineage().find(|row| row.parent.is_some()).map(|row| self.when(row.born));
        let (title, first) = match self.necks.first().zip(first_split) {
            Some((neck, first)) => {
                (format!("The greatest split comes at {}", self.when(neck.time)), format!("first split at {first}"))
            }
            None => ("The land never splits".to_owned(), format!("from {}", self.when(start))),
        };
        figure.finish(&title, &format!("{}; {first}", self.rules()))
    }

    /// The pieces at a time, with the necks that have broken by then.
    pub(super) fn pieces(&mut self, time: f64) -> gridcleave::Result<Canvas> {
        self.draw_pieces(time, |scene, figure| {
            scene.draw_necks(figure, &necks::greatest(scene.melt, MARKED, time));
            scene.draw_parting(figure, time);
        })
    }

    /// The pieces at a time, with the necks that have broken since `before`. All frames have one size and legend.
    pub(super) fn frame(&mut self, before: f64, time: f64) -> gridcleave::Result<Canvas> {
        self.draw_pieces(time, |scene, figure| {
            let fresh = scene.necks.iter().filter(|neck| before < neck.time && neck.time <= time);
            fresh.for_each(|neck| figure.ring(neck.cell, WHITE));
            figure.explain(Key::Mark(Shape::Ring, WHITE), "Neck, as it breaks");
        })
    }

    fn draw_pieces(&mut self, time: f64, annotate: impl Fn(&Self, &mut Figure)) -> gridcleave::Result<Canvas> {
        let labels = self.melt.pieces_at(time, &self.report.control)?;
        let pieces = labels.iter().max().map_or(0, |&last| last as usize);
        let area = labels.iter().filter(|&&label| label != 0).count();
        self.hues.advance(self.view.sample(|cell| labels[cell.row * self.report.cols + cell.col]));
        drop(labels);

        let colour = |block: usize| {
            let light = self.light.as_ref().map_or(0.0, |light| light[block]);
            match (self.hues.colour(block), self.loss[block]) {
                (Some(colour), _) => lit(colour, light),
                (None, loss) if loss > time => CRUMB,
                (None, loss) if loss > self.chart.start => LOST,
                (None, loss) if loss.is_nan() => NODATA,
                (None, _) => SEA,
            }
        };
        let mut legend = vec![Entry::Item(Key::Pieces, "Pieces".to_owned())];
        let mut explain = |colour, label: &str| legend.push(Entry::Item(Key::Swatch(colour), label.to_owned()));
        if self.melt.min_size > 1 {
            explain(CRUMB, &format!("Under {}", count(self.melt.min_size, "cell")));
        }
        explain(LOST, "Lost by now");
        if self.loss.iter().any(|&loss| loss <= self.chart.start) {
            explain(SEA, "Not land at the start");
        }
        if !self.melt.loss.nodata().is_empty() {
            explain(NODATA, "Nodata");
        }
        legend.extend(self.chart_entries(Some(time)));

        let mut figure =
            Figure::new(self.view, Ground { colours: (0..self.view.blocks()).map(colour).collect(), legend });
        figure.regions(self.report.source, self.report.target);
        annotate(self, &mut figure);
        let title = format!("{} at {}", count(pieces, "piece"), self.when(time));
        Ok(figure.finish(&title, &format!("{}; {} in pieces", self.rules(), count(area, "cell"))))
    }

    fn draw_necks(&self, figure: &mut Figure, necks: &[Neck]) {
        let mut numbered: Vec<&Neck> = Vec::new();
        let mut lesser: Vec<Cell> = Vec::new();
        for neck in necks {
            let is_near = |other: &&Neck| self.view.centre(other.cell).distance(self.view.centre(neck.cell)) < 12.0;
            if numbered.iter().any(is_near) {
                continue;
            }
            if numbered.len() < NUMBERED { numbered.push(neck) } else { lesser.push(neck.cell) }
        }
        figure.dots(&lesser, WHITE);
        let cells: Vec<Cell> = numbered.iter().map(|neck| neck.cell).collect();
        cells.iter().for_each(|&cell| figure.ring(cell, WHITE));
        for (neck, rank) in numbered.into_iter().zip(1..) {
            figure.tag(neck.cell, rank, &cells);
            figure.explain(Key::Number(rank), format!("Neck, {}", self.when(neck.time)));
            let note = format!("parts {} from {}", count(neck.parted, "cell"), number(neck.sibling_area as f64));
            figure.legend.push(Entry::Note(note));
        }
        if !lesser.is_empty() {
            figure.explain(Key::Dot(WHITE), "Next greatest necks");
        }
    }

    fn draw_parting(&self, figure: &mut Figure, until: f64) {
        if let Some((time, cell)) = self.melt.parted.zip(self.melt.neck).filter(|&(time, _)| time <= until) {
            figure.marks(&[cell], Shape::Diamond, VERMILION, &format!("Parted, {}", self.when(time)));
        }
    }

    fn chart_entries(&self, now: Option<f64>) -> Vec<Entry> {
        if self.chart.end <= self.chart.start {
            return Vec::new();
        }
        vec![
            Entry::Heading(format!("Pieces by {}", self.time_word())),
            Entry::Chart(Chart { now, ..self.chart.clone() }),
        ]
    }

    fn time_word(&self) -> &'static str {
        match self.melt.rule {
            Rule::Exposure => "year",
            Rule::Flood => "sea level",
            _ => "level",
        }
    }

    fn when(&self, time: f64) -> String {
        format!("{} {}", self.time_word(), super::wording::time(time))
    }

    fn rules(&self) -> String {
        match self.melt.min_size {
            0 | 1 => format!("Rule: {}", self.melt.rule),
            least => format!("Rule: {}, pieces of {} or more", self.melt.rule, count(least, "cell")),
        }
    }
}

/// The most pieces in each slice of the time from the start to the last change.
fn chart(melt: &MeltData<'_>, loss: &[f64]) -> Chart {
    let start = melt.start();
    let times = melt.timeline().map(|row| row.time).chain(loss.iter().copied());
    let end = times.filter(|time| time.is_finite()).fold(start, f64::max);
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
