//! Numbers of the run over time, with the timeline's cursor.

use egui::{Color32, RichText, ScrollArea, Ui, vec2};
use egui_plot::{HoverPosition, Line, LineStyle, PlotUi, VLine};
use levelsmith_runtime::replay::Probe;
use levelsmith_runtime::sim::TICKS_PER_SECOND;
use lucide_icons::Icon;

use super::charts::{fixed_plot, note, side_by_side};
use super::numbers::{numbers_at_hand, pick_name};
use crate::play::Run;
use crate::ui;
use crate::ui::Palette;
use crate::workspace::{
    Actions, Dock, Panel, PlayAction, Tab, TuningAction, ViewAction, Workspace,
};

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

fn series_color(ui: &Ui, index: usize) -> Color32 {
    let Palette { accent, warning, playing, error, text, .. } = *Palette::of(ui);
    let colors = [accent, warning, playing, error, Color32::from_rgb(170, 120, 240), text];
    colors[index % colors.len()]
}

/// Plots `probe`, and shows the plots.
pub fn add(probe: Probe, actions: &mut Actions) {
    actions.push(TuningAction::Plot(probe, true));
    actions.push(ViewAction::ShowPanel(TITLE));
}

fn add_button(ui: &mut Ui, tab: &Tab, actions: &mut Actions) {
    let button =
        ui.button((ui::icon(Icon::Plus), "Plot a number")).accessible_name("Plot a number");
    let names = || {
        let infos = tab.level().registry().metric_infos();
        let metrics = infos.into_iter().map(|info| Probe::Metric(info.field.name.clone()));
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
    ui::row_from_right(ui, 20.0, |ui| {
        if ui::icon_button(ui, Icon::X, &format!("Stop plotting {probe}")).clicked() {
            actions.push(TuningAction::Plot(probe.clone(), false));
        }
        if let Some(number) = workspace.tab().run().and_then(|run| probe.number(run.game())) {
            let number = egui::emath::round_to_decimals(number, 2).to_string();
            ui::read_as(ui.label(&number), &format!("{probe} is {number}"));
        }
        ui::label_in_rest(ui, RichText::new(probe.to_string()).color(series_color(ui, index)));
    });
}

fn plot(ui: &mut Ui, run: &Run, probes: &[Probe], actions: &mut Actions) {
    let timeline = run.timeline();
    let palette = Palette::of(ui);
    let colors: Vec<_> = (0..probes.len()).map(|index| series_color(ui, index)).collect();
    let buckets = ui.available_width() as usize / 2;
    let plot = fixed_plot("plots")
        .include_x(0.0)
        .include_x(timeline.end().max(1) as f64 / SECOND)
        .include_y(0.0)
        .set_margin_fraction(vec2(0.01, 0.08))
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
        actions.push(PlayAction::Seek(tick));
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
