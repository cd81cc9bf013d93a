//! One edge of a cut. Its course and its role are independent, so a joint may be curved.

use crate::geometry::{Point, line_length};
use std::borrow::Cow;

#[derive(Clone)]
pub(crate) struct Edge {
    pub(crate) from: Point,
    pub(crate) to: Point,
    pub(crate) course: Course,
    /// The cell that runs along the edge from `from` to `to`.
    pub(crate) right: usize,
    pub(crate) role: Role,
}

/// How an edge runs, leaving any tab aside.
#[derive(Clone)]
pub(crate) enum Course {
    Straight,
    /// Every point, with both ends.
    Path(Vec<Point>),
}

/// What lies on an edge's left.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    /// Nothing: the picture ends here.
    Border,
    /// The part of the picture that is cut away.
    Rim,
    /// Another cell.
    Joint { left: usize, tab: Option<Tab> },
}

#[derive(Clone, Copy)]
pub(crate) struct Tab {
    pub(crate) theme: u8,
    /// Whether the tab belongs to the edge's `left` cell.
    pub(crate) reversed: bool,
    /// The tab's size against the cut's unit.
    pub(crate) scale: f64,
}

impl Edge {
    pub(crate) fn path(points: Vec<Point>, right: usize, role: Role) -> Self {
        Self {
            from: points[0],
            to: points[points.len() - 1],
            course: Course::Path(points),
            right,
            role,
        }
    }

    pub(crate) fn left(&self) -> Option<usize> {
        match self.role {
            Role::Joint { left, .. } => Some(left),
            Role::Border | Role::Rim => None,
        }
    }

    pub(crate) fn tab(&self) -> Option<Tab> {
        match self.role {
            Role::Joint { tab, .. } => tab,
            Role::Border | Role::Rim => None,
        }
    }

    /// Tabs are laid along straight joints only.
    pub(super) fn takes_tab(&self) -> bool {
        self.left().is_some() && !self.is_curved()
    }

    pub(super) fn set_tab(&mut self, new: Option<Tab>) {
        if let Role::Joint { tab, .. } = &mut self.role {
            *tab = new;
        }
    }

    /// Names another cell on the right or, if `reversed`, on the left.
    pub(super) fn set_cell(&mut self, reversed: bool, cell: usize) {
        if reversed {
            self.role = Role::Joint {
                left: cell,
                tab: self.tab(),
            };
        } else {
            self.right = cell;
        }
    }

    pub(crate) fn is_rim(&self) -> bool {
        matches!(self.role, Role::Rim)
    }

    pub(crate) fn is_curved(&self) -> bool {
        matches!(self.course, Course::Path(_))
    }

    pub(super) fn ends(&self, reversed: bool) -> (Point, Point) {
        if reversed {
            (self.to, self.from)
        } else {
            (self.from, self.to)
        }
    }

    /// The points of its course.
    pub(crate) fn points(&self) -> Cow<'_, [Point]> {
        match &self.course {
            Course::Straight => vec![self.from, self.to].into(),
            Course::Path(points) => points.into(),
        }
    }

    /// The steps of its course.
    pub(crate) fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        let (path, chord) = match &self.course {
            Course::Straight => (&[][..], Some([self.from, self.to])),
            Course::Path(points) => (&points[..], None),
        };
        path.array_windows().copied().chain(chord)
    }

    pub(super) fn length(&self) -> f64 {
        line_length(&self.points())
    }

    pub(super) fn move_points(&mut self, moved: impl Fn(Point) -> Point) {
        (self.from, self.to) = (moved(self.from), moved(self.to));
        if let Course::Path(points) = &mut self.course {
            points.iter_mut().for_each(|point| *point = moved(*point));
        }
    }
}
