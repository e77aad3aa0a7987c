//! Names the scenes and the entities, and turns references into those names.

use std::collections::HashMap;
use std::path::Path;

use levelsmith_runtime::schema::{AssetKind, EntityId};

use super::fields::{CustomField, Data, FieldKind};
use super::names::{Unique, slug};
use super::source::{Content, Map, Object, Source};
use crate::reading::report::Report;

/// The scene and the id of each object, by its key.
type Targets = HashMap<EntityId, (String, EntityId)>;

pub fn link(source: &mut Source, file: &Path, report: &mut Report) {
    let mut scenes = Unique::default();
    let mut targets = Targets::new();
    for map in &mut source.maps {
        map.scene = scenes.claim(&slug(&map.name, "level"));
        let mut ids = Unique::default();
        let scene = map.scene.clone();
        for object in objects(map) {
            let label = if object.name.is_empty() { &object.class } else { &object.name };
            let wish = slug(&format!("{} {}", slug(label, "object"), object.suffix), "object");
            let id = EntityId::new(ids.claim(&wish));
            let key = std::mem::replace(&mut object.key, id.clone());
            if !key.is_empty() {
                targets.entry(key).or_insert((scene.clone(), id));
            }
        }
        map.ids = ids;
    }
    for map in &mut source.maps {
        let scene = map.scene.clone();
        let file = map.file.clone();
        let mut linker = Linker { targets: &targets, scene: &scene, file: &file, report };
        linker.fields(&mut map.fields);
        map.layers.iter_mut().for_each(|layer| linker.fields(&mut layer.fields));
        map.groups.iter_mut().for_each(|group| linker.fields(&mut group.fields));
        objects(map).for_each(|object| linker.fields(&mut object.fields));
    }
    // What all levels share cannot refer into one of them.
    let mut linker = Linker { targets: &Targets::new(), scene: "", file, report };
    source.templates.iter_mut().for_each(|template| linker.fields(&mut template.object.fields));
    let tiles = source.tilesets.iter_mut().flat_map(|tileset| tileset.tiles.values_mut());
    tiles.for_each(|tile| linker.fields(&mut tile.fields));
    source.classes.values_mut().for_each(|class| linker.fields(&mut class.fields));
}

fn objects(map: &mut Map) -> impl Iterator<Item = &mut Object> {
    map.layers.iter_mut().flat_map(|layer| match &mut layer.content {
        Content::Objects(objects) => &mut objects[..],
        _ => &mut [],
    })
}

struct Linker<'a> {
    targets: &'a Targets,
    scene: &'a str,
    file: &'a Path,
    report: &'a mut Report,
}

impl Linker<'_> {
    /// A reference stays within its scene, so one to another level moves to a field beside it.
    fn fields(&mut self, fields: &mut Vec<CustomField>) {
        let mut added = Vec::new();
        for field in fields.iter_mut() {
            let mut elsewhere = Vec::new();
            self.value(&field.name, &mut field.value, &mut elsewhere);
            if !elsewhere.is_empty() {
                let name = format!("{}_elsewhere", field.name);
                let message = "these fields refer into other levels, and such targets are kept beside them, in FIELD_elsewhere";
                self.report.list_in(self.file, message, &field.name);
                let help = format!("What `{}` refers to in other scenes.", field.name);
                let kind = FieldKind::List(FieldKind::Record.into());
                added.push(CustomField {
                    help,
                    ..CustomField::new(name, kind, Data::List(elsewhere))
                });
            }
        }
        fields.extend(added);
    }

    fn value(&mut self, name: &str, value: &mut Data, elsewhere: &mut Vec<Data>) {
        match value {
            Data::Record(fields) => self.fields(fields),
            Data::List(items) => items.retain_mut(|item| {
                let was_reference = matches!(item, Data::Reference(_));
                self.value(name, item, elsewhere);
                !was_reference || *item != Data::Nothing
            }),
            Data::Reference(key) => match self.targets.get(key) {
                Some((scene, id)) if scene == self.scene => *key = id.clone(),
                Some((scene, id)) => {
                    elsewhere.push(Data::Record(vec![
                        CustomField::new(
                            "scene",
                            FieldKind::Asset(AssetKind::Scene),
                            Data::Text(scene.clone()),
                        ),
                        CustomField::new("entity", FieldKind::Text, Data::Text(id.to_string())),
                    ]));
                    *value = Data::Nothing;
                }
                None => {
                    self.report.note_in(
                        self.file,
                        format!(
                            "`{name}` refers to an object that is not there, and is left empty"
                        ),
                    );
                    *value = Data::Nothing;
                }
            },
            _ => {}
        }
    }
}
