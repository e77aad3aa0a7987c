//! Puts the map's layers into their groups.

use levelsmith_runtime::render::{Layer, LayerGroup};
use levelsmith_runtime::sim::Entity;

use super::Exporter;
use super::properties::wrap;
use super::xml::Tag;

impl Exporter<'_> {
    /// What the layer that `entity` is on says itself, without its groups.
    pub fn own_settings(&self, entity: Option<Entity>) -> Layer {
        let layer = entity.and_then(|it| self.world.layer_entity(it));
        layer.and_then(|it| Some(*self.world.get::<Layer>(it)?)).unwrap_or_default()
    }

    /// `layers` are in the order in which they are drawn, each with the entity that it is of. A group
    /// whose layers have others between them comes in several parts.
    pub fn grouped(&mut self, layers: Vec<(Option<Entity>, Tag)>) -> Vec<Tag> {
        let world = self.world;
        let with_groups = |(entity, tag): (Option<Entity>, Tag)| {
            let layer = entity.and_then(|it| world.layer_entity(it));
            (layer.into_iter().flat_map(|it| world.groups_of(it)).collect(), tag)
        };
        self.nested(layers.into_iter().map(with_groups).collect())
    }

    /// Each tag comes with its groups, the outermost last.
    fn nested(&mut self, layers: Vec<(Vec<Entity>, Tag)>) -> Vec<Tag> {
        let mut tags = Vec::new();
        let mut layers = layers.into_iter().peekable();
        while let Some((groups, tag)) = layers.next() {
            let Some(group) = groups.last().copied() else {
                tags.push(tag);
                continue;
            };
            let mut members = vec![(groups, tag)];
            members.extend(std::iter::from_fn(|| {
                layers.next_if(|(groups, _)| groups.last() == Some(&group))
            }));
            members.iter_mut().for_each(|(groups, _)| _ = groups.pop());
            let tag = self.group_tag(group);
            tags.push(tag.children(self.nested(members)));
        }
        tags
    }

    fn group_tag(&mut self, group: Entity) -> Tag {
        let own = self.world.get::<LayerGroup>(group).map(|it| *it).unwrap_or_default();
        let mut settings = Layer::default();
        settings.visible = own.visible;
        settings.locked = own.locked;
        settings.opacity = own.opacity;
        self.layer_tag("group", Some(group), "", &settings).children(wrap(self.properties(group)))
    }
}
