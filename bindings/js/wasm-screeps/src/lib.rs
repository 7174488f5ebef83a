//! The slim WebAssembly module for Screeps bots. The other side is `src/screeps/planner.ts`.
//!
//! A bot pays for every byte of a module after each reset. So this one calls only the core's cut, and holds no reader,
//! no region strings and no JSON. JavaScript paints a room's [`layers`], calls [`cut`], and reads numbers back.

use std::cell::RefCell;

use gridcleave::{Cell, Connectivity, Cut, CutOptions, CutStatus, Mask, Nearest, Region, Result, Target, Terrain};

const SIDE: usize = 50;

/// A byte for each tile, row after row.
type Layer = [u8; SIDE * SIDE];

struct State {
    /// Blocked, source, target, protected and no-build tiles. After a cut, the first has the tiles inside.
    layers: [Layer; 5],
    reply: Vec<f64>,
}

thread_local! {
    static STATE: RefCell<State> = const { RefCell::new(State { layers: [[0; _]; _], reply: Vec::new() }) };
}

/// The address of the layers, one after the other.
#[unsafe(no_mangle)]
extern "C" fn layers() -> *mut u8 {
    STATE.with_borrow_mut(|state| state.layers.as_mut_ptr().cast())
}

/// Cuts the room, and gives the address of the reply: lists of numbers, each after its length. The first holds the
/// bytes of an error's message, and is empty before an answer. `nearest` is 1 for the source and 2 for the target.
#[unsafe(no_mangle)]
extern "C" fn cut(nearest: u32, tradeoff: bool, has_reward: bool, reward: f64) -> *const f64 {
    let mut options = CutOptions::default().tradeoff(tradeoff);
    if nearest > 0 {
        options = options.nearest(if nearest == 1 { Nearest::Source } else { Nearest::Target });
    }
    if has_reward {
        options = options.reward(reward);
    }
    STATE.with_borrow_mut(|State { layers, reply }| {
        reply.clear();
        match solve(layers, options) {
            Ok(cut) => write(&cut, reply, &mut layers[0]),
            Err(error) => push_list(reply, &mut error.to_string().bytes().map(f64::from)),
        }
        reply.as_ptr()
    })
}

fn solve(layers: &[Layer; 5], mut options: CutOptions) -> Result<Cut> {
    let mask = |place: usize| Mask::from_slice(SIDE, SIDE, &layers[place]);
    let (blocked, source, target, protect) = (mask(0)?, mask(1)?, mask(2)?, mask(3)?);
    if !protect.is_empty() {
        options = options.protect(protect);
    }
    let target = if target.is_empty() { Target::Outside } else { target.into() };
    let terrain = Terrain::builder(SIDE, SIDE).solid(&blocked).connectivity(Connectivity::Eight).build()?;
    terrain.cut(&Region::from(source), &target, &options.no_build(mask(4)?))
}

/// After no error: the status and figures, with NaN for none; the cut's tiles; the leak's; the trade-off's rows.
fn write(cut: &Cut, reply: &mut Vec<f64>, inside: &mut Layer) {
    let place = |cell: &Cell| cell.row * SIDE + cell.col;
    let count = |cells: Option<usize>| cells.map(|cells| cells as f64);
    let is_sealed = f64::from(cut.status() == CutStatus::Sealed);
    let figures = [Some(is_sealed), cut.cost(), count(cut.inside().map(Mask::count)), count(cut.kept()), cut.earned()];
    reply.push(0.0);
    push_list(reply, &mut figures.iter().map(|figure| figure.unwrap_or(f64::NAN)));
    for cells in [cut.cells(), cut.leak()] {
        push_list(reply, &mut cells.iter().map(|cell| place(cell) as f64));
    }
    let rows = cut.tradeoff().unwrap_or_default();
    push_list(reply, &mut rows.iter().flat_map(|row| [row.cost, row.kept as f64, row.reward]));
    inside.fill(0);
    for cell in cut.inside().into_iter().flat_map(Mask::cells) {
        inside[place(&cell)] = 1;
    }
}

fn push_list(reply: &mut Vec<f64>, numbers: &mut dyn Iterator<Item = f64>) {
    let first = reply.len();
    reply.push(0.0);
    reply.extend(numbers);
    reply[first] = (reply.len() - first - 1) as f64;
}
