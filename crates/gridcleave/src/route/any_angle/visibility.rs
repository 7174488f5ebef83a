//! The shortest line on even ground: A* over the walls' outer corners, which are the only places where it turns.
//!
//! What a corner sees is found as it is expanded, by casting cones of rays across one line of cells after another. A cone
//! holds only the directions that turn round the corner's own wall, and ends where it cannot lead to a line shorter than
//! the known one (Harabor and others, "Optimal Any-Angle Pathfinding In Practice", 2016).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::ground::{Ground, Point, inset, offset};
use crate::route::query::Meter;
use crate::{Cell, Result};

/// Of a larger region, only this many cells are tried as ends.
const MOST_ENDS: usize = 32;
/// Positions that differ by less are the same.
const TINY: f64 = 1e-9;
/// Keeps an estimate below all rounding, and below what turns earn.
const UNDER: f64 = 1.0 - 1e-8;
/// With its places in the table and the queue.
const BYTES_PER_NODE: u64 = 200;

/// The cells that are worth trying in the place of one.
pub(super) fn nearest(cells: impl Iterator<Item = Cell>, to: Cell) -> Vec<Cell> {
    let mut nearest = BinaryHeap::new();
    for cell in cells {
        nearest.push((cell.row.abs_diff(to.row).max(cell.col.abs_diff(to.col)), cell));
        if nearest.len() > MOST_ENDS {
            nearest.pop();
        }
    }
    nearest.into_sorted_vec().into_iter().map(|(_, cell)| cell).collect()
}

/// A line that is shorter than the known one, from one of the starts to one of the ends, if the ground is even and there
/// is one.
pub(super) fn shorter(
    ground: &Ground<'_>,
    known: &[Point],
    [starts, ends]: &[Vec<Cell>; 2],
    meter: Meter<'_>,
) -> Result<Option<Vec<Point>>> {
    let Some(plane) = Plane::along(ground, known) else { return Ok(None) };
    let length = known.windows(2).map(|pair| plane.length(offset(pair[0], pair[1]))).sum::<f64>();
    let centre = |cell: &Cell| [cell.row as f64, cell.col as f64];
    // Across a seam, an end has a copy in each lap that the known line comes to, or that lies beside the map.
    let laps = [0, 1].map(|axis| match ground.periods()[axis] {
        None => vec![0.0],
        Some(len) => {
            let most = 1 + (known[known.len() - 1][axis] / len as f64).abs() as i64;
            (-most..=most).map(|lap| (lap * len as i64) as f64).collect()
        }
    });
    let copies = |end: Point| {
        laps[0]
            .iter()
            .flat_map(|down| laps[1].iter().map(move |right| [*down, *right]))
            .map(move |by| [end[0] + by[0], end[1] + by[1]])
    };
    let mut ends = Vec::from_iter(ends.iter().map(centre).flat_map(copies));
    ends.retain(|&end| starts.iter().any(|start| plane.length(offset(centre(start), end)) < length));
    let (nodes, places, queue) = Default::default();
    let mut search = Search { ground, plane, ends, most: length * (1.0 - 1e-5), best: None, nodes, places, queue };
    for start in starts {
        search.queue(Node { point: centre(start), wall: None, length: 0.0, parent: usize::MAX, is_done: false }, None);
    }
    let mut expanded = 0usize;
    while let Some(Reverse((_, place))) = search.queue.pop().filter(|first| f64::from_bits(first.0.0) < search.most) {
        if !std::mem::replace(&mut search.nodes[place].is_done, true) {
            search.expand(place);
            expanded += 1;
            if expanded.is_multiple_of(256) {
                meter.control.report(1.0)?;
                meter.grow(BYTES_PER_NODE * search.nodes.len() as u64, "the walls have very many corners")?;
            }
        }
    }
    Ok(search.best.map(|(place, end)| {
        let nodes = std::iter::successors(search.nodes.get(place), |node| search.nodes.get(node.parent));
        let mut points = Vec::from_iter([end].into_iter().chain(nodes.map(Node::turn)));
        points.reverse();
        points
    }))
}

/// One metric for the whole search.
#[derive(Clone, Copy)]
struct Plane {
    /// The squared lengths of a step down and of one right, and their dot product.
    squares: [f64; 2],
    shear: f64,
}

impl Plane {
    /// `None` unless the cells cost the same, and those along the line are level and about the same in size.
    fn along(ground: &Ground<'_>, line: &[Point]) -> Option<Self> {
        let terrain = ground.terrain;
        let height = |point: &Point| {
            let cell = ground.open(point.map(|at| at.round() as i64))?;
            Some(terrain.relief.as_ref()?.heights.get(terrain.layout.index(cell)))
        };
        let metric = ground.metric(line[line.len() / 2]);
        let is_alike = |point: &Point| {
            let squares = ground.metric(*point).squares;
            (0..2).all(|axis| (0.8..1.25).contains(&(squares[axis] / metric.squares[axis])))
                && height(point) == height(&line[0])
        };
        let plane = Self { squares: metric.squares, shear: metric.shear() };
        let is_even =
            terrain.costs.least == terrain.costs.most && terrain.least_step() > 0.0 && line.iter().all(is_alike);
        (is_even && plane.shear * plane.shear < 0.99 * plane.squares[0] * plane.squares[1]).then_some(plane)
    }

    fn length(self, [down, right]: Point) -> f64 {
        (self.squares[0] * down * down + self.squares[1] * right * right + 2.0 * self.shear * down * right).sqrt()
    }
}

/// A start, or a corner.
#[derive(Clone, Copy)]
struct Node {
    point: Point,
    /// For a corner, the diagonal direction in which its wall lies.
    wall: Option<Point>,
    length: f64,
    parent: usize,
    is_done: bool,
}

impl Node {
    /// Where the line turns: just clear of the wall.
    fn turn(&self) -> Point {
        let wall = self.wall.unwrap_or_default();
        inset([self.point[0] - 1e-7 * wall[0], self.point[1] - 1e-7 * wall[1]])
    }
}

/// Rays from a node that go mainly along one axis, as far as they have come.
#[derive(Clone, Copy)]
struct Cone {
    origin: Point,
    axis: usize,
    sign: f64,
    depth: f64,
    /// The least and the greatest move across for each unit of depth.
    slopes: [f64; 2],
}

impl Cone {
    /// The point at a depth, and at a position on the other axis.
    fn point(&self, depth: f64, across: f64) -> Point {
        let along = self.origin[self.axis] + self.sign * depth;
        if self.axis == 0 { [along, across] } else { [across, along] }
    }

    /// The positions on the other axis between which the rays lie at a depth.
    fn width(&self, depth: f64) -> [f64; 2] {
        self.slopes.map(|slope| self.origin[1 - self.axis] + slope * depth)
    }

    fn holds(&self, depth: f64, across: f64) -> bool {
        let [low, high] = self.width(depth);
        depth > 0.0 && (low - TINY..=high + TINY).contains(&across)
    }

    /// Keeps the rays whose dot product with a direction is 0 or more, and a few beside them.
    fn keep_toward(&mut self, direction: Point) {
        let (along, across) = (self.sign * direction[self.axis], direction[1 - self.axis]);
        if across > 0.0 {
            self.slopes[0] = self.slopes[0].max(-along / across - 1e-6);
        } else if across < 0.0 {
            self.slopes[1] = self.slopes[1].min(-along / across + 1e-6);
        } else if along < 0.0 {
            self.slopes = [1.0, -1.0];
        }
    }
}

struct Search<'a> {
    ground: &'a Ground<'a>,
    plane: Plane,
    ends: Vec<Point>,
    /// Only a line that is shorter than this is of use. `best` is the last node and the end of one of this length.
    most: f64,
    best: Option<(usize, Point)>,
    nodes: Vec<Node>,
    /// The places of the corners among the nodes, by the cell above and left of each.
    places: HashMap<[i64; 2], usize>,
    queue: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Search<'_> {
    /// Queues a node, perhaps in the place of one for the same corner, unless it is of no use.
    fn queue(&mut self, node: Node, corner: Option<[i64; 2]>) {
        let rest =
            self.ends.iter().map(|&end| self.plane.length(offset(node.point, end))).fold(f64::INFINITY, f64::min)
                * UNDER;
        if node.length + rest >= self.most {
            return;
        }
        let new = self.nodes.len();
        let place = corner.map_or(new, |corner| *self.places.entry(corner).or_insert(new));
        match self.nodes.get_mut(place) {
            None => self.nodes.push(node),
            Some(known) if node.length < known.length && !known.is_done => *known = node,
            Some(_) => return,
        }
        self.queue.push(Reverse(((node.length + rest).to_bits(), place)));
    }

    fn expand(&mut self, place: usize) {
        let node = self.nodes[place];
        let mut cones = Vec::new();
        for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
            let mut cone = Cone { origin: node.point, axis, sign, depth: 0.0, slopes: [-1.0, 1.0] };
            if let Some(wall) = node.wall {
                // Between straight on and the wall.
                let ahead = offset(self.nodes[node.parent].point, node.point);
                let side = (ahead[0] * wall[1] - ahead[1] * wall[0]).signum();
                cone.keep_toward([-side * ahead[1], side * ahead[0]]);
                cone.keep_toward([side * wall[1], -side * wall[0]]);
            }
            cones.extend((cone.slopes[0] < cone.slopes[1]).then_some(cone));
        }
        while let Some(cone) = cones.pop() {
            self.cast(place, cone, &mut cones);
        }
    }

    /// Takes a cone across the next line of cells. Each run of open cells in it leaves a narrower cone.
    fn cast(&mut self, place: usize, cone: Cone, cones: &mut Vec<Cone>) {
        let (start, near) = (cone.origin[1 - cone.axis], cone.depth);
        let far = near + if near == 0.0 && self.nodes[place].wall.is_none() { 0.5 } else { 1.0 };
        let ([low, high], reach) = (cone.width(near), cone.width(far));
        let (mut next, last) = ((low.min(reach[0]) - 0.5).floor() as i64, (high.max(reach[1]) + 0.5).ceil() as i64);
        let ground = self.ground;
        let is_open =
            move |across: i64| ground.open(cone.point(far - 0.5, across as f64).map(|at| at as i64)).is_some();
        while let Some(first) = (next..=last).find(|&across| is_open(across)) {
            next = (first..=last).find(|&across| !is_open(across)).unwrap_or(last + 1);
            let edges = [first as f64 - 0.5, next as f64 - 0.5];
            edges
                .into_iter()
                .filter(|&edge| cone.holds(near, edge))
                .for_each(|edge| self.see(place, cone.point(near, edge)));
            // Rays that only touch a run would slip between two walls, or go on from a corner that has been seen.
            let margin = if near == 0.0 { -TINY } else { TINY };
            if high < edges[0] + margin || low > edges[1] - margin {
                continue;
            }
            let mut inside = cone;
            for depth in [near, far].into_iter().filter(|&depth| depth > 0.0) {
                if depth == far {
                    self.see_ends(place, &inside, far - 0.5, edges);
                }
                inside.slopes = [
                    inside.slopes[0].max((edges[0] - start) / depth),
                    inside.slopes[1].min((edges[1] - start) / depth),
                ];
            }
            edges
                .into_iter()
                .filter(|&edge| inside.holds(far, edge))
                .for_each(|edge| self.see(place, cone.point(far, edge)));
            inside.depth = far;
            if (inside.slopes[1] - inside.slopes[0]) * far > 4.0 * TINY && self.may_help(place, &inside) {
                cones.push(inside);
            }
        }
    }

    /// Whether a ray of the cone could be part of a line that is short enough.
    fn may_help(&self, place: usize, cone: &Cone) -> bool {
        let (plane, across) = (self.plane, 1 - cone.axis);
        let [low, high] = cone.width(cone.depth);
        // Positions across, as seen square to the cone's front.
        let lean = plane.shear / plane.squares[across];
        let front = cone.point(cone.depth, 0.0)[cone.axis];
        let squared = |point: Point| point[across] + lean * (point[cone.axis] - front);
        self.ends.iter().any(|&end| {
            let share = cone.depth / (cone.depth + (end[cone.axis] - front).abs());
            let crossing = squared(cone.origin) + share * (squared(end) - squared(cone.origin));
            let point = cone.point(cone.depth, crossing.clamp(low, high));
            let rest = plane.length(offset(cone.origin, point)) + plane.length(offset(point, end));
            self.nodes[place].length + rest * UNDER < self.most
        })
    }

    /// Notes the ends that a cone sees among a run of open cells, whose centres are at this depth.
    fn see_ends(&mut self, place: usize, cone: &Cone, depth: f64, edges: [f64; 2]) {
        for &end in &self.ends {
            let across = end[1 - cone.axis];
            if end == cone.point(depth, across) && (edges[0]..edges[1]).contains(&across) && cone.holds(depth, across) {
                let length = self.through(place, end);
                if length < self.most {
                    (self.most, self.best) = (length, Some((place, end)));
                }
            }
        }
    }

    /// Each turn earns a little, so that a line which grazes a corner turns there, and can then be kept clear of it.
    fn through(&self, place: usize, point: Point) -> f64 {
        let node = &self.nodes[place];
        (node.length + self.plane.length(offset(node.point, point))) * (1.0 - 1e-13)
    }

    /// Queues a point among four cells, if it is an outer corner that a line from this node can turn round.
    fn see(&mut self, place: usize, point: Point) {
        let directions = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].into_iter();
        let cell = |by: Point| [0, 1].map(|axis| (point[axis] + 0.5 * by[axis]) as i64);
        let mut walls = directions.filter(|&by| self.ground.open(cell(by)).is_none());
        let ahead = offset(self.nodes[place].point, point);
        if let (Some(wall), None) = (walls.next(), walls.next())
            && ahead[0] * wall[0] * ahead[1] * wall[1] <= 0.0
        {
            let node =
                Node { point, wall: Some(wall), length: self.through(place, point), parent: place, is_done: false };
            self.queue(node, Some(cell([-1.0; 2])));
        }
    }
}
