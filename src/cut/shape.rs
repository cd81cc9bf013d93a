//! One piece's sides as lines in the picture, each tied to its place in a mask tile.

use super::graph::Side;
use super::silhouette::Run;
use super::{Cut, LINE_TOLERANCE, SideKind};
use crate::geometry::{Point, Rect, Size, Vector, inward, simplified};
use crate::masks::{Bevel, CutLine, opposite};

/// Everything that the renderer needs to know of one piece.
pub(crate) struct Shape<'a> {
    /// The outline, then any holes.
    pub(crate) sides: Vec<ShapeSide<'a>>,
    /// The index of each hole's first side.
    pub(crate) holes: &'a [usize],
    /// Pixels outside a silhouette's rim that belong to the piece all the same.
    pub(crate) fringe: &'a [Run],
    /// Pixels in a cell, as the bevel's width counts them.
    pub(crate) unit: f64,
    pub(crate) picture: Size,
}

#[derive(Clone)]
pub(crate) struct ShapeSide<'a> {
    /// Both neighbours get the same points in the same order, so their sums agree to the bit.
    pub(crate) line: Vec<Point>,
    /// For each point, where it lies along the side in this piece's tile, from 0 to 1. On a rim, its index.
    pub(crate) along: Vec<f32>,
    /// Whether `line` runs against the piece's clockwise outline.
    pub(crate) reversed: bool,
    pub(crate) has_neighbor: bool,
    pub(crate) is_rim: bool,
    pub(crate) frame: Frame,
    /// Unit vectors: the way that the side starts and ends, leaving its tab aside.
    pub(crate) headings: [Vector; 2],
    /// The way that the side before it ends, and that the side after it starts.
    pub(crate) neighbouring_headings: [Vector; 2],
    pub(crate) bevel: &'a Bevel,
}

/// Where a side's tile lies in the picture.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) origin: Point,
    /// A unit vector along the side, clockwise round the piece.
    pub(crate) direction: Vector,
    /// Pixels in one cell of the tile.
    pub(crate) scale: f64,
}

/// A theme's line along one side of the piece that has the tab.
pub(super) struct Placement<'a> {
    line: &'a CutLine,
    frame: Frame,
    /// A unit vector into the piece.
    depth: Vector,
    end: Point,
    /// The side's, in cells.
    length: f64,
}

impl<'a> Placement<'a> {
    /// `scale` is pixels to a cell.
    pub(super) fn new(line: &'a CutLine, from: Point, to: Point, scale: f64) -> Self {
        let frame = Frame { origin: from, direction: (to - from).normalize(), scale };
        Self { line, frame, depth: inward(frame.direction), end: to, length: from.distance_to(to) / scale }
    }

    #[inline]
    pub(super) fn point(&self, index: usize) -> Point {
        if index == self.line.points.len() - 1 {
            return self.end;
        }
        let (Frame { origin, direction, scale }, point) = (self.frame, self.line.points[index]);
        origin + (direction * self.line.span.stretch(point.x, self.length) + self.depth * point.y) * scale
    }

    pub(super) fn line(&self) -> Vec<Point> {
        (0..self.line.points.len()).map(|index| self.point(index)).collect()
    }
}

impl Cut<'_> {
    pub(crate) fn shape(&self, piece: usize) -> Shape<'_> {
        let cell = &self.graph.cells[piece];
        let mut sides: Vec<_> = cell.sides.iter().map(|&side| self.shape_side(side)).collect();
        for ring in ring_ranges(&cell.holes, sides.len()) {
            let ring = &mut sides[ring];
            for index in 0..ring.len() {
                ring[index].neighbouring_headings = [
                    ring[(index + ring.len() - 1) % ring.len()].headings[1],
                    ring[(index + 1) % ring.len()].headings[0],
                ];
            }
        }
        Shape {
            sides,
            holes: &cell.holes,
            fringe: self.fringes.get(piece).map_or(&[], Vec::as_slice),
            unit: self.unit,
            picture: self.size,
        }
    }

    /// A piece's [`Shape::rings`], within `tolerance` pixels. Neighbours keep the same points.
    pub(crate) fn outline(&self, piece: usize, tolerance: f64) -> Vec<Vec<Point>> {
        let mut shape = self.shape(piece);
        // A silhouette is already as simple as it can be without crossing itself.
        for (side, ShapeSide { line, .. }) in
            self.graph.cells[piece].sides.iter().zip(&mut shape.sides).filter(|(_, side)| !side.is_rim)
        {
            let simpler = simplified(line, tolerance - LINE_TOLERANCE);
            if !self.graph.disturbs_rim(&self.graph.edges[side.edge], &simpler) {
                *line = simpler;
            }
        }
        shape.rings()
    }

    /// An edge's line, and whether it runs from the edge's `to` to its `from`.
    pub(crate) fn edge_line(&self, index: usize) -> (Vec<Point>, bool) {
        let edge = &self.graph.edges[index];
        match edge.tab {
            Some(tab) => {
                let (from, to) = edge.ends(tab.reversed);
                (
                    Placement::new(&self.lines[usize::from(tab.theme)], from, to, self.unit * tab.scale).line(),
                    tab.reversed,
                )
            }
            None if edge.is_rim() => (edge.course.clone(), false),
            None => (vec![edge.from, edge.to], false),
        }
    }

    fn shape_side(&self, side: Side) -> ShapeSide<'_> {
        let (edge, code) = (&self.graph.edges[side.edge], self.graph.code(side));
        let (line, backwards) = self.edge_line(side.edge);
        let theme = usize::from(code.theme());
        let painted = self.lines[theme].points.iter();
        let (bevel, along) = match code.kind() {
            SideKind::Flat if edge.is_rim() => {
                (self.themes.flat_bevel(), (0..line.len()).map(|index| index as f32).collect())
            }
            SideKind::Flat => (self.themes.flat_bevel(), if side.reversed { vec![1.0, 0.0] } else { vec![0.0, 1.0] }),
            SideKind::Tab => (self.themes.tab_bevel(theme), painted.map(|point| point.x as f32).collect()),
            SideKind::Blank => {
                (self.themes.blank_bevel(theme), painted.map(|&point| opposite(point).x as f32).collect())
            }
        };
        let (from, to) = self.graph.ends(side);
        let heading = |from: Point, to: Point| (to - from).try_normalize().unwrap_or(Vector::new(1.0, 0.0));
        let headings = match edge.is_rim() {
            true => [heading(from, line[1]), heading(line[line.len() - 2], to)],
            false => [heading(from, to); 2],
        };
        let frame =
            Frame { origin: from, direction: headings[0], scale: self.unit * edge.tab.map_or(1.0, |tab| tab.scale) };
        let (reversed, has_neighbor, is_rim) = (backwards != side.reversed, edge.left.is_some(), edge.is_rim());
        ShapeSide {
            line,
            along,
            reversed,
            has_neighbor,
            is_rim,
            frame,
            headings,
            neighbouring_headings: headings,
            bevel,
        }
    }
}

/// The sides of the outline, and of each hole.
pub(crate) fn ring_ranges(holes: &[usize], sides: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    [0].into_iter()
        .chain(holes.iter().copied())
        .zip(holes.iter().copied().chain([sides]))
        .map(|(start, end)| start..end)
}

impl ShapeSide<'_> {
    /// The side's corners, clockwise round the piece.
    pub(crate) fn ends(&self) -> [Point; 2] {
        [self.frame.origin, self.line[if self.reversed { 0 } else { self.line.len() - 1 }]]
    }
}

impl Shape<'_> {
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.sides.iter().flat_map(|side| side.line.iter().copied())
    }

    /// A rect that holds every pixel of the piece when it has grown by `overlap`.
    pub(crate) fn bounds(&self, overlap: f64) -> Rect {
        let (exact, grow) = (euclid::Box2D::from_points(self.points()), Vector::splat(overlap.max(0.0)));
        let runs = self.fringe.iter().map(|run| Rect::between(run.x, run.y, run.end, run.y + 1));
        runs.fold(Rect::around([exact.min - grow, exact.max + grow]), Rect::union).intersect(self.picture.rect())
    }

    /// The clockwise outline and then each hole, with no point repeated.
    pub(crate) fn rings(&self) -> Vec<Vec<Point>> {
        let ring = |sides: std::ops::Range<usize>| {
            let mut ring = Vec::new();
            for side in &self.sides[sides] {
                match side.reversed {
                    false => ring.extend(&side.line[..side.line.len() - 1]),
                    true => ring.extend(side.line[1..].iter().rev()),
                }
            }
            ring
        };
        ring_ranges(self.holes, self.sides.len()).map(ring).collect()
    }
}
