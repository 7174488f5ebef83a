//! The end of a story, levels, sites, isolation and depth, against the same simulation.

use super::*;

/// A case with its simulated loss times, and the start and every later time at which a cell is lost.
struct Plan {
    case: Case,
    heights: Raster<'static>,
    loss: Vec<f64>,
    times: Vec<f64>,
}

impl Plan {
    fn all(count: u64) -> impl Iterator<Item = (Self, Rng)> {
        seeds(count).map(|seed| {
            println!("seed {seed}");
            let mut rng = Rng::with_seed(seed);
            let mut case = Case::random(&mut rng, if seed % 50 == 0 { 16 } else { 7 });
            case.options.between = None;
            case.options.start = Some(case.options.get_start() + pick(&mut rng, &[0.0, 0.0, 0.1]));
            let (loss, start) = (case.loss(), case.options.get_start());
            let mut times = Vec::from_iter(loss.iter().copied().filter(|&time| time > start && time.is_finite()));
            times.push(start);
            times.sort_by(f64::total_cmp);
            times.dedup();
            let heights = Raster::new(case.shape.0, case.shape.1, case.heights.clone()).unwrap();
            (Self { case, heights, loss, times }, rng)
        })
    }

    fn melt(&self, more: impl FnOnce(MeltOptions) -> MeltOptions) -> Melt {
        melt(&self.heights, &more(self.case.options.clone())).unwrap()
    }

    fn sites(&self, rng: &mut Rng) -> Vec<Mask> {
        let site = |_| {
            let mut site = scatter(rng, self.case.shape, &[0.0, 0.0, 0.05, 0.3]);
            site.insert(any_cell(rng, self.case.shape)).unwrap();
            site
        };
        (0..4).map(site).collect()
    }

    fn lost(&self, site: &Mask) -> Option<f64> {
        self.times.iter().copied().find(|&time| !site.cells().any(|cell| self.loss[self.case.at(cell)] > time))
    }

    fn check_parting(&mut self, ours: Option<Parting>, source: &Mask, target: &Mask) {
        self.case.ends = [source.clone(), target.clone()];
        self.case.check_parting(ours, &self.loss, &self.times);
        assert_eq!(ours, self.melt(|options| options.between(source.clone(), target.clone())).parting());
    }
}

fn same(ours: &Raster<'_>, expected: impl Iterator<Item = f64>) {
    assert_eq!(format!("{:?}", ours.to_f64()), format!("{:?}", Vec::from_iter(expected.map(|value| value + 0.0))));
}

#[test]
fn levels_agree_with_a_relabelling() {
    for (plan, mut rng) in Plan::all(1500) {
        let Plan { case, loss, times, .. } = &plan;
        let mut levels = Vec::from_iter(times.iter().flat_map(|&time| [time, time, time + 0.01]));
        rng.shuffle(&mut levels);
        levels.truncate(rng.usize(1..=levels.len()));
        let mut ours = plan.melt(|options| options.levels(levels.clone()).piece_loss(true));
        let piece_loss = ours.take_piece_loss().unwrap_or_else(|| ours.loss().clone());
        assert_eq!(Vec::from_iter(ours.levels().iter().map(|row| row.time)), levels);
        for row in ours.levels() {
            let pieces = case.pieces(loss, row.time);
            let is_lost = |&cell: &Cell| loss[case.at(cell)] > times[0] && loss[case.at(cell)] <= row.time;
            let lost = Vec::from_iter(all_cells(case.shape).filter(is_lost));
            let sizes = pieces.iter().map(Mask::count);
            let expected = (pieces.len(), sizes.clone().sum(), sizes.max().unwrap_or(0), lost.len());
            assert_eq!((row.pieces, row.area, row.largest, row.lost), expected);
            let in_pieces = pieces.iter().fold(Mask::blank(case.shape.0, case.shape.1), |all, piece| all.union(piece));
            assert_eq!(piece_loss.select(|time| time > row.time), in_pieces);
        }
        let plain = plan.melt(|options| options);
        assert!(ours.lineage().eq(plain.lineage()) && ours.timeline().eq(plain.timeline()));
    }
}

#[test]
fn pairs_of_sites_part_as_two_regions_do() {
    for (mut plan, mut rng) in Plan::all(700) {
        let sites = plan.sites(&mut rng);
        let ours = plan.melt(|options| options.sites(sites.clone()));
        assert!(ours.sites().iter().map(|site| site.lost).eq(sites.iter().map(|site| plan.lost(site))));
        let order = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
        assert!(ours.pairs().iter().map(|pair| (pair.from, pair.to)).eq(order));
        ours.pairs().iter().for_each(|pair| plan.check_parting(pair.parting, &sites[pair.from], &sites[pair.to]));
    }
}

#[test]
fn sites_and_cells_are_cut_off_from_a_target() {
    for (mut plan, mut rng) in Plan::all(1000) {
        let mut sites = plan.sites(&mut rng);
        let target = sites.pop().unwrap();
        let ours = plan.melt(|options| options.sites(sites.clone()).target(target.clone()).isolation(true));
        assert_eq!((ours.sites().len(), ours.pairs().len()), (3, 0));
        for (ours, site) in ours.sites().iter().zip(&sites) {
            assert_eq!(ours.lost, plan.lost(site));
            plan.check_parting(ours.parting, site, &target);
        }
        let Plan { case, loss, times, .. } = &plan;
        let joined = |&time: &f64| case.reach(target.cells(), case.land(), |at| loss[case.at(at)] > time);
        let joined = Vec::from_iter(times.iter().map(joined));
        let cut_off = |cell: Cell| match joined.iter().position(|land| !land.contains(cell)) {
            _ if loss[case.at(cell)].is_nan() => f64::NAN,
            place => place.map_or(f64::INFINITY, |place| times[place]),
        };
        same(ours.isolation().unwrap(), all_cells(case.shape).map(cut_off));
    }
}

#[test]
fn a_story_that_ends_is_the_first_part_of_the_whole() {
    for (plan, mut rng) in Plan::all(1500) {
        let (until, sites) = (pick(&mut rng, &plan.times) + pick(&mut rng, &[0.0, 0.01]), plan.sites(&mut rng));
        let target = rng.bool().then(|| sites[0].clone());
        let ask = |options: MeltOptions| {
            let options = options.levels(plan.times.clone()).sites(sites.clone());
            if let Some(target) = &target { options.between((0, 0), target.clone()).isolation(true) } else { options }
        };
        let (whole, ours) = (plan.melt(ask), plan.melt(|options| ask(options).until(until)));
        let by = |time: Option<f64>| time.filter(|&time| time <= until);
        let parting = |parting: Option<Parting>| parting.filter(|parting| parting.time <= until);
        assert!(ours.timeline().eq(whole.timeline().filter(|row| row.time <= until)));
        let born = whole.lineage().filter(|piece| piece.born <= until);
        assert!(ours.lineage().eq(born.map(|piece| Piece { ended: by(piece.ended), ..piece })));
        assert!(ours.levels().iter().eq(whole.levels().iter().filter(|row| row.time <= until)));
        let sites = whole.sites().iter().map(|site| MeltSite { lost: by(site.lost), parting: parting(site.parting) });
        assert_eq!(ours.sites(), Vec::from_iter(sites));
        let pairs = whole.pairs().iter().map(|&pair| MeltPair { parting: parting(pair.parting), ..pair });
        assert_eq!(ours.pairs(), Vec::from_iter(pairs));
        assert_eq!((ours.parting(), ours.first_split()), (parting(whole.parting()), by(whole.first_split())));
        let unsplit =
            if plan.case.pieces(&plan.loss, until).is_empty() { MeltStatus::Vanishes } else { MeltStatus::Holds };
        assert_eq!(ours.status(), ours.first_split().map_or(unsplit, |_| MeltStatus::Splits));
        if let Some(whole) = whole.isolation() {
            let times = whole.to_f64().into_iter();
            same(ours.isolation().unwrap(), times.map(|time| if time > until { f64::INFINITY } else { time }));
        }
    }
}

#[test]
fn water_is_as_deep_as_lost_cells_are_low() {
    for (plan, mut rng) in Plan::all(300).filter(|(plan, _)| plan.case.options.rule != Rule::Exposure) {
        let time = pick(&mut rng, &plan.times);
        let ours = depth_at(&plan.heights, plan.melt(|options| options).loss(), time, &plan.case.options).unwrap();
        let depth = |(&height, &lost): (&f64, &f64)| if lost > time { 0.0 } else { time - height };
        same(&ours, plan.case.heights.iter().zip(&plan.loss).map(depth));
    }
}
