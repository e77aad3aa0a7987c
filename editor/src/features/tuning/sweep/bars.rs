//! A sweep as a bar for each run. Bots add a line from their 10th to their 90th percentile.

use egui::{Response, RichText, Ui};
use egui_plot::{Bar, BarChart, GridMark, Line, PlotPoint, Text};

use super::results::Results;
use crate::features::tuning::charts::fixed_plot;
use crate::ui::Palette;
use crate::workspace::Tab;

/// Gives the run that the pointer is on, too.
pub fn show(ui: &mut Ui, results: &Results, tab: &Tab) -> (Response, Option<usize>) {
    /// More bars than this are too thin for a number each.
    const MOST_NUMBERED: usize = 14;
    let palette = Palette::of(ui);
    let count = results.outcomes.len();
    let metric = results.metric();
    let heights: Vec<_> = results.outcomes.iter().map(|it| metric.number(&it.metrics)).collect();
    let spread = |index: usize| {
        results.outcomes[index]
            .report
            .as_ref()?
            .metrics
            .get(metric.headline.name.as_str())?
            .spread()
    };
    let tops: Vec<_> =
        (0..count).map(|index| spread(index).map_or(heights[index], |(_, high)| high)).collect();
    let top = tops.iter().copied().fold(f64::from(f32::EPSILON), f64::max);
    let room = 44.0 * results.sweep.axes().len() as f32;
    let stride = (count as f32 * room / ui.available_width()).ceil().max(1.0) as usize;
    let marks = move |_| {
        (0..count)
            .step_by(stride)
            .map(|at| GridMark { value: at as f64, step_size: count as f64 })
            .collect()
    };
    let plot = fixed_plot("sweep")
        .include_y(0.0)
        .include_y(top * 1.25)
        .set_margin_fraction(egui::vec2(0.02, 0.0))
        .show_grid(false)
        .show_x(false)
        .show_y(false)
        .show_axes([true, count > MOST_NUMBERED])
        .x_grid_spacer(marks)
        .x_axis_formatter(|mark, _| results.caption(mark.value as usize));
    let shown = plot.show(ui, |plot| {
        let pointer = plot.pointer_coordinate().filter(|_| plot.response().hovered());
        let hovered = pointer.map(|at| at.x.round().clamp(0.0, (count - 1) as f64) as usize);
        let bars = heights.iter().enumerate().map(|(index, height)| {
            let color = if count <= 200 && results.is_applied(index, tab) {
                palette.playing
            } else if results.is_within_noise(index) {
                palette.weak
            } else {
                palette.accent
            };
            let fill = color.gamma_multiply(if hovered == Some(index) { 1.0 } else { 0.65 });
            Bar::new(index as f64, *height).width(0.7).fill(fill).stroke((1.0, color))
        });
        plot.bar_chart(BarChart::new("", bars.collect()).allow_hover(false));
        for (index, (low, high)) in (0..count).filter_map(|index| Some((index, spread(index)?))) {
            let ends = vec![[index as f64, low], [index as f64, high]];
            plot.line(Line::new("", ends).color(palette.strong).allow_hover(false));
        }
        for (index, top) in tops.iter().enumerate().take_while(|_| count <= MOST_NUMBERED) {
            let text = RichText::new(results.text(index)).small().color(palette.strong);
            plot.text(
                Text::new("", PlotPoint::new(index as f64, *top), text)
                    .anchor(egui::Align2::CENTER_BOTTOM),
            );
        }
        hovered
    });
    (shown.response, shown.inner)
}
