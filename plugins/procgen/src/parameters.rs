//! Holds a pass's parameters to the bounds that their fields declare.

use barrow_engine::path::Step;
use barrow_engine::walk::{self, Around, named_fields};
use bevy_reflect::PartialReflect;

/// Each number that is out of bounds, as the parameter that holds it and a message.
pub(crate) fn out_of_bounds(pass: &dyn PartialReflect) -> Vec<(&'static str, String)> {
    let (mut found, fields) = (Vec::new(), named_fields(pass).map_or(&[][..], |(_, fields)| fields));
    walk::walk(pass, &mut Vec::new(), Around::default(), &mut |path, value, around| {
        let parameter =
            || fields.iter().map(|field| field.name()).find(|name| path.first() == Some(&Step::from(*name)));
        found.extend(walk::out_of_bounds(value, around).and_then(|message| Some((parameter()?, message))));
    });
    found
}
