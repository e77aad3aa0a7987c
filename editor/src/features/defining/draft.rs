//! A project's own components while they are edited, and the schema that comes of them.

use levelsmith_runtime::schema::{AssetKind, FieldInfo, Fields, Kind, Name, StructInfo, Value};

/// The kinds that a field can be given, each with what the list calls it.
pub fn kinds() -> Vec<(&'static str, Kind)> {
    vec![
        ("Number", Kind::Float),
        ("Whole number", Kind::Int(i64::MIN..=i64::MAX)),
        ("Flag", Kind::Bool),
        ("Text", Kind::Text),
        ("Choice", choice("First, Second", &[])),
        ("Point", Kind::Vec2),
        ("Colour", Kind::Color),
        ("Entity", Kind::Option(Box::new(Kind::Entity))),
        ("Texture", Kind::Asset(AssetKind::Texture)),
        ("Sound", Kind::Asset(AssetKind::Sound)),
        ("Prefab", Kind::Asset(AssetKind::Prefab)),
        ("Scene", Kind::Asset(AssetKind::Scene)),
    ]
}

pub fn kind_name(kind: &Kind) -> &'static str {
    let is_like = |other: &Kind| match (kind.required(), other.required()) {
        (Kind::Asset(a), Kind::Asset(b)) => a == b,
        (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
    };
    kinds().into_iter().find(|it| is_like(&it.1)).map_or("Other", |it| it.0)
}

/// The choice between the words in `list`. One that takes the place of an `old` one answers to
/// that name too, so that files which have it still read.
pub fn choice(list: &str, old: &[StructInfo]) -> Kind {
    let words = list.split(',').map(|word| identifier(word, true)).filter(|it| !it.is_empty());
    let words: indexmap::IndexSet<_> = words.collect();
    let variant = |(place, word): (usize, &Name)| {
        let replaced =
            old.get(place).filter(|it| old.len() == words.len() && !words.contains(&it.name));
        let known = old.iter().find(|it| it.name == *word).or(replaced);
        let mut info =
            known.cloned().unwrap_or(StructInfo::new(word, "", Vec::new(), Fields::default()));
        rename(&mut info.name, &mut info.old_names, word.clone());
        info
    };
    Kind::Enum(words.iter().enumerate().map(variant).collect())
}

/// `text` as a name that a file can hold: `LikeThis`, or else `like_this`.
pub fn identifier(text: &str, is_type: bool) -> Name {
    let words =
        text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
    let name = if is_type {
        words.map(capital).collect()
    } else {
        Vec::from_iter(words).join("_").to_lowercase()
    };
    Name::new(name.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic()))
}

/// Files that have the old name go on reading.
pub fn rename(name: &mut Name, old_names: &mut Vec<Name>, new: Name) {
    if *name != new && !new.is_empty() {
        old_names.retain(|old| *old != new);
        old_names.push(std::mem::replace(name, new));
    }
}

/// Forgets the old names that no file can have: those that `before` lacks, or that are in use again.
pub fn tidy(components: &mut [StructInfo], before: &[StructInfo]) {
    let tidy_names = |old_names: &mut Vec<Name>, was: &dyn Fn(&str) -> bool, taken: &[Name]| {
        old_names.retain(|old| was(old) && !taken.contains(old));
    };
    let taken: Vec<_> = components.iter().map(|it| it.name.clone()).collect();
    for info in components {
        tidy_names(&mut info.old_names, &|name| before.iter().any(|it| it.is_called(name)), &taken);
        let old = before.iter().find(|it| info.is_called(&it.name));
        let taken: Vec<_> = info.fields.iter().map(|it| it.name.clone()).collect();
        for field in &mut info.fields {
            let old_field = old.and_then(|old| {
                old.fields
                    .iter()
                    .find(|it| it.name == field.name || field.old_names.contains(&it.name))
            });
            tidy_names(
                &mut field.old_names,
                &|name| old.is_some_and(|it| it.field(name).is_some()),
                &taken,
            );
            if let Kind::Enum(variants) = &field.kind {
                let mut variants = variants.to_vec();
                let earlier = if let Some(Kind::Enum(all)) = old_field.map(|it| &it.kind) {
                    &all[..]
                } else {
                    &[]
                };
                tidy(&mut variants, earlier);
                field.kind = Kind::Enum(variants.into());
            }
        }
    }
}

pub fn free_name(wish: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    let mut names = std::iter::once(wish.to_owned()).chain((2..).map(|it| format!("{wish}{it}")));
    names.find(|name| !is_taken(name)).unwrap_or_default().into()
}

/// `old` as a value of `field`, or else that one's blank.
pub fn fitted(field: &FieldInfo, old: Option<&Value>) -> Value {
    old.and_then(|old| field.parse(&old.to_string()).ok()).unwrap_or_else(|| field.kind.blank())
}
