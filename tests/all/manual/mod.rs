//! The manual, held to the code: its references are generated, and its examples and links are tried.

mod commands;
mod examples;
mod fields;
mod limits;
mod links;
mod probe;
mod rules;

use std::fs;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

const MARK: &str = "<!-- The rest is generated: BARROW_BLESS=1 cargo test --workspace --test all manual -->\n";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Requires that what follows the mark on a page is this, or with `BARROW_BLESS` makes it so.
fn hold_to(page: &str, generated: &str) {
    let written = fs::read_to_string(root().join(page)).unwrap();
    let current = format!("{}{MARK}{generated}", written.split_once(MARK).expect("the mark").0);
    if std::env::var_os("BARROW_BLESS").is_none() {
        assert!(written == current, "{page} is out of date: run this test with BARROW_BLESS=1");
    } else if written != current {
        barrow_engine::disk::write(&root().join(page), current.as_bytes()).unwrap();
    }
}

/// A doc comment as one line that can stand in a table. A link to Rust's own documentation becomes its plain name.
fn line(doc: Option<&str>) -> String {
    let words = doc.expect("a doc comment").split_whitespace().collect::<Vec<_>>().join(" ");
    words.replace("[`", "`").replace("`]", "`").replace("`Self::", "`").replace('|', "\\|")
}

/// What GitHub calls the place of a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |symbol: &char| symbol.is_alphanumeric() || "-_ ".contains(*symbol);
    heading.to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-")
}

struct Page {
    /// From the root of the checkout.
    path: String,
    text: String,
}

impl Page {
    fn all() -> Vec<Self> {
        let names = fs::read_dir(root().join("docs")).unwrap().map(|file| file.unwrap().file_name());
        let paths = names.map(|name| format!("docs/{}", name.display())).filter(|path| path.ends_with(".md"));
        let read = |path: String| Self { text: fs::read_to_string(root().join(&path)).unwrap(), path };
        paths.chain(["README.md".to_owned()]).map(read).collect()
    }

    fn events(&self) -> Parser<'_> {
        Parser::new_ext(&self.text, Options::ENABLE_TABLES)
    }

    /// Each block of code, after its language.
    fn blocks(&self) -> Vec<(String, String)> {
        let (mut events, mut blocks) = (self.events(), Vec::new());
        while let Some(event) = events.next() {
            if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event {
                let text = |event| if let Event::Text(text) = event { Some(text.into_string()) } else { None };
                blocks.push((language.into_string(), events.by_ref().map_while(text).collect()));
            }
        }
        blocks
    }

    /// Each piece of code within a line.
    fn spans(&self) -> impl Iterator<Item = String> {
        self.events().filter_map(|event| if let Event::Code(code) = event { Some(code.into_string()) } else { None })
    }
}
