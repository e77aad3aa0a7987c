//! What was changed during a run, as a list to keep or drop.

use levelsmith_runtime::scene::{Blueprint, Edit, FieldPath, Level};
use levelsmith_runtime::schema::{ComponentInfo, EntityId, Fields, Value};

/// One difference between the authored level and a run's fork of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tweak {
    /// The field, component or entity.
    pub subject: String,
    pub before: String,
    pub after: String,
    /// What makes the same change to the authored level.
    pub edit: Edit,
}

const ABSENT: &str = "absent";

impl Tweak {
    fn added(subject: impl ToString, edit: Edit) -> Self {
        Self { subject: subject.to_string(), before: ABSENT.into(), after: "added".into(), edit }
    }

    fn removed(subject: impl ToString, edit: Edit) -> Self {
        Self {
            subject: subject.to_string(),
            before: "present".into(),
            after: "removed".into(),
            edit,
        }
    }
}

pub fn tweaks_between(authored: &Level, tweaked: &Level) -> Vec<Tweak> {
    let mut tweaks = Vec::new();
    for id in authored.scene.changed_ids(&tweaked.scene) {
        if !tweaked.scene.contains(&id) {
            tweaks.push(Tweak::removed(&id, Edit::Remove(id.clone())));
        } else if authored.scene.contains(&id) {
            tweaks.extend(instance_tweaks(authored, tweaked, &id));
        } else if let Some(body) = tweaked.entity_text(&id, |_| None) {
            tweaks.push(Tweak::added(&id, Edit::Add { id: id.clone(), body, before: None }));
        }
    }
    tweaks
}

fn instance_tweaks(authored: &Level, tweaked: &Level, listed: &EntityId) -> Vec<Tweak> {
    let parts = tweaked.blueprints(listed);
    let part_tweaks = |before: Blueprint| match parts.iter().find(|after| after.id == before.id) {
        Some(after) => entity_tweaks(tweaked, &before, after),
        None => vec![Tweak::removed(&before.id, Edit::Remove(before.id.clone()))],
    };
    authored.blueprints(listed).into_iter().flat_map(part_tweaks).collect()
}

fn entity_tweaks(tweaked: &Level, before: &Blueprint, after: &Blueprint) -> Vec<Tweak> {
    let mut tweaks = Vec::new();
    for info in tweaked.registry().components() {
        let path = FieldPath::new(&after.id, info.name());
        match (before.component(info.id()), after.component(info.id())) {
            (Some(old), Some(new)) => tweaks.extend(field_tweaks(tweaked, &path, info, old, new)),
            (Some(_), None) => {
                tweaks.push(Tweak::removed(&path, Edit::RemoveComponent(path.clone())))
            }
            (None, Some(new)) => {
                tweaks.push(Tweak::added(&path, Edit::Set(path.clone(), new.to_string())))
            }
            (None, None) => {}
        }
    }
    tweaks
}

/// A field whose default merely followed another one, as a weapon's follow `kind`, is no tweak.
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
            before: before.to_string(),
            after: after.to_string(),
            edit,
        }
    };
    changed.map(tweak).collect()
}
