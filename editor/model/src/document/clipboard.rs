//! Copy and paste. A copy is the text of a scene, so it pastes into any window or text editor.

use std::path::{Path, PathBuf};

use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::scene::{Edit, EditError, FieldPath, Level, Scene};
use levelsmith_runtime::schema::{EntityId, Field};
use levelsmith_runtime::sim::{Game, World};
use levelsmith_runtime::{Rect, Vec2, parallel};

use super::Transaction;
use super::arrange::Mover;
use super::placing::{field_of, fresh_ids};
use super::references::{carrier, carrying_components, forget, renamed, with_carried};

/// The entities `ids`, with all that they carry, as a scene of their own.
pub fn copy<'a>(
    level: &Level,
    world: &World,
    ids: impl IntoIterator<Item = &'a EntityId>,
) -> Result<Scene, EditError> {
    let listed: Vec<_> = ids.into_iter().filter_map(|id| level.scene.listed_for(id)).collect();
    let copied = with_carried(world, listed);
    let add = |&id: &&EntityId| {
        Some(Edit::Add { id: id.clone(), body: level.entity_text(id, |_| None)?, before: None })
    };
    let ids: Vec<_> = level.scene.ids().filter(|id| copied.contains(*id)).collect();
    let edits: Vec<_> = parallel::each(&ids, add).flatten().collect();
    Ok(level.with_scene(Scene::new("Copied entities")).edited(&edits)?.scene)
}

/// What comes before the project's folder in the last line of a copy.
const SOURCE: &str = "// Copied from the project ";

/// The text of `copy` for the clipboard. It names the project of `level`, so that another window
/// can bring what the entities need.
pub fn text(copy: &Scene, level: &Level) -> String {
    let root = level
        .project
        .root()
        .and_then(|root| levelsmith_runtime::files::real_path(Path::new(".").join(root)).ok());
    let root = root.and_then(|root| ron::to_string(&root).ok());
    copy.text() + &root.map(|root| format!("{SOURCE}{root}\n")).unwrap_or_default()
}

/// The folder of the project that [`text`] has named.
pub fn source(text: &str) -> Option<PathBuf> {
    ron::from_str(text.trim_end().lines().next_back()?.strip_prefix(SOURCE)?).ok()
}

/// Where pasted entities go.
#[derive(Clone, Copy)]
pub enum Landing {
    /// This far from the originals.
    Offset(Vec2),
    /// Round `point`, a whole number of `step`s from the originals.
    Near { point: Vec2, step: f32 },
}

/// Adds the entities of `copy` under new ids. References within the copy follow the new ids, and
/// those that lead out of it stay if `world` has what they name.
pub fn paste(
    label: &str,
    level: &Level,
    world: &World,
    copy: Scene,
    landing: Landing,
) -> Transaction {
    let source = Game::new(level.with_scene(copy));
    let copy = source.level();
    let copy_world = source.world();
    let new_ids = fresh_ids(level, copy.scene.ids());
    let remap = |id: &str| renamed(copy, &new_ids, id).filter(|_| copy_world.entity(id).is_some());
    let is_gone = |id: &EntityId| copy_world.entity(id).is_none() && world.entity(id).is_none();

    let mut mending = shift(copy_world, world, copy.scene.ids(), landing);
    let ids: Vec<_> = copy.scene.ids().collect();
    for blueprint in parallel::each(&ids, |id| copy.blueprints(id)).flatten() {
        mending.extend(forget(copy, &blueprint, &is_gone));
        let entity = copy_world.entity(&blueprint.id);
        if entity.and_then(|entity| carrier(copy_world, entity)).is_some_and(|id| is_gone(&id)) {
            mending.extend(
                carrying_components(world)
                    .map(|name| Edit::RemoveComponent(FieldPath::new(&blueprint.id, name))),
            );
            if let Landing::Near { point, .. } = landing {
                mending.push(Edit::set(
                    field_of::<Transform>(&blueprint.id, "position"),
                    &point.round().to_value(),
                ));
            }
        }
    }
    let mended = copy.edited(&mending).unwrap_or_else(|_| copy.clone());
    let add = |&id: &&EntityId| {
        Some(Edit::Add {
            id: new_ids[id].clone(),
            body: mended.entity_text(id, remap)?,
            before: None,
        })
    };
    let is_top = |id: &&EntityId| {
        let above = copy_world.entity(id).and_then(|entity| carrier(copy_world, entity));
        above.is_none_or(|above| copy_world.entity(&above).is_none())
    };
    let selection = copy.scene.ids().filter(is_top).map(|id| new_ids[id].clone());
    Transaction::new(label, parallel::each(&ids, add).flatten()).selecting(selection)
}

fn shift<'a>(
    copy: &World,
    world: &World,
    ids: impl Iterator<Item = &'a EntityId>,
    landing: Landing,
) -> Vec<Edit> {
    // A parent that was not copied is the one in the world.
    let parent = |mover: &Mover| {
        let above = carrier(copy, copy.entity(&mover.id)?).filter(|id| copy.entity(id).is_none());
        world.placement(world.entity(&above?)?)
    };
    let placed = |mover: Mover| parent(&mover).into_iter().fold(mover, Mover::under);
    let movers: Vec<_> = Mover::all(copy, ids).into_iter().map(placed).collect();
    let offset = match landing {
        Landing::Offset(offset) => offset,
        Landing::Near { point, step } => {
            let has_place =
                |it: &&Mover| copy.entity(&it.id).is_some_and(|it| copy.has::<Transform>(it));
            let starts = movers.iter().filter(has_place).map(|mover| mover.start);
            let middle = Rect::around(starts).unwrap_or_default().center();
            ((point - middle) / step).round() * step
        }
    };
    movers.iter().map(|mover| mover.moved_by(offset)).collect()
}
