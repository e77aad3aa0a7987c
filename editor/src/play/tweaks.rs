//! What was changed during a run, as a list to keep or drop.

use std::cell::OnceCell;
use std::collections::HashMap;

use levelsmith_model::document::{Transaction, overrides};
use levelsmith_runtime::scene::{Blueprint, Edit, EditError, FieldPath, Level};
use levelsmith_runtime::schema::{ComponentInfo, EntityId, Fields, PrefabName, Value};

/// One difference between the authored level and a run's fork of it.
#[derive(Clone)]
pub struct Tweak {
    /// The field, component or entity.
    pub subject: String,
    pub entity: EntityId,
    pub before: String,
    pub after: String,
    /// What makes the same change to the authored level.
    pub edit: Edit,
    tweaked: Level,
}

/// Where a tweak is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Scene,
    Prefab,
}

impl Tweak {
    fn added(tweaked: &Level, entity: &EntityId, subject: impl ToString, edit: Edit) -> Self {
        let (subject, entity, tweaked) = (subject.to_string(), entity.clone(), tweaked.clone());
        Self { subject, entity, before: "absent".into(), after: "added".into(), edit, tweaked }
    }

    fn removed(tweaked: &Level, entity: &EntityId, subject: impl ToString, edit: Edit) -> Self {
        let added = Self::added(tweaked, entity, subject, edit);
        Self { before: "present".into(), after: "removed".into(), ..added }
    }

    /// The prefab that it could be kept in.
    pub fn prefab(&self) -> Option<PrefabName> {
        let Edit::Set(path, _) = &self.edit else { return None };
        self.tweaked.blueprint(self.tweaked.scene.listed_for(&path.entity)?)?.prefab
    }
}

/// The one undo step that keeps each of `tweaks` in its home.
pub fn keeping<'a>(
    tweaks: impl IntoIterator<Item = (&'a Tweak, Home)>,
) -> Result<Transaction, EditError> {
    let (mut kept, mut in_scene) = (Transaction::new("Keep tweaks", []), Vec::new());
    for (tweak, home) in tweaks {
        match (&tweak.edit, home) {
            (Edit::Set(path, _), Home::Prefab) => {
                let applied = overrides::apply_field(&tweak.tweaked, path)?;
                // Only the field: its component may hold other overrides in the authored scene.
                kept.edits.extend(applied.edits.into_iter().take(1));
                kept.prefab_edits.extend(applied.prefab_edits);
            }
            (edit, _) => in_scene.push(edit.clone()),
        }
    }
    kept.edits.extend(in_scene);
    Ok(kept)
}

pub fn tweaks_between(authored: &Level, tweaked: &Level) -> Vec<Tweak> {
    let (mut tweaks, followers) = (Vec::new(), OnceCell::new());
    for id in authored.scene.changed_ids(&tweaked.scene) {
        if !tweaked.scene.contains(&id) {
            tweaks.push(Tweak::removed(tweaked, &id, &id, Edit::Remove(id.clone())));
        } else if authored.scene.contains(&id) {
            tweaks.extend(instance_tweaks(authored, tweaked, &id));
        } else if let Some(body) = tweaked.entity_text(&id, |_| None) {
            let before = followers
                .get_or_init(|| followers_of_additions(authored, tweaked))
                .get(&id)
                .cloned();
            tweaks.push(Tweak::added(
                tweaked,
                &id,
                &id,
                Edit::Add { id: id.clone(), body, before },
            ));
        }
    }
    tweaks
}

/// For each added entity the authored one that comes next, since scene order is part of the game.
fn followers_of_additions(authored: &Level, tweaked: &Level) -> HashMap<EntityId, EntityId> {
    let (mut followers, mut waiting) = (HashMap::new(), Vec::new());
    for id in tweaked.scene.ids() {
        match authored.scene.contains(id) {
            true => followers.extend(waiting.drain(..).map(|added| (added, id.clone()))),
            false => waiting.push(id.clone()),
        }
    }
    followers
}

fn instance_tweaks(authored: &Level, tweaked: &Level, listed: &EntityId) -> Vec<Tweak> {
    let parts = tweaked.blueprints(listed);
    let part_tweaks = |before: Blueprint| match parts.iter().find(|after| after.id == before.id) {
        Some(after) => entity_tweaks(tweaked, &before, after),
        None => {
            vec![Tweak::removed(tweaked, &before.id, &before.id, Edit::Remove(before.id.clone()))]
        }
    };
    authored.blueprints(listed).into_iter().flat_map(part_tweaks).collect()
}

fn entity_tweaks(tweaked: &Level, before: &Blueprint, after: &Blueprint) -> Vec<Tweak> {
    let mut tweaks = Vec::new();
    for info in tweaked.registry().components() {
        let path = FieldPath::new(&after.id, info.name());
        match (before.component(info.id()), after.component(info.id())) {
            (Some(old), Some(new)) => tweaks.extend(field_tweaks(tweaked, &path, info, old, new)),
            (Some(_), None) => tweaks.push(Tweak::removed(
                tweaked,
                &path.entity,
                &path,
                Edit::RemoveComponent(path.clone()),
            )),
            (None, Some(new)) => tweaks.push(Tweak::added(
                tweaked,
                &path.entity,
                &path,
                Edit::Set(path.clone(), new.to_string()),
            )),
            (None, None) => {}
        }
    }
    tweaks
}

/// A field whose default merely followed another one, as many follow a `kind`, is no tweak.
fn field_tweaks(
    tweaked: &Level,
    component: &FieldPath,
    info: &ComponentInfo,
    old: &Fields,
    new: &Fields,
) -> Vec<Tweak> {
    let (old_values, new_values) = (info.complete(old), info.complete(new));
    let pairs = old_values.iter().zip(new_values.iter());
    let changed = pairs
        .filter(|((name, before), (_, after))| before != after && old.get(name) != new.get(name));
    let tweak = |((name, before), (_, after)): ((&_, &Value), (_, &Value))| {
        let path = component.join(levelsmith_runtime::schema::Name::as_str(name));
        let edit = tweaked
            .written(&path)
            .map_or(Edit::Reset(path.clone()), |ron| Edit::Set(path.clone(), ron));
        Tweak {
            subject: path.to_string(),
            entity: path.entity,
            tweaked: tweaked.clone(),
            before: before.to_string(),
            after: after.to_string(),
            edit,
        }
    };
    changed.map(tweak).collect()
}
