//! The enums and classes of the Tiled project that a map belongs to.

use std::path::Path;
use std::sync::Arc;

use super::Reader;
use crate::import::element::{Element, Read, SourceFile};
use crate::import::fields::{Data, FieldKind};
use crate::import::model::Class;
use crate::import::paths;

pub struct EnumType {
    names: Arc<[String]>,
    /// Whether several can be chosen at once.
    is_flags: bool,
}

impl EnumType {
    /// A value that is stored as names, or as an index or bits if `is_number`.
    pub fn read(&self, text: &str, is_number: bool) -> Option<(FieldKind, Data)> {
        let number = if is_number { Some(text.parse::<u64>().ok()?) } else { None };
        let is_chosen = |(index, name): &(usize, &String)| match number {
            Some(bits) if self.is_flags => *index < 64 && bits >> index & 1 == 1,
            Some(chosen) => chosen == *index as u64,
            None if self.is_flags => text.split(',').any(|part| part == *name),
            None => text == *name,
        };
        let mut chosen = self
            .names
            .iter()
            .enumerate()
            .filter(is_chosen)
            .map(|(_, name)| Data::Text(name.clone()));
        let kind = FieldKind::Choice(self.names.clone());
        if self.is_flags {
            return Some((FieldKind::List(kind.into()), Data::List(chosen.collect())));
        }
        Some((kind, chosen.next()?))
    }
}

impl Reader<'_> {
    /// A map does not name its project, so the nearest one above it is taken.
    pub fn read_project_near(&mut self, map: &Path) {
        const FOLDERS: usize = 4;
        let map = paths::identity(map);
        let mut files = map.ancestors().skip(1).take(FOLDERS).flat_map(crate::paths::entries);
        let is_project = |file: &std::path::PathBuf| {
            file.extension().is_some_and(|e| e == "tiled-project") && file.is_file()
        };
        let Some(file) = files.find(is_project) else { return };
        if let Err(problem) =
            SourceFile::open(&file).and_then(|file| file.read(|root| self.types(root)))
        {
            self.report.note_in(
                &file,
                format!(
                    "this project's enums and classes are left out: {}",
                    problem.first().message
                ),
            );
        }
    }

    fn types(&mut self, project: &Element<'_>) -> Read<()> {
        /// A class may hold one that is listed after it. Each pass fills in one more level.
        const PASSES: usize = 3;
        let (classes, enums): (Vec<_>, Vec<_>) = project
            .list("propertyTypes")?
            .into_iter()
            .partition(|kind| kind.string("type") == "class");
        for element in enums {
            let names = element.parse::<Vec<String>>("values")?.unwrap_or_default().into();
            let is_flags = element.flag("valuesAsFlags")?.unwrap_or(false);
            self.enums.insert(element.string("name"), EnumType { names, is_flags });
        }
        for _ in 0..PASSES {
            let mut pass = self.source.classes.clone();
            for element in &classes {
                let members = element.list("members")?;
                let fields =
                    members.iter().map(|member| self.property(member, 0)).collect::<Read<_>>()?;
                pass.insert(element.string("name"), Class { fields, ..Class::default() });
            }
            self.source.classes = pass;
        }
        Ok(())
    }
}
