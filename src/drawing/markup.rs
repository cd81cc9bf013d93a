//! What usvg does not tell of an SVG file: its names, its layers, its real size, and how much it expands to.

use std::collections::HashMap;
use usvg::roxmltree::{Document, Node};

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// Starts the ids that are given to elements which have a name and no id.
const GIVEN_ID: &str = "jigsaw-bake-";
/// Anything that is nested deeper, through groups and `use`, counts as endless.
const DEEPEST: usize = 200;

/// What an element is called.
#[derive(Default)]
pub(super) struct Names {
    pub(super) title: Option<String>,
    /// Inkscape's name for a layer, or Illustrator's.
    pub(super) label: Option<String>,
}

/// The text with an id on every element that has a name, and the names by id.
pub(super) fn with_ids(document: &Document) -> (String, HashMap<String, Names>) {
    let (text, root) = (document.input_text(), document.root_element());
    let (mut changed, mut copied, mut all) = (String::new(), 0, HashMap::new());
    for node in root.descendants().skip(1).filter(Node::is_element) {
        let child = node.children().find(|child| child.has_tag_name("title"));
        let title = child
            .and_then(|title| title.text())
            .or(node.attribute("title"))
            .or(node.attribute("name"));
        let label = node
            .attribute((INKSCAPE, "label"))
            .or(node.attribute("data-name"));
        let [title, label] = [title, label].map(|name| Some(name?.trim().to_string()));
        // One that comes from an entity lies before the root.
        let is_in_place = node.range().start > root.range().start.max(copied);
        let id = match node.attribute("id") {
            _ if title.is_none() && label.is_none() => continue,
            Some(id) => id.into(),
            None if is_in_place => {
                let tag = &text[node.range().start..];
                let end =
                    node.range().start + tag.find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or(0);
                let id = format!("{GIVEN_ID}{}", all.len());
                changed += &format!("{} id=\"{id}\"", &text[copied..end]);
                copied = end;
                id
            }
            None => continue,
        };
        all.insert(id, Names { title, label });
    }
    (changed + &text[copied..], all)
}

/// None for one that the file does not have itself.
pub(super) fn own_id(id: &str) -> Option<&str> {
    (!id.is_empty() && !id.starts_with(GIVEN_ID)).then_some(id)
}

pub(super) fn has_real_size(document: &Document) -> bool {
    let width = document
        .root_element()
        .attribute("width")
        .unwrap_or_default();
    ["mm", "cm", "in", "pt", "pc"]
        .iter()
        .any(|unit| width.trim().ends_with(unit))
}

/// An estimate of its points, once every `use` and marker is drawn out.
pub(super) fn expanded_points(document: &Document) -> f64 {
    let elements = || document.descendants().filter(Node::is_element);
    let mut counter = Counter {
        by_id: elements()
            .filter_map(|node| Some((node.attribute("id")?, node)))
            .collect(),
        known: HashMap::new(),
    };
    let points = counter.points(document.root_element(), 0);

    let is_style = |node: &Node| node.has_tag_name("style");
    let sheets: String = elements()
        .filter(is_style)
        .flat_map(|node| node.children())
        .filter_map(|node| node.text())
        .collect();
    let markers: Vec<_> = elements()
        .filter(|node| node.has_tag_name("marker"))
        .collect();
    let sizes: Vec<_> = markers
        .iter()
        .map(|&marker| counter.of_children(marker, 0))
        .collect();
    let is_nested = markers
        .iter()
        .flat_map(Node::descendants)
        .any(|node| sets_marker(node, "marker"));
    let each = match is_nested || (names_marker(&sheets, "marker") && markers.len() > 2) {
        true => sizes.iter().map(|size| size.max(1.0)).product(),
        false => sizes.into_iter().fold(0.0, f64::max),
    };
    let is_set = |property: &str| {
        names_marker(&sheets, property) || elements().any(|node| sets_marker(node, property))
    };
    let marked = if is_set("marker-mid") || is_set("marker:") {
        points
    } else if is_set("marker") {
        2.0 * elements().count() as f64
    } else {
        0.0
    };
    points + marked * each
}

fn sets_marker(node: Node, property: &str) -> bool {
    let is_attribute = |name: &str| format!("{name}:").starts_with(property);
    node.attributes().any(|attribute| match attribute.name() {
        "style" => names_marker(attribute.value(), property),
        name => {
            name.starts_with("marker") && is_attribute(name) && attribute.value().contains("url(")
        }
    })
}

fn names_marker(style: &str, property: &str) -> bool {
    style
        .split([';', '{', '}'])
        .any(|rule| rule.trim_start().starts_with(property) && rule.contains("url("))
}

struct Counter<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    /// By where in the text each element starts.
    known: HashMap<usize, f64>,
}

impl<'a> Counter<'a> {
    fn points(&mut self, node: Node<'a, 'a>, depth: usize) -> f64 {
        /// About the least that a segment of a real file is written in. The true count is checked once it is known.
        const LETTERS: f64 = 12.0;
        if depth > DEEPEST {
            return f64::INFINITY;
        }
        match node.tag_name().name() {
            "use" => {
                let link = node.attribute("href").or(node.attribute((XLINK, "href")));
                let Some(&used) =
                    link.and_then(|link| self.by_id.get(link.trim().strip_prefix('#')?))
                else {
                    return 0.0;
                };
                if let Some(&points) = self.known.get(&used.range().start) {
                    return points;
                }
                // One that uses itself draws nothing.
                self.known.insert(used.range().start, 0.0);
                let points = 1.0
                    + if used.has_tag_name("symbol") {
                        self.of_children(used, depth)
                    } else {
                        self.points(used, depth + 1)
                    };
                self.known.insert(used.range().start, points);
                points
            }
            "path" | "polyline" | "polygon" => {
                1.0 + node
                    .attribute("d")
                    .or(node.attribute("points"))
                    .map_or(0.0, |data| data.len() as f64 / LETTERS)
            }
            "rect" | "circle" | "ellipse" | "line" => 4.0,
            "symbol" | "marker" => 0.0,
            _ => self.of_children(node, depth),
        }
    }

    fn of_children(&mut self, node: Node<'a, 'a>, depth: usize) -> f64 {
        node.children()
            .filter(Node::is_element)
            .map(|child| self.points(child, depth + 1))
            .sum()
    }
}
