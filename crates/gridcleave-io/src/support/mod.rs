//! The ground floor: errors and messages, JSON, text, memory, files and threads.

#[cfg(feature = "files")]
mod available;
mod cells;
#[cfg(feature = "files")]
pub(crate) mod drafts;
mod error;
#[cfg(feature = "files")]
mod files;
mod flag;
pub(crate) mod json;
pub(crate) mod macros;
mod memory;
mod message;
#[cfg(feature = "files")]
pub(crate) mod system;
#[doc(hidden)]
pub mod text;
pub(crate) mod workers;

#[cfg(feature = "files")]
pub use available::{address_room, available_memory};
pub(crate) use cells::{RunSink, all_cells};
pub use error::{Error, Result};
#[cfg(feature = "files")]
pub(crate) use files::read_sized;
#[cfg(feature = "files")]
pub use files::{read_all, read_file};
pub(crate) use flag::Flag;
pub use flag::Wording;
pub use memory::parse_memory;
pub use message::Warnings;
pub(crate) use message::{Message, message};
