//! Naming the files that are added to a project's `art/`: safely, and never as another file is named.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::disk::{self, Change};
use barrow_engine::wording::numbered;

use crate::safe_name;

pub(crate) const FOLDER: &str = "art";

/// A file's name, and its bytes unless it is on disk already.
type File = (String, Option<Arc<[u8]>>);

/// A project's `art/`, with the files that are on their way into it.
#[derive(Clone, Debug)]
pub struct ArtFolder {
    root: PathBuf,
    /// By folded name, which is all that many systems tell apart.
    files: BTreeMap<String, File>,
    new_bytes: u64,
}

fn path_of(name: &str) -> String {
    format!("{FOLDER}/{name}")
}

/// The names to try in turn.
fn names(stem: &str, ending: &str) -> impl Iterator<Item = String> {
    numbered(stem).map(move |stem| format!("{stem}.{ending}"))
}

impl ArtFolder {
    /// That of the project at `root`. Neither need exist.
    pub fn of(root: &Path) -> Self {
        let present = std::fs::read_dir(root.join(FOLDER)).into_iter().flatten().flatten();
        let files =
            present.map(|entry| disk::listed(&entry.file_name())).map(|name| (disk::folded(&name), (name, None)));
        Self { root: root.to_owned(), files: files.collect(), new_bytes: 0 }
    }

    /// The project's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The size of all that was added.
    pub fn new_bytes(&self) -> u64 {
        self.new_bytes
    }

    /// The bytes of a file of the project as it will be, by its path.
    pub fn read(&self, path: &str) -> Option<Arc<[u8]>> {
        let name = path.strip_prefix(FOLDER).and_then(|rest| rest.strip_prefix('/'));
        let new = name.and_then(|name| self.files.get(&disk::folded(name))?.1.clone());
        new.or_else(|| disk::under(&self.root, path).and_then(|file| disk::read(&file)).ok().map(Arc::from))
    }

    /// Adds a file, and returns its path in the project. Where another file has the name it gets a
    /// number; where that file has the same bytes, it is used.
    pub fn add(&mut self, wanted: &str, ending: &str, bytes: &[u8]) -> String {
        let usable = |name: String| match self.files.get(&disk::folded(&name)) {
            Some((other, _)) => self.read(&path_of(other)).filter(|held| **held == *bytes).map(|_| other.clone()),
            None => Some(name),
        };
        let name = names(&safe_name(wanted), ending).find_map(usable).unwrap_or_default();
        self.files.entry(disk::folded(&name)).or_insert_with(|| {
            self.new_bytes += bytes.len() as u64;
            (name.clone(), Some(bytes.into()))
        });
        path_of(&name)
    }

    /// Sets a path aside that no file has, for one that the designer is to put there.
    pub fn reserve(&mut self, wanted: &str, ending: &str) -> String {
        let is_free = |name: &String| !self.files.contains_key(&disk::folded(name));
        let name = names(&safe_name(wanted), ending).find(is_free).unwrap_or_default();
        self.files.insert(disk::folded(&name), (name.clone(), None));
        path_of(&name)
    }

    /// The files to write, as one save. It is refused if another file has taken one of their names meanwhile.
    pub fn changes(&self) -> Result<Vec<Change>, disk::Error> {
        let mut changes = Vec::new();
        for (path, bytes) in self.files.values().filter_map(|(name, bytes)| Some((path_of(name), bytes.as_ref()?))) {
            let file = disk::inside(&self.root, &path)?;
            match disk::read(&file) {
                Ok(old) if old == **bytes => {}
                Ok(_) => {
                    return Err(disk::failed("write", &file)(std::io::Error::other(
                        "it has appeared meanwhile; try again",
                    )));
                }
                Err(_) => changes.push(Change { path, bytes: Some(bytes.to_vec()) }),
            }
        }
        Ok(changes)
    }
}
