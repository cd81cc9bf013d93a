//! Edge codes: what one side of a piece is, in one byte.

use crate::choice::choice;

choice! {
    /// The shape of a side, as its own piece sees it.
    SideKind {
        /// Straight
        Flat = "flat",
        /// Sticks out
        Tab = "tab",
        /// Takes the neighbour's tab
        Blank = "blank",
    }
}

/// `kind × 100 + theme`. A flat side is always 0, and a theme is below 56.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EdgeCode(u8);

impl EdgeCode {
    pub(crate) const FLAT: Self = Self(0);

    /// The code of the side that has the tab, or of the side across from it.
    pub(super) fn interlocking(theme: u8, has_tab: bool) -> Self {
        Self(theme + if has_tab { 100 } else { 200 })
    }

    pub(crate) fn kind(self) -> SideKind {
        SideKind::ALL[usize::from(self.0 / 100)]
    }

    pub(crate) fn theme(self) -> u8 {
        self.0 % 100
    }

    pub(crate) fn byte(self) -> u8 {
        self.0
    }
}
