//! A weapon that is put on a character goes into its hand.

use levelsmith::plugin::edits::{field_of, place_prefab};
use levelsmith::plugin::egui::Painter;
use levelsmith::plugin::{
    Actions, DropRule, Mover, Palette, Plugins, PrefabRole, Tool, ToolContext, paint_prefab,
    picking,
};
use levelsmith::runtime::Vec2;
use levelsmith::runtime::gameplay::{EquippedWeapon, Owner, Transform, Weapon};
use levelsmith::runtime::scene::{Edit, FieldPath};
use levelsmith::runtime::schema::{EntityId, Field, PrefabName, Record};
use levelsmith::runtime::sim::{Entity, World};

use super::is_character;

const TOOL: &str = "dungeon.place_weapon";

/// A character that is narrower than this holds its weapon closer.
const SMALL_HOLDER: f32 = 20.0;

pub fn register(plugins: &mut Plugins) {
    let is_loose = |world: &World, it| world.has::<Weapon>(it) && !world.has::<Owner>(it);
    plugins.prefab_role(PrefabRole::new(is_loose).placed_by(TOOL));
    plugins.tool(TOOL, |it| WeaponTool { prefab: it.asset_name().into(), is_pressed: false });
    plugins.drop_rule(Handover);
}

struct WeaponTool {
    prefab: PrefabName,
    is_pressed: bool,
}

impl Tool for WeaponTool {
    fn hint(&self) -> String {
        format!("Click to place {}. On a character, it goes into the hand.", self.prefab)
    }

    fn press(&mut self, _context: &ToolContext<'_>, _actions: &mut Actions) {
        self.is_pressed = true;
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        if !self.cancel() {
            return;
        }
        let position = context.place_for(&self.prefab);
        let (id, mut transaction) = place_prefab(context.tab.level(), &self.prefab, position);
        if let Some(character) = character_under_cursor(context) {
            transaction.edits.extend(equip(context.tab.world(), &id, &character));
        }
        actions.edit(transaction);
    }

    fn cancel(&mut self) -> bool {
        std::mem::take(&mut self.is_pressed)
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        let point = context.pointer.world;
        match character_under_cursor(context) {
            Some(character) => {
                paint_prefab(painter, context, &self.prefab, point);
                paint_receiver(painter, context, &character);
            }
            None => paint_prefab(painter, context, &self.prefab, context.place_for(&self.prefab)),
        }
    }
}

struct Handover;

impl DropRule for Handover {
    fn dropped(&self, context: &ToolContext<'_>, movers: &[Mover], _: Vec2) -> Option<Vec<Edit>> {
        let character = receiver(context, movers)?;
        Some(equip(context.tab.world(), &movers[0].id, &character))
    }

    fn paint(&self, painter: &Painter, context: &ToolContext<'_>, movers: &[Mover], _: Vec2) {
        if let Some(character) = receiver(context, movers) {
            paint_receiver(painter, context, &character);
        }
    }

    fn adopted(&self, world: &World, child: Entity, parent: &EntityId) -> Option<Vec<Edit>> {
        let applies = world.has::<Weapon>(child) && is_character(world, world.entity(parent)?);
        applies.then(|| equip(world, &world.id(child), parent))
    }
}

/// The character that `movers` is over, if that is one weapon.
fn receiver(context: &ToolContext<'_>, movers: &[Mover]) -> Option<EntityId> {
    let [mover] = movers else { return None };
    let world = context.tab.world();
    world.entity(&mover.id).filter(|entity| world.has::<Weapon>(*entity))?;
    character_under_cursor(context)
}

fn character_under_cursor(context: &ToolContext<'_>) -> Option<EntityId> {
    let world = context.tab.world();
    let mut under = picking::entities_at(context.tab, context.pointer.world).into_iter();
    under.find(|id| world.entity(id).is_some_and(|entity| is_character(world, entity)))
}

fn paint_receiver(painter: &Painter, context: &ToolContext<'_>, character: &EntityId) {
    if let Some(entity) = context.tab.world().entity(character) {
        picking::outline(painter, context.tab, entity, Palette::DARK.playing);
        context.paint_caption(painter, format!("Give to {character}"));
    }
}

/// Puts `weapon` into the hand of `character`. The weapon that was there becomes the secondary,
/// and one that this pushes out is laid on the floor.
fn equip(world: &World, weapon: &EntityId, character: &EntityId) -> Vec<Edit> {
    let Some(holder) = world.entity(character) else { return Vec::new() };
    let equipped =
        world.get::<EquippedWeapon>(holder).map(|equipped| EquippedWeapon::clone(&equipped));
    let slot = |name, id: Option<&EntityId>| {
        Edit::set(field_of::<EquippedWeapon>(character, name), &id.cloned().to_value())
    };
    let mut edits = vec![
        Edit::set(field_of::<Owner>(weapon, "owner"), &character.to_value()),
        slot("primary_weapon", Some(weapon)),
    ];
    let width = picking::shape(world, holder)
        .map_or(f32::MAX, |it| it[0].distance(it[1]).min(it[1].distance(it[2])));
    if width < SMALL_HOLDER {
        let offset = (Vec2::new(0.6, -0.15) * width).round();
        edits.push(Edit::set(field_of::<Owner>(weapon, "offset"), &offset.to_value()));
    }
    // On the floor, its rotation says how it lies. In a hand, that would turn it off the aim.
    let is_loose = |it: Entity| world.has::<Transform>(it) && !world.has::<Owner>(it);
    if world.entity(weapon).is_some_and(is_loose) {
        edits.push(Edit::Reset(field_of::<Transform>(weapon, "rotation")));
    }
    let held_without_slots = || {
        let mut weapons = world.in_order::<(&Weapon, &Owner)>().into_iter();
        let is_held =
            |entity: &_| world.get::<Owner>(*entity).is_some_and(|held| held.owner == *character);
        weapons.find(is_held).map(|entity| world.id(entity))
    };
    let primary =
        equipped.as_ref().map_or_else(held_without_slots, |slots| slots.primary_weapon.clone());
    if let Some(primary) = primary {
        edits.push(slot("secondary_weapon", Some(&primary)));
        let pushed_out = equipped
            .and_then(|slots| slots.secondary_weapon)
            .filter(|id| world.entity(id).is_some());
        if let (Some(id), Some(body)) = (pushed_out, world.placement(holder)) {
            let beside = body.position - Vec2::new(0.0, 32.0);
            edits.push(Edit::RemoveComponent(FieldPath::new(&id, Owner::NAME)));
            edits.push(Edit::set(field_of::<Transform>(&id, "position"), &beside.to_value()));
        }
    }
    edits
}
