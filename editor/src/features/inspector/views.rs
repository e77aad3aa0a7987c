//! The basic components that show more than their fields: clips and notes.

use egui::{Label, RichText, Sense, Ui, vec2};
use levelsmith_model::document::Transaction;
use levelsmith_model::document::placing::field_of;
use levelsmith_runtime::basics::{Clips, Note, Sprite, Transform};
use levelsmith_runtime::render::sprite_quad;
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::Field;
use levelsmith_runtime::sim::TICKS_PER_SECOND;

use crate::ui::{self, Palette};
use crate::workspace::{Actions, ComponentView, FieldWidget, Plugins, Viewed};

pub fn register(plugins: &mut Plugins) {
    plugins.component_view(ComponentView::above(clips));
    plugins.component_view(ComponentView::instead(note));
    plugins.widget(FieldWidget::for_field("Label", "text", |ui, text: &mut String, slot| {
        let typed = ui::committed_lines(ui, ui.scope_id().with("text"), slot.name, text);
        typed.into_iter().for_each(|typed| *text = typed);
    }));
}

/// They play only under the cursor, so that an idle editor draws nothing.
fn clips(ui: &mut Ui, viewed: &Viewed<'_>, mut clips: Clips, _: &mut Actions) {
    const CARD: egui::Vec2 = vec2(60.0, 66.0);
    let world = viewed.workspace.tab().world();
    let Some(entity) = world.entity(viewed.id) else { return };
    let Some(sprite) = world.get::<Sprite>(entity) else { return };
    let playing = world.get::<Clips>(entity).map(|it| it.playing.clone());
    let palette = Palette::of(ui);
    ui.horizontal_wrapped(|ui| {
        for name in Clips::names(world, entity) {
            let (area, response) = ui.allocate_exact_size(CARD, Sense::hover());
            let since = response.id.with("since");
            let now = ui.input(|input| input.time);
            let began = ui.data_mut(|data| data.remove_temp::<f64>(since)).unwrap_or(now);
            if response.contains_pointer() {
                ui.data_mut(|data| data.insert_temp(since, began));
                ui.ctx().request_repaint();
            }
            clips.playing = name.clone();
            clips.elapsed = ((now - began) * f64::from(TICKS_PER_SECOND)) as u32;
            let mut frame = Sprite::clone(&sprite);
            frame.mirrored = false;
            clips.dress(world.project(), &mut frame);
            let is_playing = playing.as_ref() == Some(&name);
            ui.painter().rect_filled(
                area,
                4.0,
                if is_playing { palette.selected } else { palette.sunken },
            );
            let (picture, caption) = area.split_top_bottom_at_y(area.bottom() - 16.0);
            let quad = sprite_quad(world.project(), &frame, Transform::default());
            ui::paint_thumbnail(ui.painter(), picture.shrink(2.0), &[quad]);
            ui.place(caption, Label::new(RichText::new(name.as_str()).small()).truncate());
        }
    });
}

fn note(ui: &mut Ui, viewed: &Viewed<'_>, note: Note, actions: &mut Actions) {
    if let Some(text) = ui::committed_lines(ui, ui.scope_id().with("note"), "Note.text", &note.text)
    {
        let edit = Edit::set(field_of::<Note>(viewed.id, "text"), &text.to_value());
        actions.edit(Transaction::new("Set Note.text", [edit]));
    }
}
