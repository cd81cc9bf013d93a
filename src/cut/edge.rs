//! One edge of a cut. Its course and its role are independent, so a joint may be curved.

use crate::geometry::{Point, inward, line_length};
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
    /// How far it lies from its usual place along its side, in cells of its tile.
    pub(crate) shift: f64,
    /// Of its side, as its own piece runs along that.
    pub(crate) bend: Bend,
}

/// How a joint curves under its tab: the slope at which it leaves each end, to the right as seen from that end.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Bend(pub(crate) [f64; 2]);

impl Tab {
    /// At full size, in its usual place on a straight side.
    pub(crate) fn plain(theme: u8, reversed: bool) -> Self {
        Self {
            theme,
            reversed,
            scale: 1.0,
            shift: 0.0,
            bend: Bend::default(),
        }
    }
}

impl Bend {
    pub(crate) fn is_straight(self) -> bool {
        self == Self::default()
    }

    /// As seen from the other end.
    pub(crate) fn reversed(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub(crate) fn reversed_if(self, is_reversed: bool) -> Self {
        if is_reversed { self.reversed() } else { self }
    }

    /// How far to the right of the straight line it lies, `share` of the way along, against that line's length.
    pub(crate) fn offset(self, share: f64) -> f64 {
        share * (1.0 - share) * (self.0[0] * (1.0 - share) - self.0[1] * share)
    }

    /// The most that its slope changes over a whole side's length.
    pub(super) fn curvature(self) -> f64 {
        let [first, last] = self.0;
        (4.0 * first + 2.0 * last)
            .abs()
            .max((2.0 * first + 4.0 * last).abs())
    }

    /// Within `tolerance` of the curve between two points.
    pub(super) fn line(self, from: Point, to: Point, tolerance: f64) -> Vec<Point> {
        let length = from.distance_to(to);
        let steps = (self.curvature() * length / (8.0 * tolerance))
            .sqrt()
            .ceil() as u32;
        let point = |step: u32| {
            let share = f64::from(step) / f64::from(steps);
            from.lerp(to, share) + inward(to - from) * (self.offset(share) * length)
        };
        [from]
            .into_iter()
            .chain((1..steps).map(point))
            .chain([to])
            .collect()
    }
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

    /// A tab may bend its joint, but is not laid along a path.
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
