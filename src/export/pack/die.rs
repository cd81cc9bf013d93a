//! A die: one cut with no picture in it, as a grey page and a table of its pieces.

use super::ForEngines;
use super::index::DieEntry;
use super::names::page_of_die;
use crate::atlas::{self, on_one_page};
use crate::codec::Compression;
use crate::cut::{Cut, CutPiece};
use crate::error::{Error, Result};
use crate::export::images::put_png;
use crate::export::level::GridCodes;
use crate::export::text::json;
use crate::geometry::{Bounds, Rect, Size, rounded};
use crate::raster::Image;
use crate::render::{DiePiece, HALO_STEP, bevel_profile, die_range};
use crate::sink::Sink;
use rayon::prelude::*;
use serde::Serialize;

/// Texels to a cell at 1,000 pieces. Fewer pieces are seen larger, and get more.
const TEXELS: f64 = 32.0;
const MOST_TEXELS: f64 = 96.0;
/// With fewer, a tab would lose its shape.
const LEAST_TEXELS: f64 = 16.0;
/// The sides that a page is tried at. Many phones take no more than the first.
const PAGE_SIDES: [u32; 2] = [4088, 16_376];
/// Rows above the frames. The first holds the bevel's profile, which no wall's reads may reach.
const HEAD: u32 = 8;

pub(crate) struct Die {
    entry: DieEntry,
    pub(crate) cut: Cut,
    /// The cut's size in texels.
    texels: Size,
}

#[derive(Serialize)]
struct DieFile<'a> {
    format: u32,
    #[serde(flatten)]
    entry: &'a DieEntry,
    cell_size: f64,
    range: u32,
    bevel_width: f64,
    page: String,
    page_size: [u32; 2],
    #[serde(flatten)]
    codes: Option<GridCodes>,
    pieces: Vec<PieceEntry<'a>>,
}

#[derive(Serialize)]
struct PieceEntry<'a> {
    center: [f64; 2],
    /// A rect of the die, and the top left of its frame on the page.
    face: [i32; 6],
    halo: [i32; 6],
    neighbors: Vec<usize>,
    border: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    figure: Option<&'a str>,
    shape: Vec<i32>,
}

impl Die {
    /// `file` is the name of its table. It `turns` if a quarter turn makes it the cut of a portrait.
    pub(crate) fn new(cut: Cut, cut_name: &str, level: String, file: String, turns: bool) -> Self {
        let texels = cut.size.scaled(texels_to_a_cell(&cut) / cut.unit);
        let entry = DieEntry {
            name: level,
            cut: cut_name.into(),
            file,
            width: texels.width,
            height: texels.height,
            turns,
        };
        Self { entry, cut, texels }
    }

    pub(crate) fn entry(&self) -> &DieEntry {
        &self.entry
    }

    pub(super) fn write(&self, compression: Compression, out: &ForEngines) -> Result<()> {
        let cut = self.cut.clone().scaled_to(self.texels);
        let images: Vec<_> = (0..cut.count())
            .into_par_iter()
            .map(|id| DiePiece::new(&cut, id))
            .collect();
        let (page, corners) = fill_page(&cut, &images)?;
        let name = page_of_die(&self.entry.file);
        let describe = |id: usize| self.describe(id, &images[id], corners[id]);
        let table = || DieFile {
            format: super::FORMAT,
            entry: &self.entry,
            cell_size: rounded(cut.unit, 4),
            range: die_range(&cut),
            bevel_width: rounded(cut.themes.flat_bevel().width, 4),
            page: out.stored(&name),
            page_size: [page.rect().width, page.rect().height],
            codes: GridCodes::of(&self.cut),
            pieces: (0..cut.count()).into_par_iter().map(describe).collect(),
        };
        let (page, table) = rayon::join(
            || put_png(out, &name, compression, &page),
            || json(&table()),
        );
        page.and(out.put_json(&self.entry.file, table + "\n"))
    }

    fn describe(
        &self,
        id: usize,
        images: &DiePiece,
        [face, halo]: [[i32; 2]; 2],
    ) -> PieceEntry<'_> {
        let piece = self.cut.piece(id);
        let scale = self
            .texels
            .to_vector()
            .component_div(self.cut.size.to_vector());
        let center = piece.center();
        let from_center = |[x, y]: [f64; 2]| {
            [(x - center.x) * scale.x, (y - center.y) * scale.y].map(|at| at.round() as i32)
        };
        let quad = |rect: Rect, step: u32, [u, v]: [i32; 2]| {
            let [x, y, width, height] = [rect.x, rect.y, rect.width as i32, rect.height as i32]
                .map(|length| length * step as i32);
            [x, y, width, height, u, v]
        };
        PieceEntry {
            center: [
                rounded(center.x * scale.x, 3),
                rounded(center.y * scale.y, 3),
            ],
            face: quad(images.face.rect(), 1, face),
            halo: quad(images.halo.rect(), HALO_STEP, halo),
            neighbors: piece.neighbors(),
            border: piece.is_on_border(),
            figure: piece.figure(),
            shape: as_one_polygon(piece)
                .into_iter()
                .flat_map(from_center)
                .collect(),
        }
    }
}

/// As many as its count deserves, or as fit on the smaller page.
fn texels_to_a_cell(cut: &Cut) -> f64 {
    /// In cells: what tabs and a field's reach add to each side of a frame.
    const MARGIN: f64 = 0.55;
    /// The share of a page that faces fill, beside halos and gaps.
    const FILLED: f64 = 0.62;
    let (mut area, mut longest) = (0.0, 0.0f64);
    for cell in &cut.graph.cells {
        let points = cell
            .sides
            .iter()
            .flat_map(|side| cut.graph.edges[side.edge].points().to_vec());
        let size = Bounds::from_points(points).size() / cut.unit;
        area += (size.width + MARGIN) * (size.height + MARGIN);
        longest = longest.max(size.width.max(size.height) + 2.0 * MARGIN);
    }
    let side = f64::from(PAGE_SIDES[0]);
    let deserved = TEXELS * (1000.0 / cut.count() as f64).sqrt().sqrt();
    let fitting = (side * (FILLED / area).sqrt()).min(side / longest);
    deserved.min(fitting).clamp(LEAST_TEXELS, MOST_TEXELS)
}

/// The page, and the top left of each piece's face and halo on it.
fn fill_page(cut: &Cut, pieces: &[DiePiece]) -> Result<(Image, Vec<[[i32; 2]; 2]>)> {
    let images: Vec<_> = pieces
        .iter()
        .flat_map(|piece| [&piece.face, &piece.halo])
        .collect();
    let sizes: Vec<_> = images.iter().map(|image| image.rect().size()).collect();
    let packed = |page_size| {
        on_one_page(
            &sizes,
            atlas::Settings {
                page_size,
                grows: false,
                padding: 0,
                powers_of_two: false,
            },
        )
    };
    let Some((size, mut corners)) = PAGE_SIDES.into_iter().find_map(packed) else {
        let cause = format!(
            "its {} pieces are too many or too long for one die",
            cut.count()
        );
        return Err(Error::usage(
            "the levels",
            cause,
            "Use fewer pieces, or squarer ones.",
        ));
    };
    let profile = bevel_profile(cut);
    let size = Size::new(size.width.max(profile.rect().width), size.height + HEAD);
    let mut page = Image::new(size.rect(), 1);
    page.paste(&profile, 0, 0);
    for (image, [x, y]) in images.into_iter().zip(&mut corners) {
        *y += HEAD as i32;
        page.paste(image, *x, *y);
    }
    Ok((page, corners.as_chunks().0.into()))
}

/// It goes out to each hole and back along the same line, which the even-odd rule passes over.
fn as_one_polygon(piece: CutPiece) -> Vec<[f64; 2]> {
    let outline = piece.coarse_outline();
    let mut points = outline.points.clone();
    for hole in &outline.holes {
        points.extend(
            outline
                .points
                .first()
                .into_iter()
                .chain(hole)
                .chain(hole.first()),
        );
    }
    points
}
