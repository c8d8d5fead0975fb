//! What a rule asks of the cells around one, and how that is written.

use std::fmt;

use barrow_engine::grid::{Cell, Rect};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::TerrainLayer;

/// What a pattern asks of one cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Match {
    /// Nothing.
    #[default]
    Any,
    /// It has one of these symbols.
    Is(String),
    /// It has none of these symbols.
    Not(String),
}

impl Match {
    /// Whether a symbol will do.
    pub fn allows(&self, symbol: char) -> bool {
        match self {
            Self::Any => true,
            Self::Is(symbols) => symbols.contains(symbol),
            Self::Not(symbols) => !symbols.contains(symbol),
        }
    }
}

/// A square of matches with the rule's cell in the middle.
///
/// Written as rows between slashes: `"? !# ? / # #H # / ? . ?"`. `?` is anything, `#H` is either symbol,
/// `!#` is anything else, and `_` is the empty cell. A backslash makes any of `?!/_\` a plain symbol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(try_from = "String", into = "String")]
#[reflect(opaque, Default, Clone, PartialEq)]
pub struct Pattern {
    radius: i32,
    cells: Vec<Match>,
}

impl Default for Pattern {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Pattern {
    /// The most cells that a pattern looks to each side.
    pub const RADIUS: i32 = 7;

    /// A pattern that asks nothing of `radius` cells to each side: 1 is 3×3.
    pub fn new(radius: i32) -> Self {
        let radius = radius.clamp(0, Self::RADIUS);
        Self { radius, cells: vec![Match::Any; (2 * radius + 1).pow(2) as usize] }
    }

    /// How many cells it looks to each side.
    pub fn radius(&self) -> i32 {
        self.radius
    }

    /// Its cells, counted from the middle.
    pub fn rect(&self) -> Rect {
        Rect::new(0, 0, 1, 1).grown(self.radius)
    }

    fn index(&self, at: Cell) -> Option<usize> {
        self.rect().contains(at).then(|| ((at.y + self.radius) * self.rect().w + at.x + self.radius) as usize)
    }

    /// What it asks of a cell, counted from the middle.
    pub fn get(&self, at: Cell) -> &Match {
        self.index(at).map_or(&Match::Any, |index| &self.cells[index])
    }

    /// Asks something of a cell, counted from the middle. Outside the pattern it does nothing. A
    /// match with no symbols asks nothing.
    pub fn set(&mut self, at: Cell, wanted: Match) {
        if let Some(index) = self.index(at) {
            let blank = matches!(&wanted, Match::Is(symbols) | Match::Not(symbols) if symbols.is_empty());
            self.cells[index] = if blank { Match::Any } else { wanted };
        }
    }

    /// The same pattern, padded or cut to another radius.
    pub fn resized(&self, radius: i32) -> Self {
        let mut resized = Self::new(radius);
        self.rect().cells().for_each(|at| resized.set(at, self.get(at).clone()));
        resized
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, wanted) in self.cells.iter().enumerate() {
            if index > 0 {
                f.write_str(if index % self.rect().w as usize == 0 { " / " } else { " " })?;
            }
            let (mark, symbols) = match wanted {
                Match::Any => ("?", ""),
                Match::Is(symbols) => ("", symbols.as_str()),
                Match::Not(symbols) => ("!", symbols.as_str()),
            };
            f.write_str(mark)?;
            for symbol in symbols.chars() {
                match symbol {
                    TerrainLayer::EMPTY => f.write_str("_")?,
                    '?' | '!' | '/' | '_' | '\\' => write!(f, "\\{symbol}")?,
                    _ => write!(f, "{symbol}")?,
                }
            }
        }
        Ok(())
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.to_string()
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl std::str::FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
        let rows: Vec<&[&str]> = words.split(|word| *word == "/").collect();
        let (side, most) = (rows.len(), 2 * Self::RADIUS as usize + 1);
        if side > most {
            return Err(format!("this pattern is past the limit of {most} cells a side"));
        }
        if side.is_multiple_of(2) || rows.iter().any(|row| row.len() != side) {
            return Err(format!("`{text}` is not a square with an odd side, such as \"? # ? / # . # / ? # ?\""));
        }
        Ok(Self {
            radius: side as i32 / 2,
            cells: rows.concat().into_iter().map(read_match).collect::<Result<_, _>>()?,
        })
    }
}

fn read_match(word: &str) -> Result<Match, String> {
    if word == "?" {
        return Ok(Match::Any);
    }
    let wrong = || format!("`{word}` is not a cell of a pattern: write `?`, symbols, or `!` and symbols");
    let (mut letters, mut symbols) = (word.strip_prefix('!').unwrap_or(word).chars(), String::new());
    while let Some(letter) = letters.next() {
        symbols.push(match letter {
            '_' => TerrainLayer::EMPTY,
            '\\' => letters.next().ok_or_else(wrong)?,
            '?' | '!' | '/' => return Err(wrong()),
            _ => letter,
        });
    }
    match (symbols.is_empty(), word.starts_with('!')) {
        (true, _) => Err(wrong()),
        (_, true) => Ok(Match::Not(symbols)),
        _ => Ok(Match::Is(symbols)),
    }
}
