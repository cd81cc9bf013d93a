//! The trade's random cut: Voronoi cells whose short joints are shrunk away, so that most lines cross and flow on.

use super::{Cells, Kind, Manner, voronoi};

pub(super) const KIND: Kind = Kind {
    cells: Cells::Random {
        cells: voronoi::cells,
        usual_irregularity: 0.6,
    },
    manner: Manner {
        joint: 0.84,
        collapsed_under: 0.72,
        flow: 0.6,
        sway: 0.22,
        is_always_settled: true,
        ..Manner::USUAL
    },
};
