//! A page of Markdown as a flat list of blocks, so that only those in view need be drawn.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A stretch of text in one style.
#[derive(Clone, Debug, Default)]
pub(super) struct Span {
    pub range: Range<usize>,
    pub is_code: bool,
    pub is_strong: bool,
    pub is_italic: bool,
    pub link: Option<String>,
}

/// Text with its styles.
#[derive(Debug, Default)]
pub(super) struct Text {
    pub text: String,
    pub spans: Vec<Span>,
}

#[derive(Debug)]
pub(super) enum Kind {
    /// With its level, and the name that links know it by.
    Heading(usize, String),
    /// With its bullet or number if it begins an item of a list.
    Paragraph(Option<String>),
    Code,
    /// A row of a table. For each column, the letters of its longest word and of its longest cell.
    Row {
        is_head: bool,
        columns: Vec<[usize; 2]>,
    },
    /// A picture's file. The text describes it.
    Picture(String),
}

#[derive(Debug)]
pub(super) struct Block {
    pub kind: Kind,
    /// How many lists and quotations it is in.
    pub depth: usize,
    /// One text, or those of a row's cells.
    pub cells: Vec<Text>,
}

impl Block {
    /// All its words.
    pub fn text(&self) -> String {
        Vec::from_iter(self.cells.iter().map(|cell| cell.text.as_str()).filter(|text| !text.is_empty())).join(" · ")
    }

    fn has_code(&self, code: &str) -> bool {
        let is_in = |cell: &Text| cell.spans.iter().any(|span| span.is_code && cell.text[span.range.clone()] == *code);
        self.cells.iter().any(is_in)
    }
}

/// A heading's name in links, as GitHub makes it.
pub(super) fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
    kept.flat_map(char::to_lowercase).map(|letter| if letter == ' ' { '-' } else { letter }).collect()
}

#[derive(Debug, Default)]
pub(super) struct Page {
    pub blocks: Vec<Block>,
}

impl Page {
    pub fn title(&self) -> String {
        self.blocks.iter().find(|block| matches!(block.kind, Kind::Heading(..))).map(Block::text).unwrap_or_default()
    }

    /// The heading of a name, or else the row of a table that has it as code, as a finding's has.
    pub fn find(&self, name: &str) -> Option<usize> {
        let is_heading = |block: &Block| matches!(&block.kind, Kind::Heading(_, anchor) if anchor == name);
        let is_row = |block: &Block| matches!(block.kind, Kind::Row { .. }) && block.has_code(name);
        self.blocks.iter().position(is_heading).or_else(|| self.blocks.iter().position(is_row))
    }

    pub fn parse(markdown: &str) -> Self {
        let mut reader = Reader::default();
        Parser::new_ext(markdown, Options::ENABLE_TABLES).for_each(|event| reader.read(event));
        Self { blocks: reader.blocks }
    }
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    text: Text,
    style: Span,
    cells: Vec<Text>,
    /// The first row of the table that is being read.
    table: usize,
    /// For each open list or quotation, the next number if it has them.
    lists: Vec<Option<u64>>,
    marker: Option<String>,
    picture: Option<String>,
}

impl Reader {
    fn write(&mut self, text: &str, is_code: bool) {
        let start = self.text.text.len();
        self.text.text.push_str(text);
        self.text.spans.push(Span { range: start..start + text.len(), is_code, ..self.style.clone() });
    }

    fn end(&mut self, kind: Kind) {
        let cells = match kind {
            Kind::Row { .. } => std::mem::take(&mut self.cells),
            _ => vec![std::mem::take(&mut self.text)],
        };
        self.blocks.push(Block { kind, depth: self.lists.len(), cells });
    }

    fn end_paragraph(&mut self) {
        if !self.text.text.is_empty() {
            let marker = self.marker.take();
            self.end(Kind::Paragraph(marker));
        }
    }

    fn end_heading(&mut self, level: usize) {
        let plain = anchor(&self.text.text);
        let is_taken =
            |name: &String| self.blocks.iter().any(|it| matches!(&it.kind, Kind::Heading(_, it) if it == name));
        let numbered = (1..).map(|number| format!("{plain}-{number}"));
        let name = [plain.clone()].into_iter().chain(numbered).find(|name| !is_taken(name));
        self.end(Kind::Heading(level, name.unwrap_or_default()));
    }

    fn end_table(&mut self) {
        let (rows, mut all) = (&mut self.blocks[self.table..], Vec::<[usize; 2]>::new());
        for row in &*rows {
            all.resize(all.len().max(row.cells.len()), [0; 2]);
            for ([word, whole], cell) in all.iter_mut().zip(&row.cells) {
                *word = cell.text.split_whitespace().map(|word| word.chars().count()).fold(*word, usize::max);
                *whole = cell.text.lines().map(|line| line.chars().count()).fold(*whole, usize::max);
            }
        }
        for row in rows {
            if let Kind::Row { columns, .. } = &mut row.kind {
                columns.clone_from(&all);
            }
        }
    }

    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::List(first) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Tag::BlockQuote(_) => self.lists.push(None),
            Tag::Item => {
                let number =
                    self.lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                self.marker = Some(number.map_or("•".to_owned(), |number| format!("{number}.")));
            }
            Tag::CodeBlock(_) => self.end_paragraph(),
            Tag::Table(_) => {
                self.end_paragraph();
                self.table = self.blocks.len();
            }
            Tag::Image { dest_url, .. } => {
                self.end_paragraph();
                self.picture = Some(dest_url.into_string());
            }
            Tag::Strong => self.style.is_strong = true,
            Tag::Emphasis => self.style.is_italic = true,
            Tag::Link { dest_url, .. } => self.style.link = Some(dest_url.into_string()),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Paragraph | TagEnd::Item => self.end_paragraph(),
            TagEnd::Heading(level) => self.end_heading(level as usize),
            TagEnd::List(_) | TagEnd::BlockQuote(_) => _ = self.lists.pop(),
            TagEnd::CodeBlock => {
                let code = std::mem::take(&mut self.text).text;
                self.write(code.trim_end(), true);
                self.end(Kind::Code);
            }
            TagEnd::TableCell => self.cells.push(std::mem::take(&mut self.text)),
            TagEnd::TableHead | TagEnd::TableRow => {
                self.end(Kind::Row { is_head: tag == TagEnd::TableHead, columns: Vec::new() })
            }
            TagEnd::Table => self.end_table(),
            TagEnd::Image => self.picture.take().into_iter().for_each(|file| self.end(Kind::Picture(file))),
            TagEnd::Strong => self.style.is_strong = false,
            TagEnd::Emphasis => self.style.is_italic = false,
            TagEnd::Link => self.style.link = None,
            _ => {}
        }
    }

    fn read(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.open(tag),
            Event::End(tag) => self.close(tag),
            Event::Text(text) => self.write(&text, false),
            Event::Code(code) => self.write(&code, true),
            Event::SoftBreak => self.write(" ", false),
            Event::HardBreak => self.write("\n", false),
            Event::InlineHtml(html) if html.starts_with("<br") => self.write("\n", false),
            _ => {}
        }
    }
}
