//! The inspector's widgets, for the settings and the components in a tileset.

use egui::{Align, Frame, Label, Layout, Margin, RichText, Ui, vec2};
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{Field, FieldInfo, Fields, Kind, Name, StructInfo, Value};
use levelsmith_runtime::tiles::TileComponents;
use lucide_icons::Icon;

use crate::ui::{self, Palette, icon_button};
use crate::workspace::{Slot, Workspace};

/// Components that gameplay reads from tiles, and that the list therefore starts with.
const USUAL: [&str; 4] = ["Hazard", "Surface", "Climbable", "Ledge"];

/// The fields `names` of `value`, each called `OWNER.NAME`.
pub fn settings<T: Field>(
    ui: &mut Ui,
    workspace: &Workspace,
    owner: &str,
    value: &mut T,
    names: &[&str],
) {
    let Kind::Struct(info) = T::kind() else { return };
    let whole = value.to_value();
    for field in names.iter().filter_map(|name| info.fields.iter().find(|it| it.name == *name)) {
        let path = FieldPath::new(&owner.into(), owner);
        let changed = part(ui, workspace, &path, field, &whole);
        changed
            .and_then(|it| whole.clone().with_part(std::slice::from_ref(&field.name), it))
            .inspect(|it| value.assign(it));
    }
}

/// The new value of the part of `whole` that `info` describes, if it is changed.
fn part(
    ui: &mut Ui,
    workspace: &Workspace,
    whole_path: &FieldPath,
    info: &FieldInfo,
    whole: &Value,
) -> Option<Value> {
    let value = whole.part(&info.name)?;
    let path = whole_path.join(&info.name);
    let shown = ui.push_id(&info.name, |ui| {
        let size = vec2(ui.available_width(), 21.0);
        let own = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            row(ui, workspace, &path, info, &value)
        });
        let margin = Margin { left: 10, ..Margin::default() };
        let has_parts =
            matches!(value.present(), Some(Value::Struct(_) | Value::List(_) | Value::Variant(..)));
        let inner = has_parts.then(|| {
            Frame::new()
                .inner_margin(margin)
                .show(ui, |ui| parts(ui, workspace, &path, info, &value))
                .inner
        });
        own.inner.or(inner.flatten())
    });
    shown.inner
}

fn row(
    ui: &mut Ui,
    workspace: &Workspace,
    path: &FieldPath,
    info: &FieldInfo,
    value: &Value,
) -> Option<Value> {
    const LABEL_WIDTH: f32 = 96.0;
    ui.allocate_ui_with_layout(
        vec2(LABEL_WIDTH, 20.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(Label::new(RichText::new(info.name.as_str()).weak()).truncate())
                .on_hover_text(info.help.as_str());
        },
    );
    let name = ui::field_name(path);
    let slot =
        Slot { name: &name, path, info, values: std::slice::from_ref(value), tab: workspace.tab() };
    if let (Kind::List(item), Value::List(items)) = (&info.kind, value) {
        let adds = icon_button(ui, Icon::Plus, &format!("Add to {name}")).clicked();
        let removes = !items.is_empty()
            && icon_button(ui, Icon::Minus, &format!("Remove the last of {name}")).clicked();
        let kept = items[..items.len() - usize::from(removes)].iter().cloned();
        return (adds || removes)
            .then(|| Value::List(kept.chain(adds.then(|| slot.starting_value(item))).collect()));
    }
    let change = workspace.show_field(ui, &slot)?;
    value.clone().with_part(&change.path(path).fields[path.fields.len()..], change.value)
}

fn parts(
    ui: &mut Ui,
    workspace: &Workspace,
    path: &FieldPath,
    info: &FieldInfo,
    value: &Value,
) -> Option<Value> {
    let fields = |info: &StructInfo| info.fields.to_vec();
    let infos: Vec<_> = match (info.kind.required(), value.present()?) {
        (Kind::Struct(info), _) => fields(info),
        (Kind::Enum(variants), Value::Variant(name, _)) => {
            variants.iter().filter(|it| it.name == *name).flat_map(fields).collect()
        }
        (_, Value::List(items)) => {
            (0..items.len().min(200)).filter_map(|at| info.part(&at.to_string())).collect()
        }
        _ => Vec::new(),
    };
    let changes = infos
        .iter()
        .filter_map(|it| Some((it.name.clone(), part(ui, workspace, path, it, value)?)));
    let (name, new) = changes.last()?;
    value.clone().with_part(&[name], new)
}

/// Gives the name of a component that is added, changed or removed, with the fields that it gives now.
pub fn components(
    ui: &mut Ui,
    workspace: &Workspace,
    components: &TileComponents,
) -> Option<(Name, Option<Fields>)> {
    let project = &workspace.tab().level().project;
    let registry = project.registry();
    let mut change = None;
    for ((name, _), read) in components.iter().zip(components.read(project.catalog())) {
        ui::row_from_right(ui, 21.0, |ui| {
            if icon_button(ui, Icon::X, &format!("Remove {name}")).clicked() {
                change = Some((name.clone(), None));
            }
            ui::label_in_rest(ui, ui::semibold(name.as_str()));
        });
        let (info, mut given) = match (registry.find(name), read) {
            (Some(info), Ok((_, given))) => (info, given),
            (_, read) => {
                ui.colored_label(Palette::of(ui).error, read.err().unwrap_or_default());
                continue;
            }
        };
        let whole = Value::Struct(info.complete(&given));
        let path = FieldPath::new(&"tile".into(), name);
        for field in info.schema().fields.iter().filter(|field| !field.runtime) {
            if let Some(value) =
                ui.push_id(name, |ui| part(ui, workspace, &path, field, &whole)).inner
            {
                given.set(field.name.clone(), value);
                change = Some((name.clone(), Some(given.clone())));
            }
        }
    }
    let button = ui
        .button("Add a component")
        .on_hover_text("What the game finds in its cells, such as damage or ice");
    let list = |ui: &mut Ui| {
        let is_absent = |name: &&str| components.iter().all(|(own, _)| own != name);
        let is_own = |name: &str| registry.find(name).is_some_and(|it| it.is_described());
        let mut names: Vec<_> =
            registry.components().map(|it| it.name().as_str()).filter(is_absent).collect();
        names.sort_by_key(|name| (!USUAL.contains(name), !is_own(name)));
        ui::searchable_list(ui, names, |ui, name| ui::name_row(ui, name, ""))
    };
    let added = ui::picker_popup(&button).show(list).and_then(|it| it.inner);
    change.or(added.map(|name| (name.into(), Some(Fields::default()))))
}
