//! Decodes a photo's bands when they are first asked for, on whichever thread asks.
//!
//! One thread at a time has the reader. It never uses the thread pool meanwhile, where it could take up work that waits for it.

use super::color::Converter;
use super::fault::{converting, decoding, zeroed};
use super::header::ReadRows;
use crate::error::{Error, Result};
use crate::geometry::Size;
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

/// Rows in each band. A power of two.
pub(super) const BAND_ROWS: u32 = 64;

/// The samples of some whole rows.
pub(super) type Band = Arc<Vec<u8>>;

pub(super) struct Feed {
    path: PathBuf,
    size: Size,
    converter: Converter,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    /// None while a thread is using it, and once it has ended or failed.
    reader: Option<ReadRows>,
    /// One for each band that the reader has come to.
    bands: Vec<Slot>,
    /// Bands before this one are no longer kept.
    kept_from: usize,
    /// Those that were let go, oldest first. Their memory is used again, as fresh memory costs page faults.
    released: VecDeque<Band>,
    failure: Option<Error>,
}

enum Slot {
    Decoding,
    Ready(Band),
    Gone,
}

type Guard<'a> = MutexGuard<'a, State>;

impl Feed {
    pub(super) fn new(path: PathBuf, size: Size, converter: Converter, reader: ReadRows) -> Self {
        let state = State {
            reader: Some(reader),
            bands: Vec::new(),
            kept_from: 0,
            released: VecDeque::new(),
            failure: None,
        };
        Self {
            path,
            size,
            converter,
            state: state.into(),
            changed: Condvar::new(),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.size.height.div_ceil(BAND_ROWS) as usize
    }

    /// As sRGB.
    pub(super) fn band(&self, index: usize) -> Result<Band> {
        match &self.wait_for(index)?.bands[index] {
            Slot::Ready(band) => Ok(band.clone()),
            _ => {
                unreachable!("a sweep never goes back, and nothing outlives one that lets rows go")
            }
        }
    }

    /// Decodes up to a band that will soon be wanted, unless another thread is at it.
    pub(super) fn read_ahead(&self, index: usize) {
        let mut state = self.state.lock();
        while state.bands.len() <= index.min(self.count() - 1) {
            let Some(reader) = state.reader.take() else {
                return;
            };
            state = self.decode_next(state, reader);
        }
    }

    /// Lets go of the bands before `index`. Only the sweep that consumes the picture may.
    pub(super) fn release_before(&self, index: usize) {
        let state = &mut *self.state.lock();
        for slot in state.bands.iter_mut().take(index).skip(state.kept_from) {
            if let Slot::Ready(band) = slot {
                state.released.push_back(band.clone());
                *slot = Slot::Gone;
            }
        }
        state.kept_from = state.kept_from.max(index);
    }

    /// Decodes what is left, to know that all of the photo is sound.
    pub(super) fn finish(&self) -> Result<()> {
        (0..self.count()).try_for_each(|index| self.wait_for(index).map(drop))?;
        self.state.lock().released.clear();
        Ok(())
    }

    fn wait_for(&self, index: usize) -> Result<Guard<'_>> {
        let mut state = self.state.lock();
        loop {
            if let Some(failure) = &state.failure {
                return Err(failure.clone());
            }
            let reader = match state.bands.get(index) {
                Some(Slot::Ready(_) | Slot::Gone) => return Ok(state),
                Some(Slot::Decoding) => None,
                None => state.reader.take(),
            };
            match reader {
                Some(reader) => state = self.decode_next(state, reader),
                None => self.changed.wait(&mut state),
            }
        }
    }

    /// The reader goes back before the colours are converted, so that another thread can decode meanwhile.
    fn decode_next<'a>(&'a self, mut state: Guard<'a>, mut reader: ReadRows) -> Guard<'a> {
        let index = state.bands.len();
        state.bands.push(Slot::Decoding);
        let spare = state
            .released
            .pop_front_if(|band| Arc::strong_count(band) == 1);
        drop(state);

        let rows = (self.size.height - index as u32 * BAND_ROWS).min(BAND_ROWS);
        let stored = decoding(&self.path, || {
            let length = rows as usize * self.size.width as usize * self.converter.channels_in();
            let mut samples = match spare.and_then(Arc::into_inner) {
                Some(samples) if samples.len() == length => samples,
                _ => zeroed(length)?,
            };
            reader(&mut samples)?;
            // After the last band it is dropped, with all that it holds.
            self.state.lock().reader = (index + 1 < self.count()).then_some(reader);
            self.changed.notify_all();
            Ok(samples)
        });
        let convert = |samples| converting(&self.path, || self.converter.convert_band(samples));
        let band = stored.and_then(convert);

        let mut state = self.state.lock();
        match band {
            Ok(_) if index < state.kept_from => state.bands[index] = Slot::Gone,
            Ok(samples) => state.bands[index] = Slot::Ready(samples.into()),
            Err(failure) => _ = state.failure.get_or_insert(failure),
        }
        self.changed.notify_all();
        state
    }
}
