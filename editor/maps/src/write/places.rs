//! Where the levels lie in the world view, and the exits between those that touch.

use indexmap::IndexMap;
use levelsmith_model::world::edits::{EDGE, seam, strip};
use levelsmith_runtime::basics::{Transform, WorldPlace};
use levelsmith_runtime::gameplay::Exit;
use levelsmith_runtime::{Rect, Vec2};

use super::entity::Entity;
use super::scene::SceneWriter;
use crate::source::{Map, Source, to_world};

const PLACE_HOLDER: &str = "world";

/// The levels of one world at one depth. Those of others may lie in the same places.
pub type Floor = (String, i32);

/// Its floor, its origin and all that it covers.
fn place_of(map: &Map) -> Option<(Floor, Vec2, Rect)> {
    let place = map.place.as_ref()?;
    let Rect { min, max } = map.bounds();
    let area = Rect::between(to_world(place.top_left + min), to_world(place.top_left + max));
    Some(((place.world.clone(), place.depth), to_world(place.top_left), area))
}

/// What each floor of `source` covers.
pub fn floors(source: &Source) -> IndexMap<Floor, Rect> {
    let mut floors = IndexMap::new();
    for (floor, _, area) in source.maps.iter().filter_map(place_of) {
        floors.entry(floor).and_modify(|all: &mut Rect| *all = all.union(area)).or_insert(area);
    }
    floors
}

/// Whether the entity `id` of an imported scene is one that its place in a world gave it.
pub fn is_placing(id: &str) -> bool {
    id == PLACE_HOLDER || id.strip_prefix(EDGE).is_some_and(|rest| rest.starts_with("-to-"))
}

impl SceneWriter<'_> {
    pub fn add_place(&mut self) {
        let Some((floor, origin, area)) = place_of(self.map) else { return };
        let mut place = WorldPlace::default();
        place.position = origin + self.project.shifts.get(&floor).copied().unwrap_or_default();
        let mut holder = Entity::default();
        holder.add(&place);
        let id = self.claim(PLACE_HOLDER);
        self.add(&id, holder);
        let others = self.project.source.maps.iter().filter(|_| self.project.cast.is_some());
        for other in others.filter(|other| other.scene != self.map.scene).collect::<Vec<_>>() {
            let Some((_, there, beside)) = place_of(other).filter(|it| it.0 == floor) else {
                continue;
            };
            let Some((line, way)) = seam(area, beside) else { continue };
            let strip = strip(line, way, origin);
            let mut exit = Exit::default();
            exit.scene = other.scene.as_str().into();
            exit.shift = Some(origin - there);
            exit.size = strip.size();
            let mut edge = Entity::default();
            edge.add(&Transform::at(strip.center()));
            edge.add(&exit);
            let id = self.claim(&format!("{EDGE}-to-{}", other.scene));
            self.add(&id, edge);
        }
    }
}
