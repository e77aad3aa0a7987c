//! Edits to a level, addressed by path.

use std::fmt::Display;

use super::entry::Entry;
use super::locate::{Step, descend, steps_to_entity, steps_to_field};
use super::resolve::{REMOVED, WITHOUT};
use super::rewrite::{erase_at, erase_branch, write_at};
use super::{FieldPath, Level, Resolver, Scene};
use crate::project::AssetRename;
use crate::schema::{EntityId, Fields, PrefabName, Value, did_you_mean, quoted};
use crate::syntax::{Splice, Style, SyntaxError, Tree};

/// One change to a level. It touches only the bytes that it must.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Gives a field or a whole component a value, written in RON. The component is added if the
    /// entity lacks it.
    Set(FieldPath, String),
    /// Takes a field or a component's overrides out of the file, so that the prefab's value or
    /// the default applies.
    Reset(FieldPath),
    /// Removes the component at the path, also one that comes from a prefab.
    RemoveComponent(FieldPath),
    /// Takes back [`Edit::RemoveComponent`] for a component that comes from a prefab.
    RestoreComponent(FieldPath),
    /// Makes a part of an instance as its prefab has it, also one that was removed.
    RestorePart(EntityId),
    /// Gives a listed entity another place in the file, with its comments.
    Reorder {
        /// The entity.
        id: EntityId,
        /// The listed entity that it goes before; last if none.
        before: Option<EntityId>,
    },
    /// Adds an entity.
    Add {
        /// Its id, which must be free.
        id: EntityId,
        /// What it is.
        body: EntityText,
        /// The listed entity that it goes before; last if none.
        before: Option<EntityId>,
    },
    /// Removes an entity. References to it are left as they are.
    Remove(EntityId),
    /// Changes a listed entity's id, and every reference to it.
    Rename {
        /// The id that it has.
        from: EntityId,
        /// The id that it gets, which must be free.
        to: EntityId,
    },
    /// Gives an asset another name wherever the scene uses it. No file is moved.
    RenameAsset(AssetRename),
    /// Changes the scene's `name`.
    SetName(String),
    /// Gives a tile layer other cells. Only the rows that differ are written.
    Paint {
        /// The entity with the `TileLayer`.
        layer: EntityId,
        /// All that it is to hold: usually a changed clone of what it holds.
        cells: crate::tiles::TileGrid,
    },
}

impl Edit {
    /// Gives the field at `path` a value.
    pub fn set(path: FieldPath, value: &Value) -> Self {
        Self::Set(path, value.to_string())
    }
}

/// Why an edit was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct EditError(String);

impl EditError {
    /// A refusal for `cause`.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(super) fn no_entity(scene: &Scene, id: &str) -> Self {
        let hint = did_you_mean(id, scene.ids().map(EntityId::as_str));
        Self(format!("there is no entity `{id}`{hint}"))
    }
}

impl From<SyntaxError> for EditError {
    fn from(error: SyntaxError) -> Self {
        Self(error.message)
    }
}

/// An entity without its id: the RON `(components: {…})`, indented from the margin.
#[derive(Clone, Debug, PartialEq)]
pub struct EntityText(String);

impl EntityText {
    /// An entity with the given prefab, and components by name.
    pub fn new<N: AsRef<str>>(
        prefab: Option<&PrefabName>,
        components: impl IntoIterator<Item = (N, Fields)>,
    ) -> Self {
        let prefab =
            prefab.map(|name| format!("    prefab: {},\n", quoted(name))).unwrap_or_default();
        let line = |(name, fields): (N, Fields)| {
            let fields = Style::default().fit(&fields.to_string(), "        ");
            format!("        {}: {fields},\n", quoted(name.as_ref()))
        };
        let lines: String = components.into_iter().map(line).collect();
        Self(format!("(\n{prefab}    components: {{\n{lines}    }},\n)"))
    }

    pub(crate) fn from_ron(ron: &str) -> Result<Self, EditError> {
        Ok(Self(Tree::parse(ron)?.root().text().to_owned()))
    }

    /// The RON.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Level {
    /// This level with all of `edits` made, in order.
    ///
    /// # Errors
    /// One of them names no entity, needs an id that is taken, or sets a value that the schema
    /// refuses. Components and fields that the schema lacks take any RON.
    pub fn edited<'e>(&self, edits: impl IntoIterator<Item = &'e Edit>) -> Result<Self, EditError> {
        let mut level = self.clone();
        let edits: Vec<_> = edits.into_iter().collect();
        edits.iter().try_for_each(|edit| level.apply(edit))?;
        self.refills(&edits, &level).iter().try_for_each(|edit| level.apply(edit))?;
        Ok(level)
    }

    /// The text of the listed entity `id`, with each reference that `remap` knows replaced.
    pub fn entity_text(
        &self,
        id: &str,
        remap: impl Fn(&str) -> Option<EntityId>,
    ) -> Option<EntityText> {
        let (_, entry) = self.scene.entry(id)?;
        let text = Splice::apply(entry.text(), self.remapped_references(id, &remap));
        Some(EntityText(self.scene.frame.style.lift(Tree::parse_entry(&text).ok()?.root())))
    }

    fn apply(&mut self, edit: &Edit) -> Result<(), EditError> {
        match edit {
            Edit::Set(path, ron) => self.set(path, ron),
            Edit::Reset(path) => self.reset(path),
            Edit::RemoveComponent(path) => self.remove_component(path),
            Edit::RestoreComponent(path) => self.restore_component(path),
            Edit::RestorePart(part) => self.restore_part(part),
            Edit::Reorder { id, before } => self.scene.move_entry(id, before.as_deref()),
            Edit::Add { id, body, before } => {
                self.require_free(id)?;
                self.scene.add_entry(id, body, before.as_deref())
            }
            Edit::Remove(id) if self.scene.contains(id) => self.scene.remove_entry(id),
            Edit::Remove(part) => self.write(part, vec![Step::Format(REMOVED)], "true"),
            Edit::Rename { from, to } => self.rename(from, to),
            Edit::Paint { layer, cells } => self.paint(layer, cells),
            Edit::RenameAsset(rename) => self.rename_asset(rename),
            Edit::SetName(name) => self.scene.rewrite_frame("name", &quoted(name).to_string()),
        }
    }

    fn require_free(&self, id: &EntityId) -> Result<(), EditError> {
        if id.trim().is_empty() {
            Err(EditError::new("an id cannot be empty"))
        } else if self.blueprint(id).is_some() {
            Err(EditError::new(format!("the id `{id}` is taken")))
        } else {
            Ok(())
        }
    }

    /// Rewrites the entry that holds `entity`. `change` gets the steps from there to `below`.
    pub(super) fn rewrite<'s>(
        &mut self,
        entity: &'s EntityId,
        below: Vec<Step<'s>>,
        change: impl Fn(crate::syntax::Node<'_>, &[Step<'s>], &Style) -> Result<Vec<Splice>, EditError>,
    ) -> Result<(), EditError> {
        let exists = self.scene.contains(entity) || self.blueprint(entity).is_some();
        let listed = self.scene.listed_for(entity).filter(|_| exists).cloned();
        let listed = listed.ok_or_else(|| EditError::no_entity(&self.scene, entity))?;
        let mut steps = steps_to_entity(&listed, entity);
        steps.extend(below);
        self.scene.rewrite_outline(&listed, |root, style| change(root, &steps, style))
    }

    fn write<'s>(
        &mut self,
        entity: &'s EntityId,
        below: Vec<Step<'s>>,
        ron: &str,
    ) -> Result<(), EditError> {
        self.rewrite(entity, below, |root, steps, style| write_at(root, steps, ron, style))
    }

    fn set(&mut self, path: &FieldPath, ron: &str) -> Result<(), EditError> {
        let mut ron = Tree::parse(ron)?.root().text().to_owned();
        let mut path = path.clone();
        if let Ok((spelt, info)) = self.describe(&path) {
            if info.runtime {
                return Err(EditError::new(format!("`{}` is set by the running game", info.name)));
            }
            let value = info.parse(&ron).map_err(EditError::new)?;
            path = spelt;
            if let Some((whole, value)) = self.widen(&path, value)? {
                (path, ron) = (whole, value.to_string());
            }
        }
        let project = self.project.clone();
        self.write(
            &path.entity,
            steps_to_field(project.registry(), &path.component, &path.fields),
            &ron,
        )
    }

    /// Text can leave out a struct's fields, but not half a vector. So a path that goes into
    /// anything but a struct becomes a write of the whole value.
    fn widen(
        &self,
        path: &FieldPath,
        part: Value,
    ) -> Result<Option<(FieldPath, Value)>, EditError> {
        let prefix =
            |length: usize| FieldPath { fields: path.fields[..length].to_vec(), ..path.clone() };
        let is_whole = |whole: &FieldPath| {
            self.describe(whole).is_ok_and(|(_, i)| i.kind.as_struct().is_none())
        };
        let Some(whole) = (1..path.fields.len()).map(prefix).find(is_whole) else {
            return Ok(None);
        };
        let value = self.value(&whole).or_else(|| {
            let defaults =
                Value::Struct(self.registry().find(&path.component)?.complete(&Fields::default()));
            whole.fields.iter().try_fold(defaults, |value, step| value.part(step))
        });
        let steps = &path.fields[whole.fields.len()..];
        match value.and_then(|value| value.with_part(steps, part)) {
            Some(value) => Ok(Some((whole, value))),
            None => Err(EditError::new(format!("`{whole}` has no `{}` now", steps.join(".")))),
        }
    }

    fn reset(&mut self, path: &FieldPath) -> Result<(), EditError> {
        let path = self.describe(path).map_or_else(|_| path.clone(), |(spelt, _)| spelt);
        let project = self.project.clone();
        let steps = steps_to_field(project.registry(), &path.component, &path.fields);
        let is_in_part = path.fields.is_empty() && !self.scene.contains(&path.entity);
        let erase = if is_in_part { erase_branch } else { erase_at };
        self.rewrite(&path.entity, steps, |root, steps, _| Ok(erase(root, steps)))
    }

    fn restore_component(&mut self, path: &FieldPath) -> Result<(), EditError> {
        let project = self.project.clone();
        let is_meant = |name: &str| {
            name == path.component
                || project.registry().find(name).is_some_and(|info| *info.name() == path.component)
        };
        self.rewrite(&path.entity, vec![Step::Format(WITHOUT)], |root, steps, _| {
            let Some(list) = descend(root, steps).get(steps.len()).copied() else {
                return Ok(Vec::new());
            };
            Ok(match list.items().find(|item| item.string().is_some_and(|it| is_meant(&it))) {
                Some(_) if list.items().count() == 1 => erase_branch(root, steps),
                Some(item) => vec![Splice::remove(list, item)],
                None => Vec::new(),
            })
        })
    }

    fn restore_part(&mut self, part: &EntityId) -> Result<(), EditError> {
        let listed = self.scene.listed_for(part).cloned();
        let listed = listed.ok_or_else(|| EditError::no_entity(&self.scene, part))?;
        let steps = steps_to_entity(&listed, part);
        self.scene.rewrite_outline(&listed, |root, _| Ok(erase_branch(root, &steps)))
    }

    fn remove_component(&mut self, path: &FieldPath) -> Result<(), EditError> {
        let path = FieldPath::new(&path.entity, &path.component);
        self.reset(&path)?;
        if self.value(&path).is_none() {
            return Ok(());
        }
        let name = quoted(&path.component).to_string();
        self.rewrite(&path.entity, vec![Step::Format(WITHOUT)], |root, steps, style| match descend(
            root, steps,
        )
        .get(steps.len())
        {
            Some(list) if list.items().next().is_some() => Ok(Splice::append(*list, &name, style)),
            _ => write_at(root, steps, &format!("[{name}]"), style),
        })
    }

    fn rename(&mut self, from: &EntityId, to: &EntityId) -> Result<(), EditError> {
        self.require_free(to)?;
        let renamed: Vec<_> =
            self.blueprints(from).into_iter().map(|blueprint| blueprint.id).collect();
        let remap = |id: &str| {
            let is_renamed = renamed.iter().any(|renamed| renamed.as_str() == id);
            is_renamed.then(|| EntityId::new(format!("{to}{}", &id[from.len()..])))
        };

        let scene = self.scene.clone();
        for (_, entry) in scene.entries().filter(|(_, entry)| entry.may_mention(from)) {
            let splices = self.remapped_references(&entry.id, &remap);
            self.scene.rewrite_entry(&entry.id, |_, _| Ok(splices))?;
        }
        let key = quoted(to).to_string();
        let (place, entry) =
            self.scene.entry(from).ok_or_else(|| EditError::no_entity(&self.scene, from))?;
        let splice = Splice::new(entry.tree()?.root().key_span(), key);
        self.scene.put(place, Entry::parse(Splice::apply(entry.text(), vec![splice]))?);
        Ok(())
    }

    fn rename_asset(&mut self, rename: &AssetRename) -> Result<(), EditError> {
        let (scene, project) = (self.scene.clone(), self.project.clone());
        let mut resolver = Resolver::new(&project, &[]);
        for (place, entry) in scene.entries() {
            resolver.resolve(place, entry);
            let splices = rename.splices(&resolver.reader);
            if !splices.is_empty() {
                self.scene.rewrite_entry(&entry.id, |_, _| Ok(splices))?;
            }
        }
        Ok(())
    }

    fn remapped_references(
        &self,
        listed: &str,
        remap: &impl Fn(&str) -> Option<EntityId>,
    ) -> Vec<Splice> {
        let mut resolver = Resolver::new(&self.project, &[]);
        if let Some((place, entry)) = self.scene.entry(listed) {
            resolver.resolve(place, entry);
        }
        let references = resolver.reader.references.into_iter();
        references
            .filter_map(|(span, id)| Some(Splice::new(span, quoted(&remap(&id)?).to_string())))
            .collect()
    }
}
