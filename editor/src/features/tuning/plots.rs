//! Numbers of the run over time, with the timeline's cursor.

use egui::{Color32, RichText, Ui, vec2};
use egui_plot::{HoverPosition, Line, LineStyle, PlotUi, VLine};
use levelsmith_runtime::replay::Probe;
use levelsmith_runtime::sim::TICKS_PER_SECOND;
use lucide_icons::Icon;

use super::charts::{fixed_plot, note};
use super::numbers::{numbers_at_hand, pick_name};
use crate::features::playing::TimeScale;
use crate::play::Run;
use crate::ui;
use crate::ui::{BOT_COLOR, Palette};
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
        ui.horizontal_wrapped(|ui| {
            add_button(ui, workspace.tab(), actions);
            for (index, probe) in probes.iter().enumerate() {
                legend(ui, index, probe, workspace, actions);
            }
        });
        match workspace.tab().run().zip(TimeScale::last(ui.ctx())) {
            Some((run, scale)) if !probes.is_empty() => plot(ui, run, scale, &probes, actions),
            Some(_) => note(ui, "Plot a metric, or any number of the selected entity."),
            None => note(ui, "Press F5 to play, and the numbers are plotted here."),
        }
    }
}

fn series_color(ui: &Ui, index: usize) -> Color32 {
    let Palette { accent, warning, playing, error, text, .. } = *Palette::of(ui);
    let colors = [accent, warning, playing, error, Color32::from_rgb(60, 190, 200), text];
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
    ui.add_space(8.0);
    ui.label(RichText::new(probe.to_string()).color(series_color(ui, index)));
    if let Some(number) = workspace.tab().run().and_then(|run| probe.number(run.game())) {
        let number = egui::emath::round_to_decimals(number, 2).to_string();
        ui::read_as(ui.label(&number), &format!("{probe} is {number}"));
    }
    if ui::icon_button(ui, Icon::X, &format!("Stop plotting {probe}")).clicked() {
        actions.push(TuningAction::Plot(probe.clone(), false));
    }
}

/// Each tick lies right under its place on the timeline, also when that is zoomed.
fn plot(ui: &mut Ui, run: &Run, scale: TimeScale, probes: &[Probe], actions: &mut Actions) {
    let area = ui.available_rect_before_wrap();
    let [first, last] = [area.left(), area.right()].map(|x| scale.exact_tick(x) / SECOND);
    let timeline = run.timeline();
    let palette = Palette::of(ui);
    let colors: Vec<_> = (0..probes.len()).map(|index| series_color(ui, index)).collect();
    let zoom = (timeline.end() as f64 / SECOND / (last - first)).max(1.0);
    let buckets = (f64::from(area.width()) / 2.0 * zoom) as usize;
    let plot = fixed_plot("plots")
        .include_y(0.0)
        .set_margin_fraction(vec2(0.0, 0.08))
        .grid_color(palette.hovered)
        .show_axes(false)
        .show_grid([false, true])
        .label_formatter(|hover| match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => {
                Some(format!("{plot_name}\n{} at {:.2} s", position.y as f32, position.x))
            }
            HoverPosition::Elsewhere { .. } => None,
        });
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds_x(first..=last);
        plot.set_auto_bounds([false, true]);
        if let Some(takeover) = timeline.trace().takeover() {
            plot.vline(
                VLine::new("", (takeover.tick - 1) as f64 / SECOND)
                    .color(BOT_COLOR)
                    .allow_hover(false),
            );
        }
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
    // An axis beside it would push it out of line, so its numbers lie inside.
    let numbers = probes.iter().flat_map(|probe| timeline.trace().series(probe)).copied();
    let ends = numbers
        .filter(|it| it.is_finite())
        .fold([0.0; 2], |[low, high]: [f32; 2], it| [low.min(it), high.max(it)]);
    for number in ends.into_iter().skip(usize::from(ends[0] == ends[1])).map(f64::from) {
        let place = egui::pos2(area.right() - 14.0, shown.transform.position_from_point_y(number));
        let text = egui::emath::round_to_decimals(number, 2).to_string();
        ui.painter().text(
            place,
            egui::Align2::RIGHT_CENTER,
            text,
            egui::FontId::proportional(10.0),
            palette.weak,
        );
    }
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
