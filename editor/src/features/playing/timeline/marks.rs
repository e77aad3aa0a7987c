//! The plug-ins' marks, and tweaks, on the track.

use egui::{Color32, Painter, Pos2, Ui, pos2};
use levelsmith_runtime::replay::{Driver, Effect, Mark, MarkKind};
use levelsmith_runtime::schema::EntityId;
use lucide_icons::Icon;

use super::track::Scale;
use crate::play::{Run, ending_text, tweaks_between};
use crate::ui::{BOT_COLOR, Palette, clock_time, paint_icon};
use crate::workspace::{Actions, PlayAction};

/// How far from a mark the pointer still means it.
const REACH: f32 = 5.0;

#[derive(Clone, Copy)]
enum Lane {
    /// With whether it is about friends.
    Event(MarkKind, bool),
    Tweak,
    Takeover,
}

/// One mark: the entry `index` of its lane.
#[derive(Clone, Copy)]
pub struct Found {
    lane: Lane,
    index: usize,
    tick: u64,
}

impl Lane {
    /// How far it lies above the track's foot.
    fn rise(self) -> f32 {
        match self {
            // What the foes do and what it costs lie below, and the player's side above.
            Self::Event(MarkKind::Action, false) => 3.5,
            Self::Event(MarkKind::Harm, true) => 9.0,
            Self::Event(MarkKind::Action, true) => 15.5,
            Self::Event(MarkKind::Harm, false) => 21.0,
            _ => 30.0,
        }
    }

    fn paint(self, painter: &Painter, at: Pos2, palette: &Palette) {
        let dash =
            |color: Color32| _ = painter.vline(at.x, at.y - 2.25..=at.y + 2.25, (1.5, color));
        let icon = |icon, color| paint_icon(painter, at, icon, 12.0, color);
        match self {
            Self::Event(MarkKind::Harm, true) => dash(palette.error),
            Self::Event(MarkKind::Harm, false) => dash(palette.warning),
            Self::Event(MarkKind::Death, true) => icon(Icon::Skull, palette.error),
            Self::Event(MarkKind::Death, false) => icon(Icon::Skull, palette.text),
            Self::Event(MarkKind::Departure, _) => icon(Icon::LogOut, palette.playing),
            Self::Event(_, true) => dash(palette.accent),
            Self::Event(_, false) => dash(palette.weak),
            Self::Takeover => {
                painter.circle_filled(at, 8.0, BOT_COLOR);
                icon(Icon::Bot, Color32::WHITE);
            }
            Self::Tweak => {
                let corners =
                    [(0.0, -4.5), (4.5, 0.0), (0.0, 4.5), (-4.5, 0.0)].map(|way| at + way.into());
                painter.add(egui::Shape::convex_polygon(
                    corners.into(),
                    palette.accent,
                    egui::Stroke::NONE,
                ));
            }
        }
    }
}

/// Gives the mark that `pointer` is on.
pub fn paint(
    painter: &Painter,
    scale: Scale,
    run: &Run,
    palette: &Palette,
    pointer: Option<Pos2>,
) -> Option<Found> {
    let mut nearest: Option<(f32, Found)> = None;
    let mut show = |lane: Lane, marks: Vec<(usize, u64)>| {
        for (index, tick) in marks {
            let at = pos2(scale.x(tick), scale.area.bottom() - lane.rise());
            lane.paint(painter, at, palette);
            let distance = pointer.map_or(f32::INFINITY, |pointer| pointer.distance(at));
            if distance < nearest.map_or(REACH, |(least, _)| least) {
                nearest = Some((distance, Found { lane, index, tick }));
            }
        }
    };
    for &kind in MarkKind::ALL {
        let gap = if matches!(kind, MarkKind::Action | MarkKind::Harm) { 2.0 } else { 8.0 };
        for of_friends in [false, true] {
            let marks = run.timeline().trace().marks(kind, of_friends);
            show(Lane::Event(kind, of_friends), spaced(marks, |mark| mark.tick, scale, gap));
        }
    }
    show(Lane::Tweak, spaced(run.timeline().script().journal(), |entry| entry.after, scale, 5.0));
    show(Lane::Takeover, Vec::from_iter(run.timeline().trace().takeover().map(|it| (0, it.tick))));
    nearest.map(|(_, found)| found)
}

/// The indices and ticks of those `items` that show, at least `gap` points apart.
fn spaced<T>(
    items: &[T],
    tick_of: impl Fn(&T) -> u64,
    scale: Scale,
    gap: f32,
) -> Vec<(usize, u64)> {
    let from = |tick: u64| {
        let index = items.partition_point(|item| tick_of(item) < tick);
        Some((index, tick_of(items.get(index)?)))
    };
    let next = |&(_, tick): &(usize, u64)| from(scale.tick(scale.x(tick) + gap).max(tick + 1));
    let last = scale.tick(scale.area.right());
    std::iter::successors(from(scale.tick(scale.area.left())), next)
        .take_while(|(_, tick)| *tick <= last)
        .collect()
}

impl Found {
    /// Pauses there, and selects whom it is about.
    pub fn go_to(self, run: &Run, actions: &mut Actions) {
        // On these ticks the entity has gone already.
        let is_last = matches!(self.lane, Lane::Event(MarkKind::Death | MarkKind::Departure, _));
        actions.push(PlayAction::Seek(self.tick - u64::from(is_last)));
        actions.select(self.story(run).0);
    }

    pub fn describe(self, ui: &mut Ui, run: &Run) {
        ui.label(self.story(run).1);
        let tick = self.tick + u64::from(matches!(self.lane, Lane::Tweak));
        ui.weak(format!("Tick {tick}, at {}", clock_time(tick)));
    }

    /// Whom it is about, and what happened.
    fn story(self, run: &Run) -> (Option<EntityId>, String) {
        const MOST_LINES: usize = 6;
        let script = run.timeline().script();
        match self.lane {
            Lane::Event(kind, of_friends) => {
                let Mark { entity, verb, .. } =
                    &run.timeline().trace().marks(kind, of_friends)[self.index];
                let side = match (kind, of_friends) {
                    (MarkKind::Harm, true) => "Taken: ",
                    (MarkKind::Harm, false) => "Dealt: ",
                    _ => "",
                };
                (Some(entity.clone()), format!("{side}{entity} {verb}"))
            }
            Lane::Takeover => {
                let start = match script.driver() {
                    Driver::Bot(_) => "A bot plays this run",
                    _ => "From here the run is no longer the recorded one, and a bot carries on",
                };
                let ending = run.timeline().trace().takeover().and_then(|it| it.ending.as_ref());
                let ending = ending.map(|ending| format!(". It {}.", ending_text(ending)));
                (None, start.to_owned() + &ending.unwrap_or_default())
            }
            Lane::Tweak => match &script.journal()[self.index].effect {
                Effect::Write(path, value) => {
                    (Some(path.entity.clone()), format!("{path} = {value}"))
                }
                Effect::Variable(name, value) => (None, format!("game.{name} = {value}")),
                Effect::Kit(items) => {
                    let items: Vec<_> = items.iter().map(|item| item.id.as_str()).collect();
                    (None, format!("Arrives with {}", items.join(", ")))
                }
                Effect::Level(level) => {
                    let tweaks = tweaks_between(script.level_before(self.index), level);
                    let lines = tweaks.iter().take(MOST_LINES);
                    let lines: Vec<_> = lines
                        .map(|it| format!("{}: {:.40} → {:.40}", it.subject, it.before, it.after))
                        .collect();
                    let text = if lines.is_empty() {
                        "The level or its assets changed".into()
                    } else {
                        lines.join("\n")
                    };
                    (tweaks.first().map(|tweak| tweak.entity.clone()), text)
                }
            },
        }
    }
}
