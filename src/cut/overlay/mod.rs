//! From regions that share their points, as the exact overlay gives them, to edges and a graph.

mod assemble;
mod parts;
mod regions;
mod walks;

pub(super) use assemble::assemble;
pub(super) use regions::{of_regions, stretches, with_straight_border};
pub(super) use walks::outer_rings;
