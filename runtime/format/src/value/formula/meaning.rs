//! Refuses formulas that read well and can mean nothing, whatever the game.

use super::{Expr, Operator};

/// Whether it may give a number. A flag counts as 1 or 0.
fn may_count(expr: &Expr) -> bool {
    !matches!(expr, Expr::Text(_) | Expr::Ron(_) | Expr::Entity(_) | Expr::Scene)
}

pub(super) fn require_truth(expr: &Expr) -> Result<(), String> {
    if may_count(expr) && !matches!(expr, Expr::Tuple(_)) {
        return Ok(());
    }
    Err(format!(
        "`{expr}` is not like `boss is dead`, `hero is alive`, `exited happens`, `game.gold >= 3` \
         or `hero.Health.current > 0`"
    ))
}

/// Of this very part, without those within it.
pub(super) fn require_sense(expr: &Expr) -> Result<(), String> {
    let number = |sign: &str, side: &str, part: &Expr| match may_count(part) {
        true => Ok(()),
        false => Err(format!("`{sign}` needs a number {side} it, not `{part}`")),
    };
    match expr {
        Expr::Not(inner) => require_truth(inner),
        Expr::Negative(inner) => number("-", "after", inner),
        Expr::Tuple(parts) => parts.iter().try_for_each(|part| number(",", "beside", part)),
        Expr::Binary(left, operator, right) => match (operator, &**left) {
            (Operator::And | Operator::Or, _) => require_truth(left).and(require_truth(right)),
            (Operator::Set, Expr::Field(..)) => Ok(()),
            (Operator::Equals | Operator::Differs, _) => require_comparable(left, right),
            _ => {
                number(operator.sign(), "before", left).and(number(operator.sign(), "after", right))
            }
        },
        _ => Ok(()),
    }
}

/// A bare word beside a number is a variable that has lost its `game.`, and not a value.
fn require_comparable(left: &Expr, right: &Expr) -> Result<(), String> {
    let is_open = |side: &Expr| matches!(side, Expr::Field(..) | Expr::Tile(..) | Expr::Metric(_));
    let are_words = matches!((left, right), (Expr::Ron(_), Expr::Ron(_) | Expr::Text(_)));
    if is_open(left) || is_open(right) || may_count(left) == may_count(right) && !are_words {
        return Ok(());
    }
    Err(format!(
        "`{left}` cannot be compared with `{right}`: a variable is a number, and is written like \
         `game.gold`"
    ))
}
