//! Every field against a literal simulation that relabels the map at every time.

mod floods;
mod plans;
mod tiles;

use fastrand::Rng;

use super::*;
use crate::testing::*;
use crate::{Cell, Connectivity, ErrorKind, Lattice, Mask, Region, Wrap};

struct Case {
    lattice: Lattice,
    shape: (usize, usize),
    heights: Vec<f64>,
    sea: Option<Mask>,
    ends: [Mask; 2],
    options: MeltOptions,
}

impl Case {
    fn random(rng: &mut Rng, side: usize) -> Self {
        let mut lattice = any_lattice(rng, side);
        if rng.bool() {
            (lattice.connectivity, lattice.wrap) = (pick(rng, &CONNECTIVITIES), Wrap::None);
        }
        let shape @ (rows, cols) = lattice.layout.shape();
        let palettes: [&[f64]; 8] = [
            &[0.0, 1.0, 2.0, 3.0, 4.0, 9.0],
            &[0.0, 3.0, 5.0, 7.0, 7.0, 8.0, 10.0, 10.0, 10.0, 6.0, 4.0, 2.0],
            &[1.0, 2.0, 2.0],
            &[0.0, -0.0, -1.0],
            &[-3.0, -1.5, 0.0, 0.1, 2.7, f64::NAN, 6.0],
            &[f64::NAN, 1.0, 4.0, f64::INFINITY, f64::NEG_INFINITY, 2.0, 3.0],
            &[5.0],
            &[],
        ];
        let palette = pick(rng, &palettes);
        let mut height = || if palette.is_empty() { f64::from(20.0 * rng.f32() - 1.0) } else { pick(rng, palette) };
        let heights = Vec::from_iter((0..rows * cols).map(|_| height()));
        let rule = pick(rng, &[Rule::Exposure, Rule::Flood, Rule::Level]);
        let start = pick(rng, &[0.0, 0.0, 1.5, 2.0, if rule == Rule::Exposure { 0.0 } else { -2.0 }]);
        let mut region = || {
            let cells = Region::from_iter((0..rng.usize(1..4)).map(|_| any_cell(rng, shape)));
            cells.to_mask(rows, cols).unwrap().into_owned()
        };
        let (sea, ends) = (region(), [region(), region()]);
        let sea = (rule == Rule::Flood && (rng.bool() || lattice.wrap == Wrap::Xy)).then_some(sea);
        let mut options = MeltOptions::default().rule(rule).start(start).between(ends[0].clone(), ends[1].clone());
        options = options.connectivity(lattice.connectivity).wrap(lattice.wrap).min_size(pick(rng, &[1, 1, 2, 4]));
        options.sea = sea.clone().map(Region::from);
        Self { lattice, shape, heights, sea, ends, options }
    }

    fn at(&self, cell: Cell) -> usize {
        cell.row * self.shape.1 + cell.col
    }

    fn diagonals(&self) -> bool {
        self.options.connectivity == Connectivity::Eight
    }

    fn land(&self) -> Connectivity {
        if self.diagonals() { Connectivity::Eight } else { Connectivity::Four }
    }

    /// By sides or by corners too. A hexagon has only sides.
    fn touching(&self, cell: Cell, connectivity: Connectivity) -> impl Iterator<Item = Cell> {
        let lattice = if self.lattice.is_hex() { self.lattice } else { Lattice { connectivity, ..self.lattice } };
        lattice_neighbours(lattice, cell).into_iter()
    }

    fn reach(&self, seeds: impl Iterator<Item = Cell>, by: Connectivity, passable: impl Fn(Cell) -> bool) -> Mask {
        let (mut reached, mut stack) = (Mask::blank(self.shape.0, self.shape.1), Vec::from_iter(seeds));
        while let Some(cell) = stack.pop() {
            if !reached.contains(cell) && passable(cell) {
                reached.insert(cell).unwrap();
                stack.extend(self.touching(cell, by));
            }
        }
        reached
    }

    /// The cells at which water enters.
    fn springs(&self) -> Vec<Cell> {
        let sides = if self.lattice.is_hex() { 6 } else { 4 };
        let is_border = |&cell: &Cell| self.touching(cell, Connectivity::Four).count() < sides;
        let border = Vec::from_iter(all_cells(self.shape).filter(is_border));
        let is_low = |height: f64| height.is_nan() || height <= self.options.get_start();
        let low = Vec::from_iter(border.iter().copied().filter(|&cell| is_low(self.heights[self.at(cell)])));
        self.sea.as_ref().map_or(if low.is_empty() { border } else { low }, |sea| sea.cells().collect())
    }

    fn loss(&self) -> Vec<f64> {
        let (shape, heights) = (self.shape, &self.heights);
        let mut loss =
            Vec::from_iter(heights.iter().map(|height| if height.is_nan() { f64::NAN } else { f64::INFINITY }));
        let mut lose = |cell: Cell, time: f64| {
            if time < loss[self.at(cell)] {
                loss[self.at(cell)] = time;
            }
        };
        match self.options.rule {
            Rule::Level => return heights.clone(),
            Rule::Exposure => {
                let mut left = heights.clone();
                for year in 0.. {
                    let sea = |cell: &Cell| left[self.at(*cell)] <= 0.0 || left[self.at(*cell)].is_nan();
                    all_cells(shape).filter(sea).for_each(|cell| lose(cell, f64::from(year)));
                    let sink = |cell: Cell| {
                        if sea(&cell) {
                            0.0
                        } else {
                            left[self.at(cell)] - self.touching(cell, Connectivity::Four).filter(sea).count() as f64
                        }
                    };
                    let next = Vec::from_iter(all_cells(shape).map(sink));
                    if next == left {
                        break;
                    }
                    left = next;
                }
            }
            Rule::Flood => {
                let water = if self.diagonals() { Connectivity::Four } else { Connectivity::Eight };
                let springs = self.springs();
                let mut levels = heights.clone();
                levels.sort_by(f64::total_cmp);
                levels.dedup_by_key(|level| level.to_bits());
                for level in levels {
                    let under = |cell: Cell| {
                        heights[self.at(cell)] <= level
                            || (heights[self.at(cell)].is_nan()
                                && self.sea.as_ref().is_none_or(|sea| sea.contains(cell)))
                    };
                    self.reach(springs.iter().copied(), water, under).cells().for_each(|cell| lose(cell, level));
                }
            }
        }
        loss
    }

    /// The pieces at a time, by first cell.
    fn pieces(&self, loss: &[f64], time: f64) -> Vec<Mask> {
        let mut masses: Vec<Mask> = Vec::new();
        for cell in all_cells(self.shape).filter(|&cell| loss[self.at(cell)] > time) {
            if !masses.iter().any(|mass| mass.contains(cell)) {
                masses.push(self.reach([cell].into_iter(), self.land(), |cell| loss[self.at(cell)] > time));
            }
        }
        masses.retain(|mass| mass.count() >= self.options.min_size);
        masses
    }

    fn check(&self) {
        let (shape, options, loss) = (self.shape, &self.options, self.loss());
        let ours = melt(&Raster::new(shape.0, shape.1, &self.heights[..]).unwrap(), options).unwrap();
        assert!(
            ours.loss().to_f64().iter().zip(&loss).all(|(ours, loss)| ours == loss || (ours.is_nan() && loss.is_nan()))
        );
        let mut times =
            Vec::from_iter(loss.iter().copied().filter(|&time| time > options.get_start() && time.is_finite()));
        times.push(options.get_start());
        times.sort_by(f64::total_cmp);
        times.dedup();

        let (mut timeline, mut lineage, mut alive) = (Vec::new(), Vec::<Piece>::new(), Vec::<(usize, Mask)>::new());
        for &time in &times {
            let pieces = self.pieces(&loss, time);
            let number =
                |cell| pieces.iter().position(|piece| piece.contains(cell)).map_or(0, |place| place as u32 + 1);
            assert_eq!(pieces_at(ours.loss(), time, options).unwrap(), Vec::from_iter(all_cells(shape).map(number)));
            let first = |piece: &Mask| piece.cells().next().unwrap();
            let heirs = |parent: &Mask| Vec::from_iter(pieces.iter().filter(|piece| parent.contains(first(piece))));
            alive
                .iter()
                .filter(|(_, piece)| heirs(piece).len() != 1)
                .for_each(|&(id, _)| lineage[id].ended = Some(time));
            let (known, mut next) = (lineage.len(), Vec::new());
            for piece in &pieces {
                let parent = alive.iter().find(|(_, parent)| parent.contains(first(piece)));
                if let Some((id, _)) = parent.filter(|(_, parent)| heirs(parent).len() == 1) {
                    next.push((*id, piece.clone()));
                    continue;
                }
                let id = lineage.len();
                let neck = parent.map(|(_, parent)| {
                    let neck = ours.piece(id).unwrap().neck.unwrap();
                    let way = self
                        .reach([neck].into_iter(), self.land(), |cell| parent.contains(cell) && !piece.contains(cell));
                    assert!(loss[self.at(neck)] == time && heirs(parent).iter().any(|heir| way.contains(first(heir))));
                    assert!(self.touching(neck, self.land()).any(|cell| piece.contains(cell)));
                    neck
                });
                let parent = parent.map(|&(id, _)| id);
                lineage.push(Piece {
                    id,
                    parent,
                    born: time,
                    ended: None,
                    area: piece.count(),
                    cell: first(piece),
                    neck,
                });
                next.push((id, piece.clone()));
            }
            if time == options.get_start() || lineage.len() > known || pieces.len() != alive.len() {
                let (area, largest) =
                    (pieces.iter().map(Mask::count).sum(), pieces.iter().map(Mask::count).max().unwrap_or(0));
                timeline.push(Moment { time, pieces: pieces.len(), area, largest });
            }
            alive = next;
        }
        assert_eq!(Vec::from_iter(ours.timeline()), timeline);
        assert_eq!(Vec::from_iter(ours.lineage()), lineage);
        let first_split =
            lineage.iter().filter(|piece| piece.parent.is_some()).map(|piece| piece.born).reduce(f64::min);
        let unsplit = if alive.is_empty() { MeltStatus::Vanishes } else { MeltStatus::Holds };
        assert_eq!(
            (ours.first_split(), ours.status()),
            (first_split, first_split.map_or(unsplit, |_| MeltStatus::Splits))
        );
        self.check_parting(ours.parting(), &loss, &times);
    }

    fn check_parting(&self, ours: Option<Parting>, loss: &[f64], times: &[f64]) {
        let [source, target] = &self.ends;
        let land = |from: &Mask, time: f64| self.reach(from.cells(), self.land(), |cell| loss[self.at(cell)] > time);
        let apart = |&time: &f64| !land(source, time).cells().any(|cell| target.contains(cell));
        let Some(place) = times.iter().position(apart) else { return assert_eq!(ours, None) };
        let (ours, time) = (ours.unwrap(), times[place]);
        if place == 0 {
            return assert_eq!(ours, Parting { time, neck: None, cause: Cause::Apart });
        }
        let cause = match [source, target].map(|region| land(region, time).is_empty()) {
            [true, _] => Cause::SourceLost,
            [_, true] => Cause::TargetLost,
            _ => Cause::Neck,
        };
        let neck = ours.neck.unwrap();
        assert_eq!((ours.time, ours.cause, loss[self.at(neck)]), (time, cause, time));
        assert!(land(source, times[place - 1]).contains(neck) && land(target, times[place - 1]).contains(neck));
    }
}

#[test]
fn every_field_agrees_with_the_simulation() {
    for seed in seeds(5000) {
        println!("seed {seed}");
        Case::random(&mut Rng::with_seed(seed), if seed % 50 == 0 { 24 } else { 8 }).check();
    }
}

#[test]
fn a_lazy_melt_makes_the_same_tree_when_asked() {
    for seed in seeds(200) {
        let Case { shape, heights, mut options, .. } = Case::random(&mut Rng::with_seed(seed), 8);
        options.between = None;
        let heights = Raster::new(shape.0, shape.1, heights).unwrap();
        let [eager, lazy] = [false, true].map(|lazy| melt(&heights, &options.clone().lazy(lazy)).unwrap());
        assert!(lazy.sites().is_empty() && lazy.levels().is_empty() && lazy.tree.get().is_none());
        assert_eq!(
            lazy.make_tree(&crate::Control::default().max_memory(1)).unwrap_err().kind(),
            ErrorKind::MemoryLimit
        );
        assert!(lazy.lineage().eq(eager.lineage()) && lazy.timeline().eq(eager.timeline()));
    }
}

#[test]
fn a_large_sort_is_right_on_any_number_of_threads() {
    let rng = &mut Rng::with_seed(1);
    for outlier in [0.5, 1e30, f32::NEG_INFINITY] {
        let mut times = Vec::from_iter((0..90_000).map(|_| rng.i32(-500..5000) as f32 / 8.0));
        times[7] = outlier;
        let mut expected = Vec::from_iter(0..times.len());
        expected.sort_by(|&one, &other| times[one].total_cmp(&times[other]));
        for threads in [1, 2] {
            let order = sort::sorted(&times, f64::NEG_INFINITY, &crate::Control::default().threads(threads)).unwrap();
            assert_eq!(Vec::from_iter(order.iter().map(|entry| entry.position())), expected);
            assert!(
                order
                    .windows(2)
                    .all(|pair| pair[1].opens_group() == (times[pair[0].position()] < times[pair[1].position()]))
            );
        }
    }
}

#[test]
fn doubles_that_are_one_single_are_told_apart() {
    let rng = &mut Rng::with_seed(2);
    let times = Vec::from_iter((0..5000).map(|_| f64::from(rng.i32(-3..3)) + 1e-12 * f64::from(rng.i32(-40..40))));
    let mut expected = Vec::from_iter(0..times.len());
    expected.sort_by(|&one, &other| times[one].total_cmp(&times[other]));
    let order = sort::sorted(&times, f64::NEG_INFINITY, &crate::Control::default()).unwrap();
    assert_eq!(Vec::from_iter(order.iter().map(|entry| entry.position())), expected);
    assert!(order.windows(2).all(|two| two[1].opens_group() == (times[two[0].position()] < times[two[1].position()])));
}

#[test]
fn a_neck_is_at_the_isthmus_and_not_elsewhere_on_the_coast() {
    let heights = [[1u8; 9], [1, 5, 5, 5, 1, 5, 5, 5, 1], [1; 9]].concat();
    let story = melt(&Raster::new(3, 9, heights).unwrap(), &MeltOptions::default().rule(Rule::Level)).unwrap();
    assert_eq!(Vec::from_iter(story.lineage().filter_map(|piece| piece.neck)), [Cell::new(1, 4); 2]);
}

#[test]
fn a_crumb_that_falls_off_does_not_draw_the_neck_away() {
    let heights = vec![5, 1, 5, 5, 5, 5, 1, 1, 1, 5, 5, 5, 1, 5];
    let story = melt(&Raster::new(1, 14, heights).unwrap(), &MeltOptions::default().rule(Rule::Level)).unwrap();
    assert_eq!(Vec::from_iter(story.lineage().filter_map(|piece| Some(piece.neck?.col))), [1, 6, 8, 12]);
}

#[test]
fn years_are_exact_or_refused() {
    let years = |height: f64| melt(&Raster::new(1, 3, vec![0.0, height, height]).unwrap(), &MeltOptions::default());
    assert_eq!(years(1e15 + 1.0).unwrap().loss().to_f64(), [0.0, 1e15 + 1.0, 2e15 + 2.0]);
    assert_eq!(years(3e38).unwrap_err().kind(), ErrorKind::TooLarge);
}
