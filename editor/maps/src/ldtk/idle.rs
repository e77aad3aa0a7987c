//! The attributes that mean nothing to a game, by object. The report names all others that are
//! not read. `tests/src/import/attributes/ldtk.txt` gives the reason for each.

pub const PROJECT: &str = "__header__ __FORCED_REFS jsonVersion appBuildId iid nextUid name toc
    identifierStyle levelNamePattern flags tutorialDesc customCommands externalLevels minifyJson
    backupOnSave backupLimit backupRelPath exportPng exportTiled exportLevelBg imageExportMode
    pngFilePattern simplifiedExport defaultPivotX defaultPivotY defaultEntityWidth
    defaultEntityHeight defaultLevelBgColor";
pub const WORLD: &str = "worldGridWidth worldGridHeight defaultLevelWidth defaultLevelHeight";
/// Its world reads where a level lies and which file it is in.
pub const LEVEL: &str =
    "__header__ uid bgColor __smartColor useAutoIdentifier bgPos __bgPos bgPivotX
    bgPivotY worldX worldY worldDepth externalRelPath __neighbours";
pub const LAYER: &str = "__cHei __tilesetRelPath levelId seed optionalRules intGrid";
pub const LAYER_DEFINITION: &str = "__type type gridSize doc uiColor uiFilterTags guideGridWid
    guideGridHei inactiveOpacity hideInList hideFieldsWhenInactive canSelectWhenInactive
    renderInWorldView useAsyncRender requiredTags excludedTags autoSourceLayerDefUid biomeFieldUid
    autoTilesKilledByOtherLayerUid";
pub const RULE_GROUP: &str = "collapsed color icon usesWizard";
pub const RULE: &str = "size invalidated";
pub const VALUE: &str = "tile";
pub const VALUE_GROUP: &str = "color";
/// With those that are read.
pub const TILE: &str = "px src f a t d __x __y __srcX __srcY coordId tileId";
pub const TILESET: &str = "__cWid __cHei tags tagsSourceEnumUid savedSelections cachedPixelData";
pub const ENUM: &str = "uid tags iconTilesetUid externalFileChecksum";
pub const ENUM_VALUE: &str = "color";
pub const ENTITY: &str = "__grid __cx __cy __worldX __worldY __tags";
pub const ENTITY_DEFINITION: &str =
    "showName uiTileRect exportToToc maxCount maxPerLevel limitScope
    limitBehavior discardExcess allowOutOfBounds resizableX resizableY keepAspectRatio minWidth
    maxWidth minHeight maxHeight nineSliceBorders tilesetId tileId";
pub const FIELD: &str = "defUid __tile realEditorValues";
pub const FIELD_DEFINITION: &str = "uid type isArray arrayMinLength arrayMaxLength regex
    acceptFileTypes textLanguageMode textLangageMode tilesetUid allowedRefs allowedRefsEntityUid allowedRefTags
    allowOutOfLevelRef symmetricalRef autoChainRef searchable exportToToc useForSmartColor
    editorDisplayMode editorDisplayScale editorDisplayPos editorDisplayColor editorLinkStyle
    editorAlwaysShow editorShowInWorld editorCutLongValues editorTextPrefix editorTextSuffix";
pub const REFERENCE: &str = "layerIid levelIid worldIid";
