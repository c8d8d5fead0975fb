//! The program of an exported game: a copy of this one or of another build, and its name.

use std::path::{Path, PathBuf};

use barrow_engine::disk;
use barrow_project::{check_id, safe_name};

use super::Pack;
use crate::{Error, Result};

/// How programs for Windows begin, and then those for Linux and macOS, and scripts.
const MAGIC: [&[u8]; 5] = [b"MZ", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"#!"];

/// The running program's file. On Linux it can be read even after a newer build has replaced it.
fn this_program() -> Result<PathBuf> {
    let own = Some(PathBuf::from("/proc/self/exe")).filter(|own| cfg!(target_os = "linux") && own.exists());
    own.map_or_else(std::env::current_exe, Ok)
        .map_err(|error| Error(format!("cannot find this program's file: {error}")))
}

/// The bytes to ship. Nothing is appended to them, so a signature holds under the game's name too.
pub(super) fn read(player: Option<&Path>) -> Result<Vec<u8>> {
    let file = player.map_or_else(this_program, |player| Ok(player.to_owned()))?;
    let is_file = file.metadata().map_err(disk::failed("read", &file))?.is_file();
    // A build with debug information may be past the limit for a project's files.
    let mut bytes = if is_file { std::fs::read(&file).map_err(disk::failed("read", &file))? } else { Vec::new() };
    if !MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(Error(format!("{} is not a program; give a build of Barrow's player", file.display())));
    }
    drop_console(&mut bytes);
    Ok(bytes)
}

/// Windows opens a console beside a program whose header asks for one, as Barrow's does for its commands. This takes
/// that back, unless the program is signed. The places are those of the PE format's optional header for 64 bits.
fn drop_console(program: &mut [u8]) -> Option<()> {
    const PE32_PLUS: [u8; 2] = [0x0b, 0x02];
    const SUBSYSTEM: std::ops::Range<usize> = 68..70;
    const CERTIFICATES: std::ops::Range<usize> = 144..152;
    const CONSOLE: [u8; 2] = [3, 0];
    const WINDOWED: [u8; 2] = [2, 0];

    let start = u32::from_le_bytes(*program.strip_prefix(MAGIC[0])?.get(0x3a..)?.first_chunk()?);
    let header = program.get_mut(start as usize..).filter(|rest| rest.starts_with(b"PE\0\0"))?.get_mut(24..)?;
    let is_unsigned = header.get(CERTIFICATES)? == [0; 8];
    (is_unsigned && header.starts_with(&PE32_PLUS) && header[SUBSYSTEM] == CONSOLE)
        .then(|| header[SUBSYSTEM].copy_from_slice(&WINDOWED))
}

/// `The Keep` gives `the-keep`.
pub(super) fn name(game: &str, program: &[u8]) -> String {
    let game = disk::folded(game);
    let words: Vec<_> = game.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = match words.join("-") {
        name if name.is_empty() => "game".to_owned(),
        name if [Pack::EDITOR, "recordings", "saves", "screenshots"].contains(&name.as_str()) => format!("{name}-game"),
        name if check_id(&name).is_err() => safe_name(&format!("{name}-game")),
        name => safe_name(&name),
    };
    if program.starts_with(MAGIC[0]) { format!("{name}.exe") } else { name }
}
