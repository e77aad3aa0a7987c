//! Reads doc comments and `#[schema(…)]` options.

use proc_macro2::TokenStream;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::{Attribute, Expr, ExprLit, Ident, Lit, LitStr, Meta, Path};

/// The first paragraph of the doc comment: the rest is for programmers, not for the inspector.
pub fn help(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

fn each_option(
    attributes: &[Attribute],
    mut read: impl FnMut(ParseNestedMeta<'_>) -> syn::Result<()>,
) -> syn::Result<()> {
    attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("schema"))
        .try_for_each(|attribute| attribute.parse_nested_meta(&mut read))
}

fn option_name(meta: &ParseNestedMeta<'_>) -> String {
    meta.path.get_ident().map(Ident::to_string).unwrap_or_default()
}

/// The options on a struct.
#[derive(Default)]
pub struct TypeOptions {
    pub old_names: Vec<LitStr>,
    pub defaults: Option<Path>,
    pub runtime: bool,
}

impl TypeOptions {
    pub fn parse(attributes: &[Attribute]) -> syn::Result<Self> {
        let mut options = Self::default();
        each_option(attributes, |meta| {
            match option_name(&meta).as_str() {
                "old_name" => options.old_names.push(meta.value()?.parse()?),
                "defaults" => options.defaults = Some(meta.value()?.parse()?),
                "runtime" => options.runtime = true,
                _ => return Err(meta.error("expected `old_name`, `defaults` or `runtime`")),
            }
            Ok(())
        })?;
        Ok(options)
    }
}

/// On any other type, or on a variant, they would do nothing.
pub fn refuse_component_options(attributes: &[Attribute]) -> syn::Result<()> {
    each_option(attributes, |meta| match option_name(&meta).as_str() {
        "old_name" => meta.value()?.parse::<LitStr>().map(drop),
        name @ ("defaults" | "runtime") => Err(meta.error(format!(
            "`{name}` on a type is only for a component: derive `Component`, or take it away"
        ))),
        _ => Err(meta.error("expected `old_name`")),
    })
}

/// Whether the field has `#[schema(skip)]`.
pub fn is_skipped(field: &syn::Field) -> syn::Result<bool> {
    let is_skip =
        |attribute: &&Attribute| attribute.parse_args::<Ident>().is_ok_and(|word| word == "skip");
    let options: Vec<_> = field.attrs.iter().filter(|it| it.path().is_ident("schema")).collect();
    match options.iter().copied().find(is_skip) {
        Some(skip) if options.len() > 1 => Err(syn::Error::new_spanned(skip, SKIP_ALONE)),
        found => Ok(found.is_some()),
    }
}

const SKIP_ALONE: &str = "`skip` stands alone: no other option has anything to act on";

/// The options on a field, as statements that set them on a `FieldInfo` called `field`.
pub fn field_options(field: &syn::Field) -> syn::Result<Vec<TokenStream>> {
    let mut statements = Vec::new();
    let mut seen = Vec::new();
    let mut min = f64::NEG_INFINITY;
    let mut max = f64::INFINITY;
    each_option(&field.attrs, |meta| {
        let name = option_name(&meta);
        if seen.contains(&name) && name != "old_name" {
            return Err(meta.error(format!("`{name}` is given twice")));
        }
        if ["min", "max", "slider"].contains(&name.as_str()) && has_no_numbers(&field.ty) {
            return Err(meta.error(format!("`{name}` is for numbers, and this field has none")));
        }
        match name.as_str() {
            "min" => min = written_number(&meta).unwrap_or(min),
            "max" => max = written_number(&meta).unwrap_or(max),
            _ => {}
        }
        if min > max {
            return Err(meta.error("`min` is above `max`, so no value would do"));
        }
        statements.push(field_option(&meta)?);
        seen.push(name);
        Ok(())
    })?;
    Ok(statements)
}

/// A macro sees only a type's name, so this knows the common ones.
fn has_no_numbers(ty: &syn::Type) -> bool {
    let syn::Type::Path(ty) = ty else { return false };
    ["bool", "String", "EntityId"].iter().any(|name| ty.path.is_ident(name))
}

/// The option's value, if it is a literal.
fn written_number(meta: &ParseNestedMeta<'_>) -> Option<f64> {
    let ahead = meta.input.fork();
    ahead.parse::<syn::Token![=]>().ok()?;
    let value = ahead.parse::<Expr>().ok()?;
    quote!(#value).to_string().replace(' ', "").parse().ok()
}

fn field_option(meta: &ParseNestedMeta<'_>) -> syn::Result<TokenStream> {
    let name = &meta.path;
    Ok(match option_name(meta).as_str() {
        "unit" => {
            let unit: LitStr = meta.value()?.parse()?;
            quote!(field.unit = #unit.into();)
        }
        "old_name" => {
            let old_name: LitStr = meta.value()?.parse()?;
            quote!(field.old_names.push(#old_name.into());)
        }
        "min" | "max" => {
            let limit: Expr = meta.value()?.parse()?;
            quote!(field.#name = Some((#limit) as f32);)
        }
        "slider" => {
            let range: syn::ExprRange = meta.value()?.parse()?;
            let (Some(start), Some(end)) = (&range.start, &range.end) else {
                return Err(meta.error("a slider needs both ends, as in `slider = 0..=10`"));
            };
            quote!(field.slider = Some((#start) as f32..=(#end) as f32);)
        }
        "handle" => {
            const HANDLES: [&str; 7] =
                ["Offset", "HeldOffset", "Radius", "Angle", "Size", "Path", "Route"];
            let handle: Ident = meta.value()?.parse()?;
            if !HANDLES.iter().any(|known| handle == known) {
                return Err(meta.error(format!("a handle is one of {}", HANDLES.join(", "))));
            }
            quote!(field.handle = Some(__schema::Handle::#handle);)
        }
        "group" => {
            let group: LitStr = meta.value()?.parse()?;
            quote!(field.group = #group.into();)
        }
        "entity_in" => {
            let scene_field: LitStr = meta.value()?.parse()?;
            quote!(field.entity_in = #scene_field.into();)
        }
        "open" => {
            let set: LitStr = meta.value()?.parse()?;
            quote!(field.open = #set.into();)
        }
        "runtime" => quote!(field.runtime = true;),
        "skip" => return Err(meta.error(SKIP_ALONE)),
        _ => {
            return Err(meta.error(
                "expected `unit`, `min`, `max`, `slider`, `handle`, `group`, `entity_in`, `open`, `old_name`, `runtime` or `skip`",
            ));
        }
    })
}
