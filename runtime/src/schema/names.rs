//! Matches names as people spell them.

/// Whether two names differ only in letter case and underscores.
pub(crate) fn same_spelling(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| *byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

/// `"; did you mean `x`?"` for the nearest of `known`, or nothing if none is near.
pub(crate) fn did_you_mean<S: AsRef<str>>(
    typed: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    const LONGEST_NAME: usize = 200;
    if typed.len() > LONGEST_NAME {
        return String::new();
    }
    let typed = typed.to_lowercase();
    let allowed = (typed.len() / 3).max(1);
    known
        .into_iter()
        .filter(|name| name.as_ref().len().abs_diff(typed.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&typed, &name.as_ref().to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, name)| format!("; did you mean `{}`?", name.as_ref()))
        .unwrap_or_default()
}
