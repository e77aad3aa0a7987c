//! The checks that follow from the schema alone: every reference and asset name must lead somewhere,
//! and no gauge may overflow.

use std::any::TypeId;
use std::collections::BTreeSet;

use foldhash::HashMap;
use levelsmith_format::edit::{Edit, FieldPath, Fix};
use levelsmith_format::names::{Name, nearest, suggestion};
use levelsmith_format::problem::{Finding, Severity};
use levelsmith_format::schema::{Component, FieldInfo, Kind, StructInfo, unlimited};
use levelsmith_format::value::formula::Subject;
use levelsmith_format::value::{AssetKind, EntityId, Fields, Formula, Value, quoted};

use super::{ComponentInfo, Project, Registry, World};
use crate::limits::MAX_TEXTURE_BYTES;
use crate::media::TextureBudget;

/// Suggestions search every id, so a scene that has lost thousands gets them for the first few.
const MOST_SUGGESTIONS: usize = 20;

pub(crate) fn register_checks(registry: &mut Registry) {
    registry.check_structure(names_lead_somewhere);
}

fn names_lead_somewhere(world: &World) -> Vec<Finding> {
    let is_name = |kind: &Kind| kind.refers() || matches!(kind, Kind::Asset(_));
    let has_names =
        |info: &&ComponentInfo| info.schema().fields.iter().any(|f| f.kind.contains(&is_name));
    let components: Vec<_> = world.project().registry().components().filter(has_names).collect();
    let mut check = NameCheck { world, assets: HashMap::default(), dangling: 0 };
    let mut findings = Vec::new();
    let mut types = Vec::new();
    let mut present = Vec::new();
    for view in world.ecs.iter() {
        // Entities of one archetype come together.
        if !view.component_types().eq(types.iter().copied()) {
            types = view.component_types().collect();
            let may_have =
                |info: &&ComponentInfo| info.is_described() || info.storage.read(view).is_some();
            present = components.iter().copied().filter(may_have).collect();
        }
        for info in &present {
            let Some(fields) = info.storage.read(view) else { continue };
            let mut visit = |kind: &Kind, value: &Value, trail: &[&str]| {
                let Some(fault) = check.fault(kind, value, trail) else { return };
                findings.push(fault.finding(info, &world.id(view.entity()), trail));
            };
            visit_fields(info.schema(), &fields, &mut vec![info.name()], &mut visit);
        }
    }
    findings.extend(check.excess_of_textures());
    findings.extend(check.faults_of_replaced_sounds());
    findings
}

/// Warns of each gauge in a `T` that holds more than its capacity.
pub(super) fn amounts_fit<T: Component>(world: &World) -> Vec<Finding> {
    let info = world.registry().of_type(TypeId::of::<T>());
    let Some(gauge) = info.and_then(|info| info.gauge()) else { return Vec::new() };
    let overflow = |entity| {
        let fields = world.get::<T>(entity)?.to_fields();
        let amount = fields.get(gauge.amount)?;
        let capacity = fields.get(gauge.capacity)?;
        if amount.as_number()? <= capacity.as_number()? {
            return None;
        }
        let id = world.id(entity);
        let fix = |verb: &str, field: &str, value: &Value| {
            let edit = Edit::set(FieldPath::new(&id, T::NAME).join(field), value);
            Fix::edit(format!("{verb} {field} to {value}"), edit)
        };
        let message = format!(
            "`{}.{}` is {amount}, which is more than its `{}` of {capacity}",
            T::NAME,
            gauge.amount,
            gauge.capacity
        );
        let fixes = [fix("Lower", gauge.amount, capacity), fix("Raise", gauge.capacity, amount)];
        let finding = Finding::new(Severity::Warning, message).at(&id, &[T::NAME, gauge.amount]);
        Some(finding.mended_by(fixes))
    };
    world.in_order::<&T>().into_iter().filter_map(overflow).collect()
}

/// A name that leads nowhere.
#[derive(Clone)]
struct Fault {
    severity: Severity,
    message: String,
    /// What was probably meant.
    meant: Option<String>,
}

impl Fault {
    fn error(message: String) -> Self {
        Self { severity: Severity::Error, message, meant: None }
    }

    fn finding(self, info: &ComponentInfo, id: &EntityId, trail: &[&str]) -> Finding {
        let finding = Finding::new(self.severity, self.message).at(id, trail);
        // A name inside a list or a variant has no path of its own here.
        let field = info.schema().field(trail[1]).filter(|_| trail.len() == 2);
        let Some(field) =
            field.filter(|field| !matches!(field.kind.required(), Kind::List(_) | Kind::Map(_)))
        else {
            return finding;
        };
        let path = FieldPath::new(id, info.name()).join(&field.name);
        let replace = self.meant.map(|name| {
            Fix::edit(format!("Use {name}"), Edit::Set(path.clone(), quoted(&name).to_string()))
        });
        let remove = match field.kind {
            Kind::Entity => {
                Fix::edit(format!("Remove {}", info.name()), Edit::RemoveComponent(path))
            }
            _ => Fix::edit("Clear it", Edit::set(path, &field.kind.blank())),
        };
        finding.mended_by(replace.into_iter().chain([remove]))
    }
}

struct NameCheck<'a> {
    world: &'a World,
    /// What is wrong with each asset that was looked up.
    assets: HashMap<(AssetKind, Name), Option<Fault>>,
    dangling: usize,
}

impl NameCheck<'_> {
    fn excess_of_textures(&self) -> Option<Finding> {
        let project = self.world.project();
        let mut names = BTreeSet::new();
        for (kind, name) in self.assets.keys() {
            match kind {
                AssetKind::Texture => names.extend([name.to_string()]),
                AssetKind::Tileset => {
                    for atlas in project.tileset(name).iter() {
                        names.extend(atlas.tileset().textures().map(ToString::to_string));
                    }
                }
                _ => {}
            }
        }
        // Those that cannot be read are reported by themselves.
        let bytes: u64 = names
            .iter()
            .flat_map(|name| project.texture_file(name))
            .map(|file| file.decoded_bytes())
            .sum();
        (bytes > MAX_TEXTURE_BYTES).then(|| {
            let limit = TextureBudget::limit();
            let message = format!(
                "not all of this scene's textures can be drawn: they take {} MiB, which is {limit}",
                bytes.div_ceil(1 << 20)
            );
            Finding::new(Severity::Warning, message)
        })
    }

    /// A project's own version of a built-in sound may play though no field names it.
    fn faults_of_replaced_sounds(&self) -> Vec<Finding> {
        let project = self.world.project();
        let is_unchecked = |name: &&str| {
            !self.assets.contains_key(&(AssetKind::Sound, Name::new(name)))
                && project.file(AssetKind::Sound, name).is_some()
        };
        let faults = project
            .built_in_names(AssetKind::Sound)
            .into_iter()
            .filter(is_unchecked)
            .filter_map(|name| project.sound_fault(name));
        faults.map(|fault| Finding::new(Severity::Warning, fault)).collect()
    }

    fn dangling(&mut self, id: &EntityId, trail: &[&str]) -> Option<Fault> {
        let world = self.world;
        if world.entity(id).is_some() {
            return None;
        }
        self.dangling += 1;
        let ids = world.ecs.iter().map(|view| world.id(view.entity()).to_string());
        let meant = (self.dangling <= MOST_SUGGESTIONS).then(|| nearest(id, ids)).flatten();
        let field = trail.join(".");
        let hint = suggestion(meant.as_ref());
        let message = format!("`{field}` refers to `{id}`, but there is no such entity{hint}");
        Some(Fault { meant, ..Fault::error(message) })
    }

    fn formula_fault(&mut self, formula: &Formula, trail: &[&str]) -> Option<Fault> {
        let registry = self.world.registry();
        let wrong = |cause: String| Fault::error(format!("`{formula}` cannot work: {cause}"));
        let mut faults = Vec::new();
        for part in formula.parts() {
            if let Some(Subject::Id(id)) = part.subject() {
                faults.extend(self.dangling(id, trail).map(|it| Fault { meant: None, ..it }));
            }
            faults.extend(registry.describe_reading(part).err().map(|it| wrong(it.to_string())));
        }
        registry.visit_literals(&mut formula.clone(), |_, info, ron| {
            let is_number = matches!(info.kind.required(), Kind::Int(_) | Kind::Float | Kind::Bool);
            let is_entity = matches!(info.kind.required(), Kind::Entity);
            let kind = unlimited(&info.kind);
            faults.extend(match FieldInfo::new(&info.name, "", kind).parse(ron) {
                Ok(value) if is_entity && value.present().is_some() => {
                    Some(wrong("an entity is written with `@`, as in `@boss`".into()))
                }
                Ok(value) => self.fault(info.kind.required(), value.present()?, trail),
                Err(_)
                    if is_number && (ron.parse::<f64>().is_ok() || ron.parse::<bool>().is_ok()) =>
                {
                    None
                }
                Err(cause) => Some(wrong(cause)),
            });
            None
        });
        faults.into_iter().next()
    }

    fn fault(&mut self, kind: &Kind, value: &Value, trail: &[&str]) -> Option<Fault> {
        let world = self.world;
        match (kind, value) {
            (_, Value::Entity(id)) if id.is_empty() => {
                Some(Fault::error(format!("`{}` needs an entity's id", trail.join("."))))
            }
            (_, Value::Entity(id)) => self.dangling(id, trail),
            (_, Value::Formula(formula)) => self.formula_fault(formula, trail),
            (Kind::Asset(kind), Value::Text(name)) if !name.is_empty() => {
                let look_up = || asset_fault(world.project(), *kind, name);
                self.assets.entry((*kind, name.clone())).or_insert_with(look_up).clone()
            }
            _ => None,
        }
    }
}

fn asset_fault(project: &Project, kind: AssetKind, name: &str) -> Option<Fault> {
    let severity = if kind == AssetKind::Prefab { Severity::Error } else { Severity::Warning };
    if !project.has(kind, name) {
        let meant = project.likely_meant(kind, name);
        return Some(Fault { severity, message: project.missing(kind, name), meant });
    }
    let message = match kind {
        AssetKind::Texture => project.texture_fault(name)?,
        AssetKind::Sound => project.sound_fault(name)?,
        AssetKind::Prefab => {
            let prefab = project.prefab(&name.into())?;
            let error = prefab.problems.iter().find(|problem| problem.is_error())?;
            format!("the prefab `{name}` is broken: {error}")
        }
        _ => return None,
    };
    Some(Fault { severity, message, meant: None })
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
    match (kind.resolved(), value) {
        (Kind::Option(kind), Value::Option(Some(value))) => visit_value(kind, value, trail, visit),
        (Kind::List(kind) | Kind::Map(kind), Value::List(items) | Value::Map(items)) => {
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
