//! `.world` files, which lay maps out side by side.

use std::path::{Path, PathBuf};

use levelsmith_runtime::Vec2;

use super::grids::unknown_orientation;
use super::{Reader, idle};
use crate::paths;
use crate::reading::element::{Element, Read};
use crate::reading::source_file::SourceFile;
use crate::source::Place;

pub fn is_world(root: &Element<'_>) -> bool {
    root.string("type") == "world" || root.json("maps").or(root.json("patterns")).is_some()
}

impl Reader<'_> {
    pub fn world(&mut self, root: &Element<'_>) -> Read<()> {
        root.ignore(idle::WORLD);
        let mut places = Vec::new();
        for entry in root.list("maps")? {
            entry.ignore(idle::WORLD_MAP);
            let written = entry.string("fileName");
            let top_left = entry.vector(["x", "y"], Vec2::ZERO)?;
            match paths::find(root.path(), &written) {
                Some(file) => places.push((file, top_left)),
                None => self.report.list(&entry, "these maps are missing, and left out", &written),
            }
        }
        for pattern in root.list("patterns")? {
            let found = matching(&pattern)?;
            if found.is_empty() {
                let message = "these patterns find no map with an x and a y in its name";
                self.report.list(&pattern, message, &pattern.string("regexp"));
            }
            places.extend(found);
        }
        let mut seen = std::collections::HashSet::new();
        for (file, top_left) in places {
            if seen.insert(paths::identity(&file)) {
                self.map_of_world(&file, top_left)?;
            } else {
                let message = "these maps are in the world twice, and keep their first place";
                self.report.list(root, message, &paths::stem_of(&file));
            }
        }
        if seen.is_empty() {
            return Err(root.problem("none of this world's maps is there"));
        }
        if self.source.maps.is_empty() {
            return Err(
                root.problem("this world has no map of an orientation that can be imported")
            );
        }
        if root.has("properties") {
            self.report.note(root, "the world's own properties are left out");
        }
        Ok(())
    }

    fn map_of_world(&mut self, file: &Path, top_left: Vec2) -> Read<()> {
        if !self.has_project {
            self.read_project_near(file);
        }
        let reading = SourceFile::open(file)?.read(|root| {
            let Some(orientation) = unknown_orientation(root) else {
                return self.map(root).map(Some);
            };
            root.ignore_all();
            let message = format!("these maps are {orientation}, and are left out");
            self.report.list(
                root,
                message,
                &file.file_name().unwrap_or_default().to_string_lossy(),
            );
            Ok(None)
        })?;
        if let Some(mut map) = reading.finish(self.report) {
            map.place =
                Some(Place { world: self.source.name.clone(), top_left, ..Place::default() });
            self.source.maps.push(map);
        }
        Ok(())
    }
}

/// The files beside the world whose names have an x and a y, as `pattern` finds them.
fn matching(pattern: &Element<'_>) -> Read<Vec<(PathBuf, Vec2)>> {
    let expression = regex_lite::Regex::new(&pattern.string("regexp")).map_err(|error| {
        pattern.problem_at("regexp", format!("bad regular expression: {error}"))
    })?;
    pattern.ignore(idle::WORLD_PATTERN);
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
    Ok(levelsmith_model::paths::entries(paths::folder_of(pattern.path()))
        .into_iter()
        .filter_map(place)
        .collect())
}
