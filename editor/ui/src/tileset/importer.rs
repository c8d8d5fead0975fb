//! Copies pictures into the project off the UI thread, and then gives them to a tileset.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use barrow_engine::jobs::Job;
use barrow_engine::{Id, disk};
use barrow_project::{DocKind, Document, Project, add_picture, safe_name, store_picture};
use barrow_tiles::{Art, Fit, Gutters, Picture, Tileset};

use super::State;
use crate::widgets::counted;
use crate::{Cx, Tab};

/// What the pictures are to become.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Purpose {
    /// The tileset's sheet.
    Sheet,
    /// More tiles of its collection.
    Collection,
    /// What stands in for the picture with this path.
    Relink(String),
    /// A copy of the built-in set, with its sprites and rules.
    BuiltIn,
}

impl Purpose {
    /// What some files most likely mean to a tileset that has no picture yet.
    pub fn of_first(files: &[PathBuf]) -> Self {
        if files.len() == 1 { Self::Sheet } else { Self::Collection }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Request {
    /// With none, a new tileset is made.
    tileset: Option<Id>,
    purpose: Purpose,
    files: Vec<PathBuf>,
}

struct Copied {
    /// For each file, its path in the project or why it has none.
    paths: Vec<Result<String, String>>,
    /// How a sheet seems to be cut.
    gutters: Option<Gutters>,
}

#[derive(Default)]
pub(super) struct Importer {
    /// Files that are dropped together come one by one, and are gathered for a frame.
    dropped: Vec<PathBuf>,
    waiting: VecDeque<Request>,
    job: Option<Job<Request, Copied>>,
    /// Pictures that were just copied in: not yet loaded, but not missing.
    arriving: BTreeSet<String>,
}

impl Importer {
    pub fn import(&mut self, tileset: &Id, purpose: Purpose, files: Vec<PathBuf>) {
        self.waiting.push_back(Request { tileset: Some(tileset.clone()), purpose, files });
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() || !self.waiting.is_empty()
    }

    /// The pictures of a tileset that cannot be shown.
    pub fn missing<'a>(&self, tileset: &'a Tileset, art: &Art) -> Vec<&'a str> {
        tileset.images().filter(|path| art.image(path).is_none() && !self.arriving.contains(*path)).collect()
    }

    /// A drop fills, mends or adds to the tileset in front, and never replaces a picture that shows.
    fn request_for(&self, cx: &Cx, files: Vec<PathBuf>) -> Request {
        let active = cx.active.filter(|doc| doc.kind == DocKind::Tileset);
        let own = active.and_then(|doc| {
            let tileset = cx.project.tilesets.get(&doc.id)?;
            let is_meant = |path: &&str| {
                matches!(&files[..], [file] if tileset.image.as_deref() == Some(*path) || file.file_name() == Path::new(path).file_name())
            };
            let purpose = match self.missing(tileset, cx.art).into_iter().find(is_meant) {
                Some(path) => Purpose::Relink(path.to_owned()),
                None if tileset.image.is_some() => return None,
                None if tileset.collection.is_empty() => Purpose::of_first(&files),
                None => Purpose::Collection,
            };
            Some((Some(doc.id.clone()), purpose))
        });
        let (tileset, purpose) = own.unwrap_or_else(|| (None, Purpose::of_first(&files)));
        Request { tileset, purpose, files }
    }

    fn finish(&mut self, cx: &mut Cx, request: Request, copied: Copied) {
        let (paths, faults): (Vec<_>, Vec<_>) = copied.paths.into_iter().partition(Result::is_ok);
        let paths: Vec<String> = paths.into_iter().flatten().collect();
        if let Some(first) = paths.first() {
            let is_new = request.tileset.is_none();
            let id = request.tileset.unwrap_or_else(|| free_id(cx, first));
            let news = if paths.len() == 1 { first.clone() } else { counted(paths.len(), "picture") };
            let label = if matches!(request.purpose, Purpose::Relink(_)) { "Relink" } else { "Import" };
            let (tab, built_in) =
                (Tab::Document(DocKind::Tileset.id(id.clone())), cx.art.tileset(Art::BUILT_IN).cloned());
            self.arriving.extend(paths.iter().cloned());
            cx.edit(format!("{label} {news}"), move |project: &mut Project| {
                if is_new {
                    project.create(&id, Document::Tileset(Default::default()))?;
                }
                let tileset: &mut Tileset = project.tilesets.get_mut(&id).ok_or_else(crate::cx::gone)?;
                // Numbers that the designer has set are kept.
                if let Some(gutters) = copied.gutters.filter(|_| *tileset == Tileset::default()) {
                    gutters.cut(tileset);
                }
                give(tileset, request.purpose, paths, built_in.as_deref())
            });
            cx.files_changed();
            cx.open(tab);
            cx.notify(Ok(format!("Imported {news}.")));
        }
        faults.into_iter().take(3).for_each(|fault| cx.notify(fault));
    }
}

/// An id for a new tileset, after its picture.
fn free_id(cx: &Cx, picture: &str) -> Id {
    let stem = safe_name(&Path::new(picture).file_stem().unwrap_or_default().to_string_lossy());
    cx.folder.free_id(cx.project, DocKind::Tileset, &stem)
}

fn give(tileset: &mut Tileset, purpose: Purpose, paths: Vec<String>, built_in: Option<&Tileset>) -> Result<(), String> {
    let first = paths.first().cloned();
    match purpose {
        Purpose::Sheet => {
            // Tiles of any size then fill the cells of any level.
            if tileset.image.is_none() && tileset.groups.is_empty() {
                tileset.fit = Fit::Stretch;
            }
            tileset.image = first;
        }
        Purpose::Collection => {
            for path in paths {
                tileset.collect(path).ok_or("the collection has no room for another tile")?;
            }
        }
        Purpose::Relink(old) => first.into_iter().for_each(|new| tileset.relink(&old, &new)),
        Purpose::BuiltIn => *tileset = Tileset { image: first, ..built_in.cloned().unwrap_or_default() },
    }
    Ok(())
}

fn copy(root: &Path, request: &Request) -> Copied {
    let paths = match request.purpose {
        Purpose::BuiltIn => {
            vec![store_picture(root, request.tileset.as_deref().unwrap_or_default(), Art::built_in_files().1)]
        }
        Purpose::Collection => request.files.iter().map(|file| add_picture(root, file)).collect(),
        Purpose::Sheet | Purpose::Relink(_) => {
            request.files.iter().take(1).map(|file| add_picture(root, file)).collect()
        }
    };
    let sheet = paths.iter().flatten().next().filter(|_| request.purpose == Purpose::Sheet);
    let gutters = sheet.and_then(|path| Gutters::find(&Picture::decode(&disk::read(&root.join(path)).ok()?).ok()?));
    Copied { paths, gutters }
}

/// Takes a PNG file that was dropped on the window.
pub(crate) fn dropped(cx: &mut Cx, state: &mut State, file: &Path) {
    state.importer.dropped.push(file.to_owned());
    (cx.host.waker)();
}

/// Moves imports on. It is called on every frame, whichever tabs show.
pub(crate) fn poll(cx: &mut Cx, state: &mut State) {
    let importer = &mut state.importer;
    let is_named = |path: &str| cx.project.tilesets.values().any(|tileset| tileset.images().any(|own| own == path));
    importer.arriving.retain(|path| cx.art.image(path).is_none() && is_named(path));
    if !importer.dropped.is_empty() {
        let files = std::mem::take(&mut importer.dropped);
        importer.waiting.push_back(importer.request_for(cx, files));
    }
    let done = importer.job.as_mut().and_then(|job| job.poll().then(|| job.take()).flatten());
    if let Some((request, answer)) = done {
        importer.job = None;
        importer.finish(cx, request, answer.unwrap_or_else(|why| Copied { paths: vec![Err(why)], gutters: None }));
    }
    if importer.job.is_none()
        && let Some(request) = importer.waiting.pop_front()
    {
        let root = cx.folder.root().to_owned();
        importer.job.insert(Job::new(cx.host.waker.clone())).ask(request.clone(), move |_| copy(&root, &request));
    }
    if importer.is_busy() {
        cx.report_busy();
    }
}
