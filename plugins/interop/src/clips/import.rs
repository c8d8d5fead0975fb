//! Bringing a source of clips into a project.

use std::path::Path;

use barrow_animation::{Clip, ClipSet};
use barrow_project::{DocKind, path_in_art};

use super::reading::{SHEET, Source};
use super::sheet_json::SheetJson;
use crate::{ClipReport, Import, Result, source};

/// Copies a source in, and returns its path in the project. A sheet's JSON is made to name the copy
/// of its picture.
fn copy(import: &mut Import, name: &str, found: &mut Source) -> Result<String> {
    match found {
        Source::Aseprite(bytes) => import.art.add(name, "aseprite", bytes),
        Source::Glb(bytes) => import.art.add(name, "glb", bytes),
        Source::SheetJson { text, image } => {
            let json = SheetJson::read(text)?;
            let ending = image::guess_format(image).ok().and_then(|format| format.extensions_str().first());
            let path = import.art.add(&source::stem(json.image()?.as_ref()), ending.unwrap_or(&"png"), image)?;
            *text = json.naming(text, path.rsplit('/').next().unwrap_or_default());
            import.art.add(name, "json", text.as_bytes())
        }
    }
}

/// Each frame counts once, as in Aseprite's timeline, though a ping-pong shows most of them twice.
fn seconds(clip: &Clip) -> f64 {
    let millis: u64 = clip.frames.iter().map(|frame| u64::from(frame.ms)).sum();
    millis as f64 / 1e3 + (f64::from(clip.seconds) * 1e6).round() / 1e6
}

/// Imports an Aseprite file, a sheet's JSON or a glTF model as a clip set. A file that is a clip
/// set's source already updates that set.
pub(crate) fn import(import: &mut Import, file: &Path, bytes: &[u8]) -> Result<()> {
    let name = source::stem(file);
    let mut found = Source::gather(bytes, &|named| source::read(&source::beside(file, named)))?;
    // A file under `art/` is used where it is, if all that it names is in the project too.
    let files = super::files_in(import.art.root());
    let is_whole = |path: &String| {
        Source::gather(bytes, &super::beside(path, &files)).is_ok_and(|within| within.stamp() == found.stamp())
    };
    let within = path_in_art(import.art.root(), file).filter(is_whole);
    drop(files);
    let path = within.map_or_else(|| copy(import, &name, &mut found), Ok)?;
    let name = source::stem(path.as_ref());
    let reading = found.read(&name)?;
    let art = match &reading.sheet {
        Some(sheet) => import.art.add(&name, SHEET, &sheet.to_png().map_err(crate::Error::new)?)?,
        None => path.clone(),
    };
    let earlier = import.project.clip_sets.iter().find(|(_, set)| set.source.as_deref() == Some(&path));
    let (id, old) = match earlier {
        Some((id, old)) => (id.clone(), ClipSet::clone(old)),
        None => (import.fresh_id(DocKind::Clips, &name), ClipSet::default()),
    };
    import.project.clip_sets.insert(id.clone(), reading.set(&old, &path, found.stamp(), &art).into());
    import.report.clip_sets.push(id);
    let clips = reading.clips.iter().map(|(name, clip)| ClipReport { name: name.to_string(), seconds: seconds(clip) });
    import.report.clips.extend(clips);
    reading.skipped.iter().for_each(|note| import.skip(note));
    Ok(())
}
