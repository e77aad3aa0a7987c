//! An occasion or a step as a sentence, with a picker for each of its fields.

use egui::{Response, Ui, vec2};
use levelsmith_runtime::basics::Clips;
use levelsmith_runtime::rules::steps::Say;
use levelsmith_runtime::rules::{OCCASIONS, Rules, STEPS, Vocabulary};
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::formula::{Sort, Subject};
use levelsmith_runtime::schema::{
    AssetKind, Assignment, Clause, Condition, Field, FieldInfo, Kind, Name, Record, StructInfo,
    Value, Who, Words,
};

use super::{Setting, card, chips, formula, operands};
use crate::ui;
use crate::workspace::Slot;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    When,
    Step,
}

impl Role {
    fn set(self) -> &'static str {
        if self == Self::When { OCCASIONS } else { STEPS }
    }
}

/// Each run of words in `sentence`, with the field that comes after it.
fn pieces(sentence: &str) -> impl Iterator<Item = (&str, &str)> {
    let pieces = sentence.split('}').map(|piece| piece.split_once('{').unwrap_or((piece, "")));
    pieces.map(|(words, field)| (words.trim(), field))
}

/// Lists what there is for `role` under `button`.
pub fn pick(button: &Response, setting: &Setting<'_>, role: Role) -> Option<Clause> {
    /// The rest of a sentence is detail.
    const BLANKS_SHOWN: usize = 2;
    let list = |ui: &mut Ui| {
        let registry = setting.world().registry();
        let title = |variant: &StructInfo| {
            let sentence = registry.sentence(role.set(), variant);
            let gist = sentence.split(", with ").next().unwrap_or_default();
            let shown = pieces(gist).take(BLANKS_SHOWN);
            let words =
                shown.flat_map(|(words, field)| [words, if field.is_empty() { "" } else { "…" }]);
            let title = words.filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" ");
            title.trim_end_matches(" …").to_owned()
        };
        let mut variants: Vec<_> =
            registry.variants(role.set()).map(|it| (title(it), it)).collect();
        variants.sort_by_cached_key(|(title, _)| title.trim_start_matches("… ").to_owned());
        let find = |name: &str| variants.iter().find(|(title, _)| title == name).map(|(_, it)| *it);
        let row = |ui: &mut Ui, name: &str| {
            chips::row(ui, name).on_hover_text(find(name).map_or("", |variant| &variant.help))
        };
        let picked =
            ui::searchable_list(ui, variants.iter().map(|(title, _)| title.as_str()), row)?;
        find(picked).map(|variant| Clause::new(&variant.name, variant.defaults.clone()))
    };
    ui::picker_popup(button).show(list)?.inner
}

pub fn show(ui: &mut Ui, setting: &Setting<'_>, name: &str, role: Role, clause: &mut Clause) {
    let registry = setting.world().registry();
    let Some(variant) = registry.variants(role.set()).find(|it| it.name == *clause.name()) else {
        ui.label(clause.name().as_str());
        return;
    };
    let mut fields = clause.fields().clone();
    for (words, field) in pieces(&registry.sentence(role.set(), variant)) {
        words.split_whitespace().for_each(|word| _ = ui.add(egui::Label::new(word).extend()));
        if let Some((info, value)) = variant.field(field).zip(clause.fields().get(field)) {
            let blank = Blank { setting, clause, info, name: format!("{name} {field}") };
            blank.show(ui, value).into_iter().for_each(|new| fields.set(info.name.clone(), new));
        }
    }
    *clause = Clause::new(clause.name(), fields);
}

/// One field of a clause.
struct Blank<'a> {
    setting: &'a Setting<'a>,
    clause: &'a Clause,
    info: &'a FieldInfo,
    name: String,
}

impl Blank<'_> {
    fn show(&self, ui: &mut Ui, value: &Value) -> Option<Value> {
        let Self { setting, name, .. } = self;
        match (&self.info.kind, value) {
            (Kind::Formula(Sort::Who), _) => {
                let button = chips::value(ui, name, Who::from_value(value).text());
                operands::pick_subject(&button, setting).map(|it| Who::from(it).to_value())
            }
            (Kind::Formula(Sort::Condition), _) => {
                let mut condition = Condition::from_value(value);
                formula::condition(ui, setting, name, &mut condition);
                Some(condition.to_value())
            }
            (Kind::Formula(Sort::Assignment), _) => {
                let mut change = Assignment::from_value(value);
                formula::assignment(ui, setting, name, &mut change);
                Some(change.to_value())
            }
            (_, Value::Formula(words)) => {
                ui.end_row();
                let typed = ui::committed_lines(ui, ui.scope_id().with(name), name, words.text());
                ui.end_row();
                // A bracket that starts no value is meant as itself.
                let read = |text: String| text.parse().unwrap_or_else(|_| Words::plain(&text));
                typed.map(|text| read(text).to_value())
            }
            (Kind::Text, Value::Text(word)) => {
                chips::word(ui, name, word, || self.known()).map(Value::Text)
            }
            (Kind::List(item), Value::List(items)) if matches!(**item, Kind::Text) => {
                self.words(ui, items)
            }
            (Kind::List(_) | Kind::Struct(_), _) => {
                let typed =
                    ui::committed_text(ui, ui.scope_id().with(name), name, &value.to_string());
                self.info.parse(&typed?).ok()
            }
            _ => self.plain(ui, value),
        }
    }

    fn words(&self, ui: &mut Ui, items: &[Value]) -> Option<Value> {
        let mut words: Vec<_> = items.iter().map(Name::from_value).collect();
        for (index, word) in words.iter_mut().enumerate() {
            let name = format!("{} {}", self.name, index + 1);
            let button = chips::value(ui, &name, word);
            let id = button.id.with("text");
            let reword = |ui: &mut Ui| {
                ui.set_width(220.0);
                if !ui.memory(|memory| memory.has_focus(id)) {
                    ui::start_typing(ui.ctx(), id, word);
                }
                ui.weak("Reword it, or empty it to remove it.");
                ui::committed_text(ui, id, "Wording", word).inspect(|_| ui.close())
            };
            let typed = ui::picker_popup(&button).show(reword).and_then(|it| it.inner);
            *word = typed.map_or(word.clone(), |text| text.trim().into());
        }
        let add = chips::chip(ui, &format!("Add to {}", self.name), "+", ui::Palette::of(ui).weak);
        words.extend(chips::pick_word(&add, Vec::new));
        words.retain(|word| !word.is_empty());
        Some(words.to_value())
    }

    /// The widget that the field has anywhere else.
    fn plain(&self, ui: &mut Ui, value: &Value) -> Option<Value> {
        let width = match self.info.kind {
            Kind::Bool => 18.0,
            Kind::Int(_) => 40.0,
            Kind::Float => 60.0,
            _ => 124.0,
        };
        let path = FieldPath::new(self.setting.id, Rules::NAME).join(&self.info.name);
        let workspace = self.setting.workspace;
        let values = std::slice::from_ref(value);
        let slot =
            Slot { name: &self.name, path: &path, info: self.info, values, tab: workspace.tab() };
        let (_, area) = ui.allocate_space(vec2(width, ui.spacing().interact_size.y));
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let mut cell =
            ui.new_child(egui::UiBuilder::new().id_salt(&self.name).max_rect(area).layout(layout));
        let change = workspace.show_field(&mut cell, &slot)?;
        value.clone().with_part(&change.path(&path).fields[1..], change.value)
    }

    /// The words that would mean something here.
    fn known(&self) -> Vec<Name> {
        let Setting { rules, .. } = self.setting;
        let world = self.setting.world();
        let text = |field: &str| self.clause.fields().get(field);
        let who = text("entity").map(Who::from_value).unwrap_or_default();
        let entity = self.setting.with_context(|context| context.entity(who.subject()));
        match self.info.name.as_str() {
            _ if !self.info.entity_in.is_empty() => {
                let scene = text(&self.info.entity_in).map(Name::from_value).unwrap_or_default();
                let level = world.project().level(AssetKind::Scene, &scene);
                level.iter().flat_map(|level| level.scene.ids()).map(|id| id.to_name()).collect()
            }
            "state" if *who.subject() == Subject::Own => card::states(rules),
            "state" => entity
                .and_then(|it| world.get::<Rules>(it))
                .map(|it| card::states(&it))
                .unwrap_or_default(),
            "clip" => entity.map(|entity| Clips::names(world, entity)).unwrap_or_default(),
            "answer" => {
                let steps = rules.rules.iter().flat_map(|rule| &rule.r#do);
                steps.filter_map(Clause::read::<Say>).flat_map(|say| say.choices).collect()
            }
            "name" => {
                let here = Vocabulary::of(world);
                let elsewhere = Vocabulary::of_project(world.project());
                let all =
                    [&here, &*elsewhere].into_iter().flat_map(|it| it.sent.union(&it.awaited));
                let all: std::collections::BTreeSet<_> =
                    all.filter(|it| !it.is_empty()).cloned().collect();
                all.into_iter().collect()
            }
            _ => Vec::new(),
        }
    }
}
