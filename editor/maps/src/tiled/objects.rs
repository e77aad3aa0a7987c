//! Objects, and the templates that they borrow from.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::glam::UVec2;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::tiles::Flip;

use super::grids::Projection;
use super::layers::MapContext;
use super::tilesets::Gids;
use super::{Reader, data, idle};
use crate::fields::overlay;
use crate::paths;
use crate::reading::element::{Element, Read};
use crate::reading::source_file::SourceFile;
use crate::source::{Lettering, Look, Object, Shape, Template, TileId};

/// An object as its file has it: placed by a corner, and without what it takes from its tile.
#[derive(Clone, Default)]
struct Written {
    object: Object,
    tile: Option<(TileId, Flip)>,
}

#[derive(Clone)]
pub struct TemplateFile {
    index: usize,
    written: Written,
}

impl Reader<'_> {
    pub fn object(&mut self, element: &Element<'_>, map: &MapContext) -> Read<Object> {
        let template = self.template(element)?;
        let index = template.as_ref().map(|template| template.index);
        let base = template.map(|template| template.written).unwrap_or_default();
        let written = self.written(element, Some(&map.gids), base)?;
        let id = element.whole::<i64>("id")?.filter(|id| *id > 0);
        let number = id.map(|id| id.to_string()).unwrap_or_default();
        Ok(Object {
            key: id.map(|id| self.key(id)).unwrap_or_default(),
            suffix: number.clone(),
            id: number,
            template: index,
            ..self.complete(written, map.projection())
        })
    }

    pub fn collision_shape(
        &mut self,
        element: &Element<'_>,
        projection: Option<Projection>,
    ) -> Read<Object> {
        element.ignore("id");
        let written = self.written(element, None, Written::default())?;
        Ok(self.complete(written, projection))
    }

    /// The key of the object `id` in the map that is being read.
    pub fn key(&self, id: i64) -> EntityId {
        EntityId::new(format!("{}:{id}", self.source.maps.len()))
    }

    fn template(&mut self, object: &Element<'_>) -> Read<Option<TemplateFile>> {
        let Some(written) = object.filled("template") else { return Ok(None) };
        let reference = (object.path().to_owned(), written.to_string());
        if !self.templates.contains_key(&reference) {
            let file = paths::find(object.path(), &written);
            let template = file.map(|file| self.template_file(&file)).transpose()?;
            self.templates.insert(reference.clone(), template);
        }
        let template = self.templates[&reference].clone();
        if template.is_none() {
            let message = format!(
                "the template `{written}` is missing, so an object has only its own values"
            );
            self.report.note(object, message);
        }
        Ok(template)
    }

    fn template_file(&mut self, file: &std::path::Path) -> Read<TemplateFile> {
        let identity = paths::identity(file);
        if let Some(template) = self.template_files.get(&identity) {
            return Ok(template.clone());
        }
        let reading = SourceFile::open(file)?.read(|root| {
            root.ignore(idle::TEMPLATE);
            let object = root
                .child("object")?
                .ok_or_else(|| root.problem("expected a template with an object"))?;
            object.ignore("id");
            // A template numbers its tiles from its own `firstgid`, not from the map's.
            let gids = self.tilesets(root, UVec2::splat(16))?;
            self.written(&object, Some(&gids), Written::default())
        })?;
        let written = reading.finish(self.report);
        let template = TemplateFile { index: self.source.templates.len(), written };
        let object = self.complete(template.written.clone(), None);
        self.source.templates.push(Template { name: paths::stem_of(file), object });
        self.template_files.insert(identity, template.clone());
        Ok(template)
    }

    /// `base` with all that `element` says.
    fn written(
        &mut self,
        element: &Element<'_>,
        gids: Option<&Gids>,
        base: Written,
    ) -> Read<Written> {
        let Written { mut object, mut tile } = base;
        if let Some(gids) = gids
            && let Some(gid) = element.filled("gid")
        {
            let refuse = || element.problem_at("gid", "`gid` must be a tile's number");
            tile = self.tile(element, gids, data::parse_gid(gid.trim()).ok_or_else(refuse)?)?;
        }
        object.name = element.filled("name").map_or(object.name, Into::into);
        object.class = element
            .filled("type")
            .or_else(|| element.filled("class"))
            .map_or(object.class, Into::into);
        object.position = element.vector(["x", "y"], Vec2::ZERO)?;
        object.size = element.vector(["width", "height"], object.size)?;
        object.rotation = element.number("rotation")?.map_or(object.rotation, f32::to_radians);
        object.visible = element.flag("visible")?.unwrap_or(object.visible);
        object.opacity = element.number("opacity")?.unwrap_or(object.opacity).clamp(0.0, 1.0);
        object.shape = shape(element)?.unwrap_or(object.shape);
        if let Some(text) = element.child("text")? {
            object.lettering = self.lettering(&text)?;
        }
        overlay(&mut object.fields, self.properties(element)?);
        Ok(Written { object, tile })
    }

    fn lettering(&mut self, text: &Element<'_>) -> Read<Lettering> {
        for style in ["fontfamily", "bold", "italic", "underline", "strikeout", "kerning"] {
            if text.has(style) {
                self.report.list(
                    text,
                    "texts are drawn in one plain font, without these settings",
                    style,
                );
            }
        }
        let share = |name: Option<&str>| match name {
            Some("center") => 0.5,
            Some("right" | "bottom") => 1.0,
            _ => 0.0,
        };
        let usual = Lettering::default();
        Ok(Lettering {
            size: text.number("pixelsize")?.unwrap_or(usual.size),
            color: text.color("color")?.unwrap_or(usual.color),
            wraps: text.flag("wrap")? == Some(true),
            align: Vec2::new(
                share(text.choice("halign", &["left", "center", "right", "justify"])),
                share(text.choice("valign", &["top", "center", "bottom"])),
            ),
        })
    }

    /// Moves an object's position to its centre, and gives it what its tile hands down.
    fn complete(
        &self,
        Written { mut object, tile }: Written,
        projection: Option<Projection>,
    ) -> Object {
        projection.inspect(|projection| projection.apply(&mut object, tile.is_some()));
        let mut to_centre = object.size / 2.0;
        if let Some((id, flip)) = tile {
            let tileset = &self.source.tilesets[id.tileset as usize];
            let info = tileset.tiles.get(&id.index);
            let shown =
                info.and_then(|info| info.frames.first()).map_or(id.index, |frame| frame.index);
            let picture = tileset.picture(shown);
            let own_size = picture.map_or(tileset.tile_size.as_vec2(), |picture| picture.size());
            object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), own_size, object.size);
            let stretch = object.size.abs() / own_size;
            let scale =
                if tileset.keeps_aspect { Vec2::splat(stretch.min_element()) } else { stretch };
            let usual = if projection.is_some() { Vec2::new(0.5, 1.0) } else { Vec2::Y };
            to_centre =
                object.size * (0.5 - tileset.pivot.unwrap_or(usual)) + tileset.offset * scale;
            let size = own_size * scale;
            let offset = Vec2::ZERO;
            object.look = picture.map(|picture| Look {
                picture,
                tile: Some(id),
                size,
                offset,
                flip,
                repeats: false,
            });
            if let Some(info) = info {
                let own = std::mem::replace(&mut object.fields, info.own_fields.clone());
                overlay(&mut object.fields, own);
                if object.class.is_empty() {
                    object.class.clone_from(&info.class);
                }
            }
        }
        object.fields = self.with_defaults(&object.class, std::mem::take(&mut object.fields));
        match object.shape {
            Shape::Point | Shape::Polygon(_) | Shape::Polyline(_) => object.size = Vec2::ZERO,
            Shape::Rectangle if object.size == Vec2::ZERO => object.shape = Shape::Point,
            _ => object.position += Vec2::from_angle(object.rotation).rotate(to_centre),
        }
        if let Some(look) = object.look.as_mut().filter(|look| look.flip.diagonal) {
            // A sprite has no diagonal flip: this is a mirror and a quarter turn on the same corner.
            let shift = Vec2::splat((object.size.y - object.size.x) / 2.0);
            object.position += Vec2::from_angle(object.rotation).rotate(shift);
            object.rotation += std::f32::consts::FRAC_PI_2;
            look.flip = Flip {
                diagonal: false,
                horizontal: look.flip.vertical,
                vertical: !look.flip.horizontal,
            };
        }
        Object { size: object.size.abs(), ..object }
    }
}

fn shape(object: &Element<'_>) -> Read<Option<Shape>> {
    let plain = [("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule), ("point", Shape::Point)];
    let mut found = None;
    for (key, shape) in plain {
        // JSON has a flag for what XML has an empty element for.
        if object.flag(key)?.unwrap_or_else(|| object.has(key)) {
            found = found.or(Some(shape));
        }
    }
    if found.is_some() {
        return Ok(found);
    }
    if let Some(text) = object.child("text")? {
        return Ok(Some(Shape::Text(
            text.text("text").unwrap_or_else(|| text.inner_text()).into(),
        )));
    }
    Ok(points(object, "polygon")?
        .map(Shape::Polygon)
        .or(points(object, "polyline")?.map(Shape::Polyline)))
}

fn points(object: &Element<'_>, key: &str) -> Read<Option<Vec<Vec2>>> {
    if object.json(key).is_some() {
        let points = object.list(key)?;
        return points
            .iter()
            .map(|point| point.vector(["x", "y"], Vec2::ZERO))
            .collect::<Read<_>>()
            .map(Some);
    }
    let Some(element) = object.child(key)? else { return Ok(None) };
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vec2::new(x.parse().ok()?, y.parse().ok()?))
            .filter(|point| point.abs().cmple(Vec2::splat(1e9)).all())
    };
    let points = element.string("points").split_whitespace().map(point).collect::<Option<_>>();
    points
        .map(Some)
        .ok_or_else(|| element.problem_at("points", "`points` must be pairs such as `0,0 16,8`"))
}
