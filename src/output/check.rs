//! Compares a bake with a folder, and writes nothing there.
//!
//! It reports only what an update would put right. Where an update would be refused, so is the check.

use super::Index;
use super::claim::{Claim, Stored};
use super::difference::{Difference, compare_images, compare_json, compare_text, triptych};
use super::folder::{Fate, Folder};
use super::index::Writer;
use super::section::StoredSection;
use super::update::Update;
use crate::codec::{Compression, png};
use crate::error::{Error, Result};
use crate::raster::Rows;
use crate::sink::{Kind, Sink};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::path::Path;

pub(crate) struct Check<'a> {
    pub(crate) folder: Folder<'a>,
    tolerance: u8,
    diffs: Option<Update<'a>>,
    files: Mutex<BTreeMap<String, Option<Difference>>>,
}

impl<'a> Check<'a> {
    pub(crate) fn begin(
        path: &'a Path,
        index: Index,
        tolerance: u8,
        diff_folder: Option<&'a Path>,
    ) -> Result<Self> {
        let folder = Folder::open(path, index)?;
        folder.check_writer(index.writer)?;
        let diffs = match diff_folder {
            Some(path) => Some(Update::begin(path, Writer::Diffs, index)?),
            None => None,
        };
        Ok(Self {
            folder,
            tolerance,
            diffs,
            files: Mutex::default(),
        })
    }

    /// The differences among some files that have been put. [`Check::finish`] then leaves those out.
    pub(crate) fn close(&self, names: Vec<String>) -> BTreeMap<String, Difference> {
        let mut files = self.files.lock();
        let take = |name: String| Some((name.clone(), files.get_mut(&name)?.take()?));
        names.into_iter().filter_map(take).collect()
    }

    /// Passes a section's files as they are.
    pub(crate) fn keep(&self, stored: &StoredSection) {
        self.files
            .lock()
            .extend(stored.section.names().map(|name| (name.into(), None)));
    }

    /// Takes back files that have been put.
    pub(crate) fn withdraw(&self, names: Vec<String>) {
        let mut files = self.files.lock();
        names.iter().for_each(|name| _ = files.remove(name));
    }

    pub(crate) fn finish(self) -> Result<BTreeMap<String, Difference>> {
        let files = self.files.into_inner();
        let mut differences = BTreeMap::new();
        for (name, fate) in self
            .folder
            .fates_of_the_rest(|name| files.contains_key(name))?
        {
            if matches!(fate, Fate::Removed | Fate::SetAside(_)) {
                differences.insert(name.into(), Difference::Stale);
            }
        }
        differences.extend(
            files
                .into_iter()
                .filter_map(|(name, difference)| Some((name, difference?))),
        );
        if let Some(diffs) = self.diffs {
            diffs.commit_or_vanish()?;
        }
        Ok(differences)
    }

    fn compare(&self, name: &str, kind: Kind, actual: &[u8]) -> Result<Option<Difference>> {
        let path = self.folder.path.join(name);
        if !path.is_file() {
            return Ok(Some(Difference::Missing));
        }
        let expected = std::fs::read(&path).map_err(|cause| Error::unreadable(&path, &cause))?;
        if expected == actual {
            return Ok(None);
        }
        Ok(match kind {
            Kind::Image(pixels) => self.compare_image(name, &Stored::new(expected), pixels)?,
            Kind::Lossy => match Stored::new(actual.into()).decode() {
                Some(pixels) => self.compare_image(name, &Stored::new(expected), &pixels.view())?,
                None => Difference::content("another image in the folder"),
            },
            Kind::Json => compare_json(&expected, actual),
            Kind::Text => compare_text(&expected, actual),
            Kind::Binary => Difference::content(format!(
                "{} bytes in the folder and {} now",
                expected.len(),
                actual.len()
            )),
        })
    }

    fn compare_image(
        &self,
        name: &str,
        expected: &Stored,
        actual: &Rows,
    ) -> Result<Option<Difference>> {
        let Some(expected) = expected.decode() else {
            return Ok(Difference::content("not a readable image in the folder"));
        };
        let difference = compare_images(&expected.view(), actual, self.tolerance);
        if let (Some(diffs), Some(_)) = (&self.diffs, &difference) {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            let sheet = triptych(&expected.view(), actual, self.tolerance);
            let pixels = sheet.view();
            diffs.put(
                &format!("{stem}{DIFF_ENDING}"),
                Kind::Image(&pixels),
                png(&pixels, Compression::Balanced),
            )?;
        }
        Ok(difference)
    }
}

/// How the name of a picture of differences ends.
pub(crate) const DIFF_ENDING: &str = ".diff.png";

impl Sink for Check<'_> {
    fn put(&self, name: &str, kind: Kind, bytes: Vec<u8>) -> Result<()> {
        let difference = self.compare(name, kind, &bytes)?;
        if difference.is_some() {
            self.folder.fate_before(name, &Claim::new(kind, &bytes))?;
        }
        self.files.lock().insert(name.into(), difference);
        Ok(())
    }
}
