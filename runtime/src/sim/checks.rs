//! The checks that follow from the schema alone: every reference and asset name must lead somewhere.

use foldhash::HashMap;

use super::World;
use crate::problem::{Finding, Severity};
use crate::schema::{
    AssetKind, ComponentInfo, Fields, Kind, Name, Registry, StructInfo, Value, did_you_mean,
};

/// Suggestions search every id, so a scene that has lost thousands gets them for the first few.
const MOST_SUGGESTIONS: usize = 20;

pub(crate) fn register_checks(registry: &mut Registry) {
    registry.check(names_lead_somewhere);
}

fn names_lead_somewhere(world: &World) -> Vec<Finding> {
    let is_name = |kind: &Kind| matches!(kind, Kind::Entity | Kind::Asset(_));
    let has_names =
        |info: &&ComponentInfo| info.schema().fields.iter().any(|f| f.kind.contains(&is_name));
    let components: Vec<_> = world.project().registry().components().filter(has_names).collect();
    let mut check = NameCheck { world, assets: HashMap::default(), dangling: 0 };
    let mut findings = Vec::new();
    for view in world.ecs.iter() {
        for info in &components {
            let Some(fields) = info.storage.read(view) else { continue };
            visit_fields(
                info.schema(),
                &fields,
                &mut vec![info.name()],
                &mut |kind, value, trail| {
                    let finding = check.finding(kind, value, trail);
                    findings
                        .extend(finding.map(|finding| finding.at(&world.id(view.entity()), trail)));
                },
            );
        }
    }
    findings
}

struct NameCheck<'a> {
    world: &'a World,
    /// What is wrong with each asset that was looked up.
    assets: HashMap<(AssetKind, Name), Option<String>>,
    dangling: usize,
}

impl NameCheck<'_> {
    fn finding(&mut self, kind: &Kind, value: &Value, trail: &[&str]) -> Option<Finding> {
        let (world, project) = (self.world, self.world.project());
        match (kind, value) {
            (_, Value::Entity(id)) if id.is_empty() => Some(Finding::new(
                Severity::Error,
                format!("`{}` needs an entity's id", trail.join(".")),
            )),
            (_, Value::Entity(id)) if world.entity(id).is_none() => {
                self.dangling += 1;
                let ids = world.ecs.iter().map(|view| world.id(view.entity()).to_string());
                let hint = if self.dangling <= MOST_SUGGESTIONS {
                    did_you_mean(id, ids)
                } else {
                    String::new()
                };
                let message = format!(
                    "`{}` refers to `{id}`, but there is no such entity{hint}",
                    trail.join(".")
                );
                Some(Finding::new(Severity::Error, message))
            }
            (Kind::Asset(kind), Value::Text(name)) if !name.is_empty() => {
                let fault =
                    self.assets.entry((*kind, name.clone())).or_insert_with(|| match kind {
                        AssetKind::Texture => project.texture(name).err(),
                        _ if project.bytes(*kind, name).is_none() => {
                            Some(project.missing(*kind, name))
                        }
                        AssetKind::Prefab => {
                            let prefab = project.prefab(&name.as_str().into(), &[])?;
                            prefab
                                .problems
                                .iter()
                                .find(|problem| problem.is_error())
                                .map(|p| format!("the prefab `{name}` is broken: {p}"))
                        }
                        _ => None,
                    });
                let severity =
                    if *kind == AssetKind::Prefab { Severity::Error } else { Severity::Warning };
                fault.as_ref().map(|message| Finding::new(severity, message))
            }
            _ => None,
        }
    }
}

type Visit<'v> = dyn FnMut(&Kind, &Value, &[&str]) + 'v;

fn visit_fields<'a>(
    info: &'a StructInfo,
    fields: &Fields,
    trail: &mut Vec<&'a str>,
    visit: &mut Visit<'_>,
) {
    for (field, (_, value)) in
        info.fields.iter().zip(fields.iter()).filter(|(field, _)| !field.runtime)
    {
        trail.push(&field.name);
        visit_value(&field.kind, value, trail, visit);
        trail.pop();
    }
}

fn visit_value<'a>(kind: &'a Kind, value: &Value, trail: &mut Vec<&'a str>, visit: &mut Visit<'_>) {
    match (kind, value) {
        (Kind::Option(kind), Value::Option(Some(value))) => visit_value(kind, value, trail, visit),
        (Kind::List(kind), Value::List(items)) => {
            items.iter().for_each(|item| visit_value(kind, item, trail, visit))
        }
        (Kind::Struct(info), Value::Struct(fields)) => visit_fields(info, fields, trail, visit),
        (Kind::Enum(variants), Value::Variant(name, fields)) => {
            if let Some(info) = variants.iter().find(|variant| variant.name == *name) {
                visit_fields(info, fields, trail, visit);
            }
        }
        _ => visit(kind, value, trail),
    }
}
