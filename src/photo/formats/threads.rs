//! Shares out threads among the decoders that start their own.

use parking_lot::Mutex;

/// How many all such decoders have now.
static IN_USE: Mutex<usize> = Mutex::new(0);

/// One decoder's threads, until it is dropped.
pub(super) struct Threads(pub(super) usize);

impl Threads {
    /// As many as keep all decoders together within the size of the pool, and at least the caller's own.
    pub(super) fn take() -> Self {
        let mut in_use = IN_USE.lock();
        let taken = rayon::current_num_threads().saturating_sub(*in_use).max(1);
        *in_use += taken;
        Self(taken)
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        *IN_USE.lock() -= self.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoders_at_work_together_share_the_pools_count() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(16).build();
        pool.unwrap().install(|| {
            let together = [Threads::take(), Threads::take(), Threads::take()];
            assert_eq!(together.each_ref().map(|threads| threads.0), [16, 1, 1]);
            drop(together);
            assert_eq!(Threads::take().0, 16);
        });
    }
}
