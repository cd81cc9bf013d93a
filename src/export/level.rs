//! The plain grid in four bytes a piece.

use crate::cut::Cut;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct GridCodes {
    columns: u32,
    rows: u32,
    /// In Base64.
    edge_codes: String,
}

impl GridCodes {
    /// None unless the cut is the plain grid.
    pub(super) fn of(cut: &Cut) -> Option<Self> {
        let grid = cut.grid.filter(|_| cut.is_plain())?;
        let codes: Vec<_> = cut.pieces().flat_map(|piece| piece.edge_codes()).collect();
        Some(Self {
            columns: grid.columns(),
            rows: grid.rows(),
            edge_codes: BASE64_STANDARD.encode(codes),
        })
    }
}
