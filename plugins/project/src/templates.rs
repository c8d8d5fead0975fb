//! The projects that come with the program, and making a new project of one.

use std::io;
use std::path::Path;

use barrow_engine::disk::{self, Change};
use barrow_engine::text;
use include_dir::{Dir, DirEntry, include_dir};

use crate::{DocId, DocKind, Manifest};

static PROJECTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../projects");

/// What a save leaves behind for a moment, what a conflict keeps, and what play and exports make.
const GITIGNORE: &str = ".barrow-save\n.*.new\n*.theirs*\n/saves/\n/screenshots/\n/exports/\n";
/// Using a sample in a checkout leaves these folders there, which are nobody's template.
const LEFT_BY_USE: [&str; 5] = [".barrow", "exports", "recordings", "saves", "screenshots"];

/// A project to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// What is in it.
    pub about: &'static str,
    /// A sample is a finished little game, and keeps its own name.
    pub is_sample: bool,
    /// The clip sets that it takes from the keep, each with its sheet and with the keep's graphs.
    borrowed_clips: &'static [&'static str],
}

/// Every template. The first is the usual one.
pub fn templates() -> &'static [Template] {
    &[
        Template {
            name: "starter",
            title: "Starter",
            about: "Two rooms, a door and a goal: playable at once, and yours to change.",
            is_sample: false,
            borrowed_clips: &["knight", "goblin", "door", "lever"],
        },
        Template {
            name: "empty",
            title: "Empty",
            about: "One bare room with a start and a goal.",
            is_sample: false,
            borrowed_clips: &["knight", "goblin", "door", "lever"],
        },
        Template {
            name: "keep",
            title: "The Keep",
            about: "A village, a keep with a lever and a portcullis, a generated crypt, and a stolen crown.",
            is_sample: true,
            borrowed_clips: &[],
        },
        Template {
            name: "depths",
            title: "The Depths",
            about: "Three generated floors with locks, keys and painted vaults, new for each play seed.",
            is_sample: true,
            borrowed_clips: &[],
        },
        Template {
            name: "trap",
            title: "The Trap",
            about: "It can be won, but on some seeds a player can get stuck. Find out how, and mend it.",
            is_sample: true,
            borrowed_clips: &["knight", "rat", "door", "portcullis", "lever"],
        },
    ]
}

fn files_of(template: &str) -> Vec<Change> {
    let mut files = Vec::new();
    collect(PROJECTS.get_dir(template).map_or(&[], Dir::entries), Path::new(template), &mut files);
    files
}

fn collect(entries: &[DirEntry], prefix: &Path, changes: &mut Vec<Change>) {
    for entry in entries {
        let parts: Vec<_> = entry
            .path()
            .strip_prefix(prefix)
            .iter()
            .flat_map(|path| path.iter())
            .map(|part| part.to_string_lossy())
            .collect();
        match entry {
            DirEntry::Dir(dir) if !LEFT_BY_USE.iter().any(|folder| parts == [*folder]) => {
                collect(dir.entries(), prefix, changes)
            }
            DirEntry::File(file) => {
                changes.push(Change { path: parts.join("/"), bytes: Some(file.contents().to_vec()) })
            }
            DirEntry::Dir(_) => {}
        }
    }
}

/// The `.gitignore` of a new project, unless its folder has one.
pub fn gitignore(root: &Path) -> Option<Change> {
    let path = ".gitignore";
    (!root.join(path).exists()).then(|| Change { path: path.into(), bytes: Some(GITIGNORE.into()) })
}

/// Refuses a folder that has more than hidden files and empty folders, which a failed try may have left.
pub(crate) fn require_empty(root: &Path) -> Result<(), disk::Error> {
    fn is_empty(folder: &Path) -> bool {
        std::fs::read_dir(folder).into_iter().flatten().flatten().all(|entry| {
            entry.file_name().to_string_lossy().starts_with('.')
                || entry.file_type().is_ok_and(|kind| kind.is_dir()) && is_empty(&entry.path())
        })
    }
    let refusal = || disk::failed("make a project in", root)(io::Error::other("the folder is not empty"));
    is_empty(root).then_some(()).ok_or_else(refusal)
}

impl Template {
    /// The template with a name.
    pub fn named(name: &str) -> Option<Self> {
        templates().iter().copied().find(|template| template.name == name)
    }

    fn borrows(self, path: &str) -> bool {
        self.borrowed_clips.iter().any(|clips| {
            path.ends_with(".animation.ron")
                || path == DocKind::Clips.id(*clips).file()
                || path == format!("art/{clips}.png")
        })
    }

    /// Makes a project in a folder that is new, or has nothing but hidden files in it.
    pub fn create(self, root: &Path) -> Result<(), disk::Error> {
        require_empty(root)?;
        let mut changes = files_of(self.name);
        changes.extend(files_of("keep").into_iter().filter(|file| self.borrows(&file.path)));
        let folder_name =
            std::path::absolute(root).ok().and_then(|root| Some(root.file_name()?.to_string_lossy().into_owned()));
        if let Some(manifest) =
            changes.iter_mut().find(|change| !self.is_sample && change.path == DocId::manifest().file())
        {
            let renamed = manifest.bytes.as_deref().zip(folder_name).and_then(|(bytes, name)| with_name(bytes, &name));
            manifest.bytes = renamed.map(String::into_bytes).or(manifest.bytes.take());
        }
        changes.extend(gitignore(root));
        disk::commit(root, &changes)
    }
}

fn with_name(manifest: &[u8], name: &str) -> Option<String> {
    let source = std::str::from_utf8(manifest).ok()?;
    let old: Manifest = text::read(source).value.ok()?;
    text::rewrite(source, &old, &Manifest { name: name.into(), ..old.clone() }).ok()
}
