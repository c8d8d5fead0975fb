//! Imported objects that came from a template go back to it: each says only what it said before, and
//! what has changed since.

use barrow_engine::text;
use barrow_project::safe_name;
use barrow_tiles::{Figure, Property, Shape, ShapeLayer};

use super::tilesets::Numbers;
use super::{MapWriter, as_json, objects};
use crate::Result;
use crate::kept::{Kept, TEMPLATES, TILED};
use crate::tiled::element::Element;
use crate::tiled::words::{FROM_TEMPLATE, OWN_VALUES};

/// What an object is unless it or its template says otherwise.
const USUAL: [(&str, &str); 6] =
    [("name", ""), ("type", ""), ("width", "0"), ("height", "0"), ("rotation", "0"), ("visible", "1")];

fn properties(object: &Element) -> &[Element] {
    object.child("properties").map_or(&[], |all| &all.children)
}

fn figure(object: &Element) -> Option<&Element> {
    object.children.iter().find(|child| child.name != "properties")
}

/// An object without what its template gives it. `None` if it lacks something that the template would give.
fn instance(
    object: &Element,
    template: &Element,
    is_own: impl Fn(&str) -> bool,
    has_its_tile: bool,
) -> Option<Element> {
    let has = |wanted: &Element| properties(object).iter().any(|own| own.get("name") == wanted.get("name"));
    let lacks_figure = figure(template).is_some() && figure(object).is_none();
    if lacks_figure
        || !properties(template).iter().all(has)
        || (template.get("gid").is_some() && object.get("gid").is_none())
    {
        return None;
    }
    let filled =
        |element: &Element| USUAL.into_iter().fold(element.clone(), |element, (name, value)| element.with(name, value));
    let (mut instance, usual) = (filled(object), filled(template));
    // Tiled takes a size whole or not at all.
    let is_resized = ["width", "height"].into_iter().any(|side| is_own(side) || instance.get(side) != usual.get(side));
    instance.attributes.retain(|(name, value)| match name.as_str() {
        "id" | "x" | "y" => true,
        "width" | "height" => is_resized,
        "gid" => is_own(name) || !has_its_tile,
        _ => is_own(name) || usual.get(name) != Some(value),
    });
    let changed: Vec<_> =
        properties(object).iter().filter(|own| !properties(template).contains(own)).cloned().collect();
    instance.children = Vec::from_iter((!changed.is_empty()).then(|| Element::new("properties").holding(changed)));
    Some(instance.holding(figure(object).filter(|own| is_own(&own.name) || Some(*own) != figure(template)).cloned()))
}

impl MapWriter<'_, '_> {
    /// The object of a shape, as an instance of its template where it has one and still fits it.
    pub(super) fn linked(&mut self, object: Element, shape: &Shape, layer: &ShapeLayer) -> Result<Element> {
        let (kept, of_level) = (Kept::of(&shape.properties, TILED), Kept::of(&self.played.level.properties, TILED));
        let (Some(name), Some(Property::Record { fields, .. })) = (kept.text(FROM_TEMPLATE), of_level.0.get(TEMPLATES))
        else {
            return Ok(object);
        };
        // A template is kept as a layer with one shape.
        let Some(kept_layer) = Kept(fields).text(name).and_then(|source| text::read::<ShapeLayer>(source).value.ok())
        else {
            return Ok(object);
        };
        let tile_of = |shape: &Shape, layer: &ShapeLayer| match shape.figure {
            Figure::Tile { set, tile, flip } => Some((layer.tilesets.get(usize::from(set))?.clone(), tile, flip)),
            _ => None,
        };
        let Some(base) = kept_layer.shapes.first() else { return Ok(object) };
        let (tile, mut root, mut gid) = (tile_of(base, &kept_layer), Element::new("template"), 0);
        if let Some((id, tile, flip)) = &tile {
            if !self.export.project.tilesets.contains_key(id) {
                return Ok(object);
            }
            let (file, columns, _) = self.sheets.written(id, self.export)?;
            gid = Numbers::alone(columns).gid(*tile, *flip);
            root.children.push(Element::new("tileset").with("firstgid", 1).with("source", format!("../{file}")));
        }
        let mut template = objects::object(base, 0, gid);
        template.attributes.retain(|(name, _)| !matches!(name.as_str(), "id" | "x" | "y"));
        let is_own = |name: &str| kept.text(OWN_VALUES).is_some_and(|own| own.split(' ').any(|own| own == name));
        let Some(instance) = instance(&object, &template, is_own, tile == tile_of(shape, layer)) else {
            return Ok(object);
        };
        let (root, (stem, ending)) = (root.holding([template]), name.rsplit_once('.').unwrap_or((name, "")));
        let (ending, source) =
            if ending == "tj" { ("tj", as_json::template(&root)) } else { ("tx", root.into_xml().concat()) };
        let key = (name.to_owned(), source);
        if !self.sheets.templates.contains_key(&key) {
            let file = format!("templates/{}.{ending}", self.sheets.template_names.fresh(&safe_name(stem)));
            self.export.out.add(&file, key.1.as_bytes())?;
            self.sheets.templates.insert(key.clone(), file);
        }
        Ok(instance.with_some("template", self.sheets.templates.get(&key)))
    }
}
