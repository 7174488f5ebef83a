//! The WebAssembly module of the JavaScript package. It only converts: `gridcleave-io` has the rules and the JSON.

mod abi;
mod arguments;
mod calls;
mod error;
mod held;
#[cfg(feature = "playground")]
mod playground;
mod reply;
mod story;
