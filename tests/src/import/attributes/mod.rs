//! Every attribute of Tiled's and LDtk's formats, and what an import does with it.
//!
//! `tiled.txt` and `ldtk.txt` are the lists. A line such as `layer.opacity = 0.5` changes one
//! attribute of a small source, and the heading above it says what must come of that:
//!
//! - `[kept]`: the project changes, and the report does not call the attribute unknown.
//! - `[named: TEXT]`: the report gains TEXT.
//! - `[idle: REASON]`: neither the project nor the report changes.
//!
//! ` & ` joins changes that only make sense together. What stands before ` | ` is made in the
//! source that is compared with, too.

mod ldtk;
mod tiled;

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::*;

const UNKNOWN: &str = "does not know these attributes";

struct Format {
    list: &'static str,
    /// All its files, as one value.
    source: Value,
    /// The JSON pointer of each name that the list uses.
    places: &'static [(&'static str, &'static str)],
    /// Writes the files, and gives the one to import.
    write: fn(&Sandbox, &Value) -> &'static str,
}

#[derive(PartialEq)]
struct Outcome {
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// With no files, the error.
    report: String,
}

impl Format {
    fn import<'a>(&self, sandbox: &Sandbox, changes: impl IntoIterator<Item = &'a str>) -> Outcome {
        let mut source = self.source.clone();
        for change in changes.into_iter().flat_map(|it| it.split(" & ")).filter(|it| !it.is_empty())
        {
            let (path, value) = change.split_once(" = ").expect(change);
            let (place, key) = path.split_once('.').expect(change);
            let (_, pointer) = self.places.iter().find(|(name, _)| *name == place).expect(change);
            let slot = &mut source.pointer_mut(pointer).expect(change)[key];
            let value: Value = serde_json::from_str(value).expect(change);
            assert_ne!(*slot, value, "`{change}` changes nothing");
            *slot = value;
        }
        let run = sandbox.run(&["import", (self.write)(sandbox, &source), "-o", "out"]);
        if run.status != Some(0) {
            return Outcome { files: BTreeMap::new(), report: run.stderr };
        }
        let report = sandbox.read("out/import-report.txt");
        let entries = walkdir::WalkDir::new(sandbox.path("out")).into_iter().map(Result::unwrap);
        let paths = entries.map(walkdir::DirEntry::into_path);
        let paths = paths.filter(|path| path.is_file() && !path.ends_with("import-report.txt"));
        let files = paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect();
        std::fs::remove_dir_all(sandbox.path("out")).unwrap();
        Outcome { files, report }
    }

    /// Each line of the list, with its heading's fate and text.
    fn rows(&self) -> Vec<(&'static str, &'static str, &'static str)> {
        let mut rows = Vec::new();
        let mut heading = "";
        for line in self.list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match line.strip_prefix('[') {
                Some(rest) => heading = rest.trim_end_matches(']'),
                None => {
                    let (fate, text) = heading.split_once(": ").unwrap_or((heading, ""));
                    rows.push((fate, text, line));
                }
            }
        }
        rows
    }

    fn check(&self) {
        let sandbox = with_sheet();
        RgbaImage::from_pixel(48, 16, Rgba(GREEN)).save(sandbox.path("other.png")).unwrap();
        let plain = self.import(&sandbox, []);
        assert!(plain.report.contains("Everything carried over"), "{}", plain.report);
        let (idle, mut rows): (Vec<_>, Vec<_>) = self
            .rows()
            .into_iter()
            .partition(|(fate, _, line)| *fate == "idle" && !line.contains(" | "));
        // One import shows that they are all idle. Only if not are they tried one by one.
        let is_idle = self.import(&sandbox, idle.iter().map(|(.., line)| *line)) == plain;
        rows.extend(idle.into_iter().filter(|_| !is_idle));
        let mut settings = BTreeMap::from([("", plain)]);
        let mut wrong = Vec::new();
        for (fate, text, line) in rows {
            let (setting, change) = line.split_once(" | ").unwrap_or(("", line));
            let before =
                settings.entry(setting).or_insert_with(|| self.import(&sandbox, [setting]));
            let after = self.import(&sandbox, [setting, change]);
            let is_told = after.report.contains(text) && !before.report.contains(text);
            let is_known = text.contains(UNKNOWN) || !after.report.contains(UNKNOWN);
            let is_made = !before.files.is_empty() && !after.files.is_empty();
            let holds = match fate {
                "kept" => is_made && is_known && after.files != before.files,
                "named" => is_made && is_known && is_told,
                "idle" => is_made && after == *before,
                other => panic!("`{other}` is no fate"),
            };
            if !holds {
                wrong.push(format!("not {fate}: {line}\n{}", after.report));
            }
        }
        assert!(is_idle && wrong.is_empty(), "{}", wrong.join("\n"));
    }
}
