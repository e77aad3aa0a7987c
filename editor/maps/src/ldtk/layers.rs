//! Layer definitions, their instances, and the values of IntGrids.

use std::collections::{BTreeSet, HashMap};

use levelsmith_runtime::glam::{IVec2, UVec2};
use levelsmith_runtime::limits::MAX_CELL_DISTANCE;
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::{Rect, Vec2};
use serde::Deserialize;

use super::fields::Cells;
use super::rules::RulesDef;
use super::{Reader, idle, uid};
use crate::names::Unique;
use crate::reading::element::{Element, Read, Whole};
use crate::source::{Content, Grid, GridValue, Layer, Style};

#[derive(Clone, Default)]
pub struct LayerDef {
    /// How much slower than the level it scrolls.
    depth: Vec2,
    opacity: Option<f32>,
    offset: Vec2,
    pub legend: Vec<GridValue>,
    /// The names of the groups of values, by their uids.
    pub value_groups: HashMap<i64, String>,
    pub rules: RulesDef,
    /// Where in its cell a tile of another size lies.
    pub pivot: Vec2,
    pub tileset: Option<i64>,
}

/// A cell of an IntGrid before version 0.8, whose values count from 0.
#[derive(Deserialize)]
struct OldCell {
    #[serde(rename = "coordId")]
    index: u32,
    v: i32,
}

impl Reader<'_> {
    pub fn define_layer(&mut self, element: &Element<'_>) -> Read<()> {
        element.ignore(idle::LAYER_DEFINITION);
        let name = element.string("identifier");
        let value_groups = value_groups(element)?;
        let definition = LayerDef {
            depth: element.vector(["parallaxFactorX", "parallaxFactorY"], Vec2::ZERO)?,
            opacity: element.number("displayOpacity")?,
            offset: element.vector(["pxOffsetX", "pxOffsetY"], Vec2::ZERO)?,
            legend: legend(element, &value_groups)?,
            value_groups,
            rules: RulesDef::default(),
            pivot: element.vector(["tilePivotX", "tilePivotY"], Vec2::ZERO)?,
            tileset: element.whole("autoTilesetDefUid")?.or(element.whole("tilesetDefUid")?),
        };
        if element.flag("parallaxScaling")? != Some(false) && definition.depth.x != 0.0 {
            let message = "these layers keep their parallax, but are not scaled by it";
            self.report.list(element, message, &name);
        }
        self.layers.insert(uid(element, "uid")?, definition);
        Ok(())
    }

    pub fn layer(&mut self, layer: &Element<'_>, level_size: Vec2) -> Read<Layer> {
        layer.ignore(idle::LAYER);
        let definition = self.layers.get(&uid(layer, "layerDefUid")?).cloned().unwrap_or_default();
        let offset = definition.offset + layer.vector(["pxOffsetX", "pxOffsetY"], Vec2::ZERO)?;
        let opacity = layer.number("__opacity")?.or(definition.opacity);
        let style = Style {
            offset: layer.vector(["__pxTotalOffsetX", "__pxTotalOffsetY"], offset)?,
            opacity: opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            parallax: Vec2::ONE - definition.depth,
            visible: layer.flag("visible")?.unwrap_or(true),
            ..Style::default()
        };
        let cell_size = layer.extent(["__gridSize"; 2])?;
        let kind = layer.choice("__type", &["Entities", "IntGrid", "Tiles", "AutoLayer"]);
        let content = if kind == Some("Entities") {
            layer.ignore("__cWid __tilesetDefUid");
            let cells = Cells { size: cell_size.as_vec2(), offset: style.offset };
            let entities = layer.list("entityInstances")?;
            let objects =
                entities.iter().map(|entity| self.entity(entity, cells)).collect::<Read<_>>()?;
            Content::Objects(objects)
        } else {
            let room = Rect::between(-style.offset, level_size - style.offset);
            let tiles = self.tiles(layer, &definition, cell_size, room)?;
            let values = values(layer)?;
            self.budget.spend_tiles(layer, tiles.len() + values.len())?;
            let mut legend = if kind == Some("IntGrid") { definition.legend } else { Vec::new() };
            self.add_undefined(layer, &values, &mut legend);
            Content::Grid(Grid {
                cell_size,
                // In LDtk, a tileset takes the place of the colours.
                shows_values: definition.tileset.is_none() && tiles.is_empty(),
                tiles,
                values,
                legend,
                drawn_as_listed: true,
                ..Grid::default()
            })
        };
        Ok(Layer {
            id: layer.string("iid"),
            ..Layer::new(layer.string("__identifier"), style, content)
        })
    }

    fn add_undefined(
        &mut self,
        layer: &Element<'_>,
        values: &[(IVec2, u32)],
        legend: &mut Vec<GridValue>,
    ) {
        let mut undefined: BTreeSet<_> = values.iter().map(|(_, value)| *value).collect();
        legend.iter().for_each(|entry| _ = undefined.remove(&entry.value));
        for value in undefined {
            let message = "these IntGrid values are not defined, and are kept in white";
            self.report.list(layer, message, &format!("{}/{value}", layer.string("__identifier")));
            let [name, group] = Default::default();
            legend.push(GridValue { value, name, group, color: Color::WHITE });
        }
    }
}

fn values(layer: &Element<'_>) -> Read<Vec<(IVec2, u32)>> {
    let numbered: Vec<(u32, u32)> = match layer.parse::<Vec<Whole>>("intGridCsv")? {
        Some(values) => {
            let refuse = |_| layer.problem_at("intGridCsv", "the values of an IntGrid start at 0");
            let cell = |(index, Whole(value))| Ok((index, u32::try_from(value).map_err(refuse)?));
            (0..).zip(values).map(cell).collect::<Read<_>>()?
        }
        None => {
            let cells: Vec<OldCell> = layer.parse("intGrid")?.unwrap_or_default();
            cells.iter().map(|cell| (cell.index, cell.v.saturating_add(1).max(0) as u32)).collect()
        }
    };
    let columns = layer.whole::<u32>("__cWid")?.unwrap_or(1).max(1);
    let place = |(index, value): (u32, u32)| {
        let cell = UVec2::new(index % columns, index / columns);
        (cell.max_element() < MAX_CELL_DISTANCE as u32).then(|| (cell.as_ivec2(), value))
    };
    let cells = numbered.into_iter().filter(|(_, value)| *value != 0).map(place);
    cells.collect::<Option<_>>().ok_or_else(|| {
        layer.problem(format!("this layer is over {MAX_CELL_DISTANCE} cells long, the limit"))
    })
}

fn value_groups(definition: &Element<'_>) -> Read<HashMap<i64, String>> {
    let mut names = Unique::default();
    let mut groups = HashMap::new();
    for group in definition.list("intGridValuesGroups")? {
        group.ignore(idle::VALUE_GROUP);
        let uid = uid(&group, "uid")?;
        let name = group.filled("identifier").map_or_else(|| format!("group {uid}"), Into::into);
        groups.insert(uid, names.claim(&name));
    }
    Ok(groups)
}

fn legend(definition: &Element<'_>, groups: &HashMap<i64, String>) -> Read<Vec<GridValue>> {
    let entry = |(element, position): (Element<'_>, u32)| {
        element.ignore(idle::VALUE);
        Ok(GridValue {
            value: element.whole("value")?.unwrap_or(position),
            name: element.string("identifier"),
            group: groups.get(&uid(&element, "groupUid")?).cloned().unwrap_or_default(),
            color: element.color("color")?.unwrap_or(Color::WHITE),
        })
    };
    definition.list("intGridValues")?.into_iter().zip(1..).map(entry).collect()
}
