//! The enums and classes of the Tiled project that a map belongs to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::properties::DEEPEST;
use super::{Reader, idle};
use crate::fields::{Data, FieldKind, UNNAMED};
use crate::paths;
use crate::reading::element::{Element, Read, parse_whole};
use crate::reading::source_file::SourceFile;
use crate::source::Class;

pub struct EnumType {
    names: Arc<[String]>,
    /// Whether several can be chosen at once.
    is_flags: bool,
}

impl EnumType {
    /// The names in a value that is stored as names, or as an index or bits if `is_number`; and
    /// those among them that the enum lacks.
    pub fn chosen(&self, text: &str, is_number: bool) -> (Vec<String>, Vec<String>) {
        let name = |index: i64, number: i64| {
            let known = usize::try_from(index).ok().and_then(|index| self.names.get(index));
            known.cloned().unwrap_or_else(|| format!("{UNNAMED}{number}"))
        };
        let mut chosen: Vec<_> = match parse_whole(text).filter(|_| is_number) {
            Some(bits) if self.is_flags => {
                // Tiled's numbers have 32 bits, so the last flag makes one negative.
                let bits = if bits < 0 { bits & 0xffff_ffff } else { bits };
                (0..63).filter(|bit| bits >> bit & 1 == 1).map(|bit| name(bit, 1 << bit)).collect()
            }
            Some(index) => vec![name(index, index)],
            None if self.is_flags => text.split(',').map(str::to_owned).collect(),
            None => vec![text.to_owned()],
        };
        chosen.retain(|name| !name.is_empty() || self.names.contains(name));
        let stale = chosen.iter().filter(|name| !self.names.contains(name)).cloned().collect();
        (chosen, stale)
    }

    pub fn field(&self, chosen: Vec<String>, stale: Vec<String>) -> (FieldKind, Data) {
        let kind = match stale.is_empty() {
            true => FieldKind::Choice(self.names.clone()),
            false => FieldKind::choice(&self.names, stale.iter().map(String::as_str)),
        };
        let mut chosen = chosen.into_iter().map(Data::Text);
        if self.is_flags {
            return (FieldKind::List(kind.into()), Data::List(chosen.collect()));
        }
        (kind, chosen.next().unwrap_or(Data::Nothing))
    }
}

impl Reader<'_> {
    /// A map does not name its project, so the nearest one above it is taken.
    pub fn read_project_near(&mut self, map: &Path) {
        let is_project = |file: &PathBuf| {
            levelsmith_model::paths::has_extension(file, ".tiled-project") && file.is_file()
        };
        let projects_in = |folder| {
            levelsmith_model::paths::entries(folder)
                .into_iter()
                .filter(is_project)
                .collect::<Vec<_>>()
        };
        let map = paths::identity(map);
        let nearest = map.ancestors().skip(1).map(projects_in).find(|found| !found.is_empty());
        let Some((file, others)) = nearest.as_deref().and_then(<[_]>::split_first) else { return };
        self.has_project = true;
        for other in others {
            let message = format!(
                "enums and classes come from the project `{}`, and not from those beside it",
                paths::stem_of(file)
            );
            self.report.list_in(file, message, &paths::stem_of(other));
        }
        self.read_types(file, Self::project);
    }

    /// A map can do without its types, so what is wrong with their file is only reported.
    fn read_types(&mut self, file: &Path, read: fn(&mut Self, &Element<'_>) -> Read<()>) {
        match SourceFile::open(file).and_then(|file| file.read(|root| read(self, root))) {
            Ok(reading) => reading.finish(self.report),
            Err(problems) => {
                let cause = problems.first();
                let message = format!("enums and classes are left out: {}", cause.message);
                self.report.add(message, None, |message| {
                    let mut problem = cause.clone();
                    problem.message = message.into();
                    problem
                });
            }
        }
    }

    fn project(&mut self, project: &Element<'_>) -> Read<()> {
        project.ignore(idle::PROJECT);
        if project.has("properties") {
            self.report.note(project, "the project's own properties are left out");
        }
        if project.has("automappingRulesFile") {
            let message =
                "the automapping rules are left out, and the tiles that they made are kept";
            self.report.note(project, message);
        }
        let mut classes = Vec::new();
        for element in project.list("propertyTypes")? {
            element.ignore(idle::CUSTOM_TYPE);
            if element.choice("type", &["class", "enum"]) == Some("class") {
                classes.push(element);
                continue;
            }
            let names = element.parse::<Vec<String>>("values")?.unwrap_or_default().into();
            let is_flags = element.flag("valuesAsFlags")?.unwrap_or(false);
            self.enums.insert(element.string("name"), EnumType { names, is_flags });
        }
        self.classes(&classes)?;
        if let Some(written) = project.filled("objectTypesFile") {
            match paths::find(project.path(), &written) {
                Some(file) => self.read_types(&file, Self::object_types),
                None => {
                    let message = format!(
                        "the object types `{written}` are missing, and their defaults with them"
                    );
                    self.report.note(project, message);
                }
            }
        }
        Ok(())
    }

    /// Before Tiled 1.9, the classes of objects had a file of their own.
    fn object_types(&mut self, root: &Element<'_>) -> Read<()> {
        for element in root.children("objecttype", "items")? {
            element.ignore(idle::CUSTOM_TYPE);
            if self.source.classes.contains_key(&element.string("name")) {
                // Tiled keeps the project's own class, too.
                element.ignore_all();
            } else {
                self.class(&element, &element.children("property", "properties")?)?;
            }
        }
        Ok(())
    }

    /// Reads each class after those that it holds, in whatever order they are listed.
    fn classes(&mut self, elements: &[Element<'_>]) -> Read<()> {
        let mut waiting = Vec::new();
        for element in elements {
            let members = element.list("members")?;
            let mut held = Vec::new();
            members.iter().try_for_each(|member| types_in(member, 0, &mut held))?;
            held.retain(|name| !self.enums.contains_key(name));
            waiting.push((element, members, held));
        }
        while !waiting.is_empty() {
            let is_ready =
                |held: &[String]| held.iter().all(|it| self.source.classes.contains_key(it));
            // If none is ready, a type is missing or holds itself, which reading then reports.
            let next = waiting.iter().position(|(.., held)| is_ready(held)).unwrap_or(0);
            let (element, members, _) = waiting.remove(next);
            self.class(element, &members)?;
        }
        Ok(())
    }

    fn class(&mut self, element: &Element<'_>, members: &[Element<'_>]) -> Read<()> {
        const MOST_VALUES: usize = 4096;
        let name = element.string("name");
        let mut fields = Vec::new();
        let mut count = 0;
        for member in members {
            let field = self.property(member, 0)?;
            let (values, depth) = extent(&field.value);
            count += values;
            if count > MOST_VALUES || depth > DEEPEST {
                return Err(element.problem(format!(
                    "the class `{name}` has over {MOST_VALUES} values or nests over {DEEPEST} deep, the limit"
                )));
            }
            fields.push(field);
        }
        self.source.classes.insert(name, Class { fields, ..Class::default() });
        Ok(())
    }
}

/// Adds the custom types of `member`, and of the items that it lists, to `names`.
fn types_in(member: &Element<'_>, depth: usize, names: &mut Vec<String>) -> Read<()> {
    let custom = member.filled("propertyType").or_else(|| member.filled("propertytype"));
    names.extend(custom.map(Into::into));
    if member.string("type") == "list" && depth < DEEPEST {
        member.list("value")?.iter().try_for_each(|item| types_in(item, depth + 1, names))?;
    }
    Ok(())
}

/// How many values are in `data`, and how deep they lie.
fn extent(data: &Data) -> (usize, usize) {
    let parts: Vec<_> = match data {
        Data::List(items) => items.iter().map(extent).collect(),
        Data::Record(fields) => fields.iter().map(|field| extent(&field.value)).collect(),
        _ => Vec::new(),
    };
    parts.into_iter().fold((1, 0), |(count, depth), part| (count + part.0, depth.max(part.1 + 1)))
}
