//! The tool's record of which files in a folder it wrote, and from what.
//!
//! Each line is one JSON value that stands alone, and a line that does not parse is passed over.
//! So any merge of two records is a record, even one with Git's conflict markers in it.

use super::claim::Claim;
use super::home::{HOME, RECORD, RECORD_1};
use super::index::Writer;
use super::record_1;
use super::section::{Origin, Section};
use crate::digest::Digest;
use crate::error::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Format 3 adds sections to format 2.
const FORMAT: u32 = 3;

pub(super) type Claims = BTreeMap<String, BTreeSet<Claim>>;

#[derive(Default, PartialEq)]
pub(super) struct Record {
    pub(super) writer: Option<Writer>,
    /// None while the folder is being changed, and once the record has been merged or damaged.
    pub(super) origin: Option<Origin>,
    pub(super) files: Claims,
    pub(super) sections: Vec<Section>,
    /// Whether `files` is just what one finished update left.
    pub(super) is_whole: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Format(u32),
    Writer(Writer),
    /// `files` is the digest of all claims, which tells whether this line still speaks of them.
    Finished {
        files: Digest,
        origin: Option<Origin>,
    },
    File(String, Claim),
    Section(Section),
}

impl Record {
    /// A record that is missing or garbled claims no file, so nothing can be lost through it.
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let mut record = Self::default();
        let older = read_text(folder, RECORD_1)?;
        let (mut format, claims) = record_1::read(&older);
        for (writer, name, claim) in claims {
            record.writer = Some(writer);
            record.add(name, claim);
        }
        let mut endings = Vec::new();
        for line in read_text(folder, RECORD)?
            .lines()
            .flat_map(serde_json::from_str)
        {
            match line {
                Line::Format(stated) => format = format.max(stated),
                Line::Writer(writer) => record.writer = Some(writer),
                Line::Finished { files, origin } => endings.push((files, origin)),
                Line::File(name, claim) => record.add(name, claim),
                Line::Section(section) if section.names().all(stays_inside) => {
                    record.sections.push(section)
                }
                Line::Section(_) => {}
            }
        }
        if format > FORMAT {
            let remedy = "Upgrade, or choose another output folder.";
            return Err(Error::output(
                folder,
                "a newer jigsaw-bake wrote this folder",
                remedy,
            ));
        }
        let files = record.digest();
        if let Some((_, origin)) = endings.into_iter().find(|(stated, _)| *stated == files) {
            record.is_whole = true;
            record.origin = origin;
        }
        Ok(record)
    }

    /// A name that leads out of the folder, or into the tool's own files, is left out.
    pub(super) fn add(&mut self, name: String, claim: Claim) {
        if stays_inside(&name) {
            self.files.entry(name).or_default().insert(claim);
        }
    }

    pub(super) fn claims(&self, name: &str) -> impl Iterator<Item = &Claim> {
        self.files.get(name).into_iter().flatten()
    }

    /// The names of the files that the folder needs: all but edited ones that were left behind.
    pub(super) fn needed(&self) -> Vec<&str> {
        let needed = self
            .files
            .iter()
            .filter(|(_, claims)| !claims.contains(&Claim::Edited));
        needed.map(|(name, _)| name.as_str()).collect()
    }

    pub(super) fn digest(&self) -> Digest {
        Digest::of(json(&self.files).as_bytes())
    }

    /// Writes it to a file of its own, from where [`Record::install`] takes it.
    pub(super) fn draft(&self, folder: &Path, draft: &Path) -> Result<()> {
        let mut lines = vec![Line::Format(FORMAT)];
        lines.extend(self.writer.map(Line::Writer));
        if self.is_whole {
            lines.push(Line::Finished {
                files: self.digest(),
                origin: self.origin.clone(),
            });
        }
        for (name, claims) in &self.files {
            lines.extend(
                claims
                    .iter()
                    .map(|claim| Line::File(name.clone(), claim.clone())),
            );
        }
        lines.extend(self.sections.iter().cloned().map(Line::Section));
        let text: String = lines.iter().map(|line| json(line) + "\n").collect();
        fs::write(draft, text)
            .map_err(|cause| Error::unwritable(&folder.join(HOME).join(RECORD), &cause))
    }

    /// Replaces the folder's record in one step.
    pub(super) fn install(folder: &Path, draft: &Path) -> Result<()> {
        let path = folder.join(HOME).join(RECORD);
        fs::rename(draft, &path).map_err(|cause| Error::unwritable(&path, &cause))?;
        let _ = fs::remove_file(folder.join(HOME).join(RECORD_1));
        Ok(())
    }
}

fn stays_inside(name: &str) -> bool {
    let is_plain = |part: &str| {
        let is_reserved = [HOME, ".git"]
            .iter()
            .any(|reserved| part.eq_ignore_ascii_case(reserved));
        // Windows reads `\` as a separator, and `:` as a drive or a stream.
        let is_path = cfg!(windows) && part.contains(['\\', ':']);
        !(matches!(part, "" | "." | "..") || part.contains('\0') || is_reserved || is_path)
    };
    !name.starts_with('.') && name.split('/').all(is_plain)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a record holds only numbers, strings and lists")
}

/// Empty unless it is a plain file.
fn read_text(folder: &Path, name: &str) -> Result<String> {
    let path = folder.join(HOME).join(name);
    if !path.symlink_metadata().is_ok_and(|found| found.is_file()) {
        return Ok(String::new());
    }
    match fs::read(&path) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        // An update has just replaced it.
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(String::new()),
        Err(cause) => Err(Error::unwritable(&path, &cause)),
    }
}
