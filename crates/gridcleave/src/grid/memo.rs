//! What a job keeps on a terrain between its calls, in a form that tells the terrain nothing about the job.

use std::any::Any;
use std::fmt;
use std::sync::OnceLock;

use super::{Cell, Terrain};

/// Memory that only saves time: it changes no answer.
pub(crate) trait Kept: Any + Send + Sync {
    /// The memory that stays until the terrain is dropped.
    fn lasting_bytes(&self) -> u64;

    /// The memory that [`Kept::release`] frees.
    fn idle_bytes(&self) -> u64;

    fn release(&self);

    /// Follows an update, which has changed the kinds or the moves of these cells alone.
    fn mend(&mut self, terrain: &Terrain, cells: &[Cell]);
}

/// A place for one kind of [`Kept`]. A clone starts empty.
#[derive(Default)]
pub(crate) struct Memo(OnceLock<Box<dyn Kept>>);

impl Memo {
    pub(crate) fn get<T: Kept + Default>(&self) -> &T {
        let kept: &dyn Any = &**self.0.get_or_init(|| Box::new(T::default()));
        kept.downcast_ref().expect("a memo holds one type")
    }

    pub(super) fn kept_mut(&mut self) -> Option<&mut Box<dyn Kept>> {
        self.0.get_mut()
    }

    pub(super) fn kept(&self) -> Option<&dyn Kept> {
        self.0.get().map(|kept| &**kept)
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Memo {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Memo").finish_non_exhaustive()
    }
}
