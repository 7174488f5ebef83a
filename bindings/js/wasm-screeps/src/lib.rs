//! The slim WebAssembly modules for Screeps bots, one for each feature. The other side is `src/screeps/planner.ts`.
//!
//! A bot pays for every byte of a module after each reset. So each calls only one job of the core, and holds no reader,
//! no region strings and no JSON. JavaScript paints a [`room`], calls the job, and reads numbers back: lists, each after
//! its length. The first holds the bytes of an error's message, and is empty before an answer.

#[cfg(feature = "cut")]
mod cut;
#[cfg(feature = "route")]
mod route;

use std::cell::RefCell;

use gridcleave::{Cell, Connectivity, Mask, Result, Terrain, TerrainBuilder};

const SIDE: usize = 50;

/// A byte for each tile, row after row.
type Layer = [u8; SIDE * SIDE];

#[repr(C)]
struct Room {
    hardness: [f64; SIDE * SIDE],
    costs: [f64; SIDE * SIDE],
    /// After a cut, it has the tiles inside.
    solid: Layer,
    source: Layer,
    target: Layer,
    /// A cut's protected and no-build tiles, or a route's walls and exits.
    others: [Layer; 2],
}

struct Reply(Vec<f64>);

thread_local! {
    static ROOM: RefCell<Room> = const {
        RefCell::new(Room { hardness: [0.0; _], costs: [0.0; _], solid: [0; _], source: [0; _], target: [0; _], others: [[0; _]; _] })
    };
    static REPLY: RefCell<Reply> = const { RefCell::new(Reply(Vec::new())) };
}

/// The address of the room.
#[unsafe(no_mangle)]
extern "C" fn room() -> *mut Room {
    ROOM.with(RefCell::as_ptr)
}

/// Runs a job, and gives the address of its reply.
fn answer(job: &dyn Fn(&mut Room, &mut Reply) -> Result<()>) -> *const f64 {
    REPLY.with_borrow_mut(|reply| {
        reply.0 = vec![0.0];
        if let Err(error) = ROOM.with_borrow_mut(|room| job(room, reply)) {
            reply.0.clear();
            reply.list(&mut error.to_string().bytes().map(f64::from));
        }
        reply.0.as_ptr()
    })
}

fn builder(solid: &Mask) -> TerrainBuilder<'_> {
    Terrain::builder(SIDE, SIDE).solid(solid).connectivity(Connectivity::Eight).diagonal(1.0)
}

fn mask(layer: &Layer) -> Result<Mask> {
    Mask::from_slice(SIDE, SIDE, layer)
}

fn place(cell: Cell) -> usize {
    cell.row * SIDE + cell.col
}

impl Reply {
    fn list(&mut self, numbers: &mut dyn Iterator<Item = f64>) {
        let first = self.0.len();
        self.0.push(0.0);
        self.0.extend(numbers);
        self.0[first] = (self.0.len() - first - 1) as f64;
    }

    fn figures(&mut self, figures: &[Option<f64>]) {
        self.list(&mut figures.iter().map(|figure| figure.unwrap_or(f64::NAN)));
    }

    fn tiles(&mut self, cells: &[Cell]) {
        self.list(&mut cells.iter().map(|&cell| place(cell) as f64));
    }
}
