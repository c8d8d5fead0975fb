//! A template in JSON. Not every reader of maps takes both forms, so one goes back in the form that it came in.

use serde_json::{Map, Value, json};

use crate::tiled::element::Element;

/// The attributes whose values are words, whatever they look like.
const WORDS: &[&str] = &["name", "type", "propertytype", "source", "fontfamily", "color", "halign", "valign"];
const FLAGS: &[&str] = &["visible", "wrap", "bold", "italic", "underline", "strikeout", "kerning"];

fn number(text: &str) -> Value {
    text.parse().ok().filter(Value::is_number).unwrap_or_else(|| text.into())
}

fn attributes(element: &Element) -> Map<String, Value> {
    let value = |name: &str, text: &str| match name {
        _ if WORDS.contains(&name) => text.into(),
        _ if FLAGS.contains(&name) => (text == "1").into(),
        _ => number(text),
    };
    element.attributes.iter().map(|(name, text)| (name.to_string(), value(name, text))).collect()
}

/// A property or an item of a list.
fn typed(property: &Element) -> Value {
    let (kind, text) = (property.get("type").unwrap_or("string"), property.get("value").unwrap_or(&property.text));
    let members = property.all("properties").flat_map(|all| &all.children);
    let mut all = attributes(property);
    let value = match kind {
        "int" | "float" | "object" => number(text),
        "bool" => (text == "true").into(),
        "list" => property.all("item").map(typed).collect(),
        "class" => members.map(|member| (member.words("name"), typed(member)["value"].take())).collect(),
        _ => text.into(),
    };
    all.extend([("type".into(), kind.into()), ("value".into(), value)]);
    all.into()
}

fn object(object: &Element) -> Value {
    let mut members = attributes(object);
    members.entry("visible").or_insert(true.into());
    for child in &object.children {
        let point = |(x, y)| json!({"x": number(x), "y": number(y)});
        let value = match child.name.as_str() {
            "properties" => child.children.iter().map(typed).collect(),
            "polygon" | "polyline" => {
                child.words("points").split(' ').filter_map(|both| both.split_once(',')).map(point).collect()
            }
            "text" => attributes(child).into_iter().chain([("text".into(), child.text.as_str().into())]).collect(),
            _ => true.into(),
        };
        members.insert(child.name.to_string(), value);
    }
    members.into()
}

/// The text of a template's file.
pub fn template(root: &Element) -> String {
    let mut members = json!({"type": "template"});
    for child in &root.children {
        members[child.name.as_str()] = if child.name == "object" { object(child) } else { attributes(child).into() };
    }
    format!("{members:#}\n")
}
