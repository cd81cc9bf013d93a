//! A theme's cut line, and how it stretches along a side that is longer than its cell.

use crate::geometry::{SidePoint, resample, simplify, squared_distance};

/// A flat side.
pub(crate) const BASELINE: [SidePoint; 2] = [SidePoint::new(0.0, 0.0), SidePoint::new(1.0, 0.0)];

/// The tab's side of one theme: a simple polyline from exactly (0, 0) to exactly (1, 0).
#[derive(Clone)]
pub(crate) struct CutLine {
    pub(crate) points: Vec<SidePoint>,
    pub(crate) span: Span,
}

/// The part of a side, in fractions of it, that holds the whole tab and never stretches.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: f64,
    pub(crate) end: f64,
}

impl Span {
    /// Room beside the tab for the flare of its neck, in cells.
    const PADDING: f64 = 0.03;

    fn measure(points: &[SidePoint]) -> Self {
        let tip = (0..points.len())
            .max_by(|&a, &b| points[a].y.abs().total_cmp(&points[b].y.abs()))
            .unwrap_or(0);
        let low = |at: &usize| points[*at].y.abs() < 0.3 * points[tip].y.abs();
        let head = (0..tip).rfind(low).unwrap_or(0)..(tip..points.len()).find(low).unwrap_or(tip);
        let steep = |at: usize| {
            let run = points[at + 1] - points[at];
            run.x < run.y.abs()
        };
        let rigid = (0..points.len() - 1)
            .filter(|&at| head.contains(&at) || steep(at))
            .map(|at| points[at].x);
        let (start, end) = rigid.fold((points[tip].x, points[tip].x), |(start, end), x| {
            (start.min(x), end.max(x))
        });
        // Whole thousandths, so that the manifest states the span exactly.
        let rounded = |x: f64| (x.clamp(0.02, 0.98) * 1000.0).round() / 1000.0;
        Self {
            start: rounded(start - Self::PADDING),
            end: rounded(end + Self::PADDING),
        }
    }

    pub(crate) fn holds(self, x: f64) -> bool {
        (self.start..=self.end).contains(&x)
    }

    /// Where `x` lies, in cells, along a side that is `length` cells long.
    ///
    /// The span's centre keeps its fraction of the side. Each shoulder takes its extra length
    /// along a parabola that is level where it meets the span, so there is no kink.
    pub(crate) fn stretch(self, x: f64, length: f64) -> f64 {
        let centre = (self.start + self.end) / 2.0;
        let ease = |t: f64| t * (2.0 - t);
        let share = if x < self.start {
            centre * ease(x / self.start)
        } else if x > self.end {
            1.0 - (1.0 - centre) * ease((1.0 - x) / (1.0 - self.end))
        } else {
            centre
        };
        x + share * (length - 1.0)
    }

    /// How much `x` moves when the tab does: 1 within the span, and easing to 0 at both corners.
    pub(crate) fn rigidity(self, x: f64) -> f64 {
        let t = (x / self.start).min((1.0 - x) / (1.0 - self.end)).min(1.0);
        t * (2.0 - t)
    }

    /// The least and the most that the tab can move on a side of `length` cells, if no shoulder is to lose more than `squeeze` of itself.
    pub(crate) fn shifts(self, length: f64, squeeze: f64) -> Option<[f64; 2]> {
        let before = (self.start + self.end) / 2.0 * (length - 1.0);
        let (least, most) = (
            -squeeze * self.start - before,
            squeeze * (1.0 - self.end) + (length - 1.0 - before),
        );
        (least <= most).then_some([least, most])
    }
}

impl CutLine {
    pub(crate) fn new(mut points: Vec<SidePoint>) -> Self {
        let last = points.len() - 1;
        [points[0], points[last]] = BASELINE;
        Self {
            span: Span::measure(&points),
            points,
        }
    }

    /// The width of its tab's neck, in cells, or of the whole tab where that has none.
    pub(crate) fn neck(&self) -> f64 {
        /// Across a neck, the way round the tab is at least this many times as long as the way straight over.
        const DETOUR: f64 = 2.5;
        const STEP: f64 = 0.015;
        let points = resample(&self.points, STEP);
        let mut least = self.span.end - self.span.start;
        for (index, from) in points
            .iter()
            .enumerate()
            .filter(|(_, from)| self.span.holds(from.x))
        {
            for (steps, to) in points[index..].iter().enumerate() {
                let width = from.distance_to(*to);
                if width < least && steps as f64 * STEP > DETOUR * width + 4.0 * STEP {
                    least = width;
                }
            }
        }
        least
    }

    /// Few enough points to stay within `tolerance` cells of the line, both as painted and when
    /// stretched to `longest` cells, on a side whose slope changes by up to `curvature` along it.
    pub(crate) fn simplified(&self, tolerance: f64, longest: f64, curvature: f64) -> Self {
        let stretch =
            |point: &SidePoint| SidePoint::new(self.span.stretch(point.x, longest), point.y);
        let (plain, long) = (
            &self.points,
            self.points.iter().map(stretch).collect::<Vec<_>>(),
        );
        let kept = simplify(plain.len(), tolerance, |at, from, to| {
            let sag =
                curvature / longest / 2.0 * (long[at].x - long[from].x) * (long[to].x - long[at].x);
            squared_distance(plain[at], plain[from], plain[to])
                .max(sag * sag)
                .max(squared_distance(long[at], long[from], long[to]))
        });
        Self {
            points: kept.into_iter().map(|at| plain[at]).collect(),
            span: self.span,
        }
    }
}

/// The same point as the neighbour across the side sees it: turned 180° about the side's middle.
pub(crate) fn opposite(point: SidePoint) -> SidePoint {
    SidePoint::new(1.0 - point.x, -point.y)
}

/// A tab's line as its blank, running in the blank's own direction.
pub(crate) fn blank_of(tab: &[SidePoint]) -> Vec<SidePoint> {
    tab.iter().rev().copied().map(opposite).collect()
}
