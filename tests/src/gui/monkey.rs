//! Random clicks, drags and keys, with play and outside changes mixed in. Nothing panics, and every
//! file still opens. `LEVELSMITH_MONKEY=FIRST..LAST` runs other seeds.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2, pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use fastrand::Rng;
use levelsmith_runtime::scene::Scene;

use super::RANGE;
use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

const MOVES: usize = 150;

const TEXTS: [&str; 14] = [
    "", "0", "-1", "0,5", "1e30", "-1e30", "1e-30", "NaN", "7", "hero", "a.b", "\"\\", "é 😀",
    "wall",
];

const MORE: &str = r#"
        "lamp": (components: {"Transform": (position: (0, 24)), "Parent": (parent: "hero")}),
        "floor": (components: {"TileLayer": (tilesets: ["dungeon"], cells: {"0,0": ["1 2", "3 ."]})}),
        "odd": (components: {"Mystery": (a: [1, 2])}),"#;

/// Buttons that lead out of the sandbox.
const AVOIDED: [&str; 2] = ["Parent folder", "Home folder"];

/// Labels in dialogs that write to any folder that is typed.
const ESCAPED: [&str; 2] = ["It goes into", "Export folder"];

struct Monkey {
    session: Session,
    random: Rng,
}

impl Monkey {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())]
    }

    /// Mostly in the viewport.
    fn point(&mut self) -> Pos2 {
        let (x, y) = if self.random.bool() { (400..880, 200..520) } else { (0..1280, 0..720) };
        pos2(self.random.i16(x).into(), self.random.i16(y).into())
    }

    fn widget(&mut self) -> Pos2 {
        let clickable = self.session.harness.query_all_by(|node| {
            node.data().supports_action(egui::accesskit::Action::Click)
                && node.raw_bounds().is_some()
        });
        let places: Vec<_> = clickable.map(|node| node.rect().center()).collect();
        // Menus and dialogs come last.
        let first = if self.random.bool() { places.len().saturating_sub(12) } else { 0 };
        if places.is_empty() { self.point() } else { self.pick(&places[first..]) }
    }

    fn is_avoided(&self, point: Pos2) -> bool {
        let mut nodes = self.session.harness.query_all_by(|node| node.raw_bounds().is_some());
        nodes.any(|node| {
            let label = node.accesskit_node().label().unwrap_or_default();
            node.rect().expand(8.0).contains(point)
                && AVOIDED.iter().any(|name| label.contains(name))
        })
    }

    fn modifiers(&mut self) -> Modifiers {
        let none = Modifiers::NONE;
        self.pick(&[none, none, none, none, CTRL, CTRL, Modifiers::SHIFT, Modifiers::ALT])
    }

    fn key(&mut self) {
        let names = "A B C D E F G H I K L M N O P R S S T U V W X Y Z Z Z 1 2 F2 F3 F5 F5 F8 F9 F10 \
            Escape Escape Enter Delete Space Left Right Up Down";
        let name = self.pick(&names.split_whitespace().collect::<Vec<_>>());
        let modifiers = self.modifiers();
        self.session.chord(modifiers, Key::from_name(name).unwrap());
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        if self.is_avoided(from) {
            return;
        }
        use PointerButton::{Middle, Primary, Secondary};
        let button = self.pick(&[Primary, Primary, Primary, Primary, Primary, Secondary, Middle]);
        let modifiers = self.modifiers();
        self.session.hold(modifiers);
        self.session.set_button(button, from, true);
        if from != to {
            self.session.hover(from.lerp(to, 0.5));
            match self.random.u8(..8) {
                0 => self.key(),
                1 => self.change_the_file(),
                _ => {}
            }
        }
        self.session.set_button(button, to, false);
        self.session.hold(Modifiers::NONE);
    }

    fn change_the_file(&mut self) {
        let x = self.random.i32(-99..99).to_string();
        let fresh = scene(&format!("{RANGE}{MORE}").replace("112", &x));
        let saved = self.session.sandbox.read(SCENE_FILE);
        let text = if self.random.bool() {
            fresh
        } else {
            saved.replacen("(32", &format!("(1{}", x.len()), 1)
        };
        self.session.sandbox.write(SCENE_FILE, text);
        // A save looks at the file at once, where the watcher would take its time.
        self.session.chord(CTRL, Key::S);
    }

    fn make_a_move(&mut self) {
        let (point, other, widget) = (self.point(), self.point(), self.widget());
        match self.random.u8(..20) {
            0..=4 => self.drag(widget, widget),
            5 => self.drag(widget, other),
            6..=7 => self.drag(point, point),
            8..=10 => self.drag(point, other),
            11..=15 => self.key(),
            16 => {
                let text = self.pick(&TEXTS);
                self.session.enter(text);
            }
            17 => {
                let delta = Vec2::new(0.0, self.random.i8(-20..20).into());
                let (unit, phase) = (MouseWheelUnit::Line, TouchPhase::Move);
                self.session.hover(point);
                self.session.send(Event::MouseWheel {
                    source: egui::MouseWheelSource::Unknown,
                    unit,
                    delta,
                    phase,
                    modifiers: Modifiers::NONE,
                });
            }
            18 => {
                let paste = Event::Paste(self.session.text());
                let event = [Event::Copy, Event::Cut, paste][self.random.usize(..3)].clone();
                self.session.send(event);
            }
            _ => self.change_the_file(),
        }
    }
}

fn play_with(seed: u64) {
    let sandbox = Sandbox::new();
    sandbox.write(SCENE_FILE, scene(&format!("{RANGE}{MORE}")));
    let session = Session::start(sandbox, Some(SCENE_FILE));
    let mut monkey = Monkey { session, random: Rng::with_seed(seed) };
    for count in 0..MOVES {
        monkey.make_a_move();
        monkey.session.frames(1);
        if ESCAPED.iter().any(|label| monkey.session.shows(label)) {
            monkey.session.press(Key::Escape);
        }
        for text in [monkey.session.text(), monkey.session.sandbox.read(SCENE_FILE)] {
            let opened = Scene::parse(text.clone(), SCENE_FILE.as_ref());
            assert!(opened.is_ok(), "move {count}: {opened:?}\n{text}");
            assert!(ron::from_str::<ron::Value>(&text).is_ok(), "move {count}:\n{text}");
            assert!(
                !text.contains("NaN,") && !text.contains("NaN)") && !text.contains("inf,"),
                "move {count}:\n{text}"
            );
        }
    }
}

#[test]
fn no_input_panics_or_spoils_the_file() {
    let seeds = std::env::var("LEVELSMITH_MONKEY").unwrap_or("0..3".to_owned());
    let (first, last) = seeds.split_once("..").unwrap();
    let seeds = first.parse::<u64>().unwrap()..last.parse().unwrap();
    let failed: Vec<_> =
        seeds.filter(|seed| std::panic::catch_unwind(|| play_with(*seed)).is_err()).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
