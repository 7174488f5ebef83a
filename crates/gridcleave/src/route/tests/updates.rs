//! Updated terrains, against ones built afresh.

use fastrand::Rng;

use super::routes::{ENGINES, forced};
use crate::testing::*;
use crate::{
    Breaches, Cell, Charge, Connectivity, Control, CostDistanceOptions, CutOptions, Kind, Lattice, Mask,
    NetworkOptions, Raster, Region, RouteOptions, Terrain, Walk, Wrap,
};

const PALETTES: [&[f64]; 5] = [
    &[1.0],
    &[2.0, 2.0, 2.0, 2.0, f64::INFINITY],
    &[1.0, 2.0, 3.0],
    &[0.0, 1.0, 1.0, 2.5, 300.0, f64::NAN],
    &[0.1, 1.0, 1e12, f64::INFINITY],
];

/// What a terrain is built from.
struct Parts {
    lattice: Lattice,
    kinds: Vec<Kind>,
    costs: Vec<f64>,
    heights: Option<Raster<'static>>,
    hardness: Option<Raster<'static>>,
    charge: Charge,
    size: usize,
}

impl Parts {
    fn random(rng: &mut Rng) -> Self {
        let flat = Lattice::new(rng.usize(8..40), rng.usize(8..40), pick(rng, &CONNECTIVITIES), Wrap::None).unwrap();
        let lattice = if rng.u8(..3) == 0 { any_lattice(rng, 12) } else { flat };
        let ((rows, cols), palette) = (lattice.layout.shape(), pick(rng, &PALETTES));
        let mut kinds = vec![Kind::Open; pick(rng, &[3, 8, 1000])];
        kinds.extend([Kind::Wall, Kind::Solid]);
        let kinds = Vec::from_iter((0..rows * cols).map(|_| pick(rng, &kinds)));
        let under_solid = pick(rng, &PALETTES);
        let cost = |&kind: &Kind| pick(rng, if kind == Kind::Solid { under_solid } else { palette });
        let costs = kinds.iter().map(cost).collect();
        let mut raster = |values: &[f64]| {
            let values = (rng.u8(..5) == 0).then(|| Vec::from_iter((0..rows * cols).map(|_| pick(rng, values))));
            values.map(|values| Raster::new(rows, cols, values).unwrap())
        };
        let (heights, hardness) = (raster(&[0.0, 0.25, 1.0]), raster(&[1.0, 2.0]));
        let size = if lattice.is_flat() { pick(rng, &[1, 1, 1, 1, 2, 3]) } else { 1 };
        Self { lattice, kinds, costs, heights, hardness, charge: pick(rng, &[Charge::Enter, Charge::Mean]), size }
    }

    fn build(&self) -> Terrain {
        let (rows, cols) = self.lattice.layout.shape();
        let of_kind =
            |kind: Kind| Mask::from_fn(rows, cols, |cell| self.kinds[cell.row * cols + cell.col] == kind).unwrap();
        let (walls, solid) = (of_kind(Kind::Wall), of_kind(Kind::Solid));
        let costs = Raster::new(rows, cols, &self.costs[..]).unwrap();
        let mut builder = Terrain::builder(rows, cols).walls(&walls).solid(&solid).costs(&costs).size(self.size);
        builder = builder.connectivity(self.lattice.connectivity).wrap(self.lattice.wrap).charge(self.charge);
        if let Some(heights) = &self.heights {
            builder = builder.elevation(heights).max_slope(40.0);
            builder =
                if self.lattice.connectivity == Connectivity::Eight { builder.walk(Walk::Tobler) } else { builder };
        }
        self.hardness.iter().fold(builder, |builder, hardness| builder.hardness(hardness)).build().unwrap()
    }

    /// Tells whether the update is allowed.
    fn update(&mut self, region: &Region, kind: Option<Kind>, cost: Option<f64>) -> bool {
        let positions = Vec::from_iter(region.cells().map(|cell| cell.row * self.lattice.layout.cols + cell.col));
        let opens = kind.is_some_and(|kind| kind != Kind::Solid);
        if cost.is_some_and(f64::is_nan)
            || (opens && positions.iter().any(|&at| cost.unwrap_or(self.costs[at]).is_nan()))
        {
            return false;
        }
        for at in positions {
            self.kinds[at] = kind.unwrap_or(if self.costs[at].is_nan() { Kind::Open } else { self.kinds[at] });
            self.costs[at] = cost.unwrap_or(self.costs[at]);
        }
        true
    }
}

fn compare(rng: &mut Rng, updated: &Terrain, fresh: &Terrain, runs: &mut [usize]) {
    let shape = fresh.layout.shape();
    assert!(
        all_cells(shape).all(|cell| updated.kind(cell) == fresh.kind(cell) && updated.cost(cell) == fresh.cost(cell))
    );
    let ends @ [source, target] = &[(); 2].map(|()| Region::from(any_cell(rng, shape)));
    assert_eq!(updated.connects(source, target), fresh.connects(source, target));
    let cut = |terrain: &Terrain| {
        let cut = terrain.cut(source, &target.clone().into(), &CutOptions::default());
        cut.map(|cut| (cut.cost(), cut.status()))
    };
    assert_eq!(cut(updated), cut(fresh));
    if !source.cells().all(|cell| fresh.is_passable(cell)) {
        return;
    }
    let budgets = [Breaches::AtMost(0), Breaches::AtMost(0), Breaches::AtMost(2), Breaches::Any];
    let breaches = if fresh.size() > 1 { budgets[0] } else { pick(rng, &budgets) };
    let options = RouteOptions::default().breaches(breaches).closest(rng.bool());
    assert_eq!(updated.route(source, target, &options), fresh.route(source, target, &options));
    for (&engine, runs) in ENGINES.iter().zip(runs) {
        let [ours, theirs] = [updated, fresh].map(|terrain| forced(terrain, engine, [source, target], &options));
        assert_eq!(ours, theirs, "{engine:?}");
        *runs += usize::from(ours.is_some());
    }
    let options = CostDistanceOptions::default().breaches(breaches).allocation(true).paths(true);
    assert_eq!(updated.cost_distance(source, &options), fresh.cost_distance(source, &options));
    let links = |terrain: &Terrain| terrain.network(ends, &NetworkOptions::default()).map(|all| all.links().to_vec());
    assert_eq!(links(updated), links(fresh));

    let most = pick(rng, &[0.0, 4.0, 9.5, f64::INFINITY]);
    let field = fresh.cost_distance(source, &CostDistanceOptions::default()).unwrap();
    let costs = all_cells(shape).zip(field.costs().iter().copied());
    let within = Vec::from_iter(costs.filter(|&(_, cost)| cost <= most && cost.is_finite()));
    assert_eq!(updated.reachable(source, most, &Control::default()).unwrap(), within);
}

#[test]
fn an_updated_terrain_answers_as_a_fresh_one() {
    let mut runs = [0; ENGINES.len()];
    for seed in seeds(400) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let mut parts = Parts::random(rng);
        let (mut terrain, shape) = (parts.build(), parts.lattice.layout.shape());
        let (palette, mut region) = (pick(rng, &PALETTES), Region::from(Cell::new(0, 0)));
        for _ in 0..10 {
            if rng.u8(..3) > 0 {
                region = (0..pick(rng, &[1, 1, 4, 20, 400])).map(|_| any_cell(rng, shape)).collect();
            }
            let kind = pick(rng, &[None, Some(Kind::Open), Some(Kind::Wall), Some(Kind::Solid)]);
            let cost = (seed % 2 == 0 && rng.bool()).then(|| pick(rng, palette));
            assert_eq!(terrain.update(&region, kind, cost).is_ok(), parts.update(&region, kind, cost));
            compare(rng, &terrain, &parts.build(), &mut runs);
        }
    }
    assert!(runs.iter().all(|&runs| runs > 50), "{runs:?}");
}

#[test]
fn a_refused_update_changes_nothing() {
    let (costs, solid) = (Raster::new(1, 3, vec![2, 3, -1]).unwrap(), Mask::from_slice(1, 3, &[0, 0, 1]).unwrap());
    let mut terrain = Terrain::builder(1, 3).costs(&costs).solid(&solid).build().unwrap();
    let error = terrain.update(&all_cells((1, 3)).collect(), Some(Kind::Wall), None).unwrap_err();
    assert_eq!(error.to_string(), "cell 0,2 has the negative cost -1");
    assert!(terrain.update(&(0, 0).into(), None, Some(-2.0)).is_err());
    assert!(terrain.update(&all_cells((1, 4)).collect(), None, Some(7.0)).is_err());
    assert_eq!((terrain.walls().count(), terrain.cost(Cell::new(0, 0))), (0, Some(2.0)));
}
