//! One piece's sides as lines in the picture, each tied to its place in a mask tile.

use crate::cut::{Bend, Cut, EdgeLine, Side, SideKind};
use crate::geometry::{Point, Rect, Sharpness, Size, Vector, chain, inward};
use crate::masks::{Bevel, opposite};
use std::ops::Range;

/// Pixels side by side in one row.
#[derive(Clone, Copy)]
pub(super) struct PixelRun {
    pub(super) y: i32,
    pub(super) x: i32,
    pub(super) end: i32,
}

/// Everything that drawing needs to know of one piece.
#[derive(Clone)]
pub(super) struct PieceShape<'a> {
    pub(super) sides: Vec<ShapeSide<'a>>,
    /// The sides of the outline, and of each hole.
    pub(super) rings: Vec<Range<usize>>,
    /// Pixels outside a silhouette's rim that belong to the piece all the same.
    pub(super) fringe: &'a [PixelRun],
    /// Pixels in a cell, as the bevel's width counts them.
    pub(super) unit: f64,
    pub(super) picture: Size,
}

#[derive(Clone)]
pub(super) struct ShapeSide<'a> {
    pub(super) line: Vec<Point>,
    /// For each point, where it lies along the side in this piece's tile, from 0 to 1. On a curve, its index.
    pub(super) along: Vec<f32>,
    /// Whether `line` runs against the piece's clockwise outline.
    pub(super) reversed: bool,
    pub(super) has_neighbor: bool,
    pub(super) is_rim: bool,
    /// Whether it follows a path, and so has no tile of its own.
    pub(super) is_curved: bool,
    pub(super) axes: TileAxes,
    /// Unit vectors: the way that the side starts and ends, leaving its tab aside.
    pub(super) headings: [Vector; 2],
    /// The way that the side before it ends, and that the side after it starts.
    pub(super) neighbouring_headings: [Vector; 2],
    pub(super) bevel: &'a Bevel,
    /// The neighbour's, for the pixels that the piece overlaps it by.
    pub(super) bevel_across: Option<&'a Bevel>,
}

/// Where a side's tile lies in the picture.
#[derive(Clone, Copy)]
pub(super) struct TileAxes {
    pub(super) origin: Point,
    /// A unit vector along the side, clockwise round the piece.
    pub(super) direction: Vector,
    /// Pixels in one cell of the tile.
    pub(super) scale: f64,
    /// From corner to corner, in pixels.
    pub(super) length: f64,
    /// It shears the tile.
    pub(super) bend: Bend,
}

impl<'a> PieceShape<'a> {
    pub(super) fn new(cut: &'a Cut, piece: usize, fringe: &'a [PixelRun]) -> Self {
        let cell = &cut.graph.cells[piece];
        let mut sides: Vec<_> = cell
            .sides
            .iter()
            .map(|&side| ShapeSide::new(cut, side))
            .collect();
        for ring in cell.ring_ranges() {
            let ring = &mut sides[ring];
            for index in 0..ring.len() {
                let before = &ring[(index + ring.len() - 1) % ring.len()];
                let after = &ring[(index + 1) % ring.len()];
                ring[index].neighbouring_headings = [before.headings[1], after.headings[0]];
            }
        }
        Self {
            sides,
            rings: cell.ring_ranges().collect(),
            fringe,
            unit: cut.unit,
            picture: cut.size,
        }
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.sides.iter().flat_map(|side| side.line.iter().copied())
    }

    /// A rect that holds every pixel of the piece when it has grown by `overlap`.
    pub(super) fn bounds(&self, overlap: f64) -> Rect {
        let (exact, grow) = (
            euclid::Box2D::from_points(self.points()),
            Vector::splat(overlap.max(0.0)),
        );
        let runs = self
            .fringe
            .iter()
            .map(|run| Rect::between(run.x, run.y, run.end, run.y + 1));
        runs.fold(
            Rect::around([exact.min - grow, exact.max + grow]),
            Rect::union,
        )
        .intersect(self.picture.rect())
    }

    /// The clockwise outline and then each hole.
    pub(super) fn polygons(&self) -> Vec<Vec<Point>> {
        let polygon = |ring: &Range<usize>| {
            chain(
                self.sides[ring.clone()]
                    .iter()
                    .map(|side| (&side.line, side.reversed)),
            )
        };
        self.rings.iter().map(polygon).collect()
    }
}

impl<'a> ShapeSide<'a> {
    fn new(cut: &'a Cut, side: Side) -> Self {
        let (edge, code) = (&cut.graph.edges[side.edge], cut.graph.code(side));
        let EdgeLine {
            points: line,
            backwards,
        } = cut.line(side);
        let line = if edge.is_curved() && line.len() > 2 {
            with_crisp_corners(&line)
        } else {
            line
        };
        let theme = usize::from(code.theme());
        let painted = cut.lines[theme].points.iter();
        let along = match code.kind() {
            SideKind::Flat if edge.is_curved() => {
                (0..line.len()).map(|index| index as f32).collect()
            }
            SideKind::Flat if backwards => vec![1.0, 0.0],
            SideKind::Flat => vec![0.0, 1.0],
            SideKind::Tab => painted.map(|point| point.x as f32).collect(),
            SideKind::Blank => painted.map(|&point| opposite(point).x as f32).collect(),
        };
        let (from, to) = cut.graph.ends(side);
        let heading =
            |from: Point, to: Point| (to - from).try_normalize().unwrap_or(Vector::new(1.0, 0.0));
        let bend = edge
            .tab()
            .map_or(Bend::default(), |tab| tab.bend.reversed_if(backwards));
        let headings = match (line[1], line[line.len() - 2]) {
            _ if !edge.is_curved() => bend.0.map(|slope| {
                heading(
                    from,
                    to + inward(to - from) * (slope * from.distance_to(to)),
                )
            }),
            (last_but_one, second) if backwards => {
                [heading(from, second), heading(last_but_one, to)]
            }
            (second, last_but_one) => [heading(from, second), heading(last_but_one, to)],
        };
        let across = side.opposite();
        let scale = cut.unit * edge.tab().map_or(1.0, |tab| tab.scale);
        Self {
            line,
            along,
            reversed: backwards,
            has_neighbor: edge.left().is_some(),
            is_rim: edge.is_rim(),
            is_curved: edge.is_curved(),
            axes: TileAxes {
                origin: from,
                direction: if edge.is_curved() {
                    headings[0]
                } else {
                    heading(from, to)
                },
                scale,
                length: from.distance_to(to),
                bend,
            },
            headings,
            neighbouring_headings: headings,
            bevel: bevel(&cut.themes, code.kind(), theme),
            bevel_across: edge
                .left()
                .map(|_| bevel(&cut.themes, cut.graph.code(across).kind(), theme)),
        }
    }

    /// The side's corners, clockwise round the piece.
    pub(super) fn ends(&self) -> [Point; 2] {
        [
            self.axes.origin,
            self.line[if self.reversed {
                0
            } else {
                self.line.len() - 1
            }],
        ]
    }
}

/// The bevel's direction is blended from point to point, so points close beside each corner keep it from spreading.
fn with_crisp_corners(line: &[Point]) -> Vec<Point> {
    /// In pixels.
    const BESIDE: f64 = 0.5;
    let corners = Sharpness::OF_DRAWING.corners(line);
    let is_corner = |at: usize| at > 0 && at < line.len() - 1 && corners.binary_search(&at).is_ok();
    let mut crisp = vec![line[0]];
    for (at, &[from, to]) in line.array_windows().enumerate() {
        let share = BESIDE / from.distance_to(to);
        if share < 0.1 {
            crisp.extend(is_corner(at).then(|| from.lerp(to, share)));
            crisp.extend(is_corner(at + 1).then(|| to.lerp(from, share)));
        }
        crisp.push(to);
    }
    crisp
}

pub(super) fn bevel(themes: &crate::masks::Themes, kind: SideKind, theme: usize) -> &Bevel {
    match kind {
        SideKind::Flat => themes.flat_bevel(),
        SideKind::Tab => themes.tab_bevel(theme),
        SideKind::Blank => themes.blank_bevel(theme),
    }
}
