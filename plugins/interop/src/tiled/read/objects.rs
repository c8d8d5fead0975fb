//! Objects as shapes, with their templates filled in.

use std::path::Path;
use std::rc::Rc;

use barrow_engine::{Id, text};
use barrow_tiles::{Figure, Property, Shape, ShapeLayer, TextStyle};

use super::tileset::Numbering;
use super::{Reader, identity};
use crate::kept::{self, TILED};
use crate::tiled::element::Element;
use crate::tiled::properties;
use crate::tiled::words::{FROM_TEMPLATE, OWN_VALUES};
use crate::{Error, Result, source};

const KNOWN: &[&str] = &[
    "id",
    "name",
    "type",
    "class",
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "gid",
    "visible",
    "template",
    "properties",
    "ellipse",
    "capsule",
    "point",
    "polygon",
    "polyline",
    "text",
];

const MOST_OPEN_TEMPLATES: usize = 8;

/// An object that others borrow from, with the tileset of its tile.
#[derive(Debug)]
pub struct Template {
    object: Element,
    numbering: Numbering,
    name: Id,
    /// What a level keeps of it.
    kept: String,
}

/// An object with whatever it does not say taken from its template.
fn filled_in(object: &Element, template: &Element) -> Element {
    let mut filled = object.clone();
    let has_class = !object.class().is_empty();
    let borrowed = template.attributes.iter().filter(|(name, _)| !(name == "id" || (has_class && name == "class")));
    filled = borrowed.fold(filled, |filled, (name, value)| filled.with(name, value));
    // Of two figures the first counts, and of two properties the last.
    let (properties, figures): (Vec<_>, Vec<_>) =
        template.children.iter().cloned().partition(|child| child.name == "properties");
    filled.children.splice(..0, properties);
    filled.holding(figures)
}

fn points(line: &Element) -> Result<Vec<(f32, f32)>> {
    let number = |text: &str| text.parse().ok().filter(|number: &f32| number.is_finite());
    let point = |word: &str| word.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    let words = line.words("points").split_ascii_whitespace();
    words.map(|word| point(word).ok_or_else(|| Error(format!("\"{word}\" is not a point such as 3,4")))).collect()
}

/// About how much memory an element takes.
fn weight(element: &Element) -> usize {
    let attributes = element.attributes.iter().map(|(_, value)| value.len() + size_of::<(Id, String)>());
    attributes.chain(element.children.iter().map(weight)).sum::<usize>() + element.text.len() + size_of::<Element>()
}

impl Reader<'_> {
    /// The objects of a layer, or the collision shapes of a tile.
    pub(super) fn object_layer(&mut self, group: &Element, file: &Path, numbering: &Numbering) -> Result<ShapeLayer> {
        let in_order = group.words("draworder") == "index";
        let mut layer = ShapeLayer { color: self.color(group, "color"), in_order, ..ShapeLayer::default() };
        for object in group.all("object") {
            let shape = self.object(object, file, numbering, &mut layer.tilesets);
            layer.shapes.push(shape.map_err(|error| error.at(format_args!("the object {}", object.words("id"))))?);
        }
        Ok(layer)
    }

    fn object(
        &mut self,
        object: &Element,
        file: &Path,
        numbering: &Numbering,
        tilesets: &mut Vec<Id>,
    ) -> Result<Shape> {
        let named = object.get("template").filter(|named| !named.is_empty());
        let template = named.map(|named| self.template(&source::beside(file, named)).map_err(|error| error.at(named)));
        let Some(template) = template.transpose()?.flatten() else { return self.shape(object, numbering, tilesets) };
        self.import.budget.hold(weight(&template.object))?;
        let numbering = if object.get("gid").is_some() { numbering } else { &template.numbering };
        let mut shape = self.shape(&filled_in(object, &template.object), numbering, tilesets)?;
        let attributes = object.attributes.iter().map(|(name, _)| if name == "class" { "type" } else { name });
        let own: Vec<_> = attributes.chain(object.children.iter().map(|child| child.name.as_str())).collect();
        let own = own.into_iter().filter(|name| !["id", "x", "y", "template", "properties"].contains(name));
        let link = [(FROM_TEMPLATE, template.name.to_string()), (OWN_VALUES, own.collect::<Vec<_>>().join(" "))];
        let link = link.map(|(name, text)| (name, (!text.is_empty()).then_some(Property::Text(text))));
        kept::keep(&mut shape.properties, TILED, kept::record(link));
        self.used_templates.entry(template.name.clone()).or_insert_with(|| Property::Text(template.kept.clone()));
        Ok(shape)
    }

    fn template(&mut self, file: &Path) -> Result<Option<Rc<Template>>> {
        if let Some(template) = self.templates.get(&identity(file)) {
            return Ok(template.clone());
        }
        if self.open_templates >= MOST_OPEN_TEMPLATES {
            return Err(Error(format!("it is past the limit of {MOST_OPEN_TEMPLATES} templates within one another")));
        }
        // A template's tileset may have a tile whose shapes name the template again.
        self.templates.insert(identity(file), None);
        let bytes = match source::read(file) {
            Ok(bytes) => bytes,
            Err(error) => {
                self.import.skip(format!(
                    "The template {} is missing ({error}), so its objects have only their own values.",
                    source::stem(file)
                ));
                return Ok(None);
            }
        };
        self.import.skip(
            "Objects have their templates' values, and do not follow the files. An export to Tiled links them again.",
        );
        let root = self.root(&bytes, "template")?;
        let object = root.child("object").cloned().ok_or_else(|| Error::new("the template has no object"))?;
        self.open_templates += 1;
        let (numbering, mut alone) = (self.numbering(&root, file)?, ShapeLayer::default());
        self.open_templates -= 1;
        alone.shapes = vec![self.shape(&object, &numbering, &mut alone.tilesets)?].into();
        let ending = if source::decode(&bytes)?.trim_start().starts_with('{') { "tj" } else { "tx" };
        let name = format!("{}.{ending}", self.template_names.fresh(&source::stem(file))).into();
        let kept = text::write(&alone).map_err(Error::new)?;
        let template = Some(Rc::new(Template { object, numbering, name, kept }));
        self.templates.insert(identity(file), template.clone());
        Ok(template)
    }

    fn shape(&mut self, object: &Element, numbering: &Numbering, tilesets: &mut Vec<Id>) -> Result<Shape> {
        let tile = numbering.placed(object.whole("gid")?.unwrap_or_default(), tilesets)?;
        let mut figures = object.children.iter().filter_map(|child| self.figure(child).transpose());
        let figure = match tile {
            Some(tile) => Figure::Tile { set: tile.set, tile: tile.tile, flip: tile.flip },
            None => figures.next().transpose()?.unwrap_or_default(),
        };
        Ok(Shape {
            number: object.whole("id")?.unwrap_or_default(),
            name: object.words("name").into(),
            class: object.class(),
            at: (object.float("x", 0.0)?, object.float("y", 0.0)?),
            size: (object.float("width", 0.0)?, object.float("height", 0.0)?),
            rotation: object.float("rotation", 0.0)?,
            hidden: !object.flag("visible", true)?,
            figure,
            properties: properties::read_with_rest(object, KNOWN, "an object", self.notes())?,
        })
    }

    fn figure(&mut self, child: &Element) -> Result<Option<Figure>> {
        Ok(Some(match child.name.as_str() {
            "ellipse" => Figure::Ellipse,
            "capsule" => Figure::Capsule,
            "point" => Figure::Point,
            "polygon" => Figure::Polygon(points(child)?),
            "polyline" => Figure::Line(points(child)?),
            "text" => {
                self.notes()
                    .add("Text objects keep their words and style, but only the canvas draws them, in its own font.");
                let mut style = TextStyle {
                    font: child.get("fontfamily").map(Into::into),
                    size: child.whole("pixelsize")?,
                    color: self.color(child, "color"),
                    ..TextStyle::default()
                };
                for name in ["wrap", "bold", "italic", "underline", "strikeout", "kerning"] {
                    if child.get(name).is_some() {
                        style.options.insert(name.into(), Property::Bool(child.flag(name, false)?));
                    }
                }
                let aligned = ["halign", "valign"].into_iter().filter_map(|name| Some((name, child.get(name)?)));
                style.options.extend(aligned.map(|(name, how)| (name.into(), Property::Text(how.into()))));
                Figure::Text { text: child.text.clone(), style }
            }
            _ => return Ok(None),
        }))
    }
}
