//! Views that show a whole component in the inspector, in their own way.

use egui::Ui;
use levelsmith_runtime::crash::contain;
use levelsmith_runtime::schema::{Component, ComponentInfo, EntityId, Value};

use super::Plugins;
use crate::ui::Palette;
use crate::workspace::{Actions, Workspace};

/// What a [`ComponentView`] is shown for: the one entity that is selected.
#[non_exhaustive]
pub struct Viewed<'a> {
    /// All of the editor.
    pub workspace: &'a Workspace,
    /// The entity.
    pub id: &'a EntityId,
}

type Show = dyn Fn(&mut Ui, &Viewed<'_>, &Value, &mut Actions);

/// Shows a component at the inspector's full width. With several entities selected, its plain
/// fields show.
pub struct ComponentView {
    component: std::any::TypeId,
    pub(crate) replaces_fields: bool,
    show: Box<Show>,
}

impl ComponentView {
    /// Shows a `T` in place of its fields.
    pub fn instead<T: Component>(
        show: impl Fn(&mut Ui, &Viewed<'_>, T, &mut Actions) + 'static,
    ) -> Self {
        Self {
            component: std::any::TypeId::of::<T>(),
            replaces_fields: true,
            show: Box::new(move |ui, viewed, value, actions| {
                show(ui, viewed, T::from_value(value), actions)
            }),
        }
    }

    /// Shows a `T` above its fields, as a preview does.
    pub fn above<T: Component>(
        show: impl Fn(&mut Ui, &Viewed<'_>, T, &mut Actions) + 'static,
    ) -> Self {
        Self { replaces_fields: false, ..Self::instead(show) }
    }

    pub(crate) fn show(
        &self,
        ui: &mut Ui,
        viewed: &Viewed<'_>,
        value: &Value,
        actions: &mut Actions,
    ) {
        if let Err(crash) = contain(|| (self.show)(ui, viewed, value, actions)) {
            ui.colored_label(Palette::of(ui).error, crash.of("This view").to_string());
        }
    }
}

impl Plugins {
    /// Adds a view of a component. Of several for one, the last counts.
    pub fn component_view(&mut self, view: ComponentView) {
        self.views.add(view, &self.conditions);
    }
}

impl Workspace {
    pub(crate) fn view_of(&self, info: &ComponentInfo) -> Option<&ComponentView> {
        self.present(&self.plugins.views).rfind(|view| Some(view.component) == info.rust_type())
    }
}
