//! The fields that entities of the project's own types have set, as uses of those fields and of their choices.

use barrow_crawl::{EntityKind, FieldValue};
use barrow_engine::path;
use barrow_engine::path::Path;

use crate::{DocId, Document, Name, Use};

pub(crate) fn uses(doc: &DocId, document: &Document) -> Vec<Use> {
    let Document::Level(level) = document else { return Vec::new() };
    let mut uses = Vec::new();
    for (id, entity) in level.entities.iter() {
        let EntityKind::Custom { of, fields } = &entity.kind else { continue };
        for (field, value) in fields {
            let path = path!["entities", id, "kind", "fields", field];
            let mut add = |path: Path, name: Name| {
                uses.push(Use { doc: doc.clone(), path, wants: name.kind, name, owner: "Custom" })
            };
            choices(value, &path, &mut |path, choice| add(path, Name::choice(of, field, choice)));
            add(path, Name::field(of, field));
        }
    }
    uses
}

fn choices(value: &FieldValue, at: &Path, visit: &mut impl FnMut(Path, &barrow_engine::Id)) {
    let down = |steps: Path| [at.clone(), steps].concat();
    match value {
        FieldValue::Choice(choice) => visit(down(path![0]), choice),
        FieldValue::List(items) => {
            items.iter().enumerate().for_each(|(index, item)| choices(item, &down(path![0, index]), visit))
        }
        _ => {}
    }
}
