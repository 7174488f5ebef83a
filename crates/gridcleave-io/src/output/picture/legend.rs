//! The column beside the map that says what each colour and mark means.

use super::canvas::{Canvas, Shape, Spot, spot};
use super::colours::{FAINT_INK, PIECES, Rgb, WHITE};
use super::ink::{LABEL, Pen, SMALL};
use super::plots::{Chart, Curve, Tree};
use super::scale::Scale;

const LINE: usize = 28;
const BAR_HEIGHT: usize = 150;
const INDENT: f32 = 36.0;

#[derive(Clone, Debug)]
pub(super) enum Key {
    Swatch(Rgb),
    Line(Rgb),
    Mark(Shape, Rgb),
    Dot(Rgb),
    Number(usize),
    Pieces,
}

#[derive(Clone, Debug)]
pub(super) enum Entry {
    Item(Key, String),
    /// A second, smaller line for the item above.
    Note(String),
    Heading(String),
    Bar(Scale),
    Chart(Chart),
    Curve(Curve),
    Tree(Tree),
}

impl Entry {
    pub(super) fn width(&self) -> f32 {
        match self {
            Self::Item(_, text) => INDENT + LABEL.width(text),
            Self::Note(text) => INDENT + SMALL.width(text),
            Self::Heading(text) => LABEL.width(text),
            Self::Bar(scale) => INDENT + scale.ticks().iter().map(|tick| SMALL.width(&tick.label)).fold(0.0, f32::max),
            Self::Chart(_) => Chart::SIZE.x,
            Self::Curve(curve) => curve.size().x,
            Self::Tree(tree) => tree.size().x,
        }
    }

    pub(super) fn height(&self) -> usize {
        match self {
            Self::Item(..) => LINE,
            Self::Note(_) => 16,
            Self::Heading(_) => LINE + 12,
            Self::Bar(_) => BAR_HEIGHT + 20,
            Self::Chart(_) => Chart::SIZE.y as usize,
            Self::Curve(curve) => curve.size().y as usize,
            Self::Tree(tree) => tree.size().y as usize,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, corner: Spot) {
        let at = |x: f32, y: f32| spot(corner.x + x, corner.y + y);
        let mut write = |pen: Pen, x: f32, y: f32, text: &str| pen.write(canvas, at(x, y), text);
        match self {
            Self::Note(text) => write(SMALL, INDENT, 4.0, text),
            Self::Heading(text) => write(LABEL, 0.0, 26.0, text),
            Self::Item(key, text) => {
                write(LABEL, INDENT, 14.0, text);
                key.draw(canvas, at(12.0, 14.0));
            }
            Self::Bar(scale) => draw_bar(canvas, at(1.0, 8.0), scale),
            Self::Chart(chart) => chart.draw(canvas, at(1.0, 20.0)),
            Self::Curve(curve) => curve.draw(canvas, at(1.0, 4.0)),
            Self::Tree(tree) => tree.draw(canvas, at(1.0, 4.0)),
        }
    }
}

impl Key {
    pub(super) fn draw(&self, canvas: &mut Canvas, centre: Spot) {
        match *self {
            Self::Swatch(colour) => {
                let corner = spot(centre.x - 11.0, centre.y - 8.0);
                canvas.rectangle(corner, 22, 16, colour);
                canvas.frame(corner, 22, 16, FAINT_INK);
            }
            Self::Line(colour) => {
                canvas.line(&[spot(centre.x - 10.0, centre.y), spot(centre.x + 10.0, centre.y)], 3.5, colour);
            }
            Self::Mark(shape, colour) => canvas.mark(centre, shape, 6.5, colour),
            Self::Dot(colour) => canvas.mark(centre, Shape::Disc, 3.0, colour),
            Self::Pieces => {
                Self::Swatch(PIECES[0]).draw(canvas, centre);
                canvas.rectangle(spot(centre.x - 3.0, centre.y - 8.0), 7, 16, PIECES[1]);
                canvas.rectangle(spot(centre.x + 4.0, centre.y - 8.0), 7, 16, PIECES[2]);
            }
            Self::Number(number) => {
                canvas.mark(centre, Shape::Disc, 9.0, WHITE);
                Pen { size: 16.0, ..LABEL }.anchored(0.5).write(canvas, centre, &number.to_string());
            }
        }
    }
}

fn draw_bar(canvas: &mut Canvas, corner: Spot, scale: &Scale) {
    let last = (BAR_HEIGHT - 1) as f64;
    for row in 0..BAR_HEIGHT {
        canvas.rectangle(spot(corner.x, corner.y + row as f32), 22, 1, (scale.ramp)(1.0 - row as f64 / last));
    }
    canvas.frame(corner, 22, BAR_HEIGHT, FAINT_INK);
    for tick in scale.ticks() {
        let y = corner.y + ((1.0 - tick.share) * last).round() as f32;
        canvas.rectangle(spot(corner.x + 22.0, y), 6, 1, FAINT_INK);
        SMALL.write(canvas, spot(corner.x + INDENT - 1.0, y), &tick.label);
    }
}
