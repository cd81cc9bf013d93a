//! An SVG file as polylines. Nothing that the file points to is loaded.

use super::Area;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Point, Vector, areas, simplified};
use std::io::Read;
use std::path::Path;
use usvg::tiny_skia_path::PathSegment;
use usvg::{Color, FillRule, Group, ImageHrefResolver, Node, Paint, Resolvers, Tree};

const LARGEST_FILE: u64 = 50_000_000;
const MOST_SEGMENTS: usize = 2_000_000;
/// How far a polyline may lie from its curve, as a share of the drawing's longer side.
const TOLERANCE: f64 = 0.000_025;

pub(super) struct Drawing {
    pub(super) paths: Vec<DrawnPath>,
    pub(super) page: Bounds,
}

/// One element. A line that is closed ends on its first point.
pub(super) struct DrawnPath {
    pub(super) lines: Vec<Vec<Point>>,
    pub(super) stroke_width: Option<f64>,
    fill: Option<usvg::Fill>,
    /// Whether it lies in a group with the id `holes`.
    pub(super) is_hole: bool,
}

impl DrawnPath {
    pub(super) fn is_closed(&self) -> bool {
        self.lines.iter().all(|line| line.first() == line.last())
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

/// `path` is for messages.
pub(super) fn parse(bytes: &[u8], path: &Path) -> Result<Drawing> {
    if bytes.len() as u64 > LARGEST_FILE {
        let remedy = "Delete its embedded pictures, or simplify its paths.";
        return Err(Error::input(path, "it is over the limit of 50 MB", remedy));
    }
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let tree = Tree::from_str(
        text.trim_start(),
        &usvg::Options::default(),
        &Resolvers { image_href },
    )
    .map_err(|cause| {
        Error::input(
            path,
            format!("not a readable SVG file ({cause})"),
            "Save it again as plain SVG.",
        )
    })?;
    let mut elements = Vec::new();
    collect(tree.root(), false, &mut elements);
    if elements
        .iter()
        .map(|(element, _)| element.data().len())
        .sum::<usize>()
        > MOST_SEGMENTS
    {
        return Err(Error::input(
            path,
            "it has over the limit of 2,000,000 segments",
            "Simplify its paths.",
        ));
    }
    let bounds = tree.root().abs_bounding_box();
    let tolerance =
        TOLERANCE * bounds.map_or(1.0, |bounds| f64::from(bounds.width().max(bounds.height())));
    let paths: Vec<_> = elements
        .into_iter()
        .map(|(element, is_hole)| flatten(element, is_hole, tolerance))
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
    Ok(Drawing {
        paths,
        page: Bounds::new(Point::zero(), page),
    })
}

fn collect<'a>(group: &'a Group, is_hole: bool, elements: &mut Vec<(&'a usvg::Path, bool)>) {
    for node in group.children() {
        match node {
            Node::Group(inner) => collect(inner, is_hole || inner.id() == "holes", elements),
            Node::Path(path) if path.is_visible() => elements.push((path, is_hole)),
            _ => {}
        }
    }
}

fn flatten(element: &usvg::Path, is_hole: bool, tolerance: f64) -> DrawnPath {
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
    let stroke_width = element
        .stroke()
        .map(|stroke| f64::from(stroke.width().get()) * (sx * sy - kx * ky).abs().sqrt());
    DrawnPath {
        lines,
        stroke_width,
        fill: element.fill().cloned(),
        is_hole,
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

/// All that the file paints or outlines. White counts as the paper, unless there is nothing else.
pub(super) fn area(bytes: &[u8], path: &Path) -> Result<Area> {
    let mut paths = parse(bytes, path)?.paths;
    let is_paper = |path: &DrawnPath| {
        let is_white = |fill: &usvg::Fill| matches!(fill.paint(), Paint::Color(color) if *color == Color::white());
        path.stroke_width.is_none() && path.fill.as_ref().is_some_and(is_white)
    };
    if !paths.iter().all(is_paper) {
        paths.retain(|path| !is_paper(path));
    }
    let mut parts = Vec::new();
    for path in &paths {
        match &path.fill {
            Some(fill) if fill.rule() == FillRule::NonZero => {
                parts.extend(areas::union(&path.lines))
            }
            None if !path.is_closed() => {}
            _ => parts.extend(areas::even_odd(&path.lines)),
        }
        parts.extend(
            path.stroke_width
                .map_or(Vec::new(), |width| areas::stroked(&path.lines, width)),
        );
    }
    let whole = Area::new(areas::union(&parts.concat()).concat());
    if whole.rings.is_empty() {
        return Err(Error::input(
            path,
            "it has no filled or closed shape",
            "Draw one, and turn any text into paths.",
        ));
    }
    let tolerance = TOLERANCE * whole.size.x.max(whole.size.y) / 2.0;
    Ok(Area::new(
        whole
            .rings
            .iter()
            .map(|ring| simplified(ring, tolerance))
            .collect(),
    ))
}
