//! A player's files: saves in slots, their own keys, and screenshots.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use barrow_engine::{Id, disk, text};

use crate::{Save, SaveError};

/// How many saves a player can keep. Slots are numbered from 1.
pub const SLOTS: usize = 5;
/// A file of more bytes than this is not read. A save that has seen all of the largest level has under half.
const LARGEST: u64 = 96_000_000;

/// Why a player's file cannot be read or written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SlotError {
    /// What is in it is at fault.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// It is past the limit.
    #[error("it is past the limit of 96 MB for a save")]
    TooLarge,
    /// The file system refused.
    #[error("{0}")]
    Disk(String),
}

impl SlotError {
    /// Whether a save may replace what is in the slot. What a newer version made, or what was not read, stays.
    pub fn may_be_replaced(&self) -> bool {
        matches!(self, Self::Save(SaveError::Damaged { .. } | SaveError::OtherGame))
    }
}

/// A slot that holds a save.
#[derive(Clone, Debug)]
pub struct Slot {
    /// The save.
    pub save: Arc<Save>,
    /// When it was written, if the system says.
    pub written: Option<SystemTime>,
}

/// The folder under which a player's `saves/` and `screenshots/` are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Store(PathBuf);

fn read(path: &Path) -> Result<Option<(String, Option<SystemTime>)>, SlotError> {
    let facts = match fs::metadata(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
        facts => facts.map_err(|error| SlotError::Disk(error.to_string()))?,
    };
    if facts.len() > LARGEST {
        return Err(SlotError::TooLarge);
    } else if !facts.is_file() {
        return Err(SlotError::Disk("it is not a file".into()));
    }
    let bytes = disk::read(path).map_err(|error| SlotError::Disk(error.source.to_string()))?;
    let text =
        String::from_utf8(bytes).map_err(|_| SaveError::Damaged { line: 1, cause: "this is not text".into() })?;
    Ok(Some((text, facts.modified().ok())))
}

fn write(root: &Path, path: PathBuf, text: Result<String, text::Error>) -> Result<(), SlotError> {
    let text = text.map_err(|error| SlotError::Disk(error.message))?;
    if text.len() as u64 > LARGEST {
        return Err(SlotError::TooLarge);
    }
    let written = disk::unless_linked_out(root, path).and_then(|path| disk::write(&path, text.as_bytes()));
    written.map_err(|error| SlotError::Disk(error.to_string()))
}

impl Store {
    /// The store under a folder, in which nothing is made until something is kept.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// Its folder.
    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// The file of a slot.
    pub fn file(&self, slot: usize) -> PathBuf {
        self.0.join("saves").join(format!("slot{slot}.save"))
    }

    /// What a slot holds.
    pub fn read(&self, slot: usize) -> Result<Option<Slot>, SlotError> {
        let Some((text, written)) = read(&self.file(slot))? else { return Ok(None) };
        Ok(Some(Slot { save: Arc::new(Save::from_text(&text)?), written }))
    }

    /// Puts a save in a slot, wholly or not at all.
    pub fn write(&self, slot: usize, save: &Save) -> Result<(), SlotError> {
        match self.read(slot) {
            Err(error) if !error.may_be_replaced() => Err(error),
            _ => write(&self.0, self.file(slot), save.to_text()),
        }
    }

    fn keys_file(&self) -> PathBuf {
        self.0.join("saves").join("controls.keys")
    }

    /// The keys that the player has chosen. A file that cannot be read counts as none, so the game stays playable.
    pub fn keys(&self) -> BTreeMap<Id, Vec<Id>> {
        read(&self.keys_file()).ok().flatten().and_then(|(text, _)| text::read(&text).value.ok()).unwrap_or_default()
    }

    /// Keeps the keys that the player has chosen.
    pub fn keep_keys(&self, keys: &BTreeMap<Id, Vec<Id>>) -> Result<(), SlotError> {
        write(&self.0, self.keys_file(), text::write(keys))
    }

    /// The file for a new screenshot.
    pub fn new_screenshot(&self) -> PathBuf {
        crate::record::new_file(&self.0.join("screenshots"), ".png")
    }
}
