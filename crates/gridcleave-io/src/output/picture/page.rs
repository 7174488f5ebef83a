//! Sets out a figure with its title, its row and column numbers, and its legend.

use super::canvas::{Canvas, spot};
use super::colours::FAINT_INK;
use super::ink::{SMALL, SUBTITLE, TITLE};
use super::legend::{self, Entry};
use super::view::{Axis, View};
use super::wording::{number, round_step};

/// The room around the map, for the numbers and for marks on its edge.
pub(super) const RIM: usize = 30;
const HEADER: usize = 62;
const NARROWEST: usize = 620;

/// `map` has a [`RIM`] on every side. The page's size does not depend on the titles.
pub(super) fn compose(map: &Canvas, view: View, legend: &[Entry], title: &str, subtitle: &str) -> Canvas {
    let left = SMALL.width(&number(view.down.cells as f64)).max(SMALL.width("row")) as usize;
    let legend_height: usize = legend.iter().map(Entry::height).sum();
    let width = (left + map.width + legend::WIDTH).max(NARROWEST);
    let mut page = Canvas::new(width, HEADER + (map.height + 14).max(legend_height + RIM + 10));
    page.paste(map, left, HEADER);

    let corner = spot((left + RIM) as f32, (HEADER + RIM) as f32);
    let room = width as f32 - corner.x - 16.0;
    TITLE.fitted(title, room).write(&mut page, spot(corner.x, 32.0), title);
    SUBTITLE.fitted(subtitle, room).write(&mut page, spot(corner.x, 62.0), subtitle);

    let bottom = corner.y + view.down.pixels as f32;
    for row in ticks(view.down, 44.0) {
        let y = corner.y + view.down.position(row);
        page.rectangle(spot(corner.x - 5.0, y), 4, 1, FAINT_INK);
        SMALL.anchored(1.0).write(&mut page, spot(corner.x - 10.0, y), &number(row as f64));
    }
    for col in ticks(view.across, 36.0 + SMALL.width(&number(view.across.cells as f64))) {
        let x = corner.x + view.across.position(col);
        page.rectangle(spot(x, bottom + 1.0), 1, 4, FAINT_INK);
        SMALL.anchored(0.5).write(&mut page, spot(x, bottom + 15.0), &number(col as f64));
    }
    SMALL.anchored(1.0).write(&mut page, spot(corner.x - 10.0, corner.y - 15.0), "row");
    SMALL.anchored(1.0).write(&mut page, spot(corner.x + view.across.pixels as f32, bottom + 31.0), "column");

    let mut top = spot((left + map.width) as f32, corner.y - 6.0);
    for entry in legend {
        entry.draw(&mut page, top);
        top.y += entry.height() as f32;
    }
    page
}

/// Round cell numbers, at least `apart` pixels from each other.
fn ticks(axis: Axis, apart: f32) -> impl Iterator<Item = usize> {
    let step = round_step(f64::from(apart) * axis.cells as f64 / axis.pixels as f64);
    (0..axis.cells).step_by((step as usize).max(1))
}
