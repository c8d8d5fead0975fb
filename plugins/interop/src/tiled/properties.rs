//! Tiled's typed properties in and out, and the attributes that are kept only to be given back.

use barrow_engine::color::Color;
use barrow_tiles::{Properties, Property};

use super::element::Element;
use super::words;
use crate::kept::{self, Kept, TILED};
use crate::{Error, Notes, Result};

/// Classes and lists within one another. More would not fit within what a level's file may nest.
const MOST_DEPTH: usize = 16;
/// A colour that is not set.
const NO_COLOR: Color = Color([0; 4]);

/// The properties of an element.
pub fn read(element: &Element, notes: &mut Notes) -> Result<Properties> {
    read_at(element, 0, notes)
}

fn read_at(element: &Element, depth: usize, notes: &mut Notes) -> Result<Properties> {
    let all = element.all("properties").flat_map(|properties| properties.all("property"));
    all.map(|property| Ok((property.words("name").into(), value(property, depth, notes)?))).collect()
}

fn value(property: &Element, depth: usize, notes: &mut Notes) -> Result<Property> {
    if depth > MOST_DEPTH {
        return Err(Error(format!("a property is past the limit of {MOST_DEPTH} classes or lists within one another")));
    }
    let (text, of) = (property.get("value").unwrap_or(&property.text), property.words("propertytype"));
    let (kind, number) = (property.get("type").unwrap_or("string"), crate::naming::or(text.trim(), "0"));
    let typed = match kind {
        "class" => Some(Property::Record { class: of.into(), fields: read_at(property, depth + 1, notes)? }),
        "list" => {
            let items = property.all("item").map(|item| value(item, depth + 1, notes));
            Some(Property::List(items.collect::<Result<_>>()?))
        }
        "string" | "int" if !of.is_empty() => Some(Property::Choice { of: of.into(), value: text.into() }),
        "string" | "" => Some(Property::Text(text.into())),
        "int" => number.parse().ok().map(Property::Int),
        "float" => number.parse().ok().filter(|number: &f64| number.is_finite()).map(Property::Float),
        "bool" => property.flag("value", false).ok().map(Property::Bool),
        "color" if text.is_empty() => Some(Property::Color(NO_COLOR)),
        "color" => words::color(text).map(Property::Color),
        "object" => number.parse().ok().map(Property::Shape),
        "file" => {
            if !text.is_empty() {
                notes.add("Files that properties name are not copied; the properties keep their paths.");
            }
            Some(Property::File(text.into()))
        }
        _ => None,
    };
    Ok(typed.unwrap_or_else(|| {
        notes.add(format!("The property {} is no sound {kind}, and is kept as text.", property.words("name")));
        Property::Text(text.into())
    }))
}

/// The attributes of an element that are not `known`, which are listed as having no effect. Children
/// that are not known are listed as lost. `sort` is what the designer calls such elements.
pub fn rest(element: &Element, known: &[&str], sort: &str, notes: &mut Notes) -> Properties {
    for child in element.children.iter().filter(|child| !known.contains(&child.name.as_str())) {
        notes.add(format!("`{}` in {sort} is not carried over.", child.name));
    }
    let is_name = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "_-".contains(symbol))
    };
    let is_usual = |name: &str, value: &str| match name {
        "opacity" => value == "1",
        "mode" => value == "normal",
        _ => value.is_empty(),
    };
    let mut rest = Properties::new();
    for (name, value) in element.attributes.iter().filter(|(name, _)| !known.contains(&name.as_str())) {
        if is_name(name) && name != "xmlns" && !is_usual(name, value) {
            notes.add(format!("`{name}` of {sort} has no effect here, and is kept for an export to Tiled."));
            rest.insert(name.clone(), Property::Text(value.clone()));
        }
    }
    rest
}

/// The properties of an element, with its [`rest`] kept among them.
pub fn read_with_rest(element: &Element, known: &[&str], sort: &str, notes: &mut Notes) -> Result<Properties> {
    let mut properties = read(element, notes)?;
    kept::keep(&mut properties, TILED, rest(element, known, sort, notes));
    Ok(properties)
}

/// An element with properties, and with the attributes that were kept among them.
pub fn write(mut element: Element, properties: &Properties) -> Element {
    for (name, value) in Kept::of(properties, TILED).0 {
        let is_name = !name.is_empty() && name.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_');
        if let (Property::Text(value), true) = (value, is_name) {
            element = element.with(name, value);
        }
    }
    let own: Vec<_> =
        kept::own(properties).map(|(name, value)| typed(Element::new("property").with("name", name), value)).collect();
    if !own.is_empty() {
        element.children.insert(0, Element::new("properties").holding(own));
    }
    element
}

fn typed(element: Element, value: &Property) -> Element {
    match value {
        Property::Bool(value) => element.with("type", "bool").with("value", value),
        Property::Int(value) => element.with("type", "int").with("value", value),
        Property::Float(value) => element.with("type", "float").with("value", value),
        Property::Text(text) if text.contains('\n') => Element { text: text.clone(), ..element },
        Property::Text(text) => element.with("value", text),
        Property::Color(NO_COLOR) => element.with("type", "color").with("value", ""),
        Property::Color(color) => element.with("type", "color").with("value", words::argb(*color)),
        Property::File(path) => element.with("type", "file").with("value", path),
        Property::Shape(number) => element.with("type", "object").with("value", number),
        Property::Choice { of, value } => element
            .with_some("type", value.parse::<i64>().ok().map(|_| "int"))
            .with("propertytype", of)
            .with("value", value),
        Property::List(items) => {
            element.with("type", "list").holding(items.iter().map(|item| typed(Element::new("item"), item)))
        }
        Property::Record { class, fields } => {
            write(element.with("type", "class").unless("propertytype", class.as_str(), ""), fields)
        }
    }
}
