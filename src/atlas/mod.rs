//! Packs the pieces' images on pages, and fills the pages.

mod shelves;

use crate::error::{Error, Result, check_range};
use crate::geometry::{Rect, Size};
use crate::photo::Picture;
use crate::raster::Image;
use crate::render::{Part, PieceDrawer, Renderer};
use parking_lot::Mutex;
use rayon::prelude::*;
use shelves::{PagePlan, Slot, longest_side, pack, page_side};

const LARGEST_PAGE: u32 = 16_384;

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    /// The most pixels on a side of a page.
    pub(crate) page_size: u32,
    /// Whether pages are made larger for a piece that would not fit.
    pub(crate) grows: bool,
    /// Pixels between frames.
    pub(crate) padding: u32,
    pub(crate) powers_of_two: bool,
}

impl Settings {
    pub(crate) fn check(self) -> Result<()> {
        check_range("exports.atlas_size", self.page_size, 64..=LARGEST_PAGE)?;
        check_range("exports.atlas_padding", self.padding, 0..=64)
    }
}

/// A page's size and the top left of each rect on it, if one page takes them all.
pub(crate) fn on_one_page(sizes: &[Size], settings: Settings) -> Option<(Size, Vec<[i32; 2]>)> {
    let side = longest_side(settings);
    if sizes.iter().any(|size| size.width.max(size.height) > side) {
        return None;
    }
    let [page] = <[PagePlan; 1]>::try_from(pack(sizes, settings)).ok()?;
    Some((
        page.size,
        page.slots.iter().map(|slot| [slot.x, slot.y]).collect(),
    ))
}

/// A place on an atlas page for every piece. No page is drawn until it is asked for.
pub struct Packing<'a> {
    drawer: &'a PieceDrawer,
    picture: &'a Picture,
    /// These share one layout.
    parts: Vec<Part>,
    pages: Vec<PagePlan>,
}

/// One page of sprites.
#[derive(Debug)]
#[non_exhaustive]
pub struct PackedPage {
    /// RGBA, with sides that are multiples of 4.
    pub image: Image,
    /// In order of id.
    pub sprites: Vec<PackedSprite>,
}

/// One piece's image on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackedSprite {
    /// The piece's id.
    pub id: usize,
    /// Where it lies on the page.
    pub frame: Rect,
    /// Where it lies in the solved picture.
    pub rect: Rect,
}

impl<'a> Packing<'a> {
    /// Packs the sprites as a bake does, on pages of at most `page_size` pixels a side, `padding` pixels apart.
    pub fn new(renderer: &'a Renderer<'a>, page_size: u32, padding: u32) -> Result<Self> {
        let settings = Settings {
            page_size,
            grows: false,
            padding,
            powers_of_two: false,
        };
        settings.check()?;
        Self::of_parts(
            &renderer.drawer,
            &renderer.picture,
            vec![Part::Sprite],
            settings,
        )
    }

    /// Draws each page when the iterator comes to it, with its sprites in parallel.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = PackedPage> {
        (0..self.pages.len()).map(|page| {
            let (mut images, sprites) = self.fill(page, |sprite, _| sprite);
            PackedPage {
                image: images.remove(0),
                sprites,
            }
        })
    }

    /// All of `parts` are the size of the first.
    pub(crate) fn of_parts(
        drawer: &'a PieceDrawer,
        picture: &'a Picture,
        parts: Vec<Part>,
        mut settings: Settings,
    ) -> Result<Self> {
        let sizes: Vec<_> = (0..drawer.cut.count())
            .into_par_iter()
            .map(|id| drawer.room(id, parts[0]))
            .collect();
        let longest = sizes
            .iter()
            .map(|size| size.width.max(size.height))
            .max()
            .unwrap_or(0);
        if settings.grows {
            settings.page_size =
                page_side(longest, settings).clamp(settings.page_size, LARGEST_PAGE);
        }
        if longest > longest_side(settings) {
            return Err(too_long(drawer, parts[0], longest, longest_side(settings)));
        }
        Ok(Self {
            drawer,
            picture,
            parts,
            pages: pack(&sizes, settings),
        })
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub(crate) fn page_sizes(&self) -> impl ExactSizeIterator<Item = Size> {
        self.pages.iter().map(|page| page.size)
    }

    /// Draws one page of each part. `each` is given every piece's images on the way, and its answers are kept.
    pub(crate) fn fill<T: Send>(
        &self,
        page: usize,
        each: impl Fn(PackedSprite, &[Image]) -> T + Sync,
    ) -> (Vec<Image>, Vec<T>) {
        let PagePlan { size, slots } = &self.pages[page];
        let pages: Vec<_> = self
            .parts
            .iter()
            .map(|&part| Mutex::new(PieceDrawer::blank(part, *size)))
            .collect();
        let draw = |&Slot { index: id, x, y }: &Slot| {
            let images = self.drawer.draw(self.picture, id, &self.parts);
            for (page, image) in pages.iter().zip(&images) {
                page.lock().paste(image, x, y);
            }
            let rect = images[0].rect();
            each(
                PackedSprite {
                    id,
                    frame: Rect { x, y, ..rect },
                    rect,
                },
                &images,
            )
        };
        let answers = slots.par_iter().map(draw).collect();
        (
            pages.into_iter().map(|page| page.into_inner()).collect(),
            answers,
        )
    }
}

fn too_long(drawer: &PieceDrawer, part: Part, longest: u32, page_size: u32) -> Error {
    let cause = format!("a piece's {part} is {longest} px long, and an atlas page is {page_size}");
    let remedy = match longest.next_power_of_two() {
        size @ ..=LARGEST_PAGE => {
            format!(
                "Use `exports.atlas_size = {size}` or more, or leave it out, so that pages grow."
            )
        }
        _ => "Use smaller pieces, or shrink the picture with `max_size`.".into(),
    };
    Error::unsuited(drawer.cut.size, cause, remedy)
}

impl std::fmt::Debug for Packing<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Packing({} pages)", self.pages.len())
    }
}
