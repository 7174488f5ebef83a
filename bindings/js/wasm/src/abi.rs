//! The functions that JavaScript calls. The other side is `src/abi.ts`.
//!
//! A call has three steps. JavaScript asks for room for each [`argument`], and writes it there. It [`run`]s the call.
//! Then it copies each [`output`]. All memory stays owned here: the next call frees the outputs, and a map stays
//! until it is [`release`]d.

use std::cell::RefCell;
use std::{mem, ptr};

use gridcleave::RouteOptions;

use crate::arguments::{Arguments, control};
use crate::calls;
use crate::held::Held;
use crate::reply::{Output, Reply};

#[derive(Default)]
struct State {
    arguments: Arguments,
    /// The maps, in the slots that JavaScript has chosen for them.
    slots: Vec<Option<Held>>,
    outputs: Vec<Output>,
    /// What [`plain_route`] last found.
    route: Vec<f64>,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

/// The address of room for `length` items of an argument; null if memory has run out.
#[unsafe(no_mangle)]
extern "C" fn argument(kind: u32, length: usize) -> *mut u8 {
    STATE.with_borrow_mut(|state| {
        state.outputs.clear();
        state.arguments.reserve(kind, length).unwrap_or(ptr::null_mut())
    })
}

/// Runs a call on the arguments and the map in a slot, and tells whether it answered. Output 0 is its JSON, or else the
/// error's message.
#[unsafe(no_mangle)]
extern "C" fn run(call: u32, slot: usize) -> bool {
    STATE.with_borrow_mut(|state| {
        state.outputs.clear();
        state.slots.resize_with(state.slots.len().max(slot + 1), || None);
        let reply = calls::run(call, mem::take(&mut state.arguments), &mut state.slots[slot]);
        let answered = reply.is_ok();
        state.outputs = reply.unwrap_or_else(|error| Reply::text(error.message())).into_outputs();
        answered
    })
}

/// A route between two cells with no option, for which a call's arguments and JSON would take longer than the search.
/// Gives the address of its cost, its length, its number of cells, and their rows and columns; null if there is none.
#[unsafe(no_mangle)]
extern "C" fn plain_route(slot: usize, from_row: usize, from_col: usize, to_row: usize, to_col: usize) -> *const f64 {
    STATE
        .with_borrow_mut(|State { slots, route: numbers, .. }| {
            let held = slots[slot].as_ref()?;
            let options = RouteOptions::default().omit_breaches_needed(true).control(control(held.limit));
            let route = held
                .grid()
                .ok()?
                .terrain()
                .route(&(from_row, from_col).into(), &(to_row, to_col).into(), &options)
                .ok()?;
            numbers.clear();
            numbers.extend([route.cost()?, route.length(), route.path().len() as f64]);
            route.path().iter().for_each(|cell| numbers.extend([cell.row as f64, cell.col as f64]));
            Some(numbers.as_ptr())
        })
        .unwrap_or(ptr::null())
}

/// Frees the map in a slot.
#[unsafe(no_mangle)]
extern "C" fn release(slot: usize) {
    STATE.with_borrow_mut(|state| state.slots[slot] = None);
}

/// The address of an output of the last call.
#[unsafe(no_mangle)]
extern "C" fn output(place: usize) -> *const u8 {
    STATE.with_borrow(|state| state.outputs[place].address())
}

/// The number of items in an output of the last call.
#[unsafe(no_mangle)]
extern "C" fn output_length(place: usize) -> usize {
    STATE.with_borrow(|state| state.outputs[place].length())
}
