//! Sets out a figure with its title, its coordinates, a north arrow and its legend.

use super::canvas::{Canvas, Spot, spot};
use super::colours::FAINT_INK;
use super::compass::draw_arrow;
use super::ink::{SMALL, SUBTITLE, TITLE};
use super::legend::Entry;
use super::view::{Axis, View};
use super::wording::{distance, number, round_step};

/// The room around the map, for the numbers and for marks on its edge.
pub(super) const RIM: usize = 30;
const HEADER: usize = 62;
const NARROWEST: usize = 620;

/// `map` has a [`RIM`] on every side. The page's size does not depend on the titles.
pub(super) fn compose(map: &Canvas, view: View, legend: &[Entry], title: &str, subtitle: &str) -> Canvas {
    let name = |axis: Axis, otherwise| axis.coordinate.map_or(otherwise, |coordinate| coordinate.name);
    let (rows, row_name) = (ticks(view.down, 44.0), name(view.down, "row"));
    let left = widest(&rows).max(SMALL.width(row_name)) as usize;
    let legend_height: usize = legend.iter().map(Entry::height).sum();
    let legend_width = legend.iter().map(Entry::width).fold(0.0, f32::max) as usize;
    let width = (left + map.width + legend_width + 24).max(NARROWEST);
    let mut page = Canvas::new(width, HEADER + (map.height + 22).max(legend_height + RIM + 10));
    page.paste(map, left, HEADER);

    let corner = spot((left + RIM) as f32, (HEADER + RIM) as f32);
    // The north arrow stands above the map's right end, or else past the titles.
    let room = width as f32 - corner.x - if view.north.is_some() { 70.0 } else { 16.0 };
    TITLE.fitted(title, room).write(&mut page, spot(corner.x, 32.0), title);
    SUBTITLE.fitted(subtitle, room).write(&mut page, spot(corner.x, 62.0), subtitle);
    let titles = TITLE.width(title).max(SUBTITLE.width(subtitle)).min(room);

    let bottom = corner.y + view.down.pixels as f32;
    for (row, label) in rows {
        let y = corner.y + view.down.position(row);
        page.rectangle(spot(corner.x - 5.0, y), 4, 1, FAINT_INK);
        SMALL.anchored(1.0).write(&mut page, spot(corner.x - 10.0, y), &label);
    }
    for (col, label) in ticks(view.across, 36.0 + widest(&ticks(view.across, 40.0))) {
        let x = corner.x + view.across.position(col);
        page.rectangle(spot(x, bottom + 1.0), 1, 4, FAINT_INK);
        SMALL.anchored(0.5).write(&mut page, spot(x, bottom + 15.0), &label);
    }
    let right = corner.x + view.across.pixels as f32;
    SMALL.anchored(1.0).write(&mut page, spot(corner.x - 10.0, corner.y - 19.0), row_name);
    SMALL.anchored(1.0).write(&mut page, spot(right, bottom + 35.0), name(view.across, "column"));

    if let Some(north) = view.north {
        draw_arrow(&mut page, spot(right.max(corner.x + titles + 60.0) - 26.0, corner.y - 34.0), north);
    }
    draw_ruler(&mut page, spot(corner.x, bottom + 35.0), view);

    let mut top = spot((left + map.width) as f32, corner.y - 6.0);
    for entry in legend {
        entry.draw(&mut page, top);
        top.y += entry.height() as f32;
    }
    page
}

/// A round distance on the ground, where the map tells its scale.
fn draw_ruler(page: &mut Canvas, left: Spot, view: View) {
    let Some(width) = view.ground_width.filter(|_| view.across.pixels >= 240) else { return };
    let length = round_step(width.length / 12.0);
    let pixels = (length / width.length * view.across.pixels as f64).round() as f32;
    page.rectangle(left, pixels as usize, 2, FAINT_INK);
    for x in [left.x, left.x + pixels - 1.0] {
        page.rectangle(spot(x, left.y - 4.0), 1, 6, FAINT_INK);
    }
    SMALL.write(page, spot(left.x + pixels + 8.0, left.y), &distance(length, Some("m")));
}

/// Round coordinates, or else cell numbers, at least `apart` pixels from each other: each one's position and label.
fn ticks(axis: Axis, apart: f32) -> Vec<(f64, String)> {
    let (cells, apart) =
        (axis.first..axis.first + axis.cells, f64::from(apart) * axis.cells as f64 / axis.pixels as f64);
    if let Some(coordinate) = axis.coordinate {
        return coordinate.ticks(cells, apart);
    }
    let step = (round_step(apart) as usize).max(1);
    (cells.start.next_multiple_of(step)..cells.end)
        .step_by(step)
        .map(|cell| (cell as f64, number(cell as f64)))
        .collect()
}

fn widest(ticks: &[(f64, String)]) -> f32 {
    ticks.iter().map(|(_, label)| SMALL.width(label)).fold(0.0, f32::max)
}
