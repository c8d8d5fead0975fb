//! Which ids are allowed, and making new ones.

use barrow_engine::Id;
use barrow_engine::rng::Rng;

const LONGEST: usize = 120;
/// No vowels, so that no ending spells a word.
const SYMBOLS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";

/// Why this cannot be a document's id on every system, if it cannot.
pub fn check_id(id: &str) -> Result<(), String> {
    let upper = id.to_uppercase();
    let numbered =
        |device| upper.strip_prefix(device).is_some_and(|rest| rest.len() == 1 && rest.as_bytes()[0].is_ascii_digit());
    if id.trim().is_empty() {
        Err("a name cannot be empty".into())
    } else if id.trim() != id {
        Err("a name cannot begin or end with a space".into())
    } else if id.contains('.') {
        Err("a name cannot hold a dot, because an id is its file's name up to the first dot".into())
    } else if let Some(symbol) = id.chars().find(|symbol| symbol.is_control() || r#"/\:*?"<>|"#.contains(*symbol)) {
        Err(format!(
            "a name cannot hold `{}`, because a file's name cannot",
            symbol.escape_debug().to_string().replace("\\\\", "\\").replace("\\\"", "\"")
        ))
    } else if ["CON", "PRN", "AUX", "NUL"].contains(&upper.as_str()) || numbered("COM") || numbered("LPT") {
        Err(format!("{id} is the name of a device on Windows, so no file can have it"))
    } else if id.len() > LONGEST {
        Err(format!("a name can be {LONGEST} bytes long at most"))
    } else {
        Ok(())
    }
}

/// Makes readable ids with a random ending, such as `lever_k3fw`, so that two branches of a
/// project that each add a lever still merge.
#[derive(Clone, Debug)]
pub struct IdMaker(Rng);

impl IdMaker {
    /// Give each editor its own seed.
    pub fn new(seed: u64) -> Self {
        Self(Rng::fork(seed, "ids"))
    }

    /// A seed that is short enough to remember.
    pub fn seed(&mut self) -> u64 {
        self.0.below(100_000) as u64
    }

    /// A new id for a copy of `old`. An ending that was made here is replaced, so ids do not grow.
    pub fn remake(&mut self, old: &str, taken: impl Fn(&str) -> bool) -> Id {
        let is_made = |ending: &str| ending.len() == 4 && ending.bytes().all(|symbol| SYMBOLS.contains(&symbol));
        self.make(old.rsplit_once('_').filter(|(_, ending)| is_made(ending)).map_or(old, |(stem, _)| stem), taken)
    }

    /// A new id that starts with `stem` and is not `taken`.
    pub fn make(&mut self, stem: &str, taken: impl Fn(&str) -> bool) -> Id {
        loop {
            let ending: String = (0..4).map(|_| char::from(SYMBOLS[self.0.below(SYMBOLS.len())])).collect();
            let id = format!("{stem}_{ending}");
            if !taken(&id) {
                return id.into();
            }
        }
    }
}
