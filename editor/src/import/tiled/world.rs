//! `.world` files, which lay maps out side by side.

use std::path::PathBuf;

use levelsmith_runtime::Vec2;

use super::Reader;
use crate::import::element::{Element, Read, SourceFile};
use crate::import::model::Place;
use crate::import::paths;

pub fn is_world(root: &Element<'_>) -> bool {
    root.string("type") == "world" || root.json("maps").or(root.json("patterns")).is_some()
}

impl Reader<'_> {
    pub fn world(&mut self, root: &Element<'_>) -> Read<()> {
        let mut places = Vec::new();
        for entry in root.list("maps")? {
            let written = entry.string("fileName");
            match paths::find(root.path(), &written) {
                Some(file) => places.push((file, entry.vector(["x", "y"], Vec2::ZERO)?)),
                None => self
                    .report
                    .note(&entry, format!("the map `{written}` is missing, and is left out")),
            }
        }
        for pattern in root.list("patterns")? {
            places.extend(matching(&pattern)?);
        }
        let mut seen = std::collections::HashSet::new();
        places.retain(|(file, _)| seen.insert(paths::identity(file)));
        if places.is_empty() {
            return Err(root.problem("none of this world's maps is there"));
        }
        for (file, top_left) in places {
            let mut map = SourceFile::open(&file)?.read(|root| self.map(root))?;
            map.place = Some(Place { world: self.source.name.clone(), top_left, depth: 0 });
            self.source.maps.push(map);
        }
        if !self.properties(root)?.is_empty() {
            self.report.note(root, "the world's own properties are left out");
        }
        Ok(())
    }
}

/// The files beside the world whose names have an x and a y, as `pattern` finds them.
fn matching(pattern: &Element<'_>) -> Read<Vec<(PathBuf, Vec2)>> {
    let expression = regex_lite::Regex::new(&pattern.string("regexp")).map_err(|error| {
        pattern.problem_at("regexp", format!("bad regular expression: {error}"))
    })?;
    let multiplier = pattern.vector(["multiplierX", "multiplierY"], Vec2::ONE)?;
    let offset = pattern.vector(["offsetX", "offsetY"], Vec2::ZERO)?;
    let place = |file: PathBuf| {
        let name = file.file_name()?.to_string_lossy();
        let found = expression.captures(&name)?;
        let number =
            |group| found.get(group)?.as_str().parse::<i32>().ok().map(|number| number as f32);
        let position = Vec2::new(number(1)?, number(2)?) * multiplier + offset;
        file.is_file().then_some((file.clone(), position))
    };
    Ok(crate::paths::entries(paths::folder_of(pattern.path()))
        .into_iter()
        .filter_map(place)
        .collect())
}
