//! An SVG file as polylines. Nothing that the file points to is loaded.

use super::markup::{self, Names};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geometry::areas::{self, Island};
use crate::geometry::{Bounds, Point, Vector};
use std::collections::{BTreeSet, HashMap};
use std::io::Read;
use std::path::Path;
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::tiny_skia_path::PathSegment;
use usvg::{FillRule, Group, ImageHrefResolver, Node, Paint, Resolvers, Tree};

const LARGEST_FILE: u64 = 50_000_000;
const MOST_SEGMENTS: usize = 2_000_000;
/// How far a polyline may lie from its curve, as a share of the drawing's longer side.
pub(super) const TOLERANCE: f64 = 0.000_025;
/// A unit of the page, in a file that gives its width in real units.
const MILLIMETRES: f64 = 25.4 / 96.0;

pub(super) struct Drawing {
    /// From the bottom up.
    pub(super) paths: Vec<DrawnPath>,
    pub(super) page: Bounds,
    /// In one unit, if it has a real size.
    pub(super) millimetres: Option<f64>,
    /// What it shows that is not read, each as a clause.
    pub(super) notes: Vec<String>,
}

/// One element. A line that is closed ends on its first point.
pub(super) struct DrawnPath {
    pub(super) lines: Vec<Vec<Point>>,
    pub(super) stroke_width: Option<f64>,
    fill_rule: Option<FillRule>,
    /// None for a gradient or a pattern too.
    pub(super) fill_color: Option<Color>,
    stroke_color: Option<Color>,
    /// Its own title or id.
    pub(super) name: Option<String>,
    /// The ids and labels of the groups that it lies in.
    layers: Vec<String>,
}

impl DrawnPath {
    pub(super) fn is_closed(&self) -> bool {
        self.lines.iter().all(|line| line.first() == line.last())
    }

    pub(super) fn is_filled(&self) -> bool {
        self.fill_rule.is_some()
    }

    pub(super) fn is_stroked(&self) -> bool {
        self.stroke_width.is_some()
    }

    pub(super) fn is_hole(&self) -> bool {
        self.lies_in("holes")
    }

    fn lies_in(&self, layer: &str) -> bool {
        self.layers
            .iter()
            .any(|name| name.to_lowercase() == layer.to_lowercase())
    }

    fn color(&self) -> Option<Color> {
        self.stroke_color.or(self.fill_color)
    }

    /// What it fills, or would fill.
    pub(super) fn area(&self) -> Vec<Island> {
        match self.fill_rule {
            Some(FillRule::NonZero) => areas::union(&self.lines),
            _ => areas::even_odd(&self.lines),
        }
    }
}

impl Drawing {
    /// Keeps only the holes, and what lies in a layer or has a colour.
    fn pick(&mut self, wanted: &str, path: &Path) -> Result<()> {
        let color = wanted.parse::<Color>().ok();
        let has_color = |path: &DrawnPath| color.is_some() && path.color() == color;
        let is_layer = self.paths.iter().any(|path| path.lies_in(wanted));
        if is_layer
            && self
                .paths
                .iter()
                .any(|path| has_color(path) && !path.lies_in(wanted))
        {
            let cause = format!(
                "`pick = {wanted}` could mean its layer of that name, or its lines of that colour"
            );
            return Err(Error::input(
                path,
                cause,
                "Write the colour in hexadecimal, or rename the layer.",
            ));
        }
        let is_wanted = |path: &DrawnPath| path.lies_in(wanted) || has_color(path);
        if !self.paths.iter().any(is_wanted) {
            const LISTED: usize = 12;
            let layers = self.paths.iter().flat_map(|path| path.layers.clone());
            let colors = self
                .paths
                .iter()
                .filter_map(|path| Some(path.color()?.to_string()[1..7].to_string()));
            let [layers, colors] = [BTreeSet::from_iter(layers), colors.collect()]
                .map(|names| Vec::from_iter(names.into_iter().take(LISTED)));
            let remedy = match [colors, layers].concat().join(", ").as_str() {
                "" => "Leave out `pick`, and draw it with paths.".into(),
                names => format!("Give `pick` one of these: {names}."),
            };
            return Err(Error::input(
                path,
                format!("it has no layer or colour {wanted}"),
                remedy,
            ));
        }
        self.paths.retain(|path| is_wanted(path) || path.is_hole());
        self.notes.clear();
        Ok(())
    }
}

/// No more of a file than shows that it is too large.
pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    read.map(|_| bytes)
        .map_err(|cause| Error::unreadable(path, &cause))
}

/// Only the layer or colour `pick`, if there is one. `path` is for messages.
pub(super) fn parse(bytes: &[u8], path: &Path, pick: Option<&str>) -> Result<Drawing> {
    let mut drawing = parse_all(bytes, path)?;
    if let Some(pick) = pick {
        drawing.pick(pick, path)?;
    }
    super::limits::check(&drawing, path).map(|()| drawing)
}

fn parse_all(bytes: &[u8], path: &Path) -> Result<Drawing> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::input(
            path,
            format!("not a readable SVG file ({cause})"),
            "Save it again as plain SVG.",
        )
    };
    let too_long = || {
        Error::input(
            path,
            "it has over the limit of 2,000,000 segments",
            "Simplify its paths, or use fewer copies and markers.",
        )
    };
    let mut unzipped = Vec::new();
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut file = flate2::read::GzDecoder::new(bytes).take(LARGEST_FILE + 1);
        file.read_to_end(&mut unzipped)
            .map_err(|cause| unreadable(&cause))?;
    }
    let bytes = if unzipped.is_empty() {
        bytes
    } else {
        &unzipped
    };
    if bytes.len() as u64 > LARGEST_FILE {
        let remedy = "Delete its embedded pictures, or simplify its paths.";
        return Err(Error::input(path, "it is over the limit of 50 MB", remedy));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|cause| unreadable(&cause))?;
    // A long file that is not expanded is counted exactly below.
    if markup::expanded_points(&document) > (MOST_SEGMENTS + text.len() / 4) as f64 {
        return Err(too_long());
    }
    let (text, names) = markup::with_ids(&document);
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = Tree::from_str(&text, &usvg::Options::default(), &Resolvers { image_href })
        .map_err(|cause| unreadable(&cause))?;
    let mut elements = Vec::new();
    collect(tree.root(), &[], &names, &mut elements);
    if elements
        .iter()
        .map(|(element, _)| element.data().len())
        .sum::<usize>()
        > MOST_SEGMENTS
    {
        return Err(too_long());
    }
    let bounds = tree.root().abs_bounding_box();
    let tolerance =
        TOLERANCE * bounds.map_or(1.0, |bounds| f64::from(bounds.width().max(bounds.height())));
    let paths: Vec<_> = elements
        .into_iter()
        .map(|(element, layers)| {
            let title = names
                .get(element.id())
                .and_then(|names| names.title.as_deref().or(names.label.as_deref()));
            let name = title.or(markup::own_id(element.id())).map(String::from);
            DrawnPath {
                name,
                layers,
                ..flatten(element, tolerance)
            }
        })
        .filter(|path| !path.lines.is_empty() && (path.is_filled() || path.is_stroked()))
        .collect();
    let is_finite = |path: &DrawnPath| {
        path.lines
            .iter()
            .flatten()
            .all(|point| point.x.abs().max(point.y.abs()) < 1e12 && point.is_finite())
    };
    if !paths.iter().all(is_finite) {
        return Err(Error::input(
            path,
            "a point lies impossibly far out",
            "Save it again as plain SVG.",
        ));
    }
    let page = Point::new(tree.size().width().into(), tree.size().height().into());
    let has = |tag: &&str| document.descendants().any(|node| node.has_tag_name(*tag));
    let unread = ["text", "image"].into_iter().filter(has);
    Ok(Drawing {
        paths,
        page: Bounds::new(Point::zero(), page),
        millimetres: markup::has_real_size(&document).then_some(MILLIMETRES),
        notes: unread
            .map(|tag| format!("its {tag} elements are left out, as only paths are read"))
            .collect(),
    })
}

/// Each element that shows, with the names of the groups that it lies in.
fn collect<'a>(
    group: &'a Group,
    layers: &[String],
    names: &HashMap<String, Names>,
    elements: &mut Vec<(&'a usvg::Path, Vec<String>)>,
) {
    for node in group.children() {
        match node {
            Node::Group(inner) if inner.opacity().get() > 0.0 => {
                let label = names
                    .get(inner.id())
                    .and_then(|names| names.label.as_deref());
                let own = markup::own_id(inner.id())
                    .into_iter()
                    .chain(label)
                    .map(String::from);
                collect(
                    inner,
                    &Vec::from_iter(layers.iter().cloned().chain(own)),
                    names,
                    elements,
                );
            }
            Node::Path(path) if path.is_visible() => elements.push((path, layers.into())),
            _ => {}
        }
    }
}

fn plain_color(paint: &Paint) -> Option<Color> {
    match paint {
        Paint::Color(color) => Some(Color([color.red, color.green, color.blue, 255])),
        _ => None,
    }
}

fn flatten(element: &usvg::Path, tolerance: f64) -> DrawnPath {
    let to_page = element.abs_transform();
    let [sx, ky, kx, sy, tx, ty] = [
        to_page.sx, to_page.ky, to_page.kx, to_page.sy, to_page.tx, to_page.ty,
    ]
    .map(f64::from);
    let place = |point: usvg::tiny_skia_path::Point| {
        let (x, y) = (f64::from(point.x), f64::from(point.y));
        Point::new(sx * x + kx * y + tx, ky * x + sy * y + ty)
    };
    let mut lines: Vec<Vec<Point>> = Vec::new();
    for segment in element.data().segments() {
        if let PathSegment::MoveTo(start) = segment {
            lines.push(vec![place(start)]);
        }
        let Some(line) = lines.last_mut() else {
            continue;
        };
        let from = line[line.len() - 1];
        match segment {
            PathSegment::MoveTo(_) => {}
            PathSegment::LineTo(to) => line.push(place(to)),
            PathSegment::QuadTo(handle, to) => {
                let [first, second] =
                    [from, place(to)].map(|end| end.lerp(place(handle), 2.0 / 3.0));
                line.extend(curve_points([from, first, second, place(to)], tolerance));
            }
            PathSegment::CubicTo(first, second, to) => line.extend(curve_points(
                [from, place(first), place(second), place(to)],
                tolerance,
            )),
            PathSegment::Close => line.push(line[0]),
        }
    }
    lines.iter_mut().for_each(Vec::dedup);
    lines.retain(|line| line.len() > 1);
    let stroke = element
        .stroke()
        .filter(|stroke| stroke.opacity().get() > 0.0);
    let fill = element.fill().filter(|fill| fill.opacity().get() > 0.0);
    DrawnPath {
        lines,
        stroke_width: stroke
            .map(|stroke| f64::from(stroke.width().get()) * (sx * sy - kx * ky).abs().sqrt()),
        fill_rule: fill.map(usvg::Fill::rule),
        fill_color: fill.and_then(|fill| plain_color(fill.paint())),
        stroke_color: stroke.and_then(|stroke| plain_color(stroke.paint())),
        name: None,
        layers: Vec::new(),
    }
}

/// All but the first. Even steps give the same points whichever way the curve is drawn.
fn curve_points([a, b, c, d]: [Point; 4], tolerance: f64) -> impl Iterator<Item = Point> {
    let bend = |a: Point, b: Point, c: Point| -> Vector { (a - b) + (c - b) };
    let sharpest = bend(a, b, c).length().max(bend(b, c, d).length());
    let steps = ((0.75 * sharpest / tolerance).sqrt().ceil() as u32).clamp(1, 200);
    (1..steps)
        .map(move |step| {
            let t = f64::from(step) / f64::from(steps);
            let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
            ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
        })
        .chain([d])
}
