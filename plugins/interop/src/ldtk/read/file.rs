//! What is read of an LDtk file. Whatever some version lacks has a default.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Reads null as the default.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// Structs whose fields have LDtk's names, and may each be absent or null.
macro_rules! lenient {
    ($(struct $name:ident { $($field:ident $(as $key:literal)?: $type:ty),* $(,)? })*) => {$(
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name {
            $(#[serde(deserialize_with = "or_default" $(, rename = $key)?)] pub $field: $type,)*
        }
    )*};
}

lenient! {
    struct Project {
        json_version: String,
        defs: Definitions,
        levels: Vec<Level>,
        worlds: Vec<World>,
        world_layout: String,
        world_grid_width: Option<i32>,
        world_grid_height: Option<i32>,
        default_grid_size: Option<u32>,
    }

    struct World {
        identifier: String,
        levels: Vec<Level>,
        world_layout: String,
        world_grid_width: Option<i32>,
        world_grid_height: Option<i32>,
    }

    struct Definitions {
        layers: Vec<LayerDef>,
        entities: Vec<EntityDef>,
        tilesets: Vec<TilesetDef>,
        enums: Vec<EnumDef>,
        external_enums: Vec<EnumDef>,
    }

    struct LayerDef {
        uid: i64,
        identifier: String,
        kind as "__type": String,
        grid_size: u32,
        int_grid_values: Vec<ValueDef>,
        auto_rule_groups: Vec<GroupDef>,
        auto_source_layer_def_uid: Option<i64>,
        auto_tileset_def_uid: Option<i64>,
        tileset_def_uid: Option<i64>,
        auto_tiles_killed_by_other_layer_uid: Option<i64>,
        biome_field_uid: Option<i64>,
        tile_pivot_x: f64,
        tile_pivot_y: f64,
        parallax_factor_x: f32,
        parallax_factor_y: f32,
        parallax_scaling: bool,
    }

    struct ValueDef {
        value: Option<u32>,
        identifier: String,
        color: String,
        group_uid: i64,
    }

    struct GroupDef {
        uid: i64,
        name: String,
        active: Option<bool>,
        is_optional: bool,
        required_biome_values: Vec<String>,
        biome_requirement_mode: u8,
        rules: Vec<RuleDef>,
    }

    struct RuleDef {
        active: Option<bool>,
        size: i32,
        pattern: Vec<i64>,
        tile_ids: Vec<u32>,
        tile_rects_ids: Vec<Vec<u32>>,
        tile_mode: String,
        chance: Option<f32>,
        alpha: Option<f32>,
        break_on_match: bool,
        flip_x: bool,
        flip_y: bool,
        x_modulo: u32,
        y_modulo: u32,
        x_offset: i32,
        y_offset: i32,
        checker: String,
        tile_x_offset: i32,
        tile_y_offset: i32,
        tile_random_x_min: i32,
        tile_random_x_max: i32,
        tile_random_y_min: i32,
        tile_random_y_max: i32,
        pivot_x: f32,
        pivot_y: f32,
        out_of_bounds_value: Option<u32>,
        perlin_active: bool,
        perlin_seed: f64,
        perlin_scale: f32,
        perlin_octaves: f32,
    }

    struct TilesetDef {
        uid: i64,
        identifier: String,
        rel_path: String,
        embed_atlas: Option<String>,
        px_wid: u32,
        px_hei: u32,
        tile_grid_size: u32,
        spacing: u32,
        padding: u32,
        enum_tags: Vec<EnumTag>,
        custom_data: Vec<CustomData>,
    }

    struct EnumTag {
        enum_value_id: String,
        tile_ids: Vec<u32>,
    }

    struct CustomData {
        tile_id: u32,
        data: String,
    }

    struct EnumDef {
        identifier: String,
        values: Vec<EnumValue>,
    }

    struct EnumValue {
        id: String,
    }

    struct EntityDef {
        uid: i64,
        identifier: String,
        width: i32,
        height: i32,
        resizable_x: bool,
        resizable_y: bool,
        pivot_x: f64,
        pivot_y: f64,
        color: String,
        tileset_id: Option<i64>,
        tile_id: Option<u32>,
        tile_rect: Option<TileRect>,
        tags: Vec<String>,
        max_count: i64,
        field_defs: Vec<FieldDef>,
    }

    struct TileRect {
        tileset_uid: i64,
        x: u16,
        y: u16,
        w: u16,
        h: u16,
    }

    struct FieldDef {
        identifier: String,
        kind as "__type": String,
        can_be_null: bool,
        min: Option<f64>,
        max: Option<f64>,
        default_override: Value,
    }

    struct Level {
        identifier: String,
        world_x: i32,
        world_y: i32,
        world_depth: i32,
        px_wid: u32,
        px_hei: u32,
        background as "__bgColor": String,
        bg_rel_path: String,
        bg_pos: String,
        bg_pivot_x: f32,
        bg_pivot_y: f32,
        bg_place as "__bgPos": Option<BackgroundPlace>,
        external_rel_path: String,
        field_instances: Vec<Field>,
        layer_instances: Option<Vec<Layer>>,
    }

    struct BackgroundPlace {
        top_left_px: [f32; 2],
        scale: [f32; 2],
        crop_rect: [f32; 4],
    }

    struct Layer {
        layer_def_uid: i64,
        identifier as "__identifier": String,
        columns as "__cWid": u32,
        rows as "__cHei": u32,
        opacity as "__opacity": Option<f32>,
        total_offset_x as "__pxTotalOffsetX": i32,
        total_offset_y as "__pxTotalOffsetY": i32,
        px_offset_x: i32,
        px_offset_y: i32,
        override_tileset_uid: Option<i64>,
        visible: Option<bool>,
        seed: i64,
        optional_rules: Vec<i64>,
        int_grid_csv: Vec<u32>,
        int_grid: Vec<OldCell>,
        auto_layer_tiles: Vec<Tile>,
        grid_tiles: Vec<Tile>,
        entity_instances: Vec<Entity>,
    }

    struct OldCell {
        coord_id: usize,
        v: u32,
    }

    struct Tile {
        px: [f64; 2],
        src: [u32; 2],
        f: u8,
        a: Option<f32>,
    }

    struct Entity {
        def_uid: i64,
        identifier as "__identifier": String,
        iid: String,
        px: [f64; 2],
        width: Option<i32>,
        height: Option<i32>,
        field_instances: Vec<Field>,
    }

    struct Field {
        identifier as "__identifier": String,
        kind as "__type": String,
        value as "__value": Value,
        def_uid: i64,
    }
}

impl Level {
    /// Its layers, top first.
    pub fn layers(&self) -> &[Layer] {
        self.layer_instances.as_deref().unwrap_or_default()
    }
}

impl LayerDef {
    /// The tileset that one of its layers draws with.
    pub fn tileset(&self, layer: &Layer) -> Option<i64> {
        layer.override_tileset_uid.or(self.tileset_def_uid).or(self.auto_tileset_def_uid)
    }
}

impl Definitions {
    /// A layer's definition.
    pub fn layer(&self, uid: i64) -> Option<&LayerDef> {
        self.layers.iter().find(|def| def.uid == uid)
    }
}
