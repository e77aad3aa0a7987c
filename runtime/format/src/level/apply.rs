//! Makes edits to a level.

use super::Level;
use super::resolve::Resolver;
use crate::edit::{Edit, EditError, EntityText, FieldPath};
use crate::scene::{
    Entry, REMOVED, Step, WITHOUT, descend, erase_at, erase_branch, steps_to_entity,
    steps_to_field, write_at,
};
use crate::schema::{FieldInfo, Kind, StructInfo};
use crate::syntax::{Splice, Style, Tree};
use crate::value::{EntityId, Fields, Value, quoted};

impl Level {
    /// This level with all of `edits` made, in order.
    ///
    /// # Errors
    /// One of them names no entity, needs an id that is taken, or sets a value that the schema
    /// refuses. Components and fields that the schema lacks take any RON.
    pub fn edited<'e>(&self, edits: impl IntoIterator<Item = &'e Edit>) -> Result<Self, EditError> {
        let mut level = self.clone();
        let own_file = std::cell::LazyCell::new(|| self.asset());
        let split = |edit: &'e Edit| match edit.split() {
            (Some(file), edit) if own_file.as_ref() == Some(file) => (None, edit),
            other => other,
        };
        let edits: Vec<_> = edits.into_iter().map(split).collect();
        let mut own = Vec::new();
        for run in edits.chunk_by(|a, b| a.0 == b.0) {
            let in_one_file: Vec<_> = run.iter().map(|(_, edit)| *edit).collect();
            match run[0].0 {
                Some(file) => level.edit_other(file, &in_one_file)?,
                None => {
                    in_one_file.iter().try_for_each(|edit| level.apply(edit))?;
                    own.extend(in_one_file);
                }
            }
        }
        self.refills(&own, &level).iter().try_for_each(|edit| level.apply(edit))?;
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
            Edit::In(file, edit) => self.edit_other(file, &[edit]),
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
    pub(crate) fn rewrite<'s>(
        &mut self,
        entity: &'s EntityId,
        below: Vec<Step<'s>>,
        change: impl Fn(crate::syntax::Node<'_>, &[Step<'s>], &Style) -> Result<Vec<Splice>, EditError>,
    ) -> Result<(), EditError> {
        let exists = self.scene.contains(entity) || self.blueprint(entity).is_some();
        let listed = self.scene.listed_for(entity).filter(|_| exists).cloned();
        let listed = listed.ok_or_else(|| self.scene.no_entity(entity))?;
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
            if let Some((whole, value)) = self.widen(&path, value.clone())? {
                let laid_out = self.describe(&whole)?.1.kind.laid_out(&value);
                let text = || match (&self.describe(&whole), &value) {
                    (
                        Ok((_, FieldInfo { kind: Kind::Struct(info), .. })),
                        Value::Struct(fields),
                    ) => info.ron(fields),
                    _ => value.to_string(),
                };
                ron = laid_out.unwrap_or_else(text);
                // The part may have given a map one key twice.
                self.describe(&whole)?.1.parse(&ron).map_err(EditError::new)?;
                path = whole;
            } else if ron == value.to_string() {
                // Anything else was laid out by someone.
                ron = info.kind.laid_out(&value).unwrap_or(ron);
            }
        }
        let project = self.project.clone();
        self.write(
            &path.entity,
            steps_to_field(project.catalog(), &path.component, &path.fields),
            &ron,
        )
    }

    /// Text can leave out a struct's fields, but not half a vector or a tuple. So a path that goes into
    /// anything but a struct becomes a write of the whole value.
    fn widen(
        &self,
        path: &FieldPath,
        part: Value,
    ) -> Result<Option<(FieldPath, Value)>, EditError> {
        let prefix =
            |length: usize| FieldPath { fields: path.fields[..length].to_vec(), ..path.clone() };
        let is_whole = |whole: &FieldPath| {
            self.describe(whole)
                .is_ok_and(|(_, i)| i.kind.as_struct().is_none_or(StructInfo::is_tuple))
        };
        let Some(whole) = (0..path.fields.len()).map(prefix).find(is_whole) else {
            return Ok(None);
        };
        let value = self.value(&whole).or_else(|| {
            let defaults =
                Value::Struct(self.catalog().find(&path.component)?.complete(&Fields::default()));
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
        let whole = self.written_whole(&path);
        if whole == path {
            return self.erase(&path);
        }
        // A file has a tuple whole, so the other parts have to stay written if they differ.
        let mut erased = self.clone();
        erased.erase(&path)?;
        let blank = || Some(self.describe(&path).ok()?.1.kind.blank());
        let inherited = erased.value(&path).or_else(blank);
        let steps = &path.fields[whole.fields.len()..];
        let wanted = inherited.clone().and_then(|part| self.value(&whole)?.with_part(steps, part));
        match inherited.filter(|_| wanted.is_some() && wanted != erased.value(&whole)) {
            Some(part) => return self.set(&path, &part.to_string()),
            None => *self = erased,
        }
        Ok(())
    }

    fn erase(&mut self, path: &FieldPath) -> Result<(), EditError> {
        let path = path.clone();
        let tuple = self.written_whole(&path);
        if tuple.fields.is_empty() && tuple != path {
            return self.written(&tuple).map_or(Ok(()), |_| self.set(&tuple, "()"));
        }
        let path = tuple;
        let project = self.project.clone();
        let steps = steps_to_field(project.catalog(), &path.component, &path.fields);
        let is_in_part = path.fields.is_empty() && !self.scene.contains(&path.entity);
        let erase = if is_in_part { erase_branch } else { erase_at };
        self.rewrite(&path.entity, steps, |root, steps, _| Ok(erase(root, steps)))
    }

    fn restore_component(&mut self, path: &FieldPath) -> Result<(), EditError> {
        let project = self.project.clone();
        let is_meant = |name: &str| {
            name == path.component
                || project.catalog().find(name).is_some_and(|info| *info.name() == path.component)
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
        let listed = listed.ok_or_else(|| self.scene.no_entity(part))?;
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
        let (place, entry) = self.scene.entry(from).ok_or_else(|| self.scene.no_entity(from))?;
        let splice = Splice::new(entry.tree()?.root().key_span(), key);
        self.scene.put(place, Entry::parse(Splice::apply(entry.text(), vec![splice]))?);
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
        let remapped = |(span, old): (_, Value)| {
            let mut new = old.clone();
            new.visit_references(&mut |id| *id = remap(id).unwrap_or_else(|| id.clone()));
            (new != old).then(|| Splice::new(span, new.to_string()))
        };
        resolver.reader.references.into_iter().filter_map(remapped).collect()
    }
}
