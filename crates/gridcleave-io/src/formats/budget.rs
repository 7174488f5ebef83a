//! The limit on memory, less what a reader holds already.

use gridcleave::Control;

use crate::support::Result;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget<'a> {
    pub(crate) control: &'a Control,
    held: u64,
}

impl<'a> Budget<'a> {
    pub(crate) fn of(control: &'a Control) -> Self {
        Self { control, held: 0 }
    }

    /// What is left while these bytes are held too.
    pub(crate) fn holding(self, bytes: u64) -> Self {
        Self { held: self.held.saturating_add(bytes), ..self }
    }

    /// The bytes that are held.
    #[cfg(feature = "files")]
    pub(crate) fn held(self) -> u64 {
        self.held
    }

    /// The control, with those bytes counted.
    #[cfg(feature = "files")]
    pub(crate) fn rest(self) -> Control {
        self.control.clone().holding(self.held)
    }

    /// Fails unless there is room for this many more bytes.
    pub(crate) fn check(self, bytes: u64) -> Result<()> {
        Ok(self.control.check_memory(self.held.saturating_add(bytes))?)
    }
}
