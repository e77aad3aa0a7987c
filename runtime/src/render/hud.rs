//! What is shown over a running game, as data. Plug-ins fill it in, and a window draws it.

use glam::Vec2;

use crate::basics::Sprite;
use crate::schema::{Color, Name, Registry};
use crate::sim::{Entity, World};

/// All that is shown over a game on one tick. See [`Registry::hud`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hud {
    /// In the top left corner, one below the other.
    pub bars: Vec<Bar>,
    /// Below the bars: a picture, and how many there are. One of which there are none is left out.
    pub counters: Vec<(Sprite, usize)>,
    /// In the bottom left corner, side by side.
    pub slots: Vec<Slot>,
    /// Small bars over the sprites of entities.
    pub entity_bars: Vec<(Entity, Bar)>,
    /// Words that hang below points of the world.
    pub prompts: Vec<(Vec2, String)>,
    /// A colour over the whole picture.
    pub flash: Option<Color>,
    /// The tick on which the scene was entered. It fades in from then, under its name.
    pub entered_at: Option<u64>,
    /// A line near the bottom, and the tick on which it was said. It fades after a few seconds.
    pub message: Option<(String, u64)>,
    /// The end of a run.
    pub ending: Option<Ending>,
    /// A page of dialogue, in a box.
    pub speech: Option<Speech>,
}

/// A page of dialogue.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Speech {
    /// The name over the box.
    pub speaker: Name,
    /// The words.
    pub text: String,
    /// What the player can answer.
    pub choices: Vec<Name>,
    /// Which of those is marked.
    pub chosen: usize,
    /// Whether it has shown long enough to be turned.
    pub is_ready: bool,
}

/// How much is left of something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bar {
    /// How much there is.
    pub amount: f32,
    /// How much fills it.
    pub capacity: f32,
    /// Its colour.
    pub color: Color,
}

impl Bar {
    /// A bar from its parts.
    pub fn new(amount: f32, capacity: f32, color: Color) -> Self {
        Self { amount, capacity, color }
    }
}

/// A frame round something that is carried.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    /// Its picture.
    pub icon: Option<Sprite>,
    /// How far the picture is turned, in radians.
    pub rotation: f32,
    /// Whether it is the one in use.
    pub is_active: bool,
    /// The key that picks it, in its top left corner.
    pub key: String,
    /// What is left of it, in its bottom right corner.
    pub supply: String,
    /// Whether that has run out.
    pub is_depleted: bool,
    /// A thin bar above it, from 0 to 1.
    pub progress: Option<f32>,
}

/// A large notice over the dimmed picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ending {
    /// The tick from which it fades in.
    pub since: u64,
    /// The large words.
    pub title: String,
    /// Their colour.
    pub color: Color,
    /// A line below them.
    pub detail: String,
}

impl Ending {
    /// A notice from its parts.
    pub fn new(since: u64, title: &str, color: Color, detail: &str) -> Self {
        Self { since, title: title.into(), color, detail: detail.into() }
    }
}

type Fill = dyn Fn(&World, &mut Hud) + Send + Sync;

struct HudHook(Box<Fill>);

impl Registry {
    /// Lets `fill` add to the HUD, or change what earlier plug-ins have put there.
    pub fn hud(&mut self, fill: impl Fn(&World, &mut Hud) + Send + Sync + 'static) -> &mut Self {
        self.hook(HudHook(Box::new(fill)))
    }
}

impl World {
    /// What to show over it. That follows from its state alone, so it is right at any tick.
    pub fn hud(&self) -> Hud {
        let mut hud = Hud::default();
        self.registry().hooks().for_each(|HudHook(fill)| fill(self, &mut hud));
        hud
    }
}

impl Speech {
    /// The name in `Input.actions` that picks the choice at `place`, as a click on it does.
    pub fn choice_action(place: usize) -> crate::schema::Name {
        smol_str::format_smolstr!("choice {}", place + 1)
    }
}
