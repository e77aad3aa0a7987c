//! Conditions and changes as chips.

use egui::{Response, Ui};
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::formula::{Expr, Operator};
use levelsmith_runtime::schema::{Assignment, Condition, Kind, Value};

use super::operands::{self, Wanted};
use super::{Setting, chips};
use crate::ui::Palette;

/// What the menu of a chip between two values does.
#[derive(Clone, Copy)]
enum Choice {
    Use(Operator),
    /// Adds a part to the value on the right.
    Calculate,
    IsTrue,
    IsFalse,
    Remove,
}

const COMPARISONS: [(Choice, &str); 10] = [
    (Choice::Use(Operator::Equals), "is"),
    (Choice::Use(Operator::Differs), "is not"),
    (Choice::Use(Operator::Above), "is above"),
    (Choice::Use(Operator::AtLeast), "is at least"),
    (Choice::Use(Operator::Below), "is below"),
    (Choice::Use(Operator::AtMost), "is at most"),
    (Choice::IsTrue, "holds"),
    (Choice::IsFalse, "does not hold"),
    (Choice::Calculate, "Calculate with the value"),
    (Choice::Remove, "Remove this condition"),
];

const CHANGES: [(Choice, &str); 4] = [
    (Choice::Use(Operator::Set), "to"),
    (Choice::Use(Operator::Raise), "up by"),
    (Choice::Use(Operator::Lower), "down by"),
    (Choice::Calculate, "Calculate with the value"),
];

const ARITHMETIC: [(Choice, &str); 6] = [
    (Choice::Use(Operator::Plus), "+"),
    (Choice::Use(Operator::Minus), "−"),
    (Choice::Use(Operator::Times), "×"),
    (Choice::Use(Operator::Over), "÷"),
    (Choice::Use(Operator::Modulo), "modulo"),
    (Choice::Remove, "Remove the second value"),
];

fn words_for(operator: Operator, menu: &[(Choice, &'static str)]) -> &'static str {
    let found =
        menu.iter().find(|(choice, _)| matches!(choice, Choice::Use(it) if *it == operator));
    found.map_or(operator.sign(), |(_, words)| words)
}

/// The value that `reading` has now, written out.
fn present_value(setting: &Setting<'_>, reading: &Expr) -> Expr {
    let world = setting.world();
    let value = match reading {
        Expr::Scene => Some(Value::Text(world.scene_name().clone())),
        Expr::Field(subject, names) => {
            let entity = setting.with_context(|context| context.entity(subject));
            entity.and_then(|it| world.value(&FieldPath::from_names(&world.id(it), names)))
        }
        Expr::Tile(_, names) if names[..] == ["terrain"] => Some(Value::Text("".into())),
        _ => None,
    };
    match value.as_ref().map(|value| value.present().unwrap_or(value)) {
        Some(Value::Entity(_)) => Expr::Entity(Default::default()),
        Some(Value::List(_)) | None => Expr::Number(0.0),
        Some(value) => value.to_string().parse().unwrap_or(Expr::Number(0.0)),
    }
}

/// A condition about `reading`, to start from.
fn claim_about(setting: &Setting<'_>, reading: Expr) -> Expr {
    let kind = operands::describe(setting, &reading).map(|info| info.kind);
    let operator = match (&reading, kind.as_ref().map(Kind::required)) {
        (Expr::Variable(..) | Expr::Metric(_), _) => {
            return Expr::binary(reading, Operator::AtLeast, Expr::Number(1.0));
        }
        (_, Some(Kind::Bool) | None) => return reading,
        (_, Some(Kind::Int(_) | Kind::Float)) => Operator::Below,
        (_, Some(Kind::List(_))) => Operator::Above,
        _ => Operator::Equals,
    };
    Expr::binary(reading.clone(), operator, present_value(setting, &reading))
}

/// What cannot be read back, such as text that is added to, is not taken.
fn take<T: std::str::FromStr>(formula: &mut T, expr: Option<Expr>) {
    if let Ok(new) = expr.map(|expr| expr.to_string()).unwrap_or_default().parse() {
        *formula = new;
    }
}

pub fn add_condition(button: &Response, setting: &Setting<'_>, condition: &mut Condition) {
    if let Some(reading) = operands::pick(button, setting, Wanted::Reading) {
        let new = claim_about(setting, reading);
        let old = condition.expr().cloned();
        take(condition, Some(old.map_or(new.clone(), |old| Expr::binary(old, Operator::And, new))));
    }
}

pub fn condition(ui: &mut Ui, setting: &Setting<'_>, name: &str, condition: &mut Condition) {
    let Some(old) = condition.expr().cloned() else {
        return add_condition(&chips::value(ui, name, ""), setting, condition);
    };
    let new = Chips { setting, name, count: 0 }.claim(ui, old.clone());
    if new.as_ref() != Some(&old) {
        take(condition, new);
    }
}

pub fn assignment(ui: &mut Ui, setting: &Setting<'_>, name: &str, change: &mut Assignment) {
    let mut chips = Chips { setting, name, count: 0 };
    let old = change.expr().cloned();
    let place =
        if let Some(Expr::Binary(place, ..)) = &old { place.to_string() } else { String::new() };
    let button = chips::value(ui, &chips.next_name(), &place);
    let mut new = old.clone();
    if let Some(Expr::Binary(place, operator, value)) = old.clone() {
        new = Some(chips.pair(ui, *place, operator, *value, &CHANGES).0);
    }
    new = match operands::pick(&button, setting, Wanted::Place) {
        Some(place @ Expr::Variable(..)) => {
            Some(Expr::binary(place, Operator::Set, Expr::Number(1.0)))
        }
        Some(place) => {
            Some(Expr::binary(place.clone(), Operator::Set, present_value(setting, &place)))
        }
        None => new,
    };
    if new != old {
        take(change, new);
    }
}

/// Each method shows a part, and gives it as it is to be.
struct Chips<'a> {
    setting: &'a Setting<'a>,
    name: &'a str,
    count: usize,
}

impl Chips<'_> {
    fn next_name(&mut self) -> String {
        self.count += 1;
        format!("{} {}", self.name, self.count)
    }

    fn bracketed<R>(ui: &mut Ui, is_loose: bool, show: impl FnOnce(&mut Ui) -> R) -> R {
        is_loose.then(|| ui.label("("));
        let result = show(ui);
        is_loose.then(|| ui.label(")"));
        result
    }

    /// `None` if it is removed.
    fn claim(&mut self, ui: &mut Ui, expr: Expr) -> Option<Expr> {
        let rank = expr.rank();
        match expr {
            Expr::Binary(left, operator @ (Operator::And | Operator::Or), right) => {
                let left = Self::bracketed(ui, left.rank() < rank, |ui| self.claim(ui, *left));
                let button = chips::keyword(ui, &self.next_name(), operator.sign());
                let picked = chips::menu(&button, &[(Operator::And, "and"), (Operator::Or, "or")]);
                let right = Self::bracketed(ui, right.rank() <= rank, |ui| self.claim(ui, *right));
                left.into_iter()
                    .chain(right)
                    .reduce(|a, b| Expr::binary(a, picked.unwrap_or(operator), b))
            }
            Expr::Not(inner) if inner.rank() != u8::MAX => {
                let is_dropped = chips::keyword(ui, &self.next_name(), "not").clicked();
                let inner = Self::bracketed(ui, true, |ui| self.claim(ui, *inner))?;
                Some(if is_dropped { inner } else { Expr::Not(Box::new(inner)) })
            }
            _ => self.simple_claim(ui, expr),
        }
    }

    fn simple_claim(&mut self, ui: &mut Ui, expr: Expr) -> Option<Expr> {
        let is_unmet = self.setting.is_live() && !self.setting.with_context(|it| it.is_true(&expr));
        let (old, rest) = match expr.clone() {
            Expr::Binary(left, operator, right) if Operator::COMPARISONS.contains(&operator) => {
                (*left, Ok((operator, *right)))
            }
            Expr::Not(inner) => (*inner, Err("does not hold")),
            plain => (plain, Err("holds")),
        };
        let reading = self.term(ui, old.clone(), Wanted::Reading, is_unmet);
        let (new, choice) = match rest {
            Ok((operator, value)) => self.pair(ui, reading.clone(), operator, value, &COMPARISONS),
            Err(words) => {
                let button = chips::keyword(ui, &self.next_name(), words);
                let choice = chips::menu(&button, &COMPARISONS);
                let value = || present_value(self.setting, &reading);
                match choice {
                    Some(Choice::Use(operator)) => {
                        (Expr::binary(reading.clone(), operator, value()), None)
                    }
                    _ => (expr, choice),
                }
            }
        };
        match choice {
            _ if reading != old && old.rank() == u8::MAX => {
                Some(claim_about(self.setting, reading))
            }
            Some(Choice::Remove) => None,
            Some(Choice::IsTrue) => Some(reading),
            Some(Choice::IsFalse) => Some(Expr::Not(Box::new(reading))),
            _ => Some(new),
        }
    }

    /// The chips after that of `left`. A choice that they cannot carry out is handed on.
    fn pair(
        &mut self,
        ui: &mut Ui,
        left: Expr,
        operator: Operator,
        right: Expr,
        menu: &[(Choice, &'static str)],
    ) -> (Expr, Option<Choice>) {
        let button = chips::keyword(ui, &self.next_name(), words_for(operator, menu));
        let is_loose = right.rank() <= operator.rank();
        let right = Self::bracketed(ui, is_loose, |ui| {
            self.term(ui, right, Wanted::ValueFor(&left), false)
        });
        match chips::menu(&button, menu) {
            Some(Choice::Use(operator)) => (Expr::binary(left, operator, right), None),
            Some(Choice::Calculate) => {
                let sum = Expr::binary(right, Operator::Plus, Expr::Number(1.0));
                (Expr::binary(left, operator, sum), None)
            }
            choice => (Expr::binary(left, operator, right), choice),
        }
    }

    fn term(&mut self, ui: &mut Ui, expr: Expr, wanted: Wanted<'_>, is_unmet: bool) -> Expr {
        match expr {
            Expr::Binary(left, operator, right) if Operator::ARITHMETIC.contains(&operator) => {
                let is_loose = left.rank() < operator.rank();
                let left =
                    Self::bracketed(ui, is_loose, |ui| self.term(ui, *left, wanted, is_unmet));
                match self.pair(ui, left.clone(), operator, *right, &ARITHMETIC) {
                    (_, Some(Choice::Remove)) => left,
                    (sum, _) => sum,
                }
            }
            Expr::Tuple(parts) if let Some(color) = as_color(&parts) => {
                let mut picked = color;
                ui.spacing_mut().interact_size.x = 36.0;
                ui.color_edit_button_srgba_unmultiplied(&mut picked)
                    .accessible_name(self.next_name());
                // Three digits name each of the 256 levels.
                let lanes =
                    picked.map(|byte| Expr::Number((f64::from(byte) / 0.255).round() / 1000.0));
                Expr::Tuple(if picked == color { parts } else { lanes.into() })
            }
            Expr::Tuple(parts) => Self::bracketed(ui, true, |ui| {
                Expr::Tuple(
                    parts.into_iter().map(|it| self.term(ui, it, Wanted::Reading, false)).collect(),
                )
            }),
            leaf => {
                let palette = Palette::of(ui);
                let color = if is_unmet { palette.warning } else { palette.accent };
                let mut button = chips::chip(ui, &self.next_name(), &leaf.to_string(), color);
                if let Some(fact) = button
                    .hovered()
                    .then(|| self.setting.with_context(|it| it.fact(&leaf)))
                    .flatten()
                {
                    button = button.on_hover_text(fact);
                }
                operands::pick(&button, self.setting, wanted).unwrap_or(leaf)
            }
        }
    }
}

/// Three or four plain numbers are a colour.
fn as_color(parts: &[Expr]) -> Option<[u8; 4]> {
    let mut color = [u8::MAX; 4];
    for (byte, part) in color.iter_mut().zip(parts) {
        let Expr::Number(number) = part else { return None };
        *byte = (number * 255.0).round() as u8;
    }
    matches!(parts.len(), 3 | 4).then_some(color)
}
