//! The faces that a drawing's lines divide the page into, and which of them make each piece.

use crate::geometry::areas::{self, Island};
use crate::geometry::{
    Bounds, Point, inward, line_length, point_key, ring_of, ring_steps, total_area,
};
use std::collections::HashMap;

/// A region smaller than a square of this share of the drawing's longer side is too small to be a piece, if it is a sliver too.
const SMALLEST: f64 = 0.005;
/// A region under this share of the usual area is a sliver.
pub(super) const SLIVER: f64 = 0.03;

pub(crate) struct Faces {
    /// Neighbours have the same points along what they share.
    pub(crate) all: Vec<Face>,
}

pub(crate) struct Face {
    pub(crate) rings: Island,
    /// The index of the face that stands for its piece, which may be its own.
    pub(crate) piece: usize,
    /// Whether that is no piece after all, and is to be joined to a neighbour.
    pub(crate) is_sliver: bool,
    pub(crate) name: Option<String>,
}

pub(super) fn enclosed(lines: &[Vec<Point>]) -> Vec<Island> {
    let bounds = Bounds::from_points(lines.iter().flatten());
    let margin = 0.1 * bounds.width().max(bounds.height());
    let around = bounds.inflate(margin, margin);
    let mut regions = areas::sliced(&[ring_of(around)], lines);
    regions.retain(|region| {
        region[0]
            .iter()
            .all(|point| point.x > around.min.x + margin / 2.0)
    });
    regions
}

/// Just inside its longest side.
pub(super) fn inside_point(face: &Island) -> Point {
    let sides = ring_steps(&face[0]);
    let [from, to] = sides
        .max_by(|a, b| line_length(a).total_cmp(&line_length(b)))
        .unwrap_or_default();
    let width = total_area(face) / line_length(&face[0]);
    // That side may be one of a thin spike's.
    from.lerp(to, 0.5) + inward(to - from) * (0.05 * width).min(0.0002 * from.distance_to(to))
}

impl Faces {
    /// `owners` has each face's region, or none for a crack. Of each region, the largest part is a piece.
    pub(super) fn of_regions(
        all: Vec<Island>,
        owners: Vec<Option<usize>>,
        names: &[Option<String>],
        notes: &mut Vec<String>,
    ) -> Self {
        let parts = connected(&all, |a, b| owners[a].is_some() && owners[a] == owners[b]);
        let mut areas = vec![0.0; all.len()];
        all.iter()
            .zip(&parts)
            .for_each(|(face, &part)| areas[part] += total_area(face));
        let size = Bounds::from_points(all.iter().flat_map(|face| &face[0])).size();
        let mean = areas.iter().sum::<f64>() / names.len() as f64;
        let least = (SMALLEST * size.width.max(size.height))
            .powi(2)
            .min(SLIVER * mean);

        let mut main = vec![None; names.len()];
        for (part, owner) in owners
            .iter()
            .enumerate()
            .filter(|&(face, _)| areas[face] > least)
        {
            if let Some(owner) = *owner
                && main[owner].is_none_or(|main| areas[part] > areas[main])
            {
                main[owner] = Some(part);
            }
        }
        let is_piece =
            |face: usize| owners[face].is_some_and(|owner| main[owner] == Some(parts[face]));
        let is_island = |face: usize| {
            areas[face] > least / 50.0
                && owners[face].is_some_and(|owner| main[owner].is_some())
                && !is_piece(face)
        };
        let islands = (0..all.len()).filter(|&face| is_island(face)).count();
        if islands > 0 {
            notes.push(format!("islands that lie apart from their regions are left out, or go to the piece that they touch ({islands} in all)"));
        }
        let lost = main.iter().zip(names).filter(|(main, _)| main.is_none());
        let lost: Vec<_> = lost
            .map(|(_, name)| name.as_deref().unwrap_or("one with no name"))
            .collect();
        if let Some(first) = lost.first() {
            notes.push(format!("regions that are hidden or too small for a piece are left out ({} in all, such as {first})", lost.len()));
        }

        // A sliver that no piece touches would only widen the drawing.
        let lands = connected(&all, |_, _| true);
        let mut has_piece = vec![false; all.len()];
        (0..all.len())
            .filter(|&face| is_piece(face))
            .for_each(|face| has_piece[lands[face]] = true);
        let face = |(index, rings): (usize, Island)| Face {
            rings: if has_piece[lands[index]] {
                rings
            } else {
                Vec::new()
            },
            piece: parts[index],
            is_sliver: !is_piece(index),
            name: owners[index].and_then(|owner| names[owner].clone()),
        };
        Self {
            all: all.into_iter().enumerate().map(face).collect(),
        }
    }

    /// Numbers the pieces by rows as high as a usual one, from the top left of `bounds`.
    pub(super) fn in_reading_order(self, bounds: Bounds, usual_side: f64) -> Self {
        let mut spans = vec![None::<Bounds>; self.all.len()];
        for face in self.all.iter().filter(|face| !face.rings.is_empty()) {
            let own = Bounds::from_points(&face.rings[0]);
            spans[face.piece] = Some(spans[face.piece].map_or(own, |span| span.union(&own)));
        }
        let mut faces: Vec<_> = self.all.into_iter().enumerate().collect();
        faces.sort_by_cached_key(|(_, face)| {
            let middle = (spans[face.piece].unwrap_or(bounds).center() - bounds.min) / usual_side;
            (middle.y as i64, (middle.x * 1000.0) as i64)
        });
        let mut places = vec![0; faces.len()];
        faces
            .iter()
            .enumerate()
            .for_each(|(new, (old, _))| places[*old] = new);
        let renumbered = |(_, face): (usize, Face)| Face {
            piece: places[face.piece],
            ..face
        };
        Self {
            all: faces.into_iter().map(renumbered).collect(),
        }
    }
}

/// For each face, the first of those that it is linked to through neighbours that are `alike`.
fn connected(faces: &[Island], alike: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let sides = |face: usize| {
        faces[face]
            .iter()
            .flat_map(|ring| ring_steps(ring))
            .map(|ends| ends.map(point_key))
    };
    let owners: HashMap<_, _> = (0..faces.len())
        .flat_map(|face| sides(face).map(move |side| (side, face)))
        .collect();
    let mut firsts = vec![usize::MAX; faces.len()];
    for first in 0..faces.len() {
        let mut waiting = vec![first];
        while let Some(face) = waiting.pop() {
            if firsts[face] == usize::MAX {
                firsts[face] = first;
                let across = sides(face).filter_map(|[from, to]| owners.get(&[to, from]).copied());
                waiting.extend(across.filter(|&other| alike(face, other)));
            }
        }
    }
    firsts
}
