//! A grid of buckets for finding the things near a place.

use super::{Point, Rect};
use std::collections::HashMap;

pub(crate) struct Buckets {
    /// A bucket's width and height in pixels.
    pitch: f64,
    items: HashMap<(i32, i32), Vec<usize>>,
}

impl Buckets {
    /// Item `n` goes in every bucket that the bounds of the `n`th list of points touch.
    pub(crate) fn new<P: IntoIterator<Item = Point>>(
        pitch: f64,
        items: impl Iterator<Item = P>,
    ) -> Self {
        let mut buckets = Self {
            pitch,
            items: HashMap::new(),
        };
        for (index, points) in items.enumerate() {
            buckets
                .keys(points)
                .for_each(|key| buckets.items.entry(key).or_default().push(index));
        }
        buckets
    }

    pub(crate) fn pitch(&self) -> f64 {
        self.pitch
    }

    fn keys<P: IntoIterator<Item = Point>>(
        &self,
        points: P,
    ) -> impl Iterator<Item = (i32, i32)> + use<P> {
        let rect = Rect::around(points.into_iter().map(|point| {
            Point::new(
                (point.x / self.pitch).floor(),
                (point.y / self.pitch).floor(),
            )
        }));
        (rect.y..=rect.bottom()).flat_map(move |y| (rect.x..=rect.right()).map(move |x| (x, y)))
    }

    /// Each item whose bounds may hold `point`.
    pub(crate) fn at(&self, point: Point) -> &[usize] {
        self.keys([point])
            .find_map(|key| self.items.get(&key))
            .map_or(&[], Vec::as_slice)
    }

    /// In order, each item whose bounds may touch those of `points`.
    pub(crate) fn near(&self, points: impl IntoIterator<Item = Point>) -> Vec<usize> {
        let mut found: Vec<_> = self
            .keys(points)
            .filter_map(|key| self.items.get(&key))
            .flatten()
            .copied()
            .collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}
