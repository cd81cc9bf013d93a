//! One tile of a mask set as a shape, so that the renderer can draw it as it draws a piece.

use super::shape::{PieceShape, ShapeSide, TileAxes, bevel};
use crate::cut::{Bend, SideKind};
use crate::geometry::{Point, SidePoint, Size, Vector};
use crate::masks::{BASELINE, Themes, TileLayout, blank_of};

/// How far the drawn line may lie from the true one, in cells: a quarter pixel on a cell of 4,000.
const TOLERANCE: f64 = 0.00006;

impl<'a> PieceShape<'a> {
    /// One side, carried on along the baseline and closed far outside the tile.
    pub(super) fn of_tile(
        themes: &'a Themes,
        kind: SideKind,
        theme: usize,
        layout: TileLayout,
    ) -> Self {
        let tab = || themes.lines[theme].simplified(TOLERANCE, 1.0, 0.0).points;
        let cut = match kind {
            SideKind::Flat => BASELINE.into(),
            SideKind::Tab => tab(),
            SideKind::Blank => blank_of(&tab()),
        };
        let mut points: Vec<_> = [(2.0, 0.0), (2.0, 3.0), (-1.0, 3.0), (-1.0, 0.0)]
            .map(SidePoint::from)
            .into();
        points.extend(cut);
        points.push(points[0]);
        let place = |point: SidePoint| -> Point { layout.to_tile(point).cast_unit() };
        let direction = Vector::new(1.0, 0.0);
        let side = ShapeSide {
            line: points.iter().copied().map(place).collect(),
            // Beside the cell, the light is that of the cell's corner.
            along: points
                .iter()
                .map(|point| point.x.clamp(0.0, 1.0) as f32)
                .collect(),
            reversed: false,
            has_neighbor: true,
            is_rim: false,
            is_curved: false,
            axes: TileAxes {
                origin: place(SidePoint::zero()),
                direction,
                scale: layout.cell(),
                length: layout.cell(),
                bend: Bend::default(),
            },
            headings: [direction; 2],
            // A right angle, at which nothing fades.
            neighbouring_headings: [Vector::new(0.0, -1.0), Vector::new(0.0, 1.0)],
            bevel: bevel(themes, kind, theme),
            bevel_across: None,
        };
        let picture = Size::new(layout.size as u32, layout.size as u32);
        Self {
            sides: vec![side],
            rings: Vec::new(),
            fringe: &[],
            unit: layout.cell(),
            picture,
        }
    }
}
