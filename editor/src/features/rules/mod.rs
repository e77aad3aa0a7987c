//! Shows each rule as a sentence, and builds it from pickers.

mod card;
mod chips;
mod clause;
mod formula;
mod operands;

use egui::{Button, Ui};
use levelsmith_model::document::Transaction;
use levelsmith_model::document::placing::field_of;
use levelsmith_runtime::rules::occasions::Answered;
use levelsmith_runtime::rules::steps::Say;
use levelsmith_runtime::rules::{Context, Rule, Rules};
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::{Clause, EntityId, Field};
use levelsmith_runtime::sim::World;
use lucide_icons::Icon;

use crate::ui;
use crate::workspace::{Actions, ComponentView, Plugins, Viewed, Workspace};

/// More are data for a text editor.
const MOST_RULES: usize = 200;

pub fn register(plugins: &mut Plugins) {
    plugins.component_view(ComponentView::instead(show));
}

/// What the pickers of one entity's rules choose from.
struct Setting<'a> {
    workspace: &'a Workspace,
    id: &'a EntityId,
    rules: &'a Rules,
}

impl Setting<'_> {
    fn world(&self) -> &World {
        self.workspace.tab().world()
    }

    fn is_live(&self) -> bool {
        self.workspace.tab().is_live()
    }

    /// The player is most often the `other`, so it stands in for that.
    fn with_context<R>(&self, read: impl FnOnce(Context<'_>) -> R) -> R {
        let world = self.world();
        let player = world.controlled().map(|player| world.id(player)).unwrap_or_default();
        read(Context::new(world).of(self.id, &player))
    }
}

fn show(ui: &mut Ui, viewed: &Viewed<'_>, rules: Rules, actions: &mut Actions) {
    let setting = Setting { workspace: viewed.workspace, id: viewed.id, rules: &rules };
    let mut set = |field: &str, value| {
        let edit = Edit::set(field_of::<Rules>(viewed.id, field), &value);
        actions.edit(Transaction::new(format!("Set Rules.{field}"), [edit]));
    };
    if !rules.state.is_empty() || !rules.states().is_empty() {
        chips::line(ui, |ui| {
            ui.label(if setting.is_live() {
                "It is in the state"
            } else {
                "It starts in the state"
            });
            if let Some(state) =
                chips::word(ui, "Rules.state", &rules.state, || card::states(&rules))
            {
                set("state", state.to_value());
            }
        });
    }
    if rules.rules.len() > MOST_RULES {
        ui.weak(format!("It has {} rules. They show up to {MOST_RULES}.", rules.rules.len()));
        return;
    }
    let mut edited = rules.rules.to_vec();
    let mut reorder = None;
    for (index, (rule, key)) in edited.iter_mut().zip(rules.keys()).enumerate() {
        let asked = ui.push_id(index, |ui| card::show(ui, &setting, index, rule, &key)).inner;
        reorder = reorder.or(asked.map(|asked| (index, asked)));
    }
    follow_rewording(&rules.rules, &mut edited);
    reorder.into_iter().for_each(|(index, asked)| asked.apply(&mut edited, index));
    let add = ui.add(Button::new((ui::icon(Icon::Plus), "Add rule"))).accessible_name("Add rule");
    if let Some(when) = clause::pick(&add, &setting, clause::Role::When) {
        edited.push(Rule::new(when, Vec::new()));
    }
    if edited != *rules.rules {
        set("rules", edited.to_value());
    }
}

/// The rules for an answer follow the one choice that was reworded.
fn follow_rewording(before: &[Rule], after: &mut [Rule]) {
    let choices = |rules: &[Rule]| {
        let says = rules.iter().flat_map(|rule| &rule.r#do).filter_map(Clause::read::<Say>);
        Vec::from_iter(says.flat_map(|say| say.choices))
    };
    let [old, new] = [choices(before), choices(after)];
    let changed = old.iter().zip(&new).filter(|(old, new)| old != new).collect::<Vec<_>>();
    let [(from, to)] = changed[..] else { return };
    for rule in after.iter_mut().filter(|_| old.len() == new.len() && !new.contains(from)) {
        if let Some(mut when) = rule.when.read::<Answered>().filter(|it| it.answer == *from) {
            when.answer = to.clone();
            rule.when = Clause::of(when);
        }
    }
}
