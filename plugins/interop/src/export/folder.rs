//! The folder that an export writes. It replaces only what an earlier export wrote, and a failed or
//! cancelled one leaves it as it was.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use barrow_engine::{disk, hash};

use crate::{Error, Format, Result, source};

/// Lists what exports have written: by format, each file's path and the hash of its bytes.
const LEDGER: &str = ".barrow-export";
/// Holds the new files until all are made.
const STAGE: &str = ".barrow-export.new";

type Files = BTreeMap<String, String>;

fn digest(pieces: &[impl AsRef<[u8]>]) -> String {
    format!("{:016x}", hash::of_pieces(pieces))
}

/// An export's folder, being written.
#[derive(Debug)]
pub struct OutFolder {
    root: PathBuf,
    format: Format,
    ledger: BTreeMap<String, Files>,
    /// The ledger's paths, by their folded form.
    spellings: Files,
    written: Files,
    /// Files that are there with the right bytes already.
    unchanged: Vec<String>,
    staged: Vec<String>,
    is_new: bool,
}

impl OutFolder {
    /// Begins an export to a folder, which is made if need be.
    pub fn open(root: &Path, format: Format) -> Result<Self> {
        let is_new = !root.exists();
        let stage = root.join(STAGE);
        // What a killed export left.
        let _ = fs::remove_dir_all(&stage);
        fs::create_dir_all(root).and_then(|()| fs::create_dir(&stage)).map_err(disk::failed("write to", root))?;
        let ledger = source::read(&root.join(LEDGER)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let ledger: BTreeMap<String, Files> = ledger.unwrap_or_default();
        let spellings = ledger.values().flat_map(Files::keys).map(|path| (disk::folded(path), path.clone())).collect();
        let (written, unchanged, staged) = Default::default();
        Ok(Self { root: root.to_owned(), format, ledger, spellings, written, unchanged, staged, is_new })
    }

    /// The place of a file, unless its path or a link leads out of the folder.
    fn place(&self, path: &str) -> Result<PathBuf> {
        let place = disk::under(&self.root, path)?;
        let real = place.ancestors().skip(1).find_map(|folder| folder.canonicalize().ok());
        match real.zip(self.root.canonicalize().ok()) {
            Some((real, root)) if real.starts_with(&root) && real.is_dir() => Ok(place),
            _ => Err(Error(format!("{} is not in a plain folder of the export", place.display()))),
        }
    }

    fn staged_at(&self, index: usize) -> PathBuf {
        self.root.join(STAGE).join(index.to_string())
    }

    /// What the ledger calls a file. Where the system ignores case, that may be its spelling before a rename.
    fn ledger_name(&self, path: &str, place: &Path) -> String {
        let is_it = |known: &&String| disk::is_same_file(&self.root.join(known), place);
        self.spellings.get(&disk::folded(path)).filter(is_it).map_or(path, String::as_str).to_owned()
    }

    /// Adds a file, by its path from the folder with `/`.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.add_pieces(path, &[bytes])
    }

    /// The same for a file that is made in pieces, which need not be joined.
    pub fn add_pieces(&mut self, path: &str, pieces: &[impl AsRef<[u8]>]) -> Result<()> {
        let (place, new) = (self.place(path)?, digest(pieces));
        if self.written.get(path) == Some(&new) {
            return Ok(());
        }
        let spelt = self.ledger_name(path, &place);
        let earlier = || self.ledger.values().filter_map(|files| files.get(&spelt));
        if place.symlink_metadata().is_ok() {
            let old = place.is_file().then(|| fs::read(&place).ok()).flatten().map(|bytes| digest(&[bytes]));
            let is_ours = earlier().any(|written| Some(written) == old.as_ref());
            if old.as_ref() == Some(&new) && spelt == path {
                self.written.extend(is_ours.then(|| (path.to_owned(), new)));
                self.unchanged.push(path.to_owned());
                return Ok(());
            } else if !is_ours {
                let why =
                    if earlier().next().is_some() { "has changed since its export" } else { "is not an export's" };
                return Err(Error(format!(
                    "{} {why}, so it is not replaced: move it away, or choose another folder",
                    place.display()
                )));
            } else if cfg!(windows) && File::options().write(true).open(&place).is_err_and(|why| disk::is_in_use(&why))
            {
                // Found only among the moves, it would leave a new pack beside an old program.
                return Err(Error(format!("{} is in use: close it, and export again", place.display())));
            }
        }
        let write = |mut file: File| pieces.iter().try_for_each(|piece| file.write_all(piece.as_ref()));
        File::create(self.staged_at(self.staged.len())).and_then(write).map_err(disk::failed("write", &place))?;
        self.staged.push(path.to_owned());
        self.written.insert(path.to_owned(), new);
        Ok(())
    }

    /// Adds a file that can be run.
    pub fn add_program(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.add(path, bytes)?;
        #[cfg(unix)]
        if let Some(index) = self.staged.iter().rposition(|staged| staged == path) {
            let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            fs::set_permissions(self.staged_at(index), runnable).map_err(disk::failed("write", Path::new(path)))?;
        }
        Ok(())
    }

    /// Moves the files into place, and removes those that an earlier export of this format wrote and
    /// this one did not, unless this one is of a part of the project. Returns the paths of the export's files.
    pub fn finish(mut self, is_part: bool) -> Result<Vec<String>> {
        let earlier = self.ledger.remove(self.format.name()).unwrap_or_default();
        let kept = earlier.clone().into_iter().filter(|_| is_part);
        self.ledger.insert(self.format.name().to_owned(), kept.chain(self.written.clone()).collect());
        // These go first: where the system ignores case, a new file may be in the place of one of them.
        let stale = earlier.iter().filter(|(path, _)| self.ledger.values().all(|files| !files.contains_key(*path)));
        for (place, old) in stale.filter_map(|(path, old)| Some((self.place(path).ok()?, old))) {
            if place.is_file() && fs::read(&place).is_ok_and(|bytes| digest(&[bytes]) == *old) {
                fs::remove_file(&place).map_err(disk::failed("remove", &place))?;
                let emptied = place.ancestors().skip(1).take_while(|folder| *folder != self.root);
                let _ = emptied.into_iter().try_for_each(fs::remove_dir);
            }
        }
        for (index, path) in self.staged.iter().enumerate() {
            let place = self.place(path)?;
            let moved = place.parent().map_or(Ok(()), fs::create_dir_all);
            moved
                .and_then(|()| disk::replace(&self.staged_at(index), &place))
                .map_err(disk::failed("write", &place))?;
        }
        disk::write(&self.root.join(LEDGER), &serde_json::to_vec_pretty(&self.ledger).map_err(Error::new)?)?;
        let mut files = [std::mem::take(&mut self.staged), std::mem::take(&mut self.unchanged)].concat();
        files.sort_unstable();
        files.dedup();
        Ok(files)
    }
}

impl Drop for OutFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.root.join(STAGE));
        if self.is_new {
            // This removes only a folder that has stayed empty.
            let _ = fs::remove_dir(&self.root);
        }
    }
}
