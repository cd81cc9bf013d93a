//! `puzzle.pdf`: the print at true size with its bleed, and the cut on a second page.

use super::Format;
use super::svg::sheet::{MARGIN, OffsetPieces, marks};
use super::svg::strokes::{Stroke, groups};
use crate::codec::{Compression, png_data};
use crate::error::{Error, Result};
use crate::export::{PictureEncoder, Printed, Puzzle};
use crate::geometry::{Bounds, Point, Vector, areas};
use crate::raster::{Image, Rows};
use crate::sink::{Kind, Sink};
use pdf_writer::types::{ColorSpaceOperand, Predictor};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref};

const FILE: &str = "puzzle.pdf";
const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// The longest side that a page may have, in millimetres.
const LONGEST_PAGE: f64 = 5080.0;
const PICTURE: Name = Name(b"Picture");
/// The spot colour that print-and-cut machines cut along.
const CUT_CONTOUR: Name = Name(b"CutContour");

pub(super) const FORMAT: Format = Format {
    files: &[FILE],
    write_early: write,
    ..Format::EMPTY
};

/// In millimetres, from the top left of what is cut.
struct Sheet<'a> {
    puzzle: &'a Puzzle,
    /// If the pieces are laid apart.
    pieces: Option<OffsetPieces>,
    size: Vector,
    bleed: f64,
    mm_per_pixel: f64,
}

impl Sheet<'_> {
    /// The puzzle and `more` all round, in points from the page's corner.
    fn rect(&self, more: f64) -> Rect {
        let start = MARGIN + self.bleed - more;
        let [left, right, top] = [
            start,
            start + self.size.x + 2.0 * more,
            start + self.size.y + 2.0 * more,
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
        for bar in marks(self.size, self.bleed).map(|bar| bar.to_f32()) {
            content
                .rect(bar.min.x, bar.min.y, bar.width(), bar.height())
                .fill_nonzero();
        }
        content
    }

    fn place(&self, point: Point) -> (f32, f32) {
        (point * self.mm_per_pixel).to_f32().to_tuple()
    }

    /// The picture within the bleed of the whole puzzle, or of each piece where it lies.
    fn print(&self, printed: &Printed) -> Content {
        let (mut content, bleed) = (self.page(), self.bleed / self.mm_per_pixel);
        let cut = &self.puzzle.cut;
        let parts = match &self.pieces {
            Some(pieces) => Vec::from_iter(
                pieces
                    .rings
                    .iter()
                    .map(|rings| areas::grown(rings, bleed))
                    .zip(pieces.shifts.clone()),
            ),
            None if cut.has_rim() => vec![(areas::grown(&cut.rim_rings(), bleed), Vector::zero())],
            None => vec![(
                areas::grown_with_corners(&[cut.size.rect().ring()], bleed),
                Vector::zero(),
            )],
        };
        for (area, shift) in parts {
            let (rings, (x, y)) = (area.concat(), self.place(shift.to_point()));
            if rings.is_empty() {
                continue;
            }
            content.save_state().transform([1.0, 0.0, 0.0, 1.0, x, y]);
            for ring in &rings {
                let mut points = ring.iter().map(|&point| self.place(point));
                points.next().map(|(x, y)| content.move_to(x, y));
                points.for_each(|(x, y)| _ = content.line_to(x, y));
            }
            content.clip_nonzero().end_path();
            self.draw_picture(
                &mut content,
                printed,
                Bounds::from_points(rings.iter().flatten()),
            );
            content.restore_state();
        }
        content
    }

    /// Where the photo does not carry on within `needed`, it is mirrored. A silhouette is copied outward.
    fn draw_picture(&self, content: &mut Content, printed: &Printed, needed: Bounds) {
        let [from, to] = printed.rect.corners();
        let mut draw = |[left, right]: [f64; 2], [top, bottom]: [f64; 2]| {
            let ((x, y), (across, down)) = (
                self.place(Point::new(left, bottom)),
                self.place(Point::new(right - left, top - bottom)),
            );
            content
                .save_state()
                .transform([across, 0.0, 0.0, down, x, y])
                .x_object(PICTURE)
                .restore_state();
        };
        if self.puzzle.cut.has_rim() && !printed.picture.pixels.is_opaque() {
            const COPIES: u32 = 12;
            for step in (0..COPIES).filter(|_| self.bleed > 0.0) {
                let (sine, cosine) =
                    libm::sincos(std::f64::consts::TAU * f64::from(step) / f64::from(COPIES));
                let by = Vector::new(cosine, sine) * self.bleed / self.mm_per_pixel;
                draw([from.x + by.x, to.x + by.x], [from.y + by.y, to.y + by.y]);
            }
            return draw([from.x, to.x], [from.y, to.y]);
        }
        let spans = |start: f64, end: f64, least: f64, most: f64| {
            let before = (least < start).then_some([start, 2.0 * start - end]);
            let after = (most > end).then_some([2.0 * end - start, end]);
            before.into_iter().chain(after).chain([[start, end]])
        };
        for across in spans(from.x, to.x, needed.min.x, needed.max.x) {
            spans(from.y, to.y, needed.min.y, needed.max.y).for_each(|down| draw(across, down));
        }
    }

    fn cut(&self) -> Content {
        let (mut content, cut) = (self.page(), &self.puzzle.cut);
        content
            .set_stroke_color_space(ColorSpaceOperand::Named(CUT_CONTOUR))
            .set_stroke_color([1.0]);
        let strokes: Vec<Stroke> = match &self.pieces {
            Some(pieces) => (0..cut.count())
                .flat_map(|id| pieces.strokes(self.puzzle, id).into_iter().rev())
                .collect(),
            None => groups(cut, &cut.splines())
                .into_iter()
                .flat_map(|group| group.strokes)
                .collect(),
        };
        for stroke in strokes {
            let (x, y) = self.place(stroke.start);
            content.move_to(x, y);
            for step in &stroke.steps {
                let (x, y) = self.place(step.to);
                match step
                    .handles
                    .map(|handles| handles.map(|handle| self.place(handle)))
                {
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
        content
    }
}

fn write(puzzle: &Puzzle, out: &dyn Sink) -> Result<()> {
    let (exports, size) = (&puzzle.settings.exports, puzzle.cut.size);
    let printed = puzzle
        .printed
        .as_ref()
        .expect("a puzzle that is printed has its print");
    let (pieces, mm_per_pixel) = (
        (exports.kerf > 0.0)
            .then(|| OffsetPieces::of(puzzle))
            .flatten(),
        exports.mm_per_pixel(size),
    );
    let sheet = Sheet {
        puzzle,
        size: pieces
            .as_ref()
            .map_or(size.to_vector(), |pieces| pieces.size)
            * mm_per_pixel,
        pieces,
        bleed: exports.bleed,
        mm_per_pixel,
    };
    if sheet.size.x.max(sheet.size.y) + 2.0 * (sheet.bleed + MARGIN) > LONGEST_PAGE {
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
        srgb,
        spot,
        print,
        cut,
        print_content,
        cut_content,
    ] = std::array::from_fn(|index| Ref::new(index as i32 + 1));
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([print, cut]).count(2);
    for (id, content_id, content) in [
        (print, print_content, sheet.print(printed)),
        (cut, cut_content, sheet.cut()),
    ] {
        let mut page = pdf.page(id);
        page.parent(tree)
            .media_box(sheet.rect(sheet.bleed + MARGIN))
            .bleed_box(sheet.rect(sheet.bleed))
            .trim_box(sheet.rect(0.0));
        let mut resources = page.contents(content_id).resources();
        resources.x_objects().pair(PICTURE, picture);
        resources.color_spaces().pair(CUT_CONTOUR, spot);
        resources.finish();
        page.finish();
        pdf.stream(content_id, &content.finish());
    }
    add_cut_contour(&mut pdf, spot);
    pdf.icc_profile(srgb, &srgb_profile()).n(3);
    add_picture(&mut pdf, &printed.picture, [picture, alpha, srgb])?;
    out.put(FILE, Kind::Binary, pdf.finish())
}

/// Where it is not cut, it shows as magenta.
fn add_cut_contour(pdf: &mut Pdf, id: Ref) {
    let mut spot = pdf.color_space(id).separation(CUT_CONTOUR);
    spot.alternate_color_space().device_cmyk();
    spot.tint_exponential()
        .domain([0.0, 1.0])
        .c0([0.0; 4])
        .c1([0.0, 1.0, 0.0, 0.0])
        .n(1.0);
}

fn srgb_profile() -> Vec<u8> {
    /// Where a profile's header has its date, which must not change from one bake to the next.
    const DATE: std::ops::Range<usize> = 24..36;
    let mut profile = moxcms::ColorProfile::new_srgb()
        .encode()
        .expect("sRGB can be written");
    profile.splice(
        DATE,
        [2000u16, 1, 1, 0, 0, 0]
            .into_iter()
            .flat_map(u16::to_be_bytes),
    );
    profile
}

fn add_picture(
    pdf: &mut Pdf,
    encoder: &PictureEncoder,
    [picture, alpha, srgb]: [Ref; 3],
) -> Result<()> {
    let pixels = encoder.pixels.rows()?;
    let channels = |wanted: std::ops::Range<usize>| {
        let samples = pixels
            .rows
            .iter()
            .flat_map(|row| row.chunks(4))
            .flat_map(|pixel| &pixel[wanted.clone()]);
        Image::from_samples(pixels.size(), samples.copied().collect())
    };
    if pixels.channels == 4 {
        add_image(
            pdf,
            picture,
            &channels(0..3).view(),
            None,
            Some(alpha),
            srgb,
        );
        add_image(pdf, alpha, &channels(3..4).view(), None, None, srgb);
    } else {
        add_image(pdf, picture, &pixels, encoder.as_jpeg()?, None, srgb);
    }
    Ok(())
}

fn add_image(
    pdf: &mut Pdf,
    id: Ref,
    pixels: &Rows,
    jpeg: Option<Vec<u8>>,
    alpha: Option<Ref>,
    srgb: Ref,
) {
    let (is_jpeg, size) = (jpeg.is_some(), pixels.size());
    // A check compares the file by its bytes, which a setting that keeps the pixels must not change.
    let data = jpeg.unwrap_or_else(|| png_data(pixels, Compression::Balanced));
    let mut image = pdf.image_xobject(id, &data);
    image
        .width(size.width as i32)
        .height(size.height as i32)
        .bits_per_component(8);
    match pixels.channels {
        1 => image.color_space().device_gray(),
        _ => image.color_space().icc_based(srgb),
    }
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
