//! Maps large enough for threads, bands and blocks of their full size.

use gridcleave::{Control, Mask, MeltOptions, Raster, Rule, melt};

const SIDE: usize = 420;

/// Ragged hills in a sea, in steps of this height.
fn hills(step: f32) -> Raster<'static> {
    let mut rng = fastrand::Rng::with_seed(1);
    let height = |position: usize| {
        let (row, col) = ((position / SIDE) as f32, (position % SIDE) as f32);
        ((8.0 + 9.0 * (row / 23.0).sin() * (col / 31.0).cos() + 2.0 * rng.f32()) / step).round() * step
    };
    Raster::new(SIDE, SIDE, Vec::from_iter((0..SIDE * SIDE).map(height))).unwrap()
}

#[test]
fn levels_match_a_relabelling_on_any_number_of_threads() {
    for (rule, step) in [(Rule::Level, 1e-4), (Rule::Level, 1.0), (Rule::Flood, 0.01), (Rule::Exposure, 1.0)] {
        let (heights, west) = (hills(step), Mask::from_fn(SIDE, SIDE, |cell| cell.col < 9).unwrap());
        let options = MeltOptions::default().rule(rule).min_size(3).levels([0.0, 7.5, 9.0, 12.0, 16.0]);
        let options = options.sites((1..20).map(|nth| (20 * nth, 21 * nth))).target(west);
        let [one, two] = [1, 2]
            .map(|threads| melt(&heights, &options.clone().control(Control::default().threads(threads))).unwrap());
        assert!(one.lineage().eq(two.lineage()) && one.timeline().eq(two.timeline()));
        assert_eq!((one.levels(), one.sites()), (two.levels(), two.sites()));
        for row in two.levels() {
            let numbers = two.pieces_at(row.time, &Control::default()).unwrap();
            let area = numbers.iter().filter(|&&number| number > 0).count();
            assert_eq!((row.pieces, row.area), (numbers.into_iter().max().unwrap() as usize, area));
        }
    }
}
