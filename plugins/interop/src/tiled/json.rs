//! Tiled's JSON files, put into the shape of their XML twins.

use std::collections::BTreeMap;

use barrow_engine::limits;
use serde_json::value::RawValue;

use super::element::{Element, too_deep};
use crate::import::Budget;
use crate::{Error, Result, source};

/// An object's members, not yet parsed: a layer's million numbers then stay the text that they are.
type Members<'a> = BTreeMap<String, &'a RawValue>;

/// The root of a file. Its tag is the file's own `type`, or else `usual`.
pub fn read(text: &str, usual: &str, budget: &mut Budget) -> Result<Element> {
    let mut members: Members = source::json(text)?;
    let tag = members.remove("type").and_then(scalar).unwrap_or_else(|| usual.to_owned());
    Converter { budget, depth: 0 }.element(&tag, members)
}

fn starts(value: &RawValue, bracket: char) -> bool {
    value.get().starts_with(bracket)
}

/// A number, a text or a truth as an attribute's value.
fn scalar(value: &RawValue) -> Option<String> {
    match value.get() {
        text if text.starts_with('"') => serde_json::from_str(text).ok(),
        text if text == "null" || text.starts_with(['[', '{']) => None,
        text => Some(text.to_owned()),
    }
}

fn members<'a>(key: &str, value: &'a RawValue) -> Result<Members<'a>> {
    serde_json::from_str(value.get()).map_err(|_| Error(format!("`{key}` must hold objects")))
}

fn items<'a>(key: &str, value: &'a RawValue) -> Result<Vec<&'a RawValue>> {
    serde_json::from_str(value.get()).map_err(|_| Error(format!("`{key}` must be a list")))
}

/// What is between a list's brackets.
fn inside(list: &RawValue) -> &str {
    list.get().trim_start_matches('[').trim_end_matches(']')
}

struct Converter<'b> {
    budget: &'b mut Budget,
    depth: usize,
}

impl Converter<'_> {
    fn deeper<T>(&mut self, convert: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= limits::NESTING {
            return Err(too_deep());
        }
        self.depth += 1;
        convert(self).inspect(|_| self.depth -= 1)
    }

    fn element(&mut self, tag: &str, mut all: Members) -> Result<Element> {
        let mut element = Element::new(tag);
        all.retain(|_, value| value.get() != "null");
        let image =
            [("image", "source"), ("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];
        let data = [("encoding", "encoding"), ("compression", "compression")];
        for (child, moved) in [("image", &image[..]), ("data", &data[..])] {
            let moved = moved.iter().filter_map(|(key, name)| Some(((*name).into(), scalar(all.remove(*key)?)?)));
            let child = Element { attributes: moved.collect(), ..Element::new(child) };
            if !child.words("source").is_empty() || (child.name == "data" && tag == "layer") {
                element.children.push(child);
            }
        }
        let (types, old_tiles) = (all.remove("propertytypes"), all.remove("tileproperties"));
        let old_types = all.remove("tilepropertytypes").map(|types| members("tilepropertytypes", types)).transpose()?;
        for (key, value) in all {
            match key.as_str() {
                "properties" => element.children.push(self.deeper(|this| this.properties(value, types))?),
                "data" | "chunks" => self.data(&mut element, &key, value)?,
                _ => self.deeper(|this| this.member(&mut element, &key, value))?,
            }
        }
        // Before Tiled 1.2 the tiles' properties stood apart, by id.
        for (id, value) in old_tiles.map(|tiles| members("tileproperties", tiles)).transpose()?.unwrap_or_default() {
            let properties = self.properties(value, old_types.as_ref().and_then(|types| types.get(&id).copied()))?;
            element.adopt(Element::new("tile").with("id", id).holding([properties]), self.budget)?;
        }
        Ok(element)
    }

    fn data(&mut self, element: &mut Element, key: &str, value: &RawValue) -> Result<()> {
        let data = match element.children.iter().position(|child| child.name == "data") {
            Some(index) => &mut element.children[index],
            None => element,
        };
        match key {
            "chunks" => return self.deeper(|this| this.list(data, "chunk", key, value)),
            _ if starts(value, '[') => data.text = inside(value).to_owned(),
            _ => data.text = scalar(value).unwrap_or_default(),
        }
        Ok(())
    }

    fn list(&mut self, parent: &mut Element, tag: &str, key: &str, value: &RawValue) -> Result<()> {
        for item in items(key, value)? {
            let mut item = members(key, item)?;
            let tag = match (key == "layers").then(|| item.remove("type").and_then(scalar).unwrap_or_default()) {
                Some(kind) if kind == "tilelayer" => "layer".to_owned(),
                kind => kind.unwrap_or_else(|| tag.to_owned()),
            };
            let child = self.element(&tag, item)?;
            parent.adopt(child, self.budget)?;
        }
        Ok(())
    }

    fn member(&mut self, element: &mut Element, key: &str, value: &RawValue) -> Result<()> {
        let mut wrapped = |wrapper: &str, tag: &str| {
            let mut wrapper = Element::new(wrapper);
            self.list(&mut wrapper, tag, key, value).map(|()| wrapper)
        };
        let child = match key {
            "animation" => wrapped("animation", "frame")?,
            "wangsets" => wrapped("wangsets", "wangset")?,
            "terrains" => wrapped("terraintypes", "terrain")?,
            "tiles" if starts(value, '{') => {
                let tiles = members(key, value)?.into_iter();
                let tiles = tiles.map(|(id, tile)| Ok(self.element("tile", members(key, tile)?)?.with("id", id)));
                element.children.extend(tiles.collect::<Result<Vec<_>>>()?);
                return Ok(());
            }
            "layers" | "tilesets" | "objects" | "tiles" | "wangtiles" => {
                return self.list(element, key.trim_end_matches('s'), key, value);
            }
            "colors" | "cornercolors" | "edgecolors" => {
                return self.list(element, &format!("wang{}", key.trim_end_matches('s')), key, value);
            }
            "polygon" | "polyline" => {
                let points = items(key, value)?.into_iter().map(|point| {
                    let point = members(key, point)?;
                    Ok(["x", "y"].map(|axis| point.get(axis).map_or("0", |value| value.get())).join(","))
                });
                Element::new(key).with("points", points.collect::<Result<Vec<_>>>()?.join(" "))
            }
            "ellipse" | "point" | "capsule" if value.get() == "true" => Element::new(key),
            "ellipse" | "point" | "capsule" => return Ok(()),
            "text" if element.name == "text" => {
                element.text = scalar(value).unwrap_or_default();
                return Ok(());
            }
            _ if starts(value, '{') => self.element(key, members(key, value)?)?,
            _ => {
                let words = scalar(value).unwrap_or_else(|| inside(value).split_whitespace().collect());
                element.attributes.push((key.into(), words));
                return Ok(());
            }
        };
        element.adopt(child, self.budget)
    }

    /// A list of properties, or an object of them as classes and older versions have it.
    fn properties(&mut self, value: &RawValue, types: Option<&RawValue>) -> Result<Element> {
        let mut all = Element::new("properties");
        if starts(value, '[') {
            for item in items("properties", value)? {
                let property = self.typed("property", members("properties", item)?)?;
                all.adopt(property, self.budget)?;
            }
            return Ok(all);
        }
        let types = types.map(|types| members("propertytypes", types)).transpose()?.unwrap_or_default();
        for (name, value) in members("properties", value)? {
            let property = Element::new("property")
                .with("name", &name)
                .with_some("type", types.get(&name).copied().and_then(scalar));
            let property = self.valued(property, value)?;
            all.adopt(property, self.budget)?;
        }
        Ok(all)
    }

    fn typed(&mut self, tag: &str, mut property: Members) -> Result<Element> {
        let value = property.remove("value");
        let attributes =
            property.into_iter().filter_map(|(key, value)| Some((key.to_lowercase().into(), scalar(value)?)));
        let element = Element { attributes: attributes.collect(), ..Element::new(tag) };
        match value {
            Some(value) => self.valued(element, value),
            None => Ok(element),
        }
    }

    /// The members of a class have no type but what their values show.
    fn valued(&mut self, property: Element, value: &RawValue) -> Result<Element> {
        self.deeper(|this| {
            Ok(match value.get() {
                text if text.starts_with('{') => {
                    property.with("type", "class").holding([this.properties(value, None)?])
                }
                text if text.starts_with('[') => {
                    let mut list = property.with("type", "list");
                    for item in items("value", value)? {
                        let item = match members("value", item) {
                            Ok(typed) if typed.contains_key("type") => this.typed("item", typed)?,
                            _ => this.valued(Element::new("item"), item)?,
                        };
                        list.adopt(item, this.budget)?;
                    }
                    list
                }
                "true" | "false" => property.with("type", "bool").with("value", value.get()),
                text if text.parse::<i64>().is_ok() => property.with("type", "int").with("value", text),
                text if text.parse::<f64>().is_ok() => property.with("type", "float").with("value", text),
                _ => property.with("value", scalar(value).unwrap_or_default()),
            })
        })
    }
}
