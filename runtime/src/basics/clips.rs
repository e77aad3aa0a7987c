//! Named animations, of which an entity shows the one that fits what it is doing.

use glam::Vec2;

use super::{AnimatedSprite, Input, Sprite, Velocity, priority};
use crate::media::Reel;
use crate::schema::{Component, Field, Name, Registry, TextureName};
use crate::world::{Among, Entity, Project, Remark, System, TICKS_PER_SECOND, World};

pub(super) fn register(registry: &mut Registry) {
    registry.yielding_component::<Clips>().explained_by(explain);
    registry.needs::<Clips, Sprite>("shows no animation");
    registry.system(System::new("clips", priority::ANIMATION, advance).posing_locally(choose));
}

/// Named animations of the Sprite. It shows the one for what it does: idle, walk, attack, hurt,
/// jump, fall or climb, each also with _up, _down, _left or _right. The tags of an Aseprite texture
/// are clips too.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Clips {
    /// Its clips. A tag of the same name goes before one.
    #[schema(group = "Frames")]
    pub clips: Vec<Clip>,
    /// The one that shows.
    #[schema(runtime)]
    pub playing: Name,
    /// How long that has run.
    #[schema(runtime, unit = "ticks")]
    pub elapsed: u32,
    /// Whether that runs to its end, whatever the entity does.
    #[schema(runtime)]
    pub is_held: bool,
    /// The way that the entity last walked or shot.
    #[schema(runtime)]
    pub heading: Vec2,
}

/// Frames of a sheet. The Sprite's region is frame 0, and the others follow to the right and then
/// on the next row.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// What it is for, such as walk_up. A state's name before that makes it one of that state.
    pub name: Name,
    /// Its sheet. With none, the Sprite's.
    pub texture: TextureName,
    /// The frame that it starts at.
    #[schema(slider = 0..=32)]
    pub first_frame: u32,
    /// How many frames it has.
    #[schema(min = 1, slider = 1..=16)]
    pub frame_count: u32,
    /// How fast they follow each other.
    #[schema(unit = "/s", min = 0, slider = 0..=30)]
    pub frames_per_second: f32,
    /// Whether it starts again after the last frame, or stays there.
    pub looping: bool,
}

impl Default for Clip {
    fn default() -> Self {
        Self {
            name: "idle".into(),
            texture: TextureName::default(),
            first_frame: 0,
            frame_count: 4,
            frames_per_second: 8.0,
            looping: true,
        }
    }
}

struct Activity {
    rank: i32,
    name: fn(&World, Entity) -> Option<&'static str>,
}

struct State(fn(&World, Entity) -> Option<Name>);

impl Registry {
    /// Lets `name` say what an entity is doing, such as `swim`, so that it shows the [clip](Clips)
    /// of that name if it has one. A higher `rank` goes first, and all go before `walk` and `idle`.
    pub fn activity(
        &mut self,
        rank: i32,
        name: fn(&World, Entity) -> Option<&'static str>,
    ) -> &mut Self {
        self.hook(Activity { rank, name })
    }

    /// Lets `state` say what state an entity is in, such as `angry`, so that it prefers the clip
    /// `angry_walk` to `walk`, and `angry` to that.
    pub fn clip_state(&mut self, state: fn(&World, Entity) -> Option<Name>) -> &mut Self {
        self.hook(State(state))
    }
}

/// Whether `name` is `words`, in any letter case and with anything between them.
fn spells(name: &str, words: &[&str]) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(name).eq(words.iter().flat_map(|word| letters(word)))
}

/// What `read` makes of the frames of `texture`, if that is an Aseprite file.
fn with_reel<T>(
    project: &Project,
    texture: &str,
    read: impl FnOnce(&Reel) -> Option<T>,
) -> Option<T> {
    read(project.texture_file(Some(texture).filter(|it| !it.is_empty())?).ok()?.reel.as_ref()?)
}

impl Clips {
    /// The names of the clips of `entity`.
    pub fn names(world: &World, entity: Entity) -> Vec<Name> {
        let Some((clips, sprite)) = world.get::<Self>(entity).zip(world.get::<Sprite>(entity))
        else {
            return Vec::new();
        };
        let mut names: Vec<_> = clips.clips.iter().map(|clip| clip.name.clone()).collect();
        let tags = |reel: &Reel| Some(Vec::from_iter(reel.tags.iter().map(|tag| tag.name.clone())));
        let mut tags = with_reel(world.project(), &sprite.texture_name, tags).unwrap_or_default();
        tags.retain(|tag| !names.contains(tag));
        names.extend(tags);
        names
    }

    /// Has `entity` show the clip `name` from its start to its end. Says whether it has that.
    pub fn play_once(world: &mut World, entity: Entity, name: &Name) -> bool {
        let has_it = Self::names(world, entity).contains(name);
        if let Some(clips) = world.get_mut::<Self>(entity).filter(|_| has_it) {
            clips.playing = name.clone();
            clips.elapsed = 0;
            clips.is_held = true;
        }
        has_it
    }

    /// Makes `sprite` show the frame that is due.
    pub fn dress(&self, project: &Project, sprite: &mut Sprite) {
        let Some((frame, _)) = self.frame(project, sprite) else { return };
        let clip = self.own_clip(project, sprite);
        if let Some(clip) = clip.filter(|clip| !clip.texture.is_empty()) {
            sprite.texture_name = clip.texture.clone();
        }
        let of_sheet = || {
            let size = project.texture_file(&sprite.texture_name).ok()?.size().as_uvec2();
            // With no region, the sheet is one row of all the frames that clips take from it.
            let sharing =
                self.clips.iter().filter(|it| Some(&it.texture) == clip.map(|it| &it.texture));
            let frame_count =
                sharing.map(|it| it.first_frame.saturating_add(it.frame_count)).max()?;
            let animation =
                AnimatedSprite { frame_count, current_frame: frame, ..Default::default() };
            Some(animation.region(sprite.region, size.into()))
        };
        let of_reel = with_reel(project, &sprite.texture_name, |reel| Some(reel.region(frame)));
        sprite.region = of_reel.or_else(of_sheet).or(sprite.region);
        // Such frames face left already.
        sprite.mirrored &= !self.playing.to_lowercase().ends_with("left");
    }

    /// The one that plays, unless that is a tag.
    fn own_clip(&self, project: &Project, sprite: &Sprite) -> Option<&Clip> {
        let has_tag =
            |reel: &Reel| reel.tags.iter().find(|tag| tag.name == self.playing).map(|_| ());
        let is_tag = with_reel(project, &sprite.texture_name, has_tag).is_some();
        self.clips.iter().find(|clip| clip.name == self.playing && !is_tag)
    }

    /// The frame that is due, and whether the clip has been through all of its frames.
    fn frame(&self, project: &Project, sprite: &Sprite) -> Option<(u32, bool)> {
        let seconds = f64::from(self.elapsed) / f64::from(TICKS_PER_SECOND);
        if let Some(clip) = self.own_clip(project, sprite) {
            let step = (seconds * f64::from(clip.frames_per_second) + 1e-6) as u32;
            let count = clip.frame_count.max(1);
            let frame = if clip.looping { step % count } else { step.min(count - 1) };
            let is_through = step >= count || clip.frames_per_second == 0.0;
            return Some((clip.first_frame.saturating_add(frame), is_through));
        }
        with_reel(project, &sprite.texture_name, |reel| {
            let tag = reel.tags.iter().find(|tag| tag.name == self.playing)?;
            let length = |frame: &u32| u64::from(reel.durations[*frame as usize]);
            let round = tag.frames.iter().map(length).sum::<u64>().max(1);
            let now = (seconds * 1000.0 + 1e-6) as u64;
            let has_ended = tag.repeats.is_some_and(|repeats| now >= round * u64::from(repeats));
            let mut left = if has_ended { round - 1 } else { now % round };
            let is_due = |it: &&u32| left.checked_sub(length(it)).map(|rest| left = rest).is_none();
            Some((*tag.frames.iter().find(is_due)?, now >= round))
        })
    }
}

fn advance(world: &mut World) {
    let project = world.project().clone();
    for (clips, sprite) in world.query_mut::<(&mut Clips, &Sprite)>() {
        clips.elapsed = clips.elapsed.wrapping_add(1);
        clips.is_held = clips.is_held && clips.frame(&project, sprite).is_some_and(|it| !it.1);
    }
    choose(world, None);
}

fn choose(world: &mut World, among: Among<'_>) {
    for entity in world.in_order_among::<(&Clips, &Sprite)>(among) {
        let input = world.get::<Input>(entity).map(|it| Input::clone(&it)).unwrap_or_default();
        let drift = world.get::<Velocity>(entity).map(|it| it.linear).unwrap_or_default();
        let walk = if input.move_direction == Vec2::ZERO { drift } else { input.move_direction };
        let ways = [if input.is_shooting { input.aim_direction } else { Vec2::ZERO }, walk];
        let before = world.get::<Clips>(entity).map_or(Vec2::ZERO, |clips| clips.heading);
        let heading = ways.into_iter().find(|way| *way != Vec2::ZERO).unwrap_or(before);
        let best = best_clip(world, entity, walk != Vec2::ZERO, heading).unwrap_or_default();
        if let Some(clips) = world.get_mut::<Clips>(entity) {
            clips.heading = heading;
            if !clips.is_held && clips.playing != best {
                clips.playing = best;
                clips.elapsed = 0;
            }
        }
    }
}

fn best_clip(world: &World, entity: Entity, walks: bool, heading: Vec2) -> Option<Name> {
    let names = Clips::names(world, entity);
    let registry = world.registry();
    let state = registry.hooks().find_map(|State(state)| state(world, entity)).unwrap_or_default();
    let hooks = registry.hooks::<Activity>();
    let mut doings: Vec<_> =
        hooks.filter_map(|it| Some((it.rank, (it.name)(world, entity)?))).collect();
    doings.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
    let ways: &[&str] = match heading {
        _ if heading.x.abs() >= heading.y.abs() && heading.x < 0.0 => {
            &["left", "side", "right", ""]
        }
        _ if heading.x.abs() >= heading.y.abs() && heading.x > 0.0 => &["right", "side", ""],
        _ if heading.y > 0.0 => &["up", "", "side", "right"],
        _ => &["down", "", "side", "right"],
    };
    let find = |state: &str, doing: &str| {
        ways.iter().find_map(|way| names.iter().find(|name| spells(name, &[state, doing, way])))
    };
    let calm = if walks { &["walk", "run", "idle"][..] } else { &["idle"] };
    let busy = doings.iter().find_map(|(_, doing)| find(&state, doing).or_else(|| find("", doing)));
    let of_state = || calm.iter().chain(&[""]).find_map(|doing| find(&state, doing));
    let plain = || calm.iter().find_map(|doing| find("", doing));
    busy.or_else(of_state).or_else(plain).cloned()
}

fn explain(world: &World, entity: Entity) -> Vec<Remark> {
    match Clips::names(world, entity).is_empty() {
        true => vec![Remark::Obstacle("Add a clip, or give the Sprite an Aseprite file.".into())],
        false => Vec::new(),
    }
}
