//! Matches names as people spell them.

/// Short text that is cheap to clone.
pub type Name = smol_str::SmolStr;

/// An accent may be a character of its own, after its letter.
pub(crate) fn is_name_character(character: char) -> bool {
    character.is_alphabetic() || unicode_ident::is_xid_continue(character)
}

/// Whether RON can have `name` without quotes.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first == '_' || first.is_alphabetic() && !first.is_numeric())
        && name.chars().all(is_name_character)
}

pub(crate) fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| *byte != b'_').map(|byte| byte.to_ascii_lowercase())
}

/// Whether two names differ only in letter case and underscores.
pub(crate) fn same_spelling(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// `"; did you mean `x`?"` for the nearest of `known`, or nothing if none is near.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> String {
    suggestion(nearest(typed, known).as_ref())
}

/// `"; did you mean `x`?"` for `name`, if there is one.
pub fn suggestion(name: Option<impl AsRef<str>>) -> String {
    name.map(|name| format!("; did you mean `{}`?", name.as_ref())).unwrap_or_default()
}

/// The one of `known` that `typed` is likely a slip for.
pub fn nearest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    const LONGEST_NAME: usize = 200;
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let typed = typed.to_lowercase();
    let allowed = (typed.len() / 3).max(1);
    known
        .into_iter()
        .filter(|name| name.as_ref().len().abs_diff(typed.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&typed, &name.as_ref().to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, name)| name)
}
