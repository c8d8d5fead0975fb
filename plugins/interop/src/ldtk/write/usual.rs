//! What LDtk's schema requires and Barrow has no opinion on, as LDtk itself sets it.

use serde_json::Value;

/// The members of several objects in one. Of two with the same name, the later counts.
pub fn joined(objects: impl IntoIterator<Item = Value>) -> Value {
    let members =
        objects.into_iter().filter_map(|object| if let Value::Object(members) = object { Some(members) } else { None });
    Value::Object(members.flatten().collect())
}

/// Some usual members, with others added or put in their place.
pub fn with(usual: &str, more: Value) -> Value {
    joined([serde_json::from_str(usual).unwrap_or_default(), more])
}

pub const PROJECT: &str = r##"{
    "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "doc": "https://ldtk.io/json",
        "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "appVersion": "1.5.3"},
    "jsonVersion": "1.5.3", "appBuildId": 0, "identifierStyle": "Free", "toc": [],
    "worldLayout": null, "worldGridWidth": null, "worldGridHeight": null,
    "defaultLevelWidth": null, "defaultLevelHeight": null, "defaultPivotX": 0, "defaultPivotY": 0,
    "defaultEntityWidth": 16, "defaultEntityHeight": 16, "bgColor": "#40465B", "defaultLevelBgColor": "#696A79",
    "minifyJson": true, "externalLevels": false, "exportTiled": false, "simplifiedExport": false,
    "imageExportMode": "None", "exportLevelBg": true, "pngFilePattern": null, "backupOnSave": false,
    "backupLimit": 10, "backupRelPath": null, "levelNamePattern": "Level_%idx", "tutorialDesc": null,
    "customCommands": []
}"##;

pub const LEVEL: &str = r##"{
    "useAutoIdentifier": false, "bgRelPath": null, "bgPos": null, "bgPivotX": 0.5, "bgPivotY": 0.5,
    "__smartColor": "#ADADB5", "__bgPos": null, "externalRelPath": null
}"##;

pub const LAYER: &str = r##"{
    "doc": null, "uiColor": null, "guideGridWid": 0, "guideGridHei": 0, "inactiveOpacity": 1, "hideInList": false,
    "hideFieldsWhenInactive": true, "canSelectWhenInactive": true, "renderInWorldView": true,
    "requiredTags": [], "excludedTags": [], "autoTilesKilledByOtherLayerUid": null,
    "uiFilterTags": [], "useAsyncRender": false, "biomeFieldUid": null
}"##;

pub const GROUP: &str = r##"{
    "color": null, "icon": null, "usesWizard": false, "requiredBiomeValues": [], "biomeRequirementMode": 0
}"##;

pub const TILESET: &str = r##"{"tags": [], "savedSelections": [], "cachedPixelData": null}"##;

pub const ENUM: &str =
    r##"{"iconTilesetUid": null, "externalRelPath": null, "externalFileChecksum": null, "tags": []}"##;

pub const ENTITY: &str = r##"{
    "tags": [], "exportToToc": false, "allowOutOfBounds": true, "doc": null, "minWidth": null, "maxWidth": null,
    "minHeight": null, "maxHeight": null, "keepAspectRatio": false, "tileOpacity": 1, "fillOpacity": 0.2,
    "lineOpacity": 1, "hollow": false, "showName": true, "tileRenderMode": "FitInside", "uiTileRect": null,
    "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne"
}"##;

pub const FIELD: &str = r##"{
    "doc": null, "arrayMinLength": null, "arrayMaxLength": null, "editorDisplayScale": 1,
    "editorDisplayPos": "Above", "editorLinkStyle": "CurvedArrow", "editorDisplayColor": null,
    "editorAlwaysShow": false, "editorShowInWorld": true, "editorCutLongValues": true, "editorTextSuffix": null,
    "editorTextPrefix": null, "useForSmartColor": false, "exportToToc": false, "searchable": false, "regex": null,
    "acceptFileTypes": null, "textLanguageMode": null, "symmetricalRef": false, "autoChainRef": true,
    "allowOutOfLevelRef": true, "allowedRefs": "Any", "allowedRefsEntityUid": null, "allowedRefTags": [],
    "tilesetUid": null
}"##;
