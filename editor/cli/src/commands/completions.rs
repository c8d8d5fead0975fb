//! `barrow completions`.

use serde_json::json;

use crate::output::{Output, Stop, Verdict};

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell.
    shell: clap_complete::Shell,
}

pub fn run(Arguments { shell }: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    // Not straight to standard output: the generator panics if that is closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::grammar(), "barrow", &mut script);
    let script = String::from_utf8_lossy(&script);
    out.object(&json!({ "script": script }))?;
    out.line(script).map(|()| Verdict::Yes)
}
