//! The rules of auto layers.

use std::collections::HashMap;
use std::sync::Arc;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::glam::{IVec2, UVec2};
use levelsmith_runtime::limits::MAX_RULE_REACH;
use levelsmith_runtime::tiles::{ANY_TERRAIN, Need, Noise, Rule, RuleGroup, Stagger, TileStamp};

use super::layers::LayerDef;
use super::{Reader, idle, uid};
use crate::names::Unique;
use crate::reading::element::{Element, Read, Whole};
use crate::source::{Content, GridValue, Layer, Ruling};

/// What a layer's definition says of its rules.
#[derive(Clone, Default)]
pub struct RulesDef {
    groups: Arc<[RuleGroup]>,
    /// The option that turns on each optional group, by its uid.
    options: HashMap<i64, String>,
    /// The uids of other layers' definitions.
    source: Option<i64>,
    hider: Option<i64>,
    /// The uid of the levels' field that names their biomes.
    biome_field: Option<i64>,
}

/// The name of a value or a group of values in a pattern, unless the layer has none such.
fn terrain(number: i32, values: &LayerDef) -> Option<String> {
    const ANYTHING: i32 = 1_000_001;
    match number {
        ANYTHING => Some(ANY_TERRAIN.into()),
        1000.. => {
            let name = values.value_groups.get(&(i64::from(number) / 1000 - 1))?;
            values.legend.iter().any(|it| it.group == *name).then(|| name.clone())
        }
        _ => {
            let is_it = |entry: &&GridValue| i64::from(entry.value) == i64::from(number);
            Some(values.legend.iter().find(is_it)?.terrain(&values.legend))
        }
    }
}

/// `values` is the layer that it reads, and `shift` what that of its own adds to a stamp's place.
fn rule(element: &Element<'_>, values: &LayerDef, shift: Vec2) -> Read<Rule> {
    element.ignore(idle::RULE);
    let whole = |key| Read::Ok(element.whole::<i32>(key)?.unwrap_or(0));
    let pixels = |x, y| {
        Read::Ok(
            IVec2::new(whole(x)?, whole(y)?)
                .clamp(IVec2::splat(-4096), IVec2::splat(4096))
                .as_vec2(),
        )
    };
    let mut rule = Rule::default();
    rule.on = element.flag("active")? != Some(false);
    let numbers: Vec<Whole> = element.parse("pattern")?.unwrap_or_default();
    let size = numbers.len().isqrt() as i32;
    if size * size != numbers.len() as i32 || size % 2 == 0 || size / 2 > MAX_RULE_REACH {
        return Err(element.problem_at(
            "pattern",
            "a rule's pattern must be a square of 1, 3, 5, 7 or 9 cells a side",
        ));
    }
    let mut pattern = Vec::new();
    for (Whole(number), place) in numbers.into_iter().zip(0..).filter(|(it, _)| it.0 != 0) {
        let [x, y] = [place % size, place / size].map(|it| it - size / 2);
        match terrain(number.saturating_abs(), values) {
            Some(terrain) => pattern.push(Need { x, y, terrain, not: number < 0 }),
            // No cell has a value that is not defined.
            None => rule.on &= number < 0,
        }
    }
    rule.set_pattern(pattern);
    let is_stamp = element.choice("tileMode", &["Single", "Stamp"]) == Some("Stamp");
    let ids =
        |ids: Vec<Whole>| Vec::from_iter(ids.into_iter().filter_map(|it| u32::try_from(it.0).ok()));
    // Some versions write both.
    element.ignore("tileRectsIds");
    let variants: Vec<Vec<u32>> = match element.parse::<Vec<Whole>>("tileIds")?.map(ids) {
        Some(old) if is_stamp => vec![old],
        Some(old) => old.into_iter().map(|id| vec![id]).collect(),
        None => element
            .parse::<Vec<_>>("tileRectsIds")?
            .unwrap_or_default()
            .into_iter()
            .map(ids)
            .collect(),
    };
    let pivot = element.vector(["pivotX", "pivotY"], Vec2::ZERO)?.clamp(Vec2::ZERO, Vec2::ONE);
    if variants.iter().all(|tiles| tiles.len() == 1) {
        rule.tiles = variants.concat();
    } else {
        rule.stamps = variants.into_iter().map(|tiles| TileStamp { tiles }).collect();
        rule.pivot = pivot;
    }
    rule.stops = element.flag("breakOnMatch")? == Some(true);
    rule.flip_x = element.flag("flipX")? == Some(true);
    rule.flip_y = element.flag("flipY")? == Some(true);
    rule.chance = element.number("chance")?.unwrap_or(1.0).clamp(0.0, 1.0);
    rule.opacity = element.number("alpha")?.unwrap_or(1.0).clamp(0.0, 1.0);
    rule.seed = whole("uid")?;
    let noise = Noise {
        scale: element.number("perlinScale")?.unwrap_or(0.2).clamp(0.0, 100.0),
        octaves: element.whole::<u32>("perlinOctaves")?.unwrap_or(2).clamp(1, 16),
        seed: whole("perlinSeed")?,
    };
    rule.noise = (element.flag("perlinActive")? == Some(true)).then_some(noise);
    [rule.every_column, rule.every_row] =
        pixels("xModulo", "yModulo")?.max(Vec2::ONE).as_uvec2().into();
    [rule.first_column, rule.first_row] = pixels("xOffset", "yOffset")?.as_ivec2().into();
    rule.stagger = match element.choice("checker", &["None", "Horizontal", "Vertical"]) {
        Some("Horizontal") => Stagger::Rows,
        Some("Vertical") => Stagger::Columns,
        _ => Stagger::Neither,
    };
    let offset = pixels("tileXOffset", "tileYOffset")? + if is_stamp { shift } else { Vec2::ZERO };
    let least = pixels("tileRandomXMin", "tileRandomYMin")?;
    let most = pixels("tileRandomXMax", "tileRandomYMax")?;
    rule.offset = Vec2::new(offset.x, 0.0 - offset.y);
    rule.jitter_min = Vec2::new(least.x, 0.0 - most.y);
    rule.jitter_max = Vec2::new(most.x, 0.0 - least.y);
    let outside = element.whole::<i32>("outOfBoundsValue")?;
    rule.stays_inside =
        outside.is_none() && rule.pattern().iter().any(|need| need.way() != Default::default());
    rule.outside = outside.and_then(|value| terrain(value, values)).unwrap_or_default();
    Ok(rule)
}

impl Reader<'_> {
    /// Needs all layers defined, as it may read the values of any.
    pub fn define_rules(&mut self, layer: &Element<'_>) -> Read<()> {
        let own = uid(layer, "uid")?;
        let mut rules = RulesDef {
            source: layer.whole("autoSourceLayerDefUid")?.filter(|it| *it != own),
            hider: layer.whole("autoTilesKilledByOtherLayerUid")?,
            biome_field: layer.whole("biomeFieldUid")?,
            ..RulesDef::default()
        };
        let Some(definition) = self.layers.get(&own) else { return Ok(()) };
        rules.source.take_if(|_| !definition.legend.is_empty());
        let values = rules.source.and_then(|it| self.layers.get(&it)).unwrap_or(definition);
        let shift = (definition.pivot * layer.number("gridSize")?.unwrap_or(0.0))
            .clamp(Vec2::ZERO, Vec2::splat(4096.0));
        let mut names = Unique::default();
        let mut groups = Vec::new();
        for element in layer.list("autoRuleGroups")? {
            element.ignore(idle::RULE_GROUP);
            let mut group = RuleGroup::default();
            group.name = names.claim(&element.filled("name").unwrap_or("Rules".into()));
            group.rules = element
                .list("rules")?
                .iter()
                .map(|it| rule(it, values, shift))
                .collect::<Read<_>>()?;
            let is_active = element.flag("active")? != Some(false);
            let is_optional = element.flag("isOptional")? == Some(true);
            let needs_all = element.whole("biomeRequirementMode")? == Some(1);
            let biomes: Vec<String> = element.parse("requiredBiomeValues")?.unwrap_or_default();
            let group_uid = uid(&element, "uid")?;
            if is_active && !biomes.is_empty() && rules.biome_field.is_some() {
                group.only_with = biomes;
                group.needs_all = needs_all;
            } else if is_optional {
                // It must not be taken for a biome of the same name.
                group.only_with = vec![format!("with {}", group.name)];
                rules.options.insert(group_uid, group.only_with[0].clone());
            } else {
                group.on = is_active;
            }
            groups.push(group);
        }
        rules.groups = groups.into();
        self.layers.entry(own).or_default().rules = rules;
        Ok(())
    }

    /// Gives each of `layers` its rules. The last of them are those of `elements`, in their order.
    pub fn attach_rules(
        &mut self,
        level: &Element<'_>,
        elements: &[&Element<'_>],
        layers: &mut [Layer],
    ) -> Read<()> {
        let first = layers.len() - elements.len();
        let uids = elements.iter().map(|it| uid(it, "layerDefUid")).collect::<Read<Vec<_>>>()?;
        let index_of =
            |uid: Option<i64>| Some(first + uids.iter().position(|it| Some(*it) == uid)?);
        for (place, element) in elements.iter().enumerate() {
            let Some(definition) = self.layers.get(&uids[place]).cloned() else { continue };
            let RulesDef { groups, options, source, hider, biome_field } = &definition.rules;
            let has_values =
                |index: usize| layers[index].grid().is_some_and(|it| !it.legend.is_empty());
            let reads = index_of(*source);
            if groups.iter().all(|it| it.rules.is_empty())
                || !has_values(reads.unwrap_or(first + place))
            {
                continue;
            }
            let own = element.whole("overrideTilesetUid")?.or(element.whole("__tilesetDefUid")?);
            let tileset_uid = own.or(definition.tileset);
            let Some(tileset) = self.layer_tileset(element, tileset_uid) else { continue };
            let chosen: Vec<i64> = element.parse("optionalRules")?.unwrap_or_default();
            let mut words = biomes(level, *biome_field)?;
            words.extend(chosen.iter().filter_map(|uid| options.get(uid).cloned()));
            let opaque = self.ready_tiles(element, tileset_uid, tileset, groups)?;
            let Content::Grid(grid) = &mut layers[first + place].content else { continue };
            let spare = grid.cell_size.as_vec2()
                - self.source.tilesets[tileset as usize].tile_size.as_vec2();
            let count = |key| Read::Ok(element.whole::<u32>(key)?.unwrap_or(1).max(1));
            let size = UVec2::new(count("__cWid")?, count("__cHei")?);
            self.budget.spend_ruled_cells(element, size)?;
            grid.ruling = Some(Ruling {
                groups: groups.clone(),
                tileset,
                opaque,
                nudge: (spare * (definition.pivot - Vec2::Y)).round().as_ivec2(),
                reads,
                hidden_by: index_of(*hider),
                options: words,
                seed: element.whole::<i64>("seed")?.unwrap_or(0) as i32,
                size,
                cells: Default::default(),
            });
        }
        Ok(())
    }
}

/// The values that `level` has in its field with the uid `field`.
fn biomes(level: &Element<'_>, field: Option<i64>) -> Read<Vec<String>> {
    for instance in level.list("fieldInstances")? {
        if Some(uid(&instance, "defUid")?) == field
            && let Some(value) = instance.json("__value")
        {
            let items = if value.is_list() { value.items()? } else { vec![value] };
            return Ok(items
                .into_iter()
                .filter(|it| !it.is_null())
                .map(|it| it.text().into())
                .collect());
        }
    }
    Ok(Vec::new())
}
