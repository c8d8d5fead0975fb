//! Reading other programs' files: their bytes, their text, and the paths that they name.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use barrow_engine::disk;
use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;
use regex_lite::{Captures, Regex};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// The bytes of a plain file. A file may name a pipe or a device, whose reading would never end.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    if file.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(Error(format!("{} is not a file", file.display())));
    }
    Ok(disk::read(file)?)
}

/// The text of a file: UTF-8, unless a byte-order mark or an XML declaration names another encoding.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let declared = match quick_xml::Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoding().and_then(|label| Encoding::for_label(&label.ok()?)),
        _ => None,
    };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    let (text, encoding, damaged) = declared.map_or(UTF_8, Encoding::output_encoding).decode(bytes);
    if damaged {
        let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or_default() + 1;
        return Err(Error(format!("line {line} is not {} text; save the file as UTF-8", encoding.name())));
    }
    Ok(text)
}

/// The text of a plain file.
pub fn read_text(file: &Path) -> Result<String> {
    Ok(decode(&read(file)?).map_err(|error| error.in_file(file))?.into_owned())
}

/// A value from JSON text. An error gives the line and the column.
pub fn json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    const WHOLE: &str = "a whole number";
    const COUNT: &str = "a whole number from 0 up";
    serde_json::from_str(text).map_err(|error| match error.is_data() {
        true => {
            let words =
                [("i32", WHOLE), ("i64", WHOLE), ("u32", COUNT), ("u16", COUNT), ("u8", COUNT), ("usize", COUNT)];
            let words = words.into_iter().chain([("f32", "a number"), ("f64", "a number")]);
            Error(words.fold(error.to_string(), |said, (name, words)| {
                said.replace(&format!("expected {name}"), &format!("expected {words}"))
            }))
        }
        false => Error(format!("this is not sound JSON: {error}")),
    })
}

/// [`json`], where a script may have written whole numbers as `128.0`.
pub fn lenient_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    json(text).or_else(|error| {
        if !error.0.contains("floating point") {
            return Err(error);
        }
        // Spaces take the fraction's place, so that an error's column still holds.
        let Ok(tokens) = Regex::new(r#"("(?:[^"\\]|\\.)*")|(\d)(\.0+)([^\deE])"#) else { return Err(error) };
        json(&tokens.replace_all(text, |found: &Captures| match found.get(3) {
            Some(fraction) => format!("{}{}{}", &found[2], " ".repeat(fraction.len()), &found[4]),
            None => found[0].to_owned(),
        }))
    })
}

/// The file that another file names, by a path from its own folder in which `\` may stand for `/`.
pub fn beside(file: &Path, named: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(named.replace('\\', "/"))
}

/// A file's name without its ending.
pub fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
