//! The file that holds a game's documents and art.
//!
//! It is a signature, a version byte, and a checksum of the rest. Then comes each file in the order
//! of their paths: the length of its path, the path, its size, its packed size, and its bytes
//! deflated. Numbers are little-endian: the checksum has 8 bytes and the others 4.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::PathBuf;

use barrow_engine::{hash, limits};
use barrow_project::{DocId, FORMAT, Project};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use crate::{Error, Result, source};

const SIGNATURE: &[u8] = b"BARROWPACK";
/// The version that this program writes, and the newest that it reads.
const VERSION: u8 = 1;
/// Far more than the documents and pictures of a project at its limits.
const FILES: usize = 1_000_000;

/// The files of a game, by their paths in its project. They are never unpacked to disk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pack {
    files: BTreeMap<String, Vec<u8>>,
    bytes: u64,
}

fn damaged() -> Error {
    Error::new("the pack is damaged or cut short")
}

fn number(bytes: &mut &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?) as usize)
}

fn counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    number(bytes).and_then(|length| bytes.split_off(..length))
}

impl Pack {
    /// Its name in a game's folder.
    pub const FILE: &str = "game.barrow";
    /// The name under which the program is the editor, whatever lies beside it.
    pub(super) const EDITOR: &str = "barrow";

    /// The pack that makes the running program a game, if there is one.
    pub fn beside_program() -> Option<PathBuf> {
        let program = std::env::current_exe().ok()?;
        let program = program.canonicalize().unwrap_or(program);
        let is_editor = source::stem(&program).eq_ignore_ascii_case(Self::EDITOR);
        Some(program.with_file_name(Self::FILE)).filter(|pack| !is_editor && pack.exists())
    }

    /// Counts a file against the limits, unless it could be no file of a project.
    fn admit(&mut self, path: &str, size: usize, count: usize) -> Result<()> {
        self.bytes += size as u64;
        match () {
            () if path.contains('\\') || path.split('/').any(|part| part.is_empty() || part == "..") => {
                Err(Error(format!("the path {path:?} must stay inside the project, and use `/`")))
            }
            () if size as u64 > limits::FILE_BYTES => {
                Err(Error(format!("{path} is past the limit of 512 MB for a file")))
            }
            () if self.bytes > limits::UNPACKED_BYTES => {
                Err(Error::new("the pack is past the limit of 1 GiB once decompressed"))
            }
            () if count >= FILES => Err(Error(format!("the pack is past the limit of {FILES} files"))),
            () => Ok(()),
        }
    }

    /// Adds a file.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<()> {
        self.admit(path, bytes.len(), self.files.len())?;
        self.files.insert(path.to_owned(), bytes);
        Ok(())
    }

    /// The paths of its files, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// One of its files.
    pub fn file(&self, path: &str) -> Result<Vec<u8>> {
        self.files.get(path).cloned().ok_or_else(|| Error(format!("{path} is not in the pack")))
    }

    /// The project that its documents make.
    pub fn project(&self) -> Result<Project> {
        self.file(&DocId::manifest().file())?;
        let documents = self.files.iter().filter(|(path, _)| DocId::of_file(path).is_some());
        let text = |(path, bytes): (&String, &Vec<u8>)| Ok((path.clone(), source::decode(bytes)?.into_owned()));
        let project = Project::from_texts(&documents.map(text).collect::<Result<Vec<_>>>()?)?;
        match project.manifest.format {
            ..=FORMAT => Ok(project),
            format => {
                Err(Error(format!("its project has format {format}, and this program knows {FORMAT}: use a newer one")))
            }
        }
    }

    /// The bytes of its file. The same pack always gives the same ones.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        for (path, bytes) in &self.files {
            let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
            let packed = encoder.write_all(bytes).and_then(|()| encoder.finish()).map_err(Error::new)?;
            let [name, size, packed_size] =
                [path.len(), bytes.len(), packed.len()].map(|size| (size as u32).to_le_bytes());
            [&name, path.as_bytes(), &size, &packed_size, &packed].iter().for_each(|part| body.extend_from_slice(part));
        }
        let file = [SIGNATURE, &[VERSION], &hash::of_bytes(&body).to_le_bytes(), &body].concat();
        let fits = Some(file).filter(|file| file.len() as u64 <= limits::FILE_BYTES);
        fits.ok_or_else(|| Error::new("the pack is past the limit of 512 MB for a file"))
    }

    /// Reads a pack from anywhere. Every path and size is checked before anything is decompressed.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or_else(|| Error::new("this is not the pack of a Barrow game"))?;
        let (version, rest) = rest.split_first().ok_or_else(damaged)?;
        if *version > VERSION {
            return Err(Error(format!(
                "it has pack format {version}, and this program reads up to {VERSION}: use a newer one"
            )));
        }
        let is_whole =
            |(sum, body): &(&[u8; 8], &[u8])| *version > 0 && u64::from_le_bytes(**sum) == hash::of_bytes(body);
        let (_, mut body) = rest.split_first_chunk().filter(is_whole).ok_or_else(damaged)?;
        let (mut pack, mut entries) = (Self::default(), Vec::<(&str, usize, &[u8])>::new());
        while !body.is_empty() {
            let mut entry =
                || Some((str::from_utf8(counted(&mut body)?).ok()?, number(&mut body)?, counted(&mut body)?));
            let entry =
                entry().filter(|(path, ..)| entries.last().is_none_or(|last| last.0 < *path)).ok_or_else(damaged)?;
            pack.admit(entry.0, entry.1, entries.len())?;
            entries.push(entry);
        }
        for (path, size, packed) in entries {
            let mut bytes = Vec::new();
            let read = DeflateDecoder::new(packed).take(size as u64 + 1).read_to_end(&mut bytes);
            read.ok().filter(|read| *read == size).ok_or_else(damaged)?;
            pack.files.insert(path.to_owned(), bytes);
        }
        Ok(pack)
    }
}
