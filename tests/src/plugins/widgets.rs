//! Widgets for a type, and for one field.

use levelsmith::plugin::{FieldWidget, Plugins};
use levelsmith_runtime::schema::{Component, Field, Registry};

use super::open;
use crate::support::Session;

#[derive(Field, Clone, Default)]
struct Dice {
    count: u32,
}

#[derive(Component, Clone, Default)]
struct Trap {
    damage: Dice,
    poison: Option<Dice>,
    delay: f32,
}

fn inspect_traps(register: impl FnOnce(&mut Plugins)) -> Session {
    let mut registry = Registry::standard();
    registry.component::<Trap>();
    let trap = r#""a": (components: {"Trap": (damage: (count: 1), poison: (count: 5))}),"#;
    let mut session = open(trap, registry, register);
    session.click_on("a");
    session
}

fn more_dice() -> FieldWidget {
    FieldWidget::for_type::<Dice>(|ui, dice, slot| {
        dice.count += u32::from(ui.button(format!("More {}", slot.name)).clicked());
    })
}

#[test]
fn a_types_widget_edits_its_plain_and_its_optional_fields() {
    let mut session = inspect_traps(|plugins| plugins.widget(more_dice()));
    session.click_on("More Trap.damage");
    session.click_on("More Trap.poison");
    assert_eq!(session.authored("a.Trap.damage.count"), "2");
    assert_eq!(session.authored("a.Trap.poison.count"), "6");
    assert!(!session.shows("More Trap.delay"));
}

#[test]
fn a_fields_widget_wins_over_its_types() {
    let mut session = inspect_traps(|plugins| {
        plugins.widget(FieldWidget::for_field::<Dice>("Trap", "damage", |ui, dice, _| {
            dice.count *= 1 + 9 * u32::from(ui.button("Tenfold").clicked());
        }));
        plugins.widget(more_dice());
    });
    session.click_on("Tenfold");
    assert_eq!(session.authored("a.Trap.damage.count"), "10");
    assert!(session.shows("More Trap.poison") && !session.shows("More Trap.damage"));
}
