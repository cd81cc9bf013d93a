//! `puzzle.pdf`: the print at true size with its bleed, and the cut on a second page.

use super::Format;
use super::svg::strokes::{Group, groups};
use crate::codec::{Compression, png_data};
use crate::error::{Error, Result};
use crate::export::Puzzle;
use crate::geometry::{Point, Vector};
use crate::raster::{Image, Rows};
use crate::sink::{Kind, Sink};
use pdf_writer::types::Predictor;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref};

const FILE: &str = "puzzle.pdf";
const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// The paper round the bleed, which holds the marks, and the longest side that a page may have. In millimetres.
const MARGIN: f64 = 12.0;
const LONGEST_PAGE: f64 = 5080.0;
const PICTURE: Name = Name(b"Picture");

pub(super) const FORMAT: Format = Format {
    files: &[FILE],
    write_early: write,
    ..Format::EMPTY
};

/// In millimetres, from the puzzle's top left.
struct Sheet {
    puzzle: Vector,
    bleed: f64,
}

impl Sheet {
    /// The puzzle and `more` all round, in points from the page's corner.
    fn rect(&self, more: f64) -> Rect {
        let start = MARGIN + self.bleed - more;
        let [left, right, top] = [
            start,
            start + self.puzzle.x + 2.0 * more,
            start + self.puzzle.y + 2.0 * more,
        ]
        .map(|at| (at * POINTS_PER_MM) as f32);
        Rect::new(left, left, right, top)
    }

    /// A page with its registration marks, on which one unit is a millimetre and y is down.
    fn page(&self) -> Content {
        let (mut content, trim, scale) = (Content::new(), self.rect(0.0), POINTS_PER_MM as f32);
        content
            .transform([scale, 0.0, 0.0, -scale, trim.x1, trim.y2])
            .set_line_width(0.1);
        let out = self.bleed + MARGIN / 2.0;
        for x in [-out, self.puzzle.x + out].map(|x| x as f32) {
            for y in [-out, self.puzzle.y + out].map(|y| y as f32) {
                content
                    .move_to(x - 4.0, y)
                    .line_to(x + 4.0, y)
                    .move_to(x, y - 4.0)
                    .line_to(x, y + 4.0);
                content.rect(x - 2.0, y - 2.0, 4.0, 4.0).stroke();
            }
        }
        content
    }

    /// A rectangle bleeds as its own mirror image, and any other shape as copies of itself moved outward.
    fn print(&self, is_rectangle: bool) -> Content {
        let (mut content, [width, height], bleed) = (
            self.page(),
            self.puzzle.to_f32().to_array(),
            self.bleed as f32,
        );
        content
            .rect(-bleed, -bleed, width + 2.0 * bleed, height + 2.0 * bleed)
            .clip_nonzero()
            .end_path();
        let mut draw = |[x, across]: [f32; 2], [y, down]: [f32; 2]| {
            content
                .save_state()
                .transform([across, 0.0, 0.0, -down, x, y + down])
                .x_object(PICTURE)
                .restore_state();
        };
        let mirrors = |side: f32| [[0.0, -side], [2.0 * side, -side], [0.0, side]];
        if bleed > 0.0 && is_rectangle {
            mirrors(width).into_iter().for_each(|across| {
                mirrors(height)
                    .into_iter()
                    .for_each(|down| draw(across, down))
            });
        } else {
            for step in (0..if bleed > 0.0 { 12 } else { 0 }).map(f64::from) {
                let (sine, cosine) = libm::sincos(step * std::f64::consts::TAU / 12.0);
                draw(
                    [bleed * cosine as f32, width],
                    [bleed * sine as f32, height],
                );
            }
            draw([0.0, width], [0.0, height]);
        }
        content
    }

    fn cut(&self, puzzle: &Puzzle) -> Content {
        let (mut content, scale) = (
            self.page(),
            self.puzzle.x / f64::from(puzzle.cut.size.width),
        );
        for Group { color, strokes, .. } in groups(&puzzle.cut, &puzzle.cut.splines()) {
            let [red, green, blue] = color.map(|level| f32::from(level) / 255.0);
            content.set_stroke_rgb(red, green, blue);
            for stroke in strokes {
                let place = |point: Point| (point * scale).to_f32().to_tuple();
                let (x, y) = place(stroke.start);
                content.move_to(x, y);
                for step in &stroke.steps {
                    let (x, y) = place(step.to);
                    match step.handles.map(|handles| handles.map(place)) {
                        Some([(x1, y1), (x2, y2)]) => content.cubic_to(x1, y1, x2, y2, x, y),
                        None => content.line_to(x, y),
                    };
                }
                if stroke.is_closed() {
                    content.close_and_stroke()
                } else {
                    content.stroke()
                };
            }
        }
        content
    }
}

fn write(puzzle: &Puzzle, out: &dyn Sink) -> Result<()> {
    let (exports, size) = (&puzzle.settings.exports, puzzle.cut.size);
    let sheet = Sheet {
        puzzle: size.to_vector() * exports.mm_per_pixel(size),
        bleed: exports.bleed,
    };
    if sheet.puzzle.x.max(sheet.puzzle.y) + 2.0 * (sheet.bleed + MARGIN) > LONGEST_PAGE {
        return Err(Error::unsuited(
            size,
            "its page would be over the 5,080 mm that PDF holds",
            "Use a smaller `exports.print_width`.",
        ));
    }
    let [
        catalog,
        tree,
        picture,
        alpha,
        print,
        cut,
        print_content,
        cut_content,
    ] = std::array::from_fn(|index| Ref::new(index as i32 + 1));
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([print, cut]).count(2);
    for (id, content_id, content) in [
        (print, print_content, sheet.print(!puzzle.cut.has_rim())),
        (cut, cut_content, sheet.cut(puzzle)),
    ] {
        let mut page = pdf.page(id);
        page.parent(tree)
            .media_box(sheet.rect(sheet.bleed + MARGIN))
            .bleed_box(sheet.rect(sheet.bleed))
            .trim_box(sheet.rect(0.0));
        page.contents(content_id)
            .resources()
            .x_objects()
            .pair(PICTURE, picture);
        page.finish();
        pdf.stream(content_id, &content.finish());
    }
    add_picture(&mut pdf, puzzle, picture, alpha)?;
    out.put(FILE, Kind::Binary, pdf.finish())
}

fn add_picture(pdf: &mut Pdf, puzzle: &Puzzle, picture: Ref, alpha: Ref) -> Result<()> {
    let pixels = puzzle.picture.pixels.rows()?;
    let channels = |wanted: std::ops::Range<usize>| {
        let samples = pixels
            .rows
            .iter()
            .flat_map(|row| row.chunks(4))
            .flat_map(|pixel| &pixel[wanted.clone()]);
        Image::from_samples(pixels.size(), samples.copied().collect())
    };
    if pixels.channels == 4 {
        add_image(pdf, picture, &channels(0..3).view(), None, Some(alpha));
        add_image(pdf, alpha, &channels(3..4).view(), None, None);
    } else {
        add_image(pdf, picture, &pixels, puzzle.picture.as_jpeg()?, None);
    }
    Ok(())
}

fn add_image(pdf: &mut Pdf, id: Ref, pixels: &Rows, jpeg: Option<Vec<u8>>, alpha: Option<Ref>) {
    let (is_jpeg, size) = (jpeg.is_some(), pixels.size());
    // A check compares the file by its bytes, which a setting that keeps the pixels must not change.
    let data = jpeg.unwrap_or_else(|| png_data(pixels, Compression::Balanced));
    let mut image = pdf.image_xobject(id, &data);
    image
        .width(size.width as i32)
        .height(size.height as i32)
        .bits_per_component(8);
    image.color_space_name(Name(if pixels.channels == 1 {
        b"DeviceGray"
    } else {
        b"DeviceRGB"
    }));
    if let Some(alpha) = alpha {
        image.s_mask(alpha);
    }
    image.filter(if is_jpeg {
        Filter::DctDecode
    } else {
        Filter::FlateDecode
    });
    if !is_jpeg {
        image
            .decode_parms()
            .predictor(Predictor::PngOptimum)
            .colors(pixels.channels as i32)
            .columns(size.width as i32);
    }
}
