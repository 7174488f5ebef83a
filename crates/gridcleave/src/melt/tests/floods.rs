//! Floods of many tiles, on any threads and with any vectors.

use fastrand::Rng;

use super::Case;
use crate::melt::flood::Flood;
use crate::sweep::Plan;
use crate::testing::*;
use crate::{Control, Raster, Rule};

#[test]
fn floods_of_many_tiles_match_the_simulation() {
    let control = Control::default();
    for seed in seeds(240) {
        let rng = &mut Rng::with_seed(seed);
        let mut case = Case::random(rng, 100);
        if case.options.rule != Rule::Flood {
            continue;
        }
        case.heights.iter_mut().for_each(|height| *height = (*height / 2.0).round());
        let heights = Raster::new(case.shape.0, case.shape.1, &case.heights[..]).unwrap();
        let mut flood = Flood::new(&heights, &case.options).unwrap();
        if case.sea.is_none() {
            flood.open_border(case.options.get_start()).unwrap();
        }
        let plan = Plan { threads: rng.usize(1..5), vectors: pick(rng, &vector_levels()), ..Plan::new(&control) };
        let (singles, doubles) = (flood.settle::<f32>(&plan).unwrap(), flood.settle::<f64>(&plan).unwrap());
        for (at, loss) in case.loss().into_iter().enumerate().filter(|(_, loss)| !loss.is_nan()) {
            assert_eq!([singles[at].into(), doubles[at]], [loss; 2], "seed {seed}");
        }
    }
}
