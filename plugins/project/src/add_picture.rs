//! Copying a picture into a project's `art/`: under a safe name, and never over another file.

use std::fs;
use std::path::Path;

use barrow_engine::disk;
use barrow_tiles::Picture;

use crate::art_folder::FOLDER;
use crate::{ArtFolder, check_id};

/// A name that any system allows for a file or a document, as near to `wanted` as can be.
pub fn safe_name(wanted: &str) -> String {
    let is_fit = |symbol: char| symbol == ' ' || check_id(symbol.encode_utf8(&mut [0; 4])).is_ok();
    let name: String = disk::composed(wanted).chars().map(|symbol| if is_fit(symbol) { symbol } else { '_' }).collect();
    // Short enough to leave room for a number.
    let name = name[..name.floor_char_boundary(100)].trim_matches([' ', '_']);
    match check_id(name) {
        Ok(()) => name.to_owned(),
        Err(_) => format!("picture_{name}").trim_end_matches('_').to_owned(),
    }
}

/// Copies a PNG file into the project at `root`, unless it is under `art/` already. Returns its path
/// in the project. A file that is no sound PNG is refused, and nothing is written.
pub fn add_picture(root: &Path, file: &Path) -> Result<String, String> {
    if fs::metadata(file).is_ok_and(|found| !found.is_file()) {
        return Err(format!("{} is not a file", file.display()));
    }
    let bytes = disk::read(file).map_err(|error| error.to_string())?;
    Picture::decode(&bytes).map_err(|error| format!("{}: {error}", file.display()))?;
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    path_in_art(root, file).map_or_else(|| store_picture(root, &name, &bytes), Ok)
}

/// The path that a file under `art/` has in the project.
pub fn path_in_art(root: &Path, file: &Path) -> Option<String> {
    let file = file.canonicalize().ok()?;
    let parts = file.strip_prefix(root.canonicalize().ok()?).ok().filter(|path| path.starts_with(FOLDER))?.iter();
    let path = parts.map(|part| part.to_str().map(|_| disk::listed(part))).collect::<Option<Vec<_>>>()?.join("/");
    disk::under(root, &path).is_ok().then_some(path)
}

/// Writes the bytes of a PNG file under `art/`, and returns its path in the project. Where another
/// file has the name it gets a number; where that file has the same bytes, it is used.
pub fn store_picture(root: &Path, name: &str, png: &[u8]) -> Result<String, String> {
    let mut art = ArtFolder::of(root);
    let path = art.add(name, "png", png);
    art.changes().and_then(|changes| disk::commit(root, &changes)).map(|()| path).map_err(|error| error.to_string())
}
