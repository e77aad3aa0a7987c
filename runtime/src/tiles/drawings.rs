//! What the tile layers of a world show.

use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;

use super::{Drawing, Inputs, Palette, Program, TileGrid, TileLayer};
use crate::schema::{EntityId, Name};
use crate::world::{Entity, World};

/// The last drawing of each layer, by its scene and its id. All worlds of a project share these, so
/// a check or a run starts from what the editor has drawn. They hold no state: any will do to
/// start from.
#[derive(Default)]
struct Latest(Mutex<IndexMap<(Name, EntityId), Arc<Entry>>>);

struct Entry {
    /// What the rules were made of: the layer without its cells, and the tilesets.
    recipe: (TileLayer, Vec<Palette>),
    drawing: Arc<Drawing>,
}

impl World {
    /// What the tile layer `entity` shows.
    pub fn drawing(&self, entity: Entity) -> Option<Arc<Drawing>> {
        Some(self.drawing_of(&self.id(entity), &*self.get::<TileLayer>(entity)?))
    }

    /// What the layer with the id `id` would show if it were `layer`.
    pub fn drawing_of(&self, id: &EntityId, layer: &TileLayer) -> Arc<Drawing> {
        const MOST_KEPT: usize = 256;
        let other =
            |other: &EntityId| self.get::<TileLayer>(self.entity(other).filter(|_| other != id)?);
        let read: Vec<_> = layer.reads.iter().filter_map(other).collect();
        let read: Vec<_> = read.iter().map(|it| &**it).collect();
        let inputs = Inputs::new(layer, &read, layer.hidden_by.as_ref().and_then(other).as_deref());
        let palettes = [layer].into_iter().chain(read).map(|it| Palette::new(it, self.project()));
        let mut plain = layer.clone();
        plain.cells = TileGrid::default();
        let recipe = (plain, Vec::from_iter(palettes));

        let latest = self.project().memo(Latest::default);
        let all = || latest.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (self.scene_name().clone(), id.clone());
        let earlier = {
            let all = all();
            let of_scene =
                all.iter().filter(|((scene, _), _)| *scene == key.0).map(|(_, entry)| entry);
            all.get(&key).into_iter().chain(of_scene).find(|entry| entry.recipe == recipe).cloned()
        };
        let drawing = Arc::new(match earlier {
            Some(entry) if *entry.drawing.inputs() == inputs => return entry.drawing.clone(),
            Some(entry) => entry.drawing.updated(inputs),
            None => {
                let sheets: Vec<_> = recipe.1.iter().map(Palette::sheets).collect();
                Drawing::new(Arc::new(Program::new(layer, &sheets)), inputs)
            }
        });
        let mut all = all();
        if all.len() >= MOST_KEPT {
            all.retain(|(scene, _), _| *scene == key.0);
        }
        all.insert(key, Arc::new(Entry { recipe, drawing: drawing.clone() }));
        drawing
    }
}
