//! Fonts, colours and spacing.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Margin, RichText,
    Stroke, Style, TextStyle, Theme, Ui, vec2,
};

const SEMIBOLD: &str = "semibold";
const ICONS: &str = "icons";
const TEXT_SIZE: f32 = 12.5;

/// The colours of a theme.
#[non_exhaustive]
pub struct Palette {
    /// Behind the toolbar and the status line.
    pub bar: Color32,
    /// Behind panels and dialogs.
    pub panel: Color32,
    /// Of a button at rest.
    pub raised: Color32,
    /// Of a button under the cursor.
    pub hovered: Color32,
    /// Behind text fields and lists.
    pub sunken: Color32,
    /// Of dividing lines.
    pub line: Color32,
    /// Round buttons and fields, where their fill alone does not set them off.
    pub outline: Option<Color32>,
    /// Of checkboxes, scroll bars and sliders.
    pub control: Color32,
    /// Of plain text.
    pub text: Color32,
    /// Of text that stands out.
    pub strong: Color32,
    /// Of hints.
    pub weak: Color32,
    /// Of the selection and its handles.
    pub accent: Color32,
    /// Behind what is chosen.
    pub selected: Color32,
    /// Of a running game, and of what fits.
    pub playing: Color32,
    /// Of warnings, and of the handles of fields.
    pub warning: Color32,
    /// Of errors.
    pub error: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

impl Palette {
    /// Also the colours of what is drawn over the level, whose ground is dark in both themes.
    pub const DARK: Self = Self {
        bar: rgb(0x17191f),
        panel: rgb(0x1f222a),
        raised: rgb(0x2d313c),
        hovered: rgb(0x3a404e),
        sunken: rgb(0x14161b),
        line: rgb(0x30343f),
        outline: None,
        control: rgb(0x414757),
        text: rgb(0xcfd3dc),
        strong: rgb(0xf4f6fa),
        weak: rgb(0x8d94a3),
        accent: rgb(0x62a8ff),
        selected: rgb(0x274a7a),
        playing: rgb(0x4fd18b),
        warning: rgb(0xf2bd54),
        error: rgb(0xff7b80),
    };

    const LIGHT: Self = Self {
        bar: rgb(0xe6e8ed),
        panel: rgb(0xf5f6f8),
        raised: rgb(0xe1e4ea),
        hovered: rgb(0xd2d7e0),
        sunken: rgb(0xffffff),
        line: rgb(0xd0d4dc),
        outline: Some(rgb(0xc6cbd5)),
        control: rgb(0xcdd2db),
        text: rgb(0x2a2f3a),
        strong: rgb(0x0d1017),
        weak: rgb(0x626a7a),
        accent: rgb(0x1765cf),
        selected: rgb(0xc5dbfb),
        playing: rgb(0x0d7841),
        warning: rgb(0x845500),
        error: rgb(0xc42b35),
    };

    /// Of the theme that `ui` has.
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &Self::DARK } else { &Self::LIGHT }
    }
}

pub fn color_of(color: levelsmith_runtime::schema::Color) -> egui::Color32 {
    let [red, green, blue, alpha] = color.0.map(|channel| (channel * 255.0).round() as u8);
    egui::Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn semibold(text: impl Into<String>) -> RichText {
    RichText::new(text).family(FontFamily::Name(SEMIBOLD.into()))
}

pub(super) fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICONS.into()))
}

pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    // A field hands over its text before the press that leaves it can select something else.
    ctx.options_mut(|options| {
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses
    });
    ctx.style_mut_of(Theme::Dark, |style| apply(style, &Palette::DARK));
    ctx.style_mut_of(Theme::Light, |style| apply(style, &Palette::LIGHT));
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    let inter = |weight: f32| {
        let tweak =
            FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        FontData::from_static(levelsmith_runtime::render::FONT).tweak(tweak)
    };
    // Icons are a family of their own, because Inter has other glyphs at their code points.
    for (name, family, data) in [
        ("regular", FontFamily::Proportional, inter(420.0)),
        (SEMIBOLD, FontFamily::Name(SEMIBOLD.into()), inter(620.0)),
        (
            ICONS,
            FontFamily::Name(ICONS.into()),
            FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES),
        ),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(data));
        fonts.families.insert(family, [&[name.to_owned()], &fallbacks[..]].concat());
    }
    fonts
}

fn apply(style: &mut Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(TEXT_SIZE)),
        (TextStyle::Button, FontId::proportional(TEXT_SIZE)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
        (TextStyle::Heading, FontId::new(15.0, FontFamily::Name(SEMIBOLD.into()))),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(7.0, 3.0);
    spacing.interact_size = vec2(24.0, 21.0);
    spacing.window_margin = Margin::same(14);
    spacing.tooltip_width = 320.0;
    // A floating bar would lie over the buttons at the end of a row.
    spacing.scroll = egui::style::ScrollStyle {
        bar_width: 5.0,
        bar_inner_margin: 3.0,
        ..egui::style::ScrollStyle::solid()
    };

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (palette.panel, palette.panel);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (palette.sunken, palette.bar);
    (visuals.warn_fg_color, visuals.error_fg_color) = (palette.warning, palette.error);
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.window_stroke = Stroke::new(1.0, palette.hovered);
    visuals.selection.bg_fill = palette.selected;
    visuals.selection.stroke = Stroke::new(1.0, palette.strong);
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    let edge = palette.outline.map_or(Stroke::NONE, |color| Stroke::new(1.0, color));
    for (widget, fill, text, outline) in [
        (&mut widgets.noninteractive, palette.panel, palette.text, Stroke::new(1.0, palette.line)),
        (&mut widgets.inactive, palette.raised, palette.text, edge),
        (&mut widgets.hovered, palette.hovered, palette.strong, edge),
        (&mut widgets.active, palette.selected, palette.strong, edge),
        (&mut widgets.open, palette.hovered, palette.strong, edge),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, outline);
        (widget.fg_stroke.color, widget.corner_radius, widget.expansion) = (text, 4.into(), 0.0);
    }
    widgets.inactive.bg_fill = palette.control;
}
