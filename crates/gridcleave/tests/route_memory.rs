//! What routes really allocate, against their limits. One test runs all cases, since they share the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridcleave::{
    Breaches, Charge, Connectivity, Control, CostDistanceOptions, ErrorKind, Mask, NetworkOptions, Raster, Region,
    Result, RouteOptions, Terrain, Walk,
};

struct Counting;

static USED: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

fn count(freed: usize, taken: usize) {
    let change = taken.wrapping_sub(freed);
    PEAK.fetch_max(USED.fetch_add(change, Relaxed).wrapping_add(change), Relaxed);
}

// SAFETY: every call goes to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        // SAFETY: as above.
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The most bytes that the work holds at once.
fn peak(work: impl FnOnce()) -> usize {
    let before = USED.load(Relaxed);
    PEAK.store(before, Relaxed);
    work();
    PEAK.load(Relaxed) - before
}

const SIDE: usize = 600;
const CELLS: usize = SIDE * SIDE;

type Job<'a> = &'a dyn Fn(&Terrain, Control) -> Result<()>;

#[test]
fn routes_keep_to_their_memory() {
    let mut rng = fastrand::Rng::with_seed(1);
    let costs = Raster::new(SIDE, SIDE, Vec::from_iter((0..CELLS).map(|_| rng.u8(1..100)))).unwrap();
    let walls = Mask::from_fn(SIDE, SIDE, |cell| cell.row > 0 && rng.u8(..3) == 0).unwrap();
    let ragged = Region::from(costs.select(|cost| cost < 20.0));
    let builder = Terrain::builder(SIDE, SIDE).costs(&costs).connectivity(Connectivity::Eight).charge(Charge::Mean);
    let (corner, far) = (Region::from((0, 0)), Region::from((SIDE - 1, SIDE - 1)));

    for builder in [builder.clone(), Terrain::builder(SIDE, SIDE)] {
        let field = |source| peak(|| drop(builder.clone().build().unwrap().field(source, &RouteOptions::default())));
        let (from_mask, from_cell) = (field(&ragged), field(&corner));
        assert!(from_mask < from_cell + 3 * CELLS / 2, "{from_mask} for {from_cell}");
    }
    let walk = || builder.clone().elevation(&costs).walk(Walk::Tobler).build().unwrap();
    let all = CostDistanceOptions::default().allocation(true).directions(true);
    assert!(peak(|| drop(walk().cost_distance(&corner, &all).unwrap())) < 24 * CELLS);

    let options = |budget, control| RouteOptions::default().breaches(Breaches::AtMost(budget)).control(control);
    let sites = [corner.clone(), ragged.clone(), (0, SIDE - 1).into()];
    let pairs = [((0, 0).into(), (SIDE - 1, SIDE - 1).into()); 2];
    let jobs: [Job<'_>; 9] = [
        &|terrain, control| terrain.route(&corner, &ragged, &options(0, control)).map(drop),
        &|terrain, control| terrain.route(&ragged, &far, &options(2, control)).map(drop),
        &|terrain, control| terrain.route(&corner, &far, &options(20, control).span(3)).map(drop),
        &|terrain, control| terrain.route(&corner, &far, &options(20, control).tradeoff(true)).map(drop),
        &|terrain, control| terrain.routes(&pairs, &options(5, control)).map(drop),
        &|terrain, control| terrain.field(&ragged, &options(0, control)).map(drop),
        &|terrain, control| terrain.field(&ragged, &options(1, control)).map(drop),
        &|terrain, control| terrain.cost_distance(&ragged, &all.clone().control(control)).map(drop),
        &|terrain, control| {
            terrain.network(&sites, &NetworkOptions::default().corridor(true).control(control)).map(drop)
        },
    ];
    let mut refusals = 0;
    for limit in [6, 13, 20, 45].map(|bytes| bytes * CELLS) {
        // The jobs share a terrain, so that its idle workspaces count too.
        let (before, terrain) = (USED.load(Relaxed), builder.clone().walls(&walls).build().unwrap());
        for (place, job) in jobs.iter().enumerate() {
            let (held, mut outcome) = (USED.load(Relaxed) - before, Ok(()));
            let used = held + peak(|| outcome = job(&terrain, Control::default().max_memory(limit as u64)));
            assert!(used <= limit + limit / 4, "job {place} takes {used} of {limit}");
            if let Err(error) = outcome {
                assert_eq!(error.kind(), ErrorKind::MemoryLimit);
                assert!(![0, 5, 7, 8].contains(&place) || !error.to_string().contains("breach"));
                refusals += 1;
            }
        }
    }
    assert!((9..30).contains(&refusals));
}
