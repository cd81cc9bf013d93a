//! One run of a pack: the puzzles that it was given, those that stay, their dies, the loaders, and the index last.

use super::dies::SharedDies;
use super::puzzle::{NewPuzzle, Packer};
use super::source::Places;
use super::stock::{DIE, LOADERS, OldPuzzle, RecordedPuzzle, Stock, photo_name};
use super::{Pack, PackReport};
use crate::bake::Recipe;
use crate::batch::deliver::{Delivery, Receipt};
use crate::batch::guard::check_targets;
use crate::batch::job::Runner;
use crate::batch::lanes::in_lanes;
use crate::batch::recover::PACK;
use crate::batch::{Catalogue, Job, Mode, Outcome, Progress, Report, Target};
use crate::error::{Error, ErrorKind, Result};
use crate::export::pack::{
    Fittings, INDEX_FILE, PUZZLES, PackLook, index_text, write_die, write_loaders,
};
use crate::output::{Condition, Origin, StoredSection};
use crate::photo::Photo;
use crate::sink::Sink;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(super) struct Run<'a> {
    pub(super) pack: &'a Pack,
    pub(super) recipes: &'a [Recipe],
    pub(super) mode: Mode,
    pub(super) progress: &'a (dyn Fn(Progress) + Sync),
}

impl Run<'_> {
    pub(super) fn run(&self, catalogue: &Catalogue) -> Result<PackReport> {
        let Pack {
            folder,
            options,
            diff_folder,
            ..
        } = self.pack;
        let fittings = Fittings::new(
            PackLook::new(&options.look, options.background),
            &options.exports,
        );
        let delivery = Delivery::begin(folder, PACK, self.mode, diff_folder.as_deref())?;
        let places = Places::new(folder, catalogue);
        let stock = Stock::take(folder, delivery.folder(), &places);
        let packer = Packer {
            pack: self.pack,
            delivery: &delivery,
            stock: &stock,
            places: &places,
            fittings: &fittings,
            recipes: self.recipes,
            dies: SharedDies::default(),
            mode: self.mode,
        };

        let mut report = PackReport::default();
        let new = self.pack_photos(&packer, catalogue, &mut report)?;
        if new.is_empty() {
            report.kept = stock.puzzles.keys().cloned().collect();
            return Ok(report);
        }
        let mut puzzles = self.keep_the_rest(&packer, &new, &mut report)?;
        puzzles.extend(new.iter().map(|new| &new.note));
        puzzles.sort_by(|a, b| a.entry.name.cmp(&b.entry.name));
        let dies = puzzles.iter().flat_map(|puzzle| &puzzle.dies);
        let dies: BTreeMap<_, _> = dies.map(|die| (die.file.as_str(), die)).collect();

        let mut receipts: Vec<_> = dies
            .par_iter()
            .map(|(file, _)| self.write_die(&packer, file))
            .collect();
        receipts.push(
            self.write_shared(&packer, LOADERS, stock.loaders.as_ref(), |out| {
                write_loaders(&options.exports, out)
            }),
        );
        for receipt in receipts {
            if let Receipt::Compared(differences) = receipt? {
                report.differences.extend(differences);
            }
        }
        let entries: Vec<_> = puzzles.iter().map(|puzzle| &puzzle.entry).collect();
        let index = index_text(
            &fittings.look,
            &Vec::from_iter(dies.into_values()),
            &entries,
        );
        delivery.put_json(INDEX_FILE, index)?;
        report.add(delivery.finish(None)?);
        Ok(report)
    }

    /// Reports on each photo, and returns the puzzles of those that did not fail.
    fn pack_photos(
        &self,
        packer: &Packer,
        catalogue: &Catalogue,
        report: &mut PackReport,
    ) -> Result<Vec<NewPuzzle>> {
        let name = |photo| {
            packer
                .stock
                .name_for(photo, &packer.places.folder_of(photo))
        };
        let names: Vec<_> = catalogue.photos.iter().map(name).collect();
        let jobs = catalogue
            .photos
            .iter()
            .zip(&names)
            .map(|(photo, name)| self.job(photo, name));
        let jobs: Vec<_> = jobs.collect();
        let inputs = self.pack.input_files(catalogue);
        check_targets(&jobs, Some(&self.pack.folder), inputs, self.mode)?;
        self.check_early(packer, &names)?;

        // A folder that cannot be written is no one photo's failure, and ends the run.
        let fatal = OnceLock::new();
        let packed = in_lanes(&jobs, |index, job| {
            if fatal.get().is_some() {
                return None;
            }
            match packer.pack(&job.photo, &names[index]) {
                Err(error) if error.kind() == ErrorKind::Output => {
                    fatal.get_or_init(|| error);
                    None
                }
                packed => Some(self.report(job, &names[index], packed)),
            }
        });
        if let Some(error) = fatal.into_inner() {
            return Err(error);
        }
        let new: Vec<_>;
        (report.puzzles, new) = packed.into_iter().flatten().unzip();
        for job in &catalogue.failing_jobs().collect::<Vec<_>>() {
            let (mode, progress) = (self.mode, self.progress);
            report.puzzles.extend(
                Runner {
                    job,
                    mode,
                    progress,
                }
                .run(),
            );
        }
        Ok(new.into_iter().flatten().collect())
    }

    fn job(&self, photo: &Photo, name: &str) -> Job {
        let within = |pack: &Path| pack.join(PUZZLES).join(PathBuf::from_iter(name.split('/')));
        let target = Target {
            options: self.recipes[0].options.clone(),
            folder: within(&self.pack.folder),
            diff_folder: self.pack.diff_folder.as_deref().map(within),
        };
        Job {
            photo: photo.clone(),
            targets: vec![target],
        }
    }

    fn report(
        &self,
        job: &Job,
        name: &str,
        packed: Result<(NewPuzzle, Receipt)>,
    ) -> (Report, Option<NewPuzzle>) {
        let (mut outcome, new) = match packed {
            Ok((new, receipt)) => (receipt.outcome(new.note.levels[0].clone()), Some(new)),
            Err(error) => (Outcome::Failed { error }, None),
        };
        // A report names files from its own folder.
        if let Outcome::Checked { differences, .. } = &mut outcome {
            let start = format!("{PUZZLES}/{name}/").len();
            let shortened = |(file, difference): (String, _)| (file[start..].into(), difference);
            *differences = std::mem::take(differences)
                .into_iter()
                .map(shortened)
                .collect();
        }
        let report = Report {
            photo: job.photo.path().into(),
            folder: job.targets[0].folder.clone(),
            outcome,
            levels: new
                .as_ref()
                .map_or(Vec::new(), |new| new.note.levels.clone()),
            left_out: new
                .as_ref()
                .map_or(Vec::new(), |new| new.note.left_out.clone()),
        };
        (self.progress)(Progress::Finished(&report));
        (report, new)
    }

    /// Refuses at once a run that would be refused once all its photos were baked.
    fn check_early(&self, packer: &Packer, names: &[String]) -> Result<()> {
        let given: HashSet<_> = names.iter().map(|name| photo_name(name)).collect();
        let staying = packer
            .stock
            .puzzles
            .values()
            .filter(|old| !old.has_lost_photo && !given.contains(&photo_name(old.name())));
        staying
            .into_iter()
            .try_for_each(|old| self.check_fit(packer, old))
    }

    /// Returns the puzzles that stay as they are: those whose photos failed, or were not given.
    fn keep_the_rest<'a>(
        &self,
        packer: &Packer<'a>,
        new: &[NewPuzzle],
        report: &mut PackReport,
    ) -> Result<Vec<&'a RecordedPuzzle>> {
        let baked: HashSet<_> = new.iter().map(|new| &new.note.entry.name).collect();
        let replaced: HashSet<_> = new.iter().flat_map(|new| &new.replaced).collect();
        let deleted = packer.stock.deleted.iter();
        report.removed = deleted
            .filter(|name| !baked.contains(name))
            .cloned()
            .collect();
        let mut staying = Vec::new();
        for (name, old) in packer
            .stock
            .puzzles
            .iter()
            .filter(|(name, _)| !baked.contains(name))
        {
            if old.has_lost_photo || replaced.contains(name) {
                report.removed.push(name.clone());
                continue;
            }
            self.check_fit(packer, old)?;
            packer.delivery.keep(&old.stored);
            report.kept.push(name.clone());
            staying.push(&old.note);
        }
        Ok(staying)
    }

    /// A puzzle can stay only if it is whole, and fits the files that this run writes round it.
    fn check_fit(&self, packer: &Packer, old: &OldPuzzle) -> Result<()> {
        let options = &self.pack.options;
        let misfit = old.note.entry.misfit(options.encoding());
        let misfit = misfit.or(packer.fittings.misfit(old.note.fittings.as_ref()));
        let (fault, remedy) = match misfit {
            _ if old.stored.condition.max(old.dies_condition) >= Condition::Incomplete => (
                "has lost some of its files".into(),
                "Run this again with its photo added",
            ),
            Some(difference) => (
                format!("was baked with {difference}"),
                "Bake all of the pack's photos in one run, or use the options and version that made it",
            ),
            None => return Ok(()),
        };
        let name = old.name();
        let cause = format!(
            "its puzzle {name} {fault}, and that photo failed or was not given, so the pack is left as it was"
        );
        let remedy = format!("{remedy}, or delete {PUZZLES}/{name} to take that puzzle out.");
        Err(Error::output(&self.pack.folder, cause, remedy))
    }

    /// One that this run has not cut is only for puzzles that stay as they are, and stays with them.
    fn write_die(&self, packer: &Packer, file: &str) -> Result<Receipt> {
        let (options, stored) = (&self.pack.options, packer.stock.dies.get(file));
        match packer.dies.made(file) {
            Some(die) => self.write_shared(packer, &format!("{DIE}{file}"), stored, |out| {
                write_die(&die, &options.exports, options.compression, out)
            }),
            None => Ok(packer
                .delivery
                .keep(stored.expect("a puzzle stays only with all of its dies"))),
        }
    }

    /// Writes a section that is no puzzle's, unless it is up to date.
    fn write_shared(
        &self,
        packer: &Packer,
        section: &str,
        stored: Option<&StoredSection>,
        write: impl FnOnce(&dyn Sink) -> Result<()>,
    ) -> Result<Receipt> {
        let inputs = self.pack.options.digest_of_shared_files();
        if let Some(stored) = stored.filter(|stored| packer.is_current(stored, &inputs)) {
            return Ok(packer.delivery.keep(stored));
        }
        let with_origin = |out: &dyn Sink| write(out).map(|()| ((), Origin::new(inputs, &())));
        Ok(packer.delivery.section(section, with_origin)?.1)
    }
}

impl PackReport {
    /// Takes in what became of the whole folder, less what the puzzles' reports have told.
    fn add(&mut self, whole: Receipt) {
        match whole {
            Receipt::Skipped(files) | Receipt::Written(files) => self.files = files,
            Receipt::Compared(differences) => {
                self.differences.extend(differences);
                self.removed.clear();
            }
        }
        for report in &self.puzzles {
            if let Outcome::Baked { files, .. } | Outcome::Skipped { files, .. } = &report.outcome {
                self.files.written -= files.written;
                self.files.unchanged -= files.unchanged;
                self.files.bytes -= files.bytes;
            }
        }
    }
}
