//! Entity definitions and their instances.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::tiles::Flip;

use super::fields::Cells;
use super::{Reader, uid};
use crate::import::element::{Element, Read};
use crate::import::model::{Class, Look, Object, Picture, Shape, Template};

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
        let mode = element.string("tileRenderMode");
        let definition = EntityDef {
            template: self.source.templates.len(),
            pivot: element.vector(["pivotX", "pivotY"], Vec2::ZERO)?,
            fit: match mode.as_str() {
                "FitInside" => Fit::Inside,
                "Cover" => Fit::Cover,
                "Repeat" => Fit::Repeat,
                "Crop" | "FullSizeCropped" => Fit::Cropped,
                "FullSizeUncropped" => Fit::Uncropped,
                _ => Fit::Stretch,
            },
            picture: self.default_picture(element)?,
        };
        if mode == "NineSlice" && definition.picture.is_some() {
            self.report
                .note(element, format!("the nine-slice tile of `{name}` is stretched whole"));
        }
        let size = element.vector(["width", "height"], Vec2::splat(16.0))?.abs();
        let object = Object {
            class: name.clone(),
            size,
            shape: if element.string("renderMode") == "Ellipse" {
                Shape::Ellipse
            } else {
                Shape::Rectangle
            },
            look: definition.picture.map(|picture| definition.look(picture, size)),
            color: element.color("color")?,
            ..Object::default()
        };
        let class = Class {
            help: element.string("doc"),
            fields: self.field_definitions(element, "fieldDefs")?,
        };
        self.source.classes.insert(name.clone(), class);
        self.source.templates.push(Template { name, object });
        self.entities.insert(uid(element, "uid")?, definition);
        Ok(())
    }

    fn default_picture(&mut self, definition: &Element<'_>) -> Read<Option<Picture>> {
        if let Some(rectangle) = definition.child("tileRect")? {
            return self.picture(&rectangle);
        }
        let Some(index) = definition.whole::<i64>("tileId")?.and_then(|id| id.try_into().ok())
        else {
            return Ok(None);
        };
        let tileset = self.pictured_tileset(definition, uid(definition, "tilesetId")?);
        Ok(tileset.and_then(|tileset| tileset.picture(index)))
    }

    pub fn entity(&mut self, element: &Element<'_>, cells: Cells) -> Read<Object> {
        let name = element.string("__identifier");
        let unknown = || {
            element
                .problem_at("defUid", format!("the entity `{name}` is not defined in the project"))
        };
        let definition = *self.entities.get(&uid(element, "defUid")?).ok_or_else(unknown)?;
        let base = self.source.templates[definition.template].object.clone();
        let size = element.vector(["width", "height"], base.size)?.abs();
        let pivot = pair(element, "__pivot")?.unwrap_or(definition.pivot);
        let anchor = pair(element, "px")?.unwrap_or(element.vector(["x", "y"], Vec2::ZERO)?);
        let picture = match element.child("__tile")? {
            Some(rectangle) => self.picture(&rectangle)?,
            None => definition.picture,
        };
        let iid = element.string("iid");
        Ok(Object {
            key: EntityId::new(&iid),
            suffix: iid.chars().filter(char::is_ascii_alphanumeric).take(8).collect(),
            template: Some(definition.template),
            position: anchor + size * (0.5 - pivot),
            size,
            look: picture.map(|picture| definition.look(picture, size)),
            fields: self.field_values(element, cells)?,
            ..base
        })
    }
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
