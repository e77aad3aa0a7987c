//! `levelsmith merge`: the merge driver for git, and its set-up.

mod ancestors;
mod git;
mod setup;
mod strategy;
mod texts;

use std::path::{Path, PathBuf};

use levelsmith_model::writing;
use levelsmith_runtime::scene::{MarkerStyle, Markers, Side};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::{Problem, Problems, files};

use super::output::{Failure, Outcome, say};

#[derive(clap::Args)]
pub struct Merge {
    /// The version that both sides started from
    #[arg(required_unless_present = "setup")]
    base: Option<PathBuf>,

    /// Our version, which the result replaces
    #[arg(required_unless_present = "setup")]
    ours: Option<PathBuf>,

    /// Their version
    #[arg(required_unless_present = "setup")]
    theirs: Option<PathBuf>,

    /// What messages call the file, since git passes temporary ones
    #[arg(long, value_name = "FILE")]
    name: Option<PathBuf>,

    /// How many characters a conflict marker has [default: 7]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    marker_size: Option<u16>,

    /// What the markers call the three versions
    #[arg(long, num_args = 3, value_names = ["BASE", "OURS", "THEIRS"], allow_hyphen_values = true)]
    labels: Vec<String>,

    /// Settle every conflict for one side [default: git's `merge.levelsmith.favor`]
    #[arg(long, value_name = "SIDE", value_parser = ["ours", "theirs"])]
    favor: Option<String>,

    /// Make the git repository in the current folder use this driver
    #[arg(long, exclusive = true)]
    setup: bool,
}

impl Merge {
    pub fn run(self, registry: &Registry) -> Outcome {
        let (Some(base), Some(ours), Some(theirs)) = (&self.base, &self.ours, &self.theirs) else {
            return setup::set_up();
        };
        let name = self.name.as_ref().unwrap_or(ours);
        let mut versions = [read(base)?, read(ours)?, read(theirs)?];
        if self.name.is_some() && self.marker_size.is_none() {
            // This is how the set-up of release 0.1 calls the driver.
            setup::upgrade();
            if let Some(base) = ancestors::merged([ours, theirs], name, registry)? {
                versions[0] = base;
            }
        }
        let markers = self.markers();
        let merged =
            texts::merge(versions.each_ref().map(Vec::as_slice), name, markers.style, registry);
        if let Some(cause) = &merged.by_lines_because {
            say(format_args!("{cause}\nlevelsmith: so {} is merged by lines", name.display()));
        }
        let favored = if merged.text.is_settled() { None } else { self.favored() };
        let text =
            favored.map_or_else(|| merged.text.write(&markers), |side| merged.text.side(side));
        if text != versions[1] {
            writing::replace(ours, Some(&versions[1]), &text).map_err(Problems::from)?;
        }
        if merged.text.is_settled() || favored.is_some() {
            return Ok(());
        }
        if let Some(merge) = &merged.by_fields {
            for (conflict, line) in merge.conflicts().iter().zip(merge.lines_in(&text, &markers)) {
                say(format!("{}:{line}:1: error: conflict in {conflict}", name.display()));
            }
        }
        Err(Failure::message(
            "both values are in the file, between git's markers: keep one, or open it in the editor",
        ))
    }

    fn markers(&self) -> Markers {
        let mut markers = Markers::default();
        markers.size = self.marker_size.map_or(markers.size, usize::from);
        if let Some(labels) = self.given_labels() {
            markers.labels = labels.clone();
        }
        markers.style = match git::setting("merge.conflictStyle").as_deref() {
            Some("diff3") => MarkerStyle::Diff3,
            Some("zdiff3") => MarkerStyle::Zdiff3,
            _ => MarkerStyle::Merge,
        };
        markers
    }

    /// A git that knows no labels leaves their placeholders as they are.
    fn given_labels(&self) -> Option<&[String; 3]> {
        self.labels.first_chunk::<3>().filter(|[base, ..]| base != "%S")
    }

    /// The side that wins conflicts, if the user has named one.
    fn favored(&self) -> Option<Side> {
        // git keeps the conflicts between several ancestors, in longer markers, whatever is asked.
        let is_of_ancestors = match self.given_labels() {
            Some([_, ours, _]) => ours.starts_with("Temporary merge branch"),
            None => {
                self.marker_size.is_some_and(|size| usize::from(size) > Markers::default().size)
            }
        };
        let from_git = || strategy::option().or_else(|| git::setting("merge.levelsmith.favor"));
        let is_asked = self.name.is_some() && !is_of_ancestors;
        match self.favor.clone().or_else(|| is_asked.then(from_git)?)?.as_str() {
            "ours" => Some(Side::Ours),
            "theirs" => Some(Side::Theirs),
            other => {
                say(format_args!(
                    "levelsmith: the favored side is `ours` or `theirs`, not `{other}`"
                ));
                None
            }
        }
    }
}

fn read(file: &Path) -> Result<Vec<u8>, Problems> {
    files::read_bytes(file)
        .map_err(|error| Problem::in_file(file, format!("cannot read this file: {error}")).into())
}
