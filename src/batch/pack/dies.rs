//! The dies that a run's puzzles share. Each is cut once, by whichever photo first needs it.

use crate::bake::Recipe;
use crate::batch::lanes::on_own_threads;
use crate::error::Result;
use crate::export::pack::Die;
use crate::geometry::Size;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

type Slot = Arc<OnceLock<Result<Arc<Die>>>>;

/// By the names of their tables.
#[derive(Default)]
pub(super) struct SharedDies(Mutex<HashMap<String, Slot>>);

impl SharedDies {
    /// Waits for it, if another thread is cutting it.
    pub(super) fn get(&self, recipe: &Recipe, size: Size) -> Result<Arc<Die>> {
        let slot = self.0.lock().entry(recipe.file(size)).or_default().clone();
        // On the photos' own pool, this thread could take up a task that waits for this very die.
        let cut = || on_own_threads(|| recipe.shared_die(size).map(Arc::new));
        slot.get_or_init(cut).clone()
    }

    /// Cuts it unless another thread has begun to, so that two photos share the work of their dies.
    pub(super) fn prepare(&self, recipe: &Recipe, size: Size) {
        let is_new = !self.0.lock().contains_key(&recipe.file(size));
        if is_new {
            // An error is kept for whoever asks for the die.
            let _ = self.get(recipe, size);
        }
    }

    /// If this run has cut it.
    pub(super) fn made(&self, file: &str) -> Option<Arc<Die>> {
        self.0.lock().get(file)?.get()?.clone().ok()
    }
}
