//! What was changed during a run, as a list to keep or drop.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use levelsmith_model::document::Transaction;
use levelsmith_model::document::overrides::{self, Instance};
use levelsmith_model::tuning::TweakSet;
use levelsmith_runtime::project::ProjectPath;
use levelsmith_runtime::replay::Change;
use levelsmith_runtime::scene::{Address, Blueprint, Edit, EditError, FieldPath, Level, Scene};
use levelsmith_runtime::schema::{
    AssetId, AssetKind, ComponentInfo, EntityId, Fields, PrefabName, Value,
};

/// One difference between the authored level and a run's fork of it.
#[derive(Clone)]
pub struct Tweak {
    /// The field, component or entity.
    pub subject: String,
    /// The scene or the prefab that it lies in, unless that is the run's own.
    pub file: Option<AssetId>,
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
        let subject = subject.to_string();
        let entity = entity.clone();
        let tweaked = tweaked.clone();
        Self {
            subject,
            file: None,
            entity,
            before: "absent".into(),
            after: "added".into(),
            edit,
            tweaked,
        }
    }

    fn removed(tweaked: &Level, entity: &EntityId, subject: impl ToString, edit: Edit) -> Self {
        let added = Self::added(tweaked, entity, subject, edit);
        Self { before: "present".into(), after: "removed".into(), ..added }
    }

    fn inside(self, file: &AssetId) -> Self {
        Self {
            subject: Address::join_file(Some(file), &self.subject),
            file: Some(file.clone()),
            edit: self.edit.inside(file),
            ..self
        }
    }

    /// What its own file is: `scene` or `prefab`.
    pub fn noun(&self) -> &'static str {
        self.file.as_ref().map_or("scene", |file| file.kind.noun())
    }

    /// The prefab that it could be kept in instead.
    pub fn prefab(&self) -> Option<PrefabName> {
        let (_, Edit::Set(path, _)) = self.edit.split() else { return None };
        let instance = Instance::of(&self.tweaked, &path.entity)?;
        instance.refusal_to_take(&self.tweaked, path).is_none().then_some(instance.name)
    }
}

/// The one undo step that keeps each of `tweaks` in its home.
pub fn keeping<'a>(
    tweaks: impl IntoIterator<Item = (&'a Tweak, Home)>,
) -> Result<Transaction, EditError> {
    let mut moved = Vec::new();
    let mut in_place = Vec::new();
    for (tweak, home) in tweaks {
        match (tweak.edit.split().1, home) {
            (Edit::Set(path, _), Home::Prefab) => {
                // The prefab's edit, and the reset of the field alone: its component may hold other
                // overrides in the authored scene.
                let applied =
                    overrides::apply_field(&tweak.tweaked, path)?.edits.into_iter().take(2);
                moved.extend(applied.map(|edit| tweak.file.iter().fold(edit, Edit::inside)));
            }
            _ => in_place.push(tweak.edit.clone()),
        }
    }
    Ok(Transaction::new("Keep tweaks", [moved, in_place].concat()))
}

pub fn changes_of(tweaks: &[Tweak]) -> Vec<Change> {
    tweaks.iter().filter_map(|tweak| Change::of(&tweak.edit)).collect()
}

/// Whether `tweaked` is `authored` with `set`.
pub fn is_in_use(set: &TweakSet, tweaked: &Level, authored: &Level) -> bool {
    tweaks_between(&set.made_to(authored).0, tweaked).is_empty()
}

/// Those in prefabs, then those in other scenes, then those in the level's own.
pub fn tweaks_between(authored: &Level, tweaked: &Level) -> Vec<Tweak> {
    let unsaved = tweaked.project.unsaved().since(authored.project.unsaved());
    let mut files: BTreeSet<_> = unsaved.paths().filter_map(ProjectPath::asset).collect();
    // One that a run has read may have been saved in another version since.
    let reread = authored.project.changed_assets(&tweaked.project).into_iter();
    files.extend(reread.map(|(kind, name)| AssetId::spelt(kind, &name)));
    files.retain(|file| matches!(file.kind, AssetKind::Prefab | AssetKind::Scene));
    authored.asset().inspect(|own| _ = files.remove(own));
    let mut tweaks = Vec::new();
    for file in files {
        let Ok(after) = tweaked.at(&file) else { continue };
        let before =
            authored.at(&file).map_or_else(|_| Scene::new_prefab(&file.name), |it| it.scene);
        let before = after.with_scene(before.following(&after.scene));
        tweaks.extend(tweaks_in_file(&before, &after).into_iter().map(|tweak| tweak.inside(&file)));
    }
    // With the same prefabs on both sides, what a prefab's tweak does to instances is not listed again.
    tweaks.extend(tweaks_in_file(&tweaked.with_scene(authored.scene.clone()), tweaked));
    tweaks
}

fn tweaks_in_file(authored: &Level, tweaked: &Level) -> Vec<Tweak> {
    let mut tweaks = Vec::new();
    let followers = OnceCell::new();
    for id in authored.scene.changed_ids(&tweaked.scene) {
        if !tweaked.scene.contains(&id) {
            tweaks.push(Tweak::removed(tweaked, &id, &id, Edit::Remove(id.clone())));
        } else if authored.scene.contains(&id) {
            tweaks.extend(instance_tweaks(authored, tweaked, &id));
        } else if let Some(body) = tweaked.entity_text(&id, |_| None) {
            let followers = followers.get_or_init(|| followers_of_additions(authored, tweaked));
            let add = Edit::Add { id: id.clone(), body, before: followers.get(&id).cloned() };
            tweaks.push(Tweak::added(tweaked, &id, &id, add));
        }
    }
    tweaks
}

/// For each added entity the authored one that comes next, since scene order is part of the game.
fn followers_of_additions(authored: &Level, tweaked: &Level) -> HashMap<EntityId, EntityId> {
    let mut followers = HashMap::new();
    let mut waiting = Vec::new();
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
    let old_values = info.complete(old);
    let new_values = info.complete(new);
    let pairs = old_values.iter().zip(new_values.iter());
    let changed = pairs
        .filter(|((name, before), (_, after))| before != after && old.get(name) != new.get(name));
    let tweak = |((name, before), (_, after)): ((&_, &Value), (_, &Value))| {
        let path = component.join(levelsmith_runtime::schema::Name::as_str(name));
        let edit = tweaked
            .written(&path)
            // The text of a tuple is that of all its parts.
            .map(|ron| if info.schema().is_tuple() { after.to_string() } else { ron })
            .map_or(Edit::Reset(path.clone()), |ron| Edit::Set(path.clone(), ron));
        Tweak {
            subject: path.to_string(),
            file: None,
            entity: path.entity,
            tweaked: tweaked.clone(),
            before: differing(before, after),
            after: differing(after, before),
            edit,
        }
    };
    changed.map(tweak).collect()
}

/// `value` as text. Of a long one, such as a list of rules, only the words where `other` differs.
fn differing(value: &Value, other: &Value) -> String {
    const SHORT: usize = 40;
    let [text, other] = [value, other].map(Value::to_string);
    let [own, others] = [&text, &other].map(|it| Vec::from_iter(it.split(' ')));
    let start = own.iter().zip(&others).take_while(|(a, b)| a == b).count();
    let ends = own[start..].iter().rev().zip(others[start..].iter().rev());
    let end = own.len() - ends.take_while(|(a, b)| a == b).count();
    match text.len().max(other.len()) > SHORT && start > 1 {
        true => format!("… {} …", own[start - 1..end].join(" ")),
        false => text,
    }
}
