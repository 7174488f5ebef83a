//! Lines on a map whose edges are joined.

use gridcleave::Wrap;

/// A row and a column, of which whole numbers are the centres of cells.
type Place = [f64; 2];

/// The parts of a line, each of which runs up to the seam where the next goes on from the far edge. A stretch of over
/// half a joined direction is taken the short way.
pub(super) fn split(
    (rows, cols): (usize, usize),
    wrap: Wrap,
    mut places: impl Iterator<Item = Place>,
) -> Vec<Vec<Place>> {
    let sides = [(rows, wrap.joins_rows()), (cols, wrap.joins_columns())];
    let periods = sides.map(|(cells, is_joined)| is_joined.then_some(cells as f64));
    let Some(mut from) = places.next() else { return Vec::new() };
    let (mut parts, mut part) = (Vec::new(), vec![from]);
    for to in places {
        // The whole turns by which the next place lies beyond each seam.
        let mut beyond =
            [0, 1].map(|axis| periods[axis].map_or(0.0, |period| period * ((from[axis] - to[axis]) / period).round()));
        while beyond != [0.0; 2] {
            let edge = |axis: usize| beyond[axis].max(0.0) - 0.5;
            let way = [0, 1].map(|axis| to[axis] + beyond[axis] - from[axis]);
            let share = |axis: usize| {
                if beyond[axis] == 0.0 { f64::INFINITY } else { ((edge(axis) - from[axis]) / way[axis]).max(0.0) }
            };
            let axis = usize::from(share(1) < share(0) || beyond[0] == 0.0);
            from = [0, 1]
                .map(|along| if along == axis { edge(axis) } else { from[along] + share(axis).min(1.0) * way[along] });
            part.push(from);
            from[axis] -= std::mem::take(&mut beyond[axis]);
            parts.push(std::mem::replace(&mut part, vec![from]));
        }
        part.push(to);
        from = to;
    }
    parts.push(part);
    if parts.len() > 1 {
        parts.retain(|part| part.iter().any(|&place| place != part[0]));
    }
    parts
}
