//! Entity definitions and their instances.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::schema::{Color, EntityId};
use levelsmith_runtime::tiles::Flip;

use super::fields::Cells;
use super::{Reader, idle, uid};
use crate::reading::element::{Element, Read};
use crate::source::{Class, Look, Object, Picture, Shape, Template};

const FITS: &[&str] = &[
    "Stretch",
    "FitInside",
    "Cover",
    "Repeat",
    "Crop",
    "FullSizeCropped",
    "FullSizeUncropped",
    "NineSlice",
];
/// The opacity of the box that stands in for a tile with no image.
const STAND_IN: f32 = 0.7;

#[derive(Clone, Copy)]
pub struct EntityDef {
    /// An index into the source's templates.
    template: usize,
    pivot: Vec2,
    fit: Fit,
    picture: Option<Picture>,
}

/// How an entity's tile fills its box.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Stretch,
    Inside,
    Cover,
    Repeat,
    Cropped,
    Uncropped,
}

/// The list of two numbers called `key`.
pub fn pair(element: &Element<'_>, key: &str) -> Read<Option<Vec2>> {
    match element.parse::<[f32; 2]>(key)?.map(Vec2::from) {
        Some(pair) if pair.abs().max_element() > 1e9 => {
            Err(element.problem_at(key, format!("`{key}` must be within a billion of zero")))
        }
        pair => Ok(pair),
    }
}

impl Reader<'_> {
    pub fn define_entity(&mut self, element: &Element<'_>) -> Read<()> {
        let name = element.string("identifier");
        let mode = element.choice("tileRenderMode", FITS).unwrap_or_default();
        element.ignore(idle::ENTITY_DEFINITION);
        let tile = default_tile(element)?;
        let definition = EntityDef {
            template: self.source.templates.len(),
            pivot: element.vector(["pivotX", "pivotY"], Vec2::ZERO)?,
            fit: match mode {
                "FitInside" => Fit::Inside,
                "Cover" => Fit::Cover,
                "Repeat" => Fit::Repeat,
                "Crop" | "FullSizeCropped" => Fit::Cropped,
                "FullSizeUncropped" => Fit::Uncropped,
                _ => Fit::Stretch,
            },
            picture: self.default_picture(element, tile.as_ref())?,
        };
        if mode == "NineSlice" && definition.picture.is_some() {
            let message = "the nine-slice tiles of these entities are stretched whole";
            self.report.list(element, message, &name);
        }
        let size = element.vector(["width", "height"], Vec2::splat(16.0))?.abs();
        let mut object = Object {
            class: name.clone(),
            tags: element.parse("tags")?.unwrap_or_default(),
            size,
            look: definition.picture.map(|picture| definition.look(picture, size)),
            opacity: element.number("tileOpacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            ..Object::default()
        };
        self.read_figure(element, tile.is_some(), &mut object)?;
        let class = Class {
            help: element.string("doc"),
            fields: self.field_definitions(element, "fieldDefs")?,
        };
        self.source.classes.insert(name.clone(), class);
        self.source.templates.push(Template { name, object });
        self.entities.insert(uid(element, "uid")?, definition);
        Ok(())
    }

    /// Gives `object` what shows of it where there is no tile.
    fn read_figure(
        &mut self,
        definition: &Element<'_>,
        has_tile: bool,
        object: &mut Object,
    ) -> Read<()> {
        let mode = definition.choice("renderMode", &["Rectangle", "Ellipse", "Cross", "Tile"]);
        let is_hollow = definition.flag("hollow")? == Some(true);
        let fill = definition.number("fillOpacity")?.unwrap_or(STAND_IN);
        let line = definition.number("lineOpacity")?.unwrap_or(1.0);
        let opacity = match mode {
            Some("Cross") => Some(line),
            // The editor shows the outline of every object, and the game should show nothing.
            _ if is_hollow => None,
            _ if mode == Some("Tile") || has_tile => Some(STAND_IN),
            _ => Some(fill),
        };
        let color = definition.color("color")?;
        object.color = color.zip(opacity).map(|(color, opacity)| with_alpha(color, opacity));
        if mode == Some("Ellipse") {
            object.shape = Shape::Ellipse;
        }
        let images = &mut self.source.images;
        object.stencil = match mode.filter(|_| object.color.is_some()) {
            Some("Ellipse") => Some(images.stencil("ellipse", |point| point.length() <= 1.0)),
            Some("Cross") => {
                Some(images.stencil("cross", |it| (it.x.abs() - it.y.abs()).abs() < 0.2))
            }
            _ => None,
        };
        Ok(())
    }

    fn default_picture(
        &mut self,
        definition: &Element<'_>,
        tile: Option<&Element<'_>>,
    ) -> Read<Option<Picture>> {
        if let Some(rectangle) = tile {
            return self.picture(rectangle);
        }
        let Some(index) = definition.whole::<i64>("tileId")?.and_then(|id| id.try_into().ok())
        else {
            return Ok(None);
        };
        let tileset = self.pictured_tileset(definition, uid(definition, "tilesetId")?);
        Ok(tileset.and_then(|tileset| tileset.picture(index)))
    }

    /// Stands in for the definition `uid`, which the project lacks.
    fn define_lost(&mut self, instance: &Element<'_>, uid: i64, name: String) -> EntityDef {
        let message = "these entities have lost their definition, and keep only their own values";
        self.report.list(instance, message, &name);
        let template = self.source.templates.len();
        let object = Object { class: name.clone(), ..Object::default() };
        self.source.templates.push(Template { name, object });
        let definition =
            EntityDef { template, pivot: Vec2::ZERO, fit: Fit::Stretch, picture: None };
        self.entities.insert(uid, definition);
        definition
    }

    pub fn entity(&mut self, element: &Element<'_>, cells: Cells) -> Read<Object> {
        element.ignore(idle::ENTITY);
        let name = element.string("__identifier");
        let uid = uid(element, "defUid")?;
        let definition = match self.entities.get(&uid) {
            Some(definition) => *definition,
            None => self.define_lost(element, uid, name),
        };
        let base = self.source.templates[definition.template].object.clone();
        let size = element.vector(["width", "height"], base.size)?.abs();
        let pivot = pair(element, "__pivot")?.unwrap_or(definition.pivot);
        let anchor = pair(element, "px")?.unwrap_or(element.vector(["x", "y"], Vec2::ZERO)?);
        let picture = match element.child("__tile")? {
            Some(rectangle) => self.picture(&rectangle)?,
            None => definition.picture,
        };
        let iid = element.string("iid");
        // A field may give an instance a colour of its own.
        let color = element.color("__smartColor")?.or(base.color).zip(base.color);
        Ok(Object {
            key: EntityId::new(&iid),
            suffix: iid.chars().filter(char::is_ascii_alphanumeric).take(8).collect(),
            id: iid,
            color: color.map(|(own, Color([.., alpha]))| with_alpha(own, alpha)),
            template: Some(definition.template),
            position: anchor + size * (0.5 - pivot),
            size,
            look: picture.map(|picture| definition.look(picture, size)),
            fields: self.field_values(element, cells)?,
            ..base
        })
    }
}

/// When an entity stops showing a tile, LDtk leaves its rectangle behind, with no tileset.
fn default_tile<'a>(definition: &Element<'a>) -> Read<Option<Element<'a>>> {
    let mut tile = definition.child("tileRect")?;
    if let Some(stale) = tile.take_if(|tile| !tile.has("tilesetUid")) {
        stale.ignore_all();
    }
    Ok(tile)
}

fn with_alpha(Color([r, g, b, _]): Color, alpha: f32) -> Color {
    Color([r, g, b, alpha.clamp(0.0, 1.0)])
}

impl EntityDef {
    fn look(self, mut picture: Picture, bounds: Vec2) -> Look {
        let own = picture.size();
        let (shown, size) = match self.fit {
            Fit::Stretch | Fit::Repeat => (own, bounds),
            Fit::Inside => (own, own * (bounds / own).min_element()),
            Fit::Cover => (bounds / (bounds / own).max_element().max(f32::EPSILON), bounds),
            Fit::Cropped => (own.min(bounds), own.min(bounds)),
            Fit::Uncropped => (own, own),
        };
        let cut = ((own - shown) * self.pivot.clamp(Vec2::ZERO, Vec2::ONE)).round().as_uvec2();
        let region = &mut picture.region;
        (region.x, region.y) = (region.x + cut.x, region.y + cut.y);
        (region.width, region.height) = shown.round().max(Vec2::ONE).as_uvec2().into();
        let offset = (bounds - size) * (self.pivot - 0.5);
        Look {
            picture,
            tile: None,
            size,
            offset,
            flip: Flip::default(),
            repeats: self.fit == Fit::Repeat,
        }
    }
}
