//! What the built-in game makes of a user's art, and how its levels lead into each other.

use levelsmith::plugin::edits::written;
use levelsmith::plugin::{Art, ArtRole, Command, Part, Passages, Plugins};
use levelsmith::runtime::gameplay::{Exit, Transform};
use levelsmith::runtime::scene::EntityText;
use levelsmith::runtime::schema::{EntityId, PrefabName};
use levelsmith::runtime::{Rect, Vec2};

/// A body of this share of its cell fits through a gap of one cell.
const NIMBLE: f32 = 0.75;
const EXIT: &str = "dungeon.exit";

pub fn register(plugins: &mut Plugins) {
    let mut add = |name, help, components, command| {
        plugins.art_role(ArtRole { name, help, components, command })
    };
    add("Player", "Walks, aims and shoots", player, Some("dungeon.player"));
    add("Enemy", "Chases the player, and hurts on touch", enemy, None);
    add(
        "Weapon",
        "Shoots. Click a character to put it into its hand.",
        |art| weapon(art, "Handgun"),
        Some("dungeon.weapon"),
    );
    add("Blade", "A weapon that is swung", |art| weapon(art, "Sword"), Some("dungeon.weapon"));
    add("Pickup", "Gives health", |art| item(art, ("Pickup", "(health: 35.0)")), None);
    add("Key", "Opens a locked door or chest", |art| item(art, ("Key", "()")), None);
    add("Door", "Cuts its opening, and opens on touch", door, Some("dungeon.door"));
    add("Chest", "Gives a potion once. Its rule says what.", chest, None);
    add("NPC", "Says what its rule says", npc, None);
    let stairs = |art: &Art| parts(&[("Exit", "()")], &[art.sprite(1.0)]);
    add("Stairs", "An exit, which the world view links levels with", stairs, Some(EXIT));
    plugins.command(Command::placing(EXIT, "Exit", "exit"));
    plugins.passages(Passages { command: EXIT, exit, edge });
}

pub fn register_for_side_view(plugins: &mut Plugins) {
    let mut add = |name, help, components| {
        plugins.art_role(ArtRole { name, help, components, command: None })
    };
    add("Runner", "The player of a side view", |art| falling(player(art)));
    add("Crawler", "An enemy of a side view, which patrols its ledge", |art| falling(enemy(art)));
}

fn falling(mut parts: Vec<Part>) -> Vec<Part> {
    parts.push(("Platforming", "()".into()));
    parts
}

/// A `Transform`, then `own`, and then those that come from the art.
fn parts(own: &[(&'static str, &str)], of_art: &[Part]) -> Vec<Part> {
    let own =
        [("Transform", "()")].iter().chain(own).map(|(name, fields)| (*name, (*fields).to_owned()));
    own.chain(of_art.iter().cloned()).collect()
}

fn player(art: &Art) -> Vec<Part> {
    // It goes as many bodies a second, and sees as many, whatever its size.
    let height = art.size().y;
    let own = [
        ("Player", "()"),
        ("Input", "()"),
        ("Facing", "()"),
        ("Health", "(grace_time: 0.5)"),
        ("Mana", "(regen: 120.0)"),
        ("Team", r#"(name: "heroes")"#),
        ("Movement", &format!("(speed: {:?})", height * 6.0)),
        ("Camera", &format!("(height: {:?}, stays_inside: true)", height * 14.0)),
    ];
    parts(&own, &[art.collider(NIMBLE), art.sprite(2.0)])
}

fn enemy(art: &Art) -> Vec<Part> {
    let own = [
        ("Enemy", "(behavior: Chaser)"),
        ("Input", "()"),
        ("Facing", "()"),
        ("Health", "(max: 30.0)"),
        ("Team", r#"(name: "monsters")"#),
        ("Hazard", "()"),
        ("Movement", &format!("(speed: {:?})", (art.size().y * 3.0).min(90.0))),
    ];
    parts(&own, &[art.collider(NIMBLE), art.sprite(2.0)])
}

fn weapon(art: &Art, kind: &str) -> Vec<Part> {
    let mut parts =
        parts(&[("Facing", "()"), ("Weapon", &format!("(kind: {kind})"))], &[art.sprite(4.0)]);
    // Weapons aim to the right, and art that is taller than wide points up.
    if art.body.size().y > art.body.size().x {
        parts[0].1 = format!("(rotation: {:?})", -std::f32::consts::FRAC_PI_2);
    }
    parts
}

fn item(art: &Art, own: (&'static str, &str)) -> Vec<Part> {
    parts(&[own], &[art.sprite(1.8)])
}

fn door(art: &Art) -> Vec<Part> {
    let Vec2 { x, y } = art.size();
    parts(&[("Door", "()"), ("Collider", &format!("(size: ({x:?}, {y:?}))"))], &[art.sprite(1.2)])
}

fn usable(art: &Art, rule: &str) -> Vec<Part> {
    parts(&[("Rules", &format!("(rules: [({rule})])"))], &[art.collider(1.0), art.sprite(2.0)])
}

fn chest(art: &Art) -> Vec<Part> {
    let steps =
        r#"Give(prefab: "health_potion"), Set(change: "self.Sprite.tint = (0.5, 0.5, 0.5)")"#;
    usable(art, &format!(r#"when: Used(prompt: "open"), do: [{steps}], once: true"#))
}

fn npc(art: &Art) -> Vec<Part> {
    usable(art, r#"when: Used(prompt: "talk"), do: [Say(text: "Hello.")]"#)
}

fn exit(prefab: Option<&PrefabName>, at: Vec2, scene: &str, arrival: &EntityId) -> EntityText {
    let mut exit = Exit::default();
    exit.scene = scene.into();
    exit.arrive_at = arrival.to_string();
    EntityText::new(prefab.or(Some(&"exit".into())), [written(&Transform::at(at)), written(&exit)])
}

fn edge(area: Rect, scene: &str, shift: Vec2) -> EntityText {
    let mut exit = Exit::default();
    exit.scene = scene.into();
    exit.shift = Some(shift);
    exit.size = area.size();
    EntityText::new(None, [written(&Transform::at(area.center())), written(&exit)])
}
