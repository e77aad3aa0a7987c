//! Reads the text of a formula.

use super::meaning::{require_sense, require_truth};
use super::{Expr, Operator, Scope, Sort, Subject};
use crate::limits::{MAX_FORMULA_PARTS, MAX_NESTING};
use crate::names::{Name, is_name_character};
use crate::syntax::Tree;
use crate::value::EntityId;

/// An id that is one of these needs quotes.
pub(super) const KEYWORDS: [&str; 8] =
    ["and", "or", "not", "true", "false", "game", "scene", "metrics"];

/// Ids hold `-` and `/`, so as signs those need a space before an id.
pub(super) fn is_id_character(letter: char) -> bool {
    is_name_character(letter) || "-/#".contains(letter)
}

type Parsed<T = Expr> = Result<T, String>;

pub(super) fn parse(sort: Sort, text: &str) -> Parsed {
    let mut parser = Parser { rest: text, parts: 0, depth: 0 };
    let expr = match sort {
        Sort::Condition => parser.either()?,
        Sort::Assignment => parser.assignment()?,
        Sort::Who => return subject_alone(text.trim()).map(Expr::Entity),
        Sort::Words => parser.words()?,
    };
    if sort == Sort::Condition && !parser.rest.trim().starts_with('=') {
        require_truth(&expr)?;
    }
    if !parser.rest.trim().is_empty() {
        return Err(parser.unexpected("the end"));
    }
    expr.parts().into_iter().try_for_each(require_sense)?;
    Ok(expr)
}

pub(super) fn part(text: &str) -> Parsed {
    let mut parser = Parser { rest: text, parts: 0, depth: 0 };
    let expr = parser.either()?;
    if parser.rest.trim().is_empty() { Ok(expr) } else { Err(parser.unexpected("the end")) }
}

/// With nothing round it, only an id that reads as a pronoun needs quotes.
fn subject_alone(text: &str) -> Parsed<Subject> {
    if !text.starts_with('"') {
        return Ok(Subject::of_word(text));
    }
    let id = unquoted(text).ok_or_else(|| format!("`{text}` is no entity's id"))?;
    Ok(Subject::Id(EntityId::new(id)))
}

fn unquoted(literal: &str) -> Option<Name> {
    Some(Tree::parse(literal).ok()?.root().string()?.into())
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    rest: &'a str,
    parts: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn unexpected(&self, wanted: &str) -> String {
        let rest = self.rest.trim();
        let excerpt = &rest[..rest.floor_char_boundary(30)];
        match rest.strip_prefix('=') {
            _ if rest.is_empty() => format!("it ends where {wanted} should come"),
            Some(after) if !after.starts_with('=') => "to compare, write `==`, not `=`".into(),
            _ => format!("expected {wanted}, not `{excerpt}`"),
        }
    }

    /// Takes `sign` if it comes next. A word has to end there.
    fn take(&mut self, sign: &str) -> bool {
        let is_word = sign.starts_with(char::is_alphabetic);
        let ends =
            |after: &&str| !is_word || !after.starts_with(|it| is_id_character(it) || it == '.');
        let after = self.rest.trim_start().strip_prefix(sign).filter(ends);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn take_operator(&mut self, operators: &[Operator]) -> Option<Operator> {
        operators.iter().copied().find(|operator| self.take(operator.sign()))
    }

    fn take_while(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|letter| !is_part(letter)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(format!("it nests over {MAX_NESTING} deep, the limit"));
        }
        let expr = read(self);
        self.depth -= 1;
        expr
    }

    fn words(&mut self) -> Parsed {
        let mut pieces = Vec::new();
        let mut text = String::new();
        while let Some((before, after)) = self.rest.split_once('{') {
            text.push_str(before);
            if let Some(after) = after.strip_prefix('{') {
                text.push('{');
                self.rest = after;
                continue;
            }
            self.rest = after;
            pieces.push(Expr::Text(std::mem::take(&mut text).into()));
            let value = self.either().ok().filter(|it| !it.is_literal() && self.take("}"));
            pieces.push(value.ok_or(
                "a `{` starts a value, as in `{game.gold}`: for the bracket itself, write `{{`",
            )?);
        }
        pieces.push(Expr::Text((text + std::mem::take(&mut self.rest)).into()));
        Ok(Expr::Words(pieces))
    }

    fn assignment(&mut self) -> Parsed {
        let place = self.atom()?;
        if !matches!(&place, Expr::Variable(..) | Expr::Field(..)) {
            return Err(format!("`{place}` is no variable or field, such as `game.gold`"));
        }
        let operator = self.take_operator(&Operator::CHANGES);
        let operator = operator.ok_or_else(|| self.unexpected("`=`, `+=` or `-=`"))?;
        Ok(Expr::binary(place, operator, self.either()?))
    }

    fn chain(&mut self, operators: &[Operator], part: fn(&mut Self) -> Parsed) -> Parsed {
        let mut expr = part(self)?;
        while let Some(operator) = self.take_operator(operators) {
            expr = Expr::binary(expr, operator, part(self)?);
        }
        Ok(expr)
    }

    fn either(&mut self) -> Parsed {
        self.chain(&[Operator::Or], |it| it.chain(&[Operator::And], Self::denial))
    }

    fn denial(&mut self) -> Parsed {
        if self.take("not") {
            return self.nested(Self::denial).map(|inner| Expr::Not(Box::new(inner)));
        }
        let left = self.sum()?;
        match self.take_operator(&Operator::COMPARISONS) {
            Some(operator) => Ok(Expr::binary(left, operator, self.sum()?)),
            None => Ok(left),
        }
    }

    fn sum(&mut self) -> Parsed {
        let (sums, _) = Operator::ARITHMETIC.split_at(2);
        self.chain(sums, |it| it.chain(&Operator::ARITHMETIC[2..], Self::signed))
    }

    fn signed(&mut self) -> Parsed {
        if self.take("-") {
            return Ok(match self.nested(Self::signed)? {
                Expr::Number(number) => Expr::Number(-number),
                inner => Expr::Negative(Box::new(inner)),
            });
        }
        self.take("+");
        self.atom()
    }

    fn atom(&mut self) -> Parsed {
        self.parts += 1;
        if self.parts > MAX_FORMULA_PARTS {
            return Err(format!("it has over {MAX_FORMULA_PARTS} parts, the limit"));
        }
        self.rest = self.rest.trim_start();
        if self.take("@") {
            return self.subject().map(Expr::Entity);
        }
        if self.rest.starts_with(['(', '[']) {
            return self.nested(Self::brackets);
        }
        let start = *self;
        if let Ok(subject) = self.subject()
            && let Some(expr) = self.about(subject, start.rest)?
        {
            return Ok(expr);
        }
        *self = start;
        self.literal()
    }

    fn text(&mut self) -> Parsed<Name> {
        let ends = self.rest.match_indices('"').skip(1).map(|(at, _)| at + 1);
        let is_escaped = |end: &usize| {
            self.rest[..end - 1].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1
        };
        let end = ends.into_iter().find(|end| !is_escaped(end)).ok_or("a quote is not closed")?;
        let (literal, rest) = self.rest.split_at(end);
        self.rest = rest;
        unquoted(literal).ok_or_else(|| format!("`{literal}` has a wrong escape"))
    }

    /// Each step of an id, between its slashes, may be in quotes.
    fn subject(&mut self) -> Parsed<Subject> {
        let start = self.rest;
        let mut id = String::new();
        loop {
            let is_step = id.is_empty() || id.ends_with('/');
            match self.rest.chars().next() {
                Some('"') if is_step => id.push_str(&self.text()?),
                Some(letter) if is_id_character(letter) => {
                    id.push_str(self.take_while(is_id_character));
                }
                _ if id.is_empty() => return Err(self.unexpected("an entity")),
                _ if start.starts_with('"') => return Ok(Subject::Id(EntityId::new(id))),
                _ => return Ok(Subject::of_word(&id)),
            }
        }
    }

    /// What is said of `subject`, which is the start of `written`, if anything is.
    fn about(&mut self, subject: Subject, written: &str) -> Parsed<Option<Expr>> {
        let word = &written[..written.len() - self.rest.len()];
        if self.take("is") {
            return match () {
                () if self.take("dead") => Ok(Some(Expr::Dead(subject))),
                () if self.take("alive") => Ok(Some(Expr::Alive(subject))),
                () => Err(self.unexpected("`dead` or `alive`")),
            };
        }
        if self.take("happens") {
            return Ok(Some(Expr::Happens(word.into())));
        }
        let starts_name = |letter: char| letter.is_alphabetic() || letter == '_';
        if !self.rest.strip_prefix('.').is_some_and(|after| after.starts_with(starts_name)) {
            return Ok(None);
        }
        let mut names: Vec<Name> = Vec::new();
        while let Some(after) = self.rest.strip_prefix('.') {
            self.rest = after;
            match self.take_while(is_name_character) {
                "" => return Err(self.unexpected("a name")),
                name => names.push(name.into()),
            }
        }
        Ok(Some(match (word, &names[..]) {
            ("metrics", [name]) => Expr::Metric(name.clone()),
            ("game", [name]) => Expr::Variable(Scope::Game, name.clone()),
            ("scene", [name]) => Expr::Variable(Scope::Scene, name.clone()),
            (_, [name]) if !name.starts_with(char::is_uppercase) => {
                Expr::Variable(Scope::Entity(subject), name.clone())
            }
            (_, [tile, rest @ ..]) if tile == "tile" => Expr::Tile(subject, rest.to_vec()),
            _ => Expr::Field(subject, names),
        }))
    }

    fn literal(&mut self) -> Parsed {
        if self.rest.starts_with('"') {
            return self.text().map(Expr::Text);
        }
        if self.rest.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            return self.number();
        }
        let start = *self;
        Ok(match self.take_while(is_name_character) {
            "" | "and" | "or" => return Err(start.unexpected("a value")),
            _ if self.rest.starts_with('(') => {
                *self = start;
                return self.ron();
            }
            "scene" => Expr::Scene,
            word if word.eq_ignore_ascii_case("true") => Expr::Flag(true),
            word if word.eq_ignore_ascii_case("false") => Expr::Flag(false),
            word => Expr::Ron(word.into()),
        })
    }

    fn number(&mut self) -> Parsed {
        let start = self.rest;
        let is_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '.';
        if self.take_while(is_part).ends_with(['e', 'E']) && (self.take("-") || self.take("+")) {
            self.take_while(is_part);
        }
        let text = &start[..start.len() - self.rest.len()];
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        number.map(Expr::Number).ok_or_else(|| format!("`{text}` is no number"))
    }

    /// A part in brackets, several numbers, or a list or a struct as a file writes it.
    fn brackets(&mut self) -> Parsed {
        let mut ahead = Self { rest: self.rest[1..].trim_start(), ..*self };
        ahead.take_while(is_name_character);
        if self.rest.starts_with('[') || ahead.take(":") {
            return self.ron();
        }
        self.take("(");
        let mut parts = vec![self.either()?];
        while self.take(",") {
            parts.push(self.either()?);
        }
        if !self.take(")") {
            return Err(self.unexpected("`)`"));
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Expr::Tuple(parts) })
    }

    /// Up to the bracket that closes the first one.
    fn ron(&mut self) -> Parsed {
        let start = self.rest;
        let mut open = 0;
        loop {
            self.take_while(|letter| !"()[]\"".contains(letter));
            match self.rest.chars().next().ok_or("a bracket is not closed")? {
                '"' => _ = self.text()?,
                bracket => {
                    self.rest = &self.rest[1..];
                    open += if "([".contains(bracket) { 1 } else { -1 };
                }
            }
            if open <= 0 {
                let ron = &start[..start.len() - self.rest.len()];
                return Tree::parse(ron).map(|_| Expr::Ron(ron.into())).map_err(|it| it.message);
            }
        }
    }
}
