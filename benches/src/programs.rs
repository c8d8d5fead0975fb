//! Finding the programs that a benchmark runs.

use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Why [`program`] gives none.
pub const NO_PROGRAM: &str = "the program is not built: run all benchmarks, or set BARROW to its path";

/// The `barrow` that `BARROW` names, or else the one that cargo has last built beside the benchmarks.
pub fn program() -> Option<PathBuf> {
    let name = format!("barrow{}", std::env::consts::EXE_SUFFIX);
    let beside = || Some(std::env::current_exe().ok()?.parent()?.parent()?.join(name));
    std::env::var_os("BARROW").map(PathBuf::from).or_else(beside).filter(|program| program.is_file())
}

/// Whether a program can be started, with a word that makes it end at once.
pub fn has_program(program: &str, word: &str) -> bool {
    let mut command = Command::new(program);
    command.arg(word).env("QT_QPA_PLATFORM", "offscreen").stdout(Stdio::null()).stderr(Stdio::null());
    command.status().is_ok()
}
