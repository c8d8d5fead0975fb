//! All pages of the manual: its contents, where a link leads, and the search.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::page::{Kind, Page};

/// The page that lists the others. It is made from the README's table of them.
pub const CONTENTS: &str = "README.md";
const MOST_HITS: usize = 60;

/// The README and the files under `docs`, each by its path from there.
pub type Files = BTreeMap<String, &'static [u8]>;

/// A block of a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The page's file.
    pub page: String,
    pub(super) block: usize,
}

/// A section that has all the words that were searched for.
pub(super) struct Hit {
    pub place: Place,
    pub title: String,
    pub excerpt: String,
}

/// The manual's files. A page is parsed when it is first needed.
pub struct Book {
    files: Files,
    pages: BTreeMap<String, OnceCell<Page>>,
}

impl Book {
    /// The manual of these files.
    pub fn new(files: Files) -> Self {
        let pages = files.keys().filter(|file| file.ends_with(".md")).cloned().chain([CONTENTS.to_owned()]);
        Self { pages: pages.map(|file| (file, OnceCell::new())).collect(), files }
    }

    pub(super) fn file(&self, file: &str) -> Option<&'static [u8]> {
        self.files.get(file).copied()
    }

    fn source(&self, file: &str) -> String {
        String::from_utf8_lossy(self.file(file).unwrap_or_default()).into_owned()
    }

    fn contents(&self) -> String {
        let readme = self.source(CONTENTS);
        let rows = readme.lines().filter(|line| line.starts_with("| [") && line.contains("](docs/"));
        let mut rows: Vec<String> = rows.map(|row| row.replace("](docs/", "](")).collect();
        for file in self.pages.keys().filter(|file| *file != CONTENTS && !readme.contains(&format!("](docs/{file}) |")))
        {
            rows.extend(self.page(file).map(|page| format!("| [{}]({file}) | |", page.title())));
        }
        format!("# Contents\n\n| Page | About |\n|---|---|\n{}\n", rows.join("\n"))
    }

    pub(super) fn page(&self, file: &str) -> Option<&Page> {
        let parse = || Page::parse(&if file == CONTENTS { self.contents() } else { self.source(file) });
        Some(self.pages.get(file)?.get_or_init(parse))
    }

    /// Where a link on a page leads, as in `levels.md#layers`, if that is within the manual.
    pub fn resolve(&self, from: &str, link: &str) -> Option<Place> {
        let (file, name) = link.split_once('#').map_or((link, None), |(file, name)| (file, Some(name)));
        let file = if file.is_empty() { from } else { file };
        // Of the README, only the list of pages is here.
        let (file, name) = if file == "../README.md" { (CONTENTS, None) } else { (file, name) };
        let page = self.page(file)?;
        Some(Place { page: file.to_owned(), block: name.map_or(Some(0), |name| page.find(name))? })
    }

    /// Every link to a page or a picture that leads nowhere, with the page that it is on.
    pub fn broken_links(&self) -> Vec<String> {
        let mut broken = Vec::new();
        for (file, page) in self.pages.keys().filter_map(|file| Some((file, self.page(file)?))) {
            for block in &page.blocks {
                let links = block.cells.iter().flat_map(|cell| &cell.spans).filter_map(|span| span.link.as_ref());
                let lost = links.filter(|link| is_within(link) && self.resolve(file, link).is_none());
                let picture = if let Kind::Picture(picture) = &block.kind { Some(picture) } else { None };
                let lost = lost.chain(picture.filter(|picture| self.file(picture).is_none()));
                broken.extend(lost.map(|link| format!("{file}: {link}")));
            }
        }
        broken
    }

    /// The sections that have all of some words in lower case, those with more of them in their titles first.
    pub(super) fn search(&self, words: &[String]) -> Vec<Hit> {
        let mut hits = Vec::new();
        let count = |text: &str| words.iter().filter(|word| text.contains(word.as_str())).count();
        for (file, page) in
            self.pages.keys().filter(|file| *file != CONTENTS).filter_map(|it| Some((it, self.page(it)?)))
        {
            let (mut start, page_title) = (0, page.title());
            for section in page.blocks.chunk_by(|_, next| !matches!(next.kind, Kind::Heading(..))) {
                let first = start;
                start += section.len();
                let texts: Vec<String> = section.iter().map(super::page::Block::text).collect();
                let title = if first == 0 { page_title.clone() } else { format!("{page_title} › {}", texts[0]) };
                let whole = format!("{title} {}", texts.join(" ")).to_lowercase();
                if count(&whole) < words.len() {
                    continue;
                }
                let in_heading = count(&texts[0].to_lowercase());
                let body = texts.iter().enumerate().skip(1).rev();
                let (best, text) = body.max_by_key(|(_, text)| count(&text.to_lowercase())).unwrap_or((0, &texts[0]));
                let block = first + if in_heading == words.len() { 0 } else { best };
                let often: usize = words.iter().map(|word| whole.matches(word.as_str()).count()).sum();
                let rank = std::cmp::Reverse((in_heading, count(&text.to_lowercase()), often));
                hits.push((
                    rank,
                    Hit { place: Place { page: file.clone(), block }, title, excerpt: excerpt(text, words) },
                ));
            }
        }
        hits.sort_by_key(|(rank, _)| *rank);
        hits.into_iter().take(MOST_HITS).map(|(_, hit)| hit).collect()
    }
}

/// Whether a link is meant to lead to a page of the manual.
fn is_within(link: &str) -> bool {
    !link.contains("://") && !link.starts_with("../")
}

/// A few words around the first that was searched for.
fn excerpt(text: &str, words: &[String]) -> String {
    const LENGTH: usize = 26;
    let all: Vec<&str> = text.split_whitespace().collect();
    let first = all.iter().position(|it| words.iter().any(|word| it.to_lowercase().contains(word.as_str())));
    let from = first.unwrap_or(0).saturating_sub(6).min(all.len().saturating_sub(LENGTH));
    let to = all.len().min(from + LENGTH);
    format!("{}{}{}", if from > 0 { "… " } else { "" }, all[from..to].join(" "), if to < all.len() { " …" } else { "" })
}
