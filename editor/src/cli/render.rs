//! `levelsmith render`.

use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_model::writing::Seal;
use levelsmith_runtime::render::{RenderSystem, SoftwareBackend};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::{Rect, Vec2};

use super::output::{Failure, Outcome, write_files};
use super::run_options::{Replay, RunOptions, start};
use crate::export::{self, Output};

#[derive(clap::Args)]
pub struct Render {
    /// The PNG to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,

    /// The part of the world to draw, by its lower left corner and its size; with none, all of it
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region, allow_hyphen_values = true)]
    region: Option<Rect>,

    /// How many ticks to run first
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u64,

    /// Draw nothing else
    #[arg(long, value_name = "WHAT")]
    only: Option<Only>,

    /// Replace a file that Levelsmith did not write, or that was edited since; a copy is kept
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    run: RunOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Only {
    /// The tile layers
    Tiles,
}

fn parse_region(text: &str) -> Result<Rect, &'static str> {
    let number = |part: &str| part.trim().parse::<f32>().ok().filter(|number| number.is_finite());
    match text.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, width, height]) if width >= 1.0 && height >= 1.0 => {
            Ok(Rect { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) })
        }
        Some([_, _, _, _]) => Err("the width and the height must be at least 1"),
        _ => Err("expected four numbers, as in `--region=-160,-90,320,180`"),
    }
}

impl Render {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let (script, ticks) = self.run.script(registry, Some(self.ticks), Replay::Exact)?;
        let mut game = start(script.level().clone())?;
        script.play(&mut game, ticks, |_| {});
        let mut backend = SoftwareBackend::default();
        match self.only {
            Some(Only::Tiles) => RenderSystem::default().update_tiles(game.world(), &mut backend),
            None => RenderSystem::default().update(game.world(), &mut backend),
        }
        if let Some(refusal) = game.world().project().texture_refusal() {
            return Err(Failure::message(refusal));
        }
        let region = self.region.unwrap_or_else(|| backend.whole_region());
        let picture = backend.draw(region).ok_or_else(|| {
            let ([width, height], most) = (region.size().to_array(), SoftwareBackend::MOST_PIXELS);
            Failure::message(format_args!(
                "a picture of {width} by {height} is over {most} pixels, the limit: give a smaller --region"
            ))
        })?;
        let png = picture.to_png().map_err(export::cannot_write(&self.output))?;
        write_files(&Output::of(&self.output, Seal::Png, png)?, self.force)
    }
}
