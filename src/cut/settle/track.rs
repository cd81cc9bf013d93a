//! A closed line that junctions slide along: the rim, a hole in it, or a figure.

use crate::geometry::{Point, closed_line, line_length, resample};

/// Between the samples that stand for it while the cut settles, in cells.
pub(super) const STEP: f64 = 0.09;
/// A point of the line this near to a junction is left out, in pixels, as a mesh could not tell the two apart.
const SAME: f64 = 0.03;

/// The ordinary pieces lie on its right. A place on it is a number of samples from its start.
pub(super) struct Track {
    /// In pixels, and ending on its first point.
    ring: Vec<Point>,
    /// The place of each of those points.
    places: Vec<f64>,
    /// In cells.
    samples: Vec<Point>,
    /// The area that it has swept about the origin at each sample, and at its end.
    swept: Vec<f64>,
    /// Samples in a cell's length.
    pub(super) per_cell: f64,
    /// The index of the figure that it runs round.
    pub(super) figure: Option<usize>,
}

impl Track {
    /// `unit` is pixels in a cell.
    pub(super) fn new(ring: &[Point], unit: f64, figure: Option<usize>) -> Self {
        let mut ring = closed_line(ring);
        ring.dedup();
        let length = line_length(&ring);
        // The least hole still has some shape.
        let mut samples = resample(&ring, (STEP * unit).min(length / 8.0));
        samples.iter_mut().for_each(|sample| *sample /= unit);
        let per_pixel = (samples.len() - 1) as f64 / length;
        let places = running_sums(
            ring.array_windows()
                .map(|[from, to]| from.distance_to(*to) * per_pixel),
        );
        let swept = running_sums(
            samples
                .array_windows()
                .map(|&[from, to]| swept_by(from, to)),
        );
        samples.pop();
        Self {
            ring,
            places,
            samples,
            swept,
            per_cell: per_pixel * unit,
            figure,
        }
    }

    fn length(&self) -> f64 {
        self.samples.len() as f64
    }

    /// The same place, from 0 up to the track's length.
    pub(super) fn wrapped(&self, place: f64) -> f64 {
        if (0.0..self.length()).contains(&place) {
            return place;
        }
        let place = place - (place / self.length()).floor() * self.length();
        if (0.0..self.length()).contains(&place) {
            place
        } else {
            0.0
        }
    }

    /// How far on from one place another lies.
    pub(super) fn span(&self, from: f64, to: f64) -> f64 {
        if to >= from {
            to - from
        } else {
            to - from + self.length()
        }
    }

    /// In cells.
    pub(super) fn point(&self, place: f64) -> Point {
        let place = self.wrapped(place);
        let next = self
            .samples
            .get(place as usize + 1)
            .unwrap_or(&self.samples[0]);
        self.samples[place as usize].lerp(*next, place - (place as usize) as f64)
    }

    /// The samples between two places, in two runs.
    pub(super) fn between(&self, from: f64, to: f64) -> [&[Point]; 2] {
        let (first, end) = (from as usize + 1, to as usize + 1);
        if to >= from {
            [&self.samples[first..end], &[]]
        } else {
            [&self.samples[first..], &self.samples[..end]]
        }
    }

    pub(super) fn samples(&self) -> &[Point] {
        &self.samples
    }

    /// The area that it sweeps about the origin from one place to another.
    pub(super) fn swept(&self, from: f64, to: f64) -> f64 {
        let up_to = |place: f64| {
            self.swept[place as usize] + swept_by(self.samples[place as usize], self.point(place))
        };
        up_to(to) - up_to(from) + if to >= from { 0.0 } else { self.area() }
    }

    /// Negative round a hole or a figure.
    pub(super) fn area(&self) -> f64 {
        self.swept[self.samples.len()]
    }

    pub(super) fn ring(&self) -> &[Point] {
        &self.ring
    }

    /// The place of a point that lies on one step of [`Track::ring`].
    pub(super) fn place_of(&self, point: Point, step: usize) -> f64 {
        let share =
            self.ring[step].distance_to(point) / self.ring[step].distance_to(self.ring[step + 1]);
        self.wrapped(self.places[step] + share * (self.places[step + 1] - self.places[step]))
    }

    /// The index of the first point of the ring that lies past a place.
    fn next_point(&self, place: f64) -> usize {
        self.places
            .partition_point(|&at| at <= place)
            .clamp(1, self.ring.len() - 1)
    }

    /// On the true line, in pixels.
    pub(super) fn exact_point(&self, place: f64) -> Point {
        let next = self.next_point(place);
        let share = (place - self.places[next - 1]) / (self.places[next] - self.places[next - 1]);
        self.ring[next - 1].lerp(self.ring[next], share)
    }

    /// The true line between two places, in pixels.
    pub(super) fn stretch(&self, from: f64, to: f64) -> Vec<Point> {
        let (first, end) = (self.next_point(from), self.next_point(to));
        let mut between = match to >= from {
            true => self.ring[first..end].to_vec(),
            false => [&self.ring[first..], &self.ring[1..end]].concat(),
        };
        let ends = [from, to].map(|place| self.exact_point(place));
        between.retain(|point| ends.iter().all(|end| end.distance_to(*point) > SAME));
        [&ends[..1], &between, &ends[1..]].concat()
    }
}

/// The area of the triangle that a step makes with the origin.
pub(super) fn swept_by(from: Point, to: Point) -> f64 {
    from.to_vector().cross(to.to_vector()) / 2.0
}

/// From 0.
fn running_sums(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sums = vec![0.0];
    values.for_each(|value| sums.push(sums[sums.len() - 1] + value));
    sums
}
