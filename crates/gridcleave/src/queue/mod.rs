//! Priority queues for searches whose keys never fall.

mod buckets;
mod ordered;
mod radix;

pub(crate) use buckets::Buckets;
pub(crate) use ordered::{Keyed, Queue, Visit};
pub(crate) use radix::RadixHeap;
