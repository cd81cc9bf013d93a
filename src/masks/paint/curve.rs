//! The line of one theme in each style. Lengths are in cells; "up" is out of the piece.

use super::Style;
use crate::geometry::{SidePoint, resample};
use libm::{acos, cos, exp, sin};
use std::f64::consts::{FRAC_PI_2, PI};

/// The spacing of a finished line's points.
const STEP: f64 = 0.002;

/// A random number from -1 to 1, scaled by the variation.
type Jitter<'a> = &'a mut dyn FnMut() -> f64;

/// The proportions of a style with round heads, each as a middle value and a spread.
struct Knob {
    centre: (f64, f64),
    head: (f64, f64),
    /// The neck's width as a share of the head's.
    neck: (f64, f64),
    reach: (f64, f64),
    /// The radius of the curve from neck to shoulder.
    fillet: (f64, f64),
    /// How far the shoulders sink into the piece beside the neck.
    dip: (f64, f64),
    /// Sideways shift for each unit of height.
    lean: f64,
    /// The height of the waves in the shoulders.
    wave: f64,
    /// How far the head is pushed out of round, as a share of its radius.
    lumps: f64,
}

const CLASSIC: Knob = Knob {
    centre: (0.5, 0.048),
    head: (0.285, 0.04),
    neck: (0.555, 0.03),
    reach: (0.246, 0.024),
    fillet: (0.052, 0.012),
    dip: (0.03, 0.02),
    lean: 0.1,
    wave: 0.013,
    lumps: 0.025,
};

const ROUND: Knob = Knob {
    centre: (0.5, 0.035),
    head: (0.345, 0.04),
    neck: (0.72, 0.05),
    reach: (0.275, 0.022),
    fillet: (0.07, 0.012),
    dip: (0.042, 0.02),
    lean: 0.09,
    wave: 0.012,
    lumps: 0.015,
};

const ORGANIC: Knob = Knob {
    centre: (0.5, 0.075),
    head: (0.275, 0.06),
    neck: (0.6, 0.07),
    reach: (0.235, 0.045),
    fillet: (0.058, 0.016),
    dip: (0.035, 0.035),
    lean: 0.32,
    wave: 0.045,
    lumps: 0.11,
};

/// A tab's line from (0, 0) to (1, 0), with the tab at `size` times its usual size.
pub(super) fn draw(style: Style, size: f64, jitter: Jitter) -> Vec<SidePoint> {
    match style {
        Style::Classic => knob(&CLASSIC, size, jitter),
        Style::Round => knob(&ROUND, size, jitter),
        Style::Organic => knob(&ORGANIC, size, jitter),
        Style::Dovetail => dovetail(size, jitter),
    }
}

fn pick((middle, spread): (f64, f64), jitter: Jitter) -> f64 {
    middle + spread * jitter()
}

fn steps(count: u32) -> impl DoubleEndedIterator<Item = f64> {
    (0..count).map(move |step| f64::from(step) / f64::from(count))
}

/// Each half is a circle for the head and a smaller one, touching it, for the neck. The pair is
/// squashed to the tab's height, and a shoulder runs from the foot of the neck to the corner.
fn knob(style: &Knob, size: f64, jitter: Jitter) -> Vec<SidePoint> {
    let centre = pick(style.centre, jitter);
    let radius = pick(style.head, jitter) * size / 2.0;
    let half_neck = pick(style.neck, jitter) * radius;
    let lean = style.lean * jitter();
    // The angle below the head's widest point at which the two circles touch, and the drop between their centres.
    let meet = |fillet: f64| {
        let touch = acos((half_neck + fillet) / (radius + fillet));
        (touch, (radius + fillet) * sin(touch))
    };
    // A head may be wider than it is tall. One that is taller looks like a thumb.
    let tallest = 0.94 * (radius + meet(style.fillet.0 * size).1 + style.fillet.0 * size);
    let least_reach = (style.reach.0 - style.reach.1) * size;
    let dip = (pick(style.dip, jitter) * size).min(tallest - least_reach);
    let reach = (pick(style.reach, jitter) * size).min(tallest - dip);
    let mut half = |direction: f64| {
        let fillet = pick(style.fillet, jitter) * size;
        let dip = dip + 0.5 * style.dip.1 * jitter() * size;
        let (touch, drop) = meet(fillet);
        let squash = (reach + dip) / (radius + drop + fillet);
        let place = |out: f64, up: f64| {
            let height = reach + (up - radius) * squash;
            SidePoint::new(
                centre + direction * out + lean * (height - reach / 3.0),
                -height,
            )
        };
        let lumps = [style.lumps * jitter(), style.lumps * jitter()];
        let mut points: Vec<_> = steps(80)
            .map(|t| {
                let (angle, hump) = (t * (FRAC_PI_2 + touch), sin(t * PI) * sin(t * PI));
                let radius = radius * (1.0 + hump * (lumps[0] + lumps[1] * cos(t * PI)));
                place(radius * sin(angle), radius * cos(angle))
            })
            .collect();
        points.extend(steps(40).map(|t| {
            let angle = touch - t * (touch + FRAC_PI_2);
            place(
                half_neck + fillet - fillet * cos(angle),
                fillet * sin(angle) - drop,
            )
        }));
        let (foot, corner) = (
            place(half_neck + fillet, -fillet - drop),
            0.5 + direction / 2.0,
        );
        let waves = [style.wave * jitter(), 0.6 * style.wave * jitter()];
        points.extend(steps(80).map(|t| {
            let (level, hump) = (0.5 + cos(t * PI) / 2.0, sin(t * PI) * sin(t * PI));
            SidePoint::new(
                foot.x + (corner - foot.x) * t,
                foot.y * level + hump * (waves[0] + waves[1] * cos(t * PI)),
            )
        }));
        points.push(SidePoint::new(corner, 0.0));
        points
    };
    let mut line = half(-1.0);
    line.reverse();
    line.extend(&half(1.0)[1..]);
    blend_arcs(&resample(&line, STEP), 0.018 * size)
}

/// Blurs a line along its length by `sigma`, so that its curvature has no jumps where arcs meet.
fn blend_arcs(line: &[SidePoint], sigma: f64) -> Vec<SidePoint> {
    let radius = (3.0 * sigma / STEP) as isize;
    let weight =
        |offset: isize| exp(-0.5 * (offset as f64 * STEP / sigma) * (offset as f64 * STEP / sigma));
    let weights: Vec<_> = (-radius..=radius).map(weight).collect();
    let total: f64 = weights.iter().sum();
    let last = line.len() as isize - 1;
    // Past an end the line carries on turned 180°, which holds the end in place.
    let at = |index: isize| {
        let end = index.clamp(0, last);
        line[end as usize].to_vector() * 2.0 - line[(2 * end - index) as usize].to_vector()
    };
    let blurred = |index: isize| {
        weights
            .iter()
            .zip(index - radius..)
            .map(|(weight, near)| at(near) * *weight)
            .sum::<euclid::Vector2D<_, _>>()
            / total
    };
    let mut blended: Vec<_> = (0..=last).map(|index| blurred(index).to_point()).collect();
    (blended[0], blended[last as usize]) = (line[0], line[last as usize]);
    blended
}

/// A trapezium that widens outward, between straight shoulders.
fn dovetail(size: f64, jitter: Jitter) -> Vec<SidePoint> {
    let centre = pick((0.5, 0.06), jitter);
    let half_neck = pick((0.087, 0.018), jitter) * size;
    let reach = pick((0.185, 0.035), jitter) * size;
    let tilt = 0.018 * jitter() * size;
    let mut half = |direction: f64| {
        let flare = pick((0.062, 0.022), jitter) * size;
        let dip = pick((0.012, 0.026), jitter) * size;
        [
            SidePoint::new(
                centre + direction * (half_neck + flare),
                direction * tilt - reach,
            ),
            SidePoint::new(centre + direction * half_neck, dip),
            SidePoint::new(0.5 + direction / 2.0, 0.0),
        ]
    };
    let corners: Vec<_> = half(-1.0).into_iter().rev().chain(half(1.0)).collect();
    let mut line = vec![corners[0]];
    corners
        .windows(2)
        .for_each(|pair| line.extend(&resample(pair, STEP)[1..]));
    line
}
