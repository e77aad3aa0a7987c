//! The plug-ins' marks, and tweaks, on the track.

use egui::{Color32, Painter, Pos2, Ui, pos2};
use levelsmith_runtime::replay::{Effect, Mark, MarkKind};
use levelsmith_runtime::schema::EntityId;
use lucide_icons::Icon;

use super::clock_time;
use super::track::Scale;
use crate::play::{Run, tweaks_between};
use crate::ui::{Palette, paint_icon};
use crate::workspace::{Actions, PlayAction};

/// How far from a mark the pointer still means it.
const REACH: f32 = 5.0;

#[derive(Clone, Copy)]
enum Lane {
    Event(MarkKind),
    Tweak,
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
            Self::Event(MarkKind::Action) => 4.5,
            Self::Event(MarkKind::Harm) => 11.0,
            _ => 20.0,
        }
    }

    fn paint(self, painter: &Painter, at: Pos2, palette: &Palette) {
        let dash = |color: Color32| _ = painter.vline(at.x, at.y - 2.5..=at.y + 2.5, (1.5, color));
        match self {
            Self::Event(MarkKind::Harm) => dash(palette.error),
            Self::Event(MarkKind::Death) => {
                paint_icon(painter, at, Icon::Skull, 12.0, palette.strong)
            }
            Self::Event(MarkKind::Departure) => {
                paint_icon(painter, at, Icon::LogOut, 12.0, palette.playing)
            }
            Self::Event(_) => dash(palette.warning),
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
        show(
            Lane::Event(kind),
            spaced(run.timeline().trace().marks(kind), |mark| mark.tick, scale, gap),
        );
    }
    show(Lane::Tweak, spaced(run.timeline().script().journal(), |entry| entry.after, scale, 5.0));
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
        let is_last = matches!(self.lane, Lane::Event(MarkKind::Death | MarkKind::Departure));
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
            Lane::Event(kind) => {
                let Mark { entity, verb, .. } = &run.timeline().trace().marks(kind)[self.index];
                (Some(entity.clone()), format!("{entity} {verb}"))
            }
            Lane::Tweak => match &script.journal()[self.index].effect {
                Effect::Write(path, value) => {
                    (Some(path.entity.clone()), format!("{path} = {value}"))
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
