//! One PNG of a mask set, decoded, and the tiles in it.

use crate::codec::PngReader;
use crate::error::{Error, Result};
use crate::geometry::{SidePoint, Size, TilePoint};
use crate::raster::Image;
use std::borrow::Cow;
use std::io::Cursor;
use std::path::Path;

/// The share of a tile's width between its edge and the cell.
const MARGIN: f64 = 0.2;
/// The share of a tile's width that the cell takes.
const CELL: f64 = 0.6;

/// Where the cell lies in a tile of a given size.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TileLayout {
    pub(crate) size: usize,
}

impl TileLayout {
    /// Texels in a cell.
    pub(crate) fn cell(self) -> f64 {
        self.size as f64 * CELL
    }

    /// Texels from the tile's top to the baseline, and from its left to the cell.
    pub(crate) fn margin(self) -> f64 {
        self.size as f64 * MARGIN
    }

    pub(crate) fn to_tile(self, point: SidePoint) -> TilePoint {
        TilePoint::new(
            point.x * self.cell() + self.margin(),
            point.y * self.cell() + self.margin(),
        )
    }

    pub(crate) fn to_side(self, point: TilePoint) -> SidePoint {
        SidePoint::new(
            (point.x - self.margin()) / self.cell(),
            (point.y - self.margin()) / self.cell(),
        )
    }
}

/// RGB texels. Most rows of an atlas repeat the one above, and are stored once.
pub(super) struct TileSheet {
    width: usize,
    distinct_rows: Image,
    row_starts: Vec<usize>,
}

fn unreadable(path: &Path, cause: png::DecodingError) -> Error {
    Error::input(
        path,
        format!("not a readable PNG ({cause})"),
        "Save it again as an RGB PNG.",
    )
    .caused_by(cause)
}

fn open<'a>(path: &Path, file: &'a [u8]) -> Result<PngReader<Cursor<&'a [u8]>>> {
    PngReader::open_as_8_bit(Cursor::new(file)).map_err(|cause| unreadable(path, cause))
}

impl TileSheet {
    /// The size that the file's header states.
    pub(super) fn measure(path: &Path, file: &[u8]) -> Result<Size> {
        Ok(open(path, file)?.size())
    }

    pub(super) fn decode(path: &Path, file: &[u8]) -> Result<Self> {
        let mut reader = open(path, file)?;
        let [width, height] = [reader.size().width, reader.size().height].map(|side| side as usize);
        let (channels, together) = (
            reader.color().samples(),
            if reader.info().interlaced { height } else { 1 },
        );
        // Room that is never used costs nothing, and growing would stall every thread.
        let mut texels = Vec::with_capacity((3 * width * height).min(3 << 23));
        let (mut rows, mut row_starts) = (vec![0; width * channels * together], Vec::new());
        while row_starts.len() < height {
            reader
                .read(&mut rows)
                .map_err(|cause| unreadable(path, cause))?;
            for row in rows
                .chunks_exact(width * channels)
                .map(|row| as_rgb(row, channels))
            {
                if !texels.ends_with(&row) {
                    texels.extend_from_slice(&row);
                }
                row_starts.push(texels.len() / 3 - width);
            }
        }
        let distinct = Size::new(width as u32, (texels.len() / 3 / width) as u32);
        Ok(Self {
            width,
            distinct_rows: Image::from_samples(distinct, texels),
            row_starts,
        })
    }

    /// The tile at `index` in reading order.
    pub(super) fn tile(&self, layout: TileLayout, index: usize) -> Tile<'_> {
        let columns = self.width / layout.size;
        let row_starts = &self.row_starts[index / columns * layout.size..][..layout.size];
        Tile {
            texels: &self.distinct_rows.samples().as_chunks().0[index % columns * layout.size..],
            row_starts,
            layout,
        }
    }
}

fn as_rgb(row: &[u8], channels: usize) -> Cow<'_, [u8]> {
    if channels == 3 {
        return row.into();
    }
    // What is transparent is outside the piece, whatever colour is left under it.
    let covered = |red: u8, alpha: u8| (u16::from(red) * u16::from(alpha) / 255) as u8;
    let texel = |samples: &[u8]| match *samples {
        [red, green, blue, alpha] => [covered(red, alpha), green, blue],
        [grey, alpha] => [covered(grey, alpha), 128, 128],
        _ => [samples[0], 128, 128],
    };
    row.chunks_exact(channels).flat_map(texel).collect()
}

/// A square view into an atlas.
#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    texels: &'a [[u8; 3]],
    row_starts: &'a [usize],
    pub(super) layout: TileLayout,
}

impl Tile<'_> {
    pub(super) fn row(&self, y: usize) -> &[[u8; 3]] {
        &self.texels[self.row_starts[y]..][..self.layout.size]
    }

    /// The texel at a column and row, repeating the tile's edge outside it.
    pub(super) fn texel(&self, x: i32, y: i32) -> [u8; 3] {
        let last = self.layout.size as i32 - 1;
        self.texels[self.row_starts[y.clamp(0, last) as usize] + x.clamp(0, last) as usize]
    }

    /// The texel that holds `point`.
    pub(super) fn at(&self, point: TilePoint) -> [u8; 3] {
        self.texel(point.x as i32, point.y as i32)
    }

    pub(super) fn is_inside(&self, x: i32, y: i32) -> bool {
        self.texel(x, y)[0] > 127
    }
}
