//! A tree of XML elements: read with limits, asked for typed values, and written with everything escaped.

use std::fmt::Display;

use barrow_engine::{Id, limits};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use crate::import::Budget;
use crate::{Error, Result};

/// One element.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    /// Its tag.
    pub name: Id,
    /// Its attributes, in order.
    pub attributes: Vec<(Id, String)>,
    /// The elements in it.
    pub children: Vec<Element>,
    /// The text in it.
    pub text: String,
}

/// The error of a file that nests too deep.
pub fn too_deep() -> Error {
    Error(format!("it is past the limit of {} levels of nesting", limits::NESTING))
}

impl Element {
    /// An empty element.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The root of a file of Tiled's, in XML or in JSON. `root` is the tag that it should have.
    pub fn read(text: &str, root: &str, budget: &mut Budget) -> Result<Self> {
        let is_json = text.trim_start().starts_with('{');
        let element = if is_json { super::json::read(text, root, budget)? } else { Self::of_xml(text, budget)? };
        if element.name != root {
            return Err(Error(format!("it holds a {}, where a {root} is wanted", element.name)));
        }
        Ok(element)
    }

    fn of_xml(text: &str, budget: &mut Budget) -> Result<Self> {
        let mut reader = quick_xml::Reader::from_str(text);
        Self::gather(&mut reader, budget).map_err(|error| {
            let before = text.as_bytes().iter().take(reader.buffer_position() as usize);
            error.at(format_args!("line {}", before.filter(|byte| **byte == b'\n').count() + 1))
        })
    }

    fn gather(reader: &mut quick_xml::Reader<&[u8]>, budget: &mut Budget) -> Result<Self> {
        let unsound = |error: &dyn Display| Error(format!("this is not sound XML: {error}"));
        reader.config_mut().expand_empty_elements = true;
        let mut open = Vec::<Self>::new();
        loop {
            let words = match reader.read_event().map_err(|error| unsound(&error))? {
                Event::Start(_) if open.len() >= limits::NESTING => return Err(too_deep()),
                Event::Start(start) => {
                    open.push(Self::opened(&start).map_err(|error| unsound(&error))?);
                    continue;
                }
                Event::End(_) => match (open.pop(), open.last_mut()) {
                    (Some(closed), Some(parent)) => {
                        parent.adopt(closed, budget)?;
                        continue;
                    }
                    (closed, _) => return closed.ok_or_else(|| unsound(&"a tag is closed that is not open")),
                },
                Event::Eof => return Err(unsound(&"the file is cut short")),
                Event::Text(text) => text.xml10_content().map_err(|error| unsound(&error))?,
                Event::CData(text) => text.xml10_content().map_err(|error| unsound(&error))?,
                Event::GeneralRef(name) => {
                    let written = format!("&{};", String::from_utf8_lossy(&name));
                    quick_xml::escape::unescape(&written).map_err(|error| unsound(&error))?.into_owned().into()
                }
                _ => continue,
            };
            open.last_mut().into_iter().for_each(|element| element.text.push_str(&words));
        }
    }

    fn opened(start: &BytesStart) -> quick_xml::Result<Self> {
        let mut element = Self::new(&String::from_utf8_lossy(start.local_name().as_ref()));
        for attribute in start.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned();
            element.attributes.push((String::from_utf8_lossy(attribute.key.as_ref()).into(), value));
        }
        Ok(element)
    }

    /// Takes in a child. A layer's `tile` elements become a list of numbers, at a twentieth of the memory.
    pub fn adopt(&mut self, child: Self, budget: &mut Budget) -> Result<()> {
        if child.name == "tile" && matches!(self.name.as_str(), "data" | "chunk") {
            self.text.truncate(self.text.trim_end().len());
            self.text.extend([child.get("gid").unwrap_or("0"), ","]);
            return Ok(());
        }
        budget.hold(size_of::<Self>() + child.attributes.len() * size_of::<(Id, String)>())?;
        self.children.push(child);
        Ok(())
    }

    /// An attribute.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An attribute, or nothing.
    pub fn words(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// Its class, which Tiled has written as `type` and as `class`.
    pub fn class(&self) -> Id {
        self.get("class").filter(|class| !class.is_empty()).unwrap_or(self.words("type")).into()
    }

    fn wrong(&self, name: &str, wanted: &str) -> Error {
        let value: String = self.words(name).chars().take(40).collect();
        Error(format!("`{name}` of <{}> is \"{value}\", but must be {wanted}", self.name))
    }

    /// A finite number.
    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        let parse = |value: &str| value.parse().ok().filter(|number: &f64| (*number as f32).is_finite());
        let value = self.get(name).map(str::trim).filter(|value| !value.is_empty());
        value.map(|value| parse(value).ok_or_else(|| self.wrong(name, "a number"))).transpose()
    }

    /// A number, with the one that it is unless given.
    pub fn float(&self, name: &str, usual: f32) -> Result<f32> {
        Ok(self.number(name)?.map_or(usual, |number| number as f32))
    }

    /// A whole number that fits a type.
    pub fn whole<T: TryFrom<i64>>(&self, name: &str) -> Result<Option<T>> {
        let fit = |number: f64| T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        let wrong = || self.wrong(name, "a whole number within its range");
        self.number(name)?.map(|number| fit(number).ok_or_else(wrong)).transpose()
    }

    /// A whole number that must be there.
    pub fn needed<T: TryFrom<i64>>(&self, name: &str) -> Result<T> {
        self.whole(name)?.ok_or_else(|| Error(format!("<{}> has no `{name}`", self.name)))
    }

    /// Yes or no.
    pub fn flag(&self, name: &str, usual: bool) -> Result<bool> {
        match self.words(name).trim().to_ascii_lowercase().as_str() {
            "" => Ok(usual),
            "1" | "true" => Ok(true),
            "0" | "false" => Ok(false),
            _ => Err(self.wrong(name, "0 or 1")),
        }
    }

    /// What an attribute's word means, by a table. `None` if it is not given.
    pub fn choice<T: Copy>(&self, name: &str, table: &[(&str, T)]) -> Result<Option<T>> {
        let meaning = |word: &str| table.iter().find(|(known, _)| word.eq_ignore_ascii_case(known)).map(|row| row.1);
        let known = || table.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(", ");
        let word = self.get(name).map(str::trim).filter(|word| !word.is_empty());
        word.map(|word| meaning(word).ok_or_else(|| self.wrong(name, &format!("one of {}", known())))).transpose()
    }

    /// Its children with a tag.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Its first child with a tag.
    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// With one more attribute, unless it has that one.
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        if self.get(name).is_none() {
            self.attributes.push((name.into(), value.to_string()));
        }
        self
    }

    /// With an attribute, if there is a value for it.
    pub fn with_some(self, name: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }

    /// With an attribute, unless its value is the usual one.
    pub fn unless<T: Display + PartialEq>(self, name: &str, value: T, usual: T) -> Self {
        self.with_some(name, Some(value).filter(|value| *value != usual))
    }

    /// With more children.
    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// An XML file with this as its root, in pieces. A layer's cells are one of their own, and so are never copied.
    pub fn into_xml(self) -> Vec<String> {
        let (mut pieces, mut xml) = (Vec::new(), String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"));
        self.write(0, &mut pieces, &mut xml);
        pieces.push(xml);
        pieces
    }

    fn write(self, depth: usize, pieces: &mut Vec<String>, xml: &mut String) {
        const LONG: usize = 1 << 16;
        let indent = " ".repeat(depth);
        xml.extend([&indent, "<", &self.name]);
        for (name, value) in &self.attributes {
            xml.extend([" ", name, "=\""]);
            escape(value, true, xml);
            xml.push('"');
        }
        if self.children.is_empty() && self.text.is_empty() {
            return xml.push_str("/>\n");
        }
        xml.push('>');
        if !self.text.bytes().fold(true, |plain, byte| plain & matches!(byte, b'0'..=b'9' | b',' | b'\n')) {
            escape(&self.text, false, xml);
        } else if self.text.len() < LONG {
            xml.push_str(&self.text);
        } else {
            pieces.extend([std::mem::take(xml), self.text]);
        }
        if !self.children.is_empty() {
            xml.push('\n');
            self.children.into_iter().for_each(|child| child.write(depth + 1, pieces, xml));
            xml.push_str(&indent);
        }
        xml.extend(["</", &self.name, ">\n"]);
    }
}

/// XML has no way to write most control characters, so those become U+FFFD.
fn escape(text: &str, in_attribute: bool, xml: &mut String) {
    for symbol in text.chars() {
        match symbol {
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '&' => xml.push_str("&amp;"),
            '"' => xml.push_str("&quot;"),
            '\r' => xml.push_str("&#13;"),
            '\n' if in_attribute => xml.push_str("&#10;"),
            '\t' if in_attribute => xml.push_str("&#9;"),
            '\n' | '\t' => xml.push(symbol),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml.push(char::REPLACEMENT_CHARACTER),
            _ => xml.push(symbol),
        }
    }
}
