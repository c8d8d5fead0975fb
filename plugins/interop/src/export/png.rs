//! A picture of each level's art.

use barrow_engine::limits;
use barrow_project::ShotSize;

use super::Exporting;
use super::levels::layer_images;
use crate::{Error, Result};

pub fn export(export: &mut Exporting) -> Result<()> {
    while let Some(played) = export.next_level()? {
        let (name, size) = (&played.name, ShotSize::Within(limits::IMAGE_SIDE));
        let shot =
            export.project.shot(&played.level, &export.art, size, false).map_err(|error| Error::new(error).at(name))?;
        if shot.scale < 1.0 {
            export.notes.add(format!("{name} is reduced to the limit of {} pixels a side.", limits::IMAGE_SIDE));
        }
        let list = export.drawn(&played.level);
        let tilesets =
            list.layers().iter().flat_map(|layer| layer.tilesets()).filter_map(|id| export.project.tilesets.get(id));
        for path in tilesets.flat_map(|tileset| tileset.images()).chain(layer_images(&played.level)) {
            if export.art.image(path).is_none() {
                export.notes.add(format!("{path} cannot be read, so placeholders are drawn for it."));
            }
        }
        export.out.add(&format!("{name}.png"), &shot.picture.to_png().map_err(Error::new)?)?;
    }
    Ok(())
}
