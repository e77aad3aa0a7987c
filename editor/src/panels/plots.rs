//! Numbers of the run over time, with the timeline's cursor.

use egui::{Button, Color32, Label, RichText, ScrollArea, Ui, vec2};
use egui_plot::{HoverPosition, Line, LineStyle, Plot, PlotUi, VLine};
use levelsmith_runtime::internal::replay::Probe;
use levelsmith_runtime::internal::scene::FieldPath;
use levelsmith_runtime::internal::schema::{FieldInfo, Kind};
use levelsmith_runtime::sim::TICKS_PER_SECOND;
use lucide_icons::Icon;

use super::timeline::change_run;
use super::{Dock, Panel};
use crate::play::Run;
use crate::ui::{self, Palette};
use crate::workspace::{Actions, Tab, Workspace};

const TITLE: &str = "Plots";
const SECOND: f64 = TICKS_PER_SECOND as f64;

pub struct Plots;

impl Panel for Plots {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn dock(&self) -> Dock {
        Dock::Bottom
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let probes = workspace.tuning().plots();
        side_by_side(ui, 250.0, |list, chart| {
            ScrollArea::vertical().auto_shrink(false).show(list, |ui| {
                probes
                    .iter()
                    .enumerate()
                    .for_each(|(index, it)| legend(ui, index, it, workspace, actions));
                add_button(ui, workspace.tab(), actions);
            });
            match workspace.tab().run() {
                Some(run) if !probes.is_empty() => plot(chart, run, &probes, actions),
                Some(_) => note(chart, "Plot a metric, or any number of the selected entity."),
                None => note(chart, "Press F5 to play, and the numbers are plotted here."),
            }
        });
    }
}

/// Splits the room into a column of at most `width` and the rest.
pub fn side_by_side(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui, &mut Ui)) {
    let (_, area) = ui.allocate_space(ui.available_size());
    let (left, right) = area.split_left_right_at_x(area.left() + width.min(area.width() * 0.45));
    let mut child = |area| ui.new_child(egui::UiBuilder::new().max_rect(area));
    add(&mut child(left), &mut child(right.with_min_x(right.left() + 10.0)));
}

/// Stands in for a chart that has nothing to show.
pub fn note(ui: &mut Ui, text: &str) {
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 4.0, Palette::of(ui).sunken);
    ui.centered_and_justified(|ui| ui.weak(text));
}

pub fn series_color(ui: &Ui, index: usize) -> Color32 {
    let Palette { accent, warning, playing, error, text, .. } = *Palette::of(ui);
    let colors = [accent, warning, playing, error, Color32::from_rgb(170, 120, 240), text];
    colors[index % colors.len()]
}

/// Plots `probe`, and shows the plots.
pub fn add(probe: Probe, actions: &mut Actions) {
    actions.change(move |workspace| {
        if !workspace.tuning().plots().contains(&probe) {
            workspace.tuning_mut().toggle_plot(&probe);
        }
        Dock::Bottom.bring_forward(workspace, Some(TITLE));
    });
}

/// The numbers at or inside `path`, which `info` describes.
pub fn numbers_in(path: &FieldPath, info: &FieldInfo) -> Vec<FieldPath> {
    match info.kind.required() {
        Kind::Float | Kind::Int(_) | Kind::Bool => vec![path.clone()],
        Kind::Vec2 => vec![path.join("x"), path.join("y")],
        Kind::Struct(inner) => {
            inner.fields.iter().flat_map(|it| numbers_in(&path.join(&it.name), it)).collect()
        }
        _ => Vec::new(),
    }
}

/// The numbers of the first few selected entities, or else of the player and its weapons.
pub fn numbers_at_hand(tab: &Tab) -> Vec<FieldPath> {
    let world = tab.world();
    let mut entities: Vec<_> = tab.selected().take(8).map(|(_, entity)| entity).collect();
    if let (true, Some(player)) = (entities.is_empty(), world.player()) {
        let is_held = |it: &_| {
            world
                .get::<levelsmith_runtime::gameplay::Owner>(*it)
                .is_some_and(|it| it.owner == world.id(player))
        };
        entities.push(player);
        entities.extend(
            world.in_order::<&levelsmith_runtime::gameplay::Owner>().into_iter().filter(is_held),
        );
    }
    let components = entities.into_iter().flat_map(|entity| {
        world
            .components(entity)
            .into_iter()
            .map(move |(info, _)| FieldPath::new(&world.id(entity), info.name()))
    });
    let described = components.filter_map(|path| tab.level().describe(&path).ok());
    described.flat_map(|(path, info)| numbers_in(&path, &info)).collect()
}

/// The popup of `button` that picks one of the names that `list` gives.
pub fn pick_name(button: &egui::Response, list: impl FnOnce() -> Vec<String>) -> Option<String> {
    let picked = ui::picker_popup(button).show(|ui| {
        let row = |ui: &mut Ui, name: &str| {
            let text = ui::fit_end(ui, name, egui::TextStyle::Small, ui.available_width() - 16.0);
            ui.add(Button::new(RichText::new(text).small()).truncate())
                .accessible_name(name)
                .on_hover_text(name)
        };
        ui::searchable_list(ui, list().iter().map(String::as_str), row).map(str::to_owned)
    });
    picked?.inner
}

fn add_button(ui: &mut Ui, tab: &Tab, actions: &mut Actions) {
    let button =
        ui.button((ui::icon(Icon::Plus), "Plot a number")).accessible_name("Plot a number");
    let names = || {
        let metrics = Probe::metrics().into_iter().map(|info| Probe::Metric(info.name));
        numbers_at_hand(tab)
            .into_iter()
            .map(Probe::Field)
            .chain(metrics)
            .map(|it| it.to_string())
            .collect()
    };
    if let Some(probe) = pick_name(&button, names).and_then(|name| name.parse().ok()) {
        add(probe, actions);
    }
}

fn legend(ui: &mut Ui, index: usize, probe: &Probe, workspace: &Workspace, actions: &mut Actions) {
    let size = vec2(ui.available_width(), 20.0);
    ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if ui::icon_button(ui, Icon::X, &format!("Stop plotting {probe}")).clicked() {
            let probe = probe.clone();
            actions.change(move |workspace| workspace.tuning_mut().toggle_plot(&probe));
        }
        if let Some(number) = workspace.tab().run().and_then(|run| probe.number(run.game())) {
            let number = egui::emath::round_to_decimals(number, 2).to_string();
            ui::read_as(ui.label(&number), &format!("{probe} is {number}"));
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(
                Label::new(RichText::new(probe.to_string()).color(series_color(ui, index)))
                    .truncate(),
            )
        });
    });
}

fn plot(ui: &mut Ui, run: &Run, probes: &[Probe], actions: &mut Actions) {
    let (timeline, palette) = (run.timeline(), Palette::of(ui));
    let colors: Vec<_> = (0..probes.len()).map(|index| series_color(ui, index)).collect();
    let buckets = ui.available_width() as usize / 2;
    let plot = Plot::new("plots")
        .include_x(0.0)
        .include_x(timeline.end().max(1) as f64 / SECOND)
        .include_y(0.0)
        .set_margin_fraction(vec2(0.01, 0.08))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .grid_color(palette.hovered)
        .y_axis_min_width(28.0)
        .x_axis_formatter(|mark, _| format!("{} s", mark.value as f32))
        .label_formatter(|hover| match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => {
                Some(format!("{plot_name}\n{} at {:.2} s", position.y as f32, position.x))
            }
            HoverPosition::Elsewhere { .. } => None,
        });
    let shown = plot.show(ui, |plot| {
        for (probe, color) in probes.iter().zip(colors) {
            if let Some(ghost) = timeline.ghost() {
                let style = |line: Line<'static>| {
                    line.color(color.gamma_multiply(0.5)).style(LineStyle::dashed_dense())
                };
                draw(plot, &format!("{probe}, before"), ghost.series(probe), buckets, style);
            }
            let style = |line: Line<'static>| line.color(color).width(1.75);
            draw(plot, &probe.to_string(), timeline.trace().series(probe), buckets, style);
        }
        plot.vline(
            VLine::new("", timeline.cursor() as f64 / SECOND)
                .color(palette.strong)
                .allow_hover(false),
        );
    });
    if let Some(pos) = shown.response.clone().accessible_name("Plot").interact_pointer_pos() {
        let tick = (shown.transform.value_from_position(pos).x * SECOND).round().max(0.0) as u64;
        change_run(actions, move |run| run.seek(tick));
    }
}

/// Draws the lowest and the highest number of each of `buckets`, so that no spike is lost. The
/// line breaks where there is no number.
fn draw(
    plot: &mut PlotUi<'_>,
    name: &str,
    numbers: &[f32],
    buckets: usize,
    style: impl Fn(Line<'static>) -> Line<'static>,
) {
    let size = numbers.len().div_ceil(buckets.max(1)).max(1);
    let mut lines = vec![Vec::new()];
    for (bucket, numbers) in numbers.chunks(size).enumerate() {
        let present = numbers.iter().enumerate().filter(|(_, number)| number.is_finite());
        let order = |a: &(usize, &f32), b: &(usize, &f32)| a.1.total_cmp(b.1);
        let (Some(low), Some(high), Some(line)) =
            (present.clone().min_by(order), present.max_by(order), lines.last_mut())
        else {
            lines.extend(lines.last().is_some_and(|line| !line.is_empty()).then(Vec::new));
            continue;
        };
        let point = |(at, number): (usize, &f32)| {
            [(bucket * size + at + 1) as f64 / SECOND, f64::from(*number)]
        };
        line.extend(if low.0 < high.0 { [low, high] } else { [high, low] }.map(point));
        line.pop_if(|_| low.0 == high.0);
    }
    lines
        .into_iter()
        .filter(|line| !line.is_empty())
        .for_each(|line| plot.line(style(Line::new(name, line))));
}
