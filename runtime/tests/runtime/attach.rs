//! Attaching, to games that these tests run themselves.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use levelsmith_runtime::attach::{
    Announcement, AttachError, Client, MAX_REQUEST_BYTES, Mirror, Request,
};
use levelsmith_runtime::gameplay::Transform;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{Component, Field, Registry};
use levelsmith_runtime::sim::{Game, System, World};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::attach_laws;
use crate::support::{level_of, path};

#[derive(Component, Clone, Default)]
struct Counter {
    #[schema(min = 0)]
    stride: i64,
    mode: Mode,
    #[schema(runtime)]
    total: i64,
}

#[derive(Field, Clone, Default)]
enum Mode {
    #[default]
    Plain,
    Ratio(f32, bool),
}

#[derive(Field, Clone, Default)]
struct Counted;

fn count(world: &mut World) {
    world.query_mut::<&mut Counter>().into_iter().for_each(|it| it.total += it.stride);
    world.emit(Counted);
}

/// A game on a thread of its own.
struct Running {
    folder: TempDir,
    tick: Arc<AtomicU64>,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    fn start() -> Self {
        let mut registry = Registry::standard();
        registry.system(System::new("count", 0, count)).component::<Counter>();
        Self::of(
            registry,
            r#"Scene(entities: {
                "a.b": (components: {"Counter": ()}),
                "rock": (components: {"Transform": (scale: 0.2), "Parent": (parent: "a.b")}),
            })"#,
        )
    }

    fn of(registry: Registry, scene: &str) -> Self {
        let Level { scene, path, .. } = level_of(scene);
        let mut game = Game::new(Level::new(path, scene, Project::new(None, registry).into()));
        let (folder, tick, stop) = (TempDir::new().unwrap(), Arc::default(), Arc::default());
        game.allow_attach_in(folder.path()).unwrap();
        let mut running = Self { folder, tick, stop, thread: None };
        let (tick, stop) = (running.tick.clone(), running.stop.clone());
        running.thread = Some(thread::spawn(move || {
            while !stop.load(Ordering::SeqCst) {
                game.step(None);
                tick.store(game.world().tick(), Ordering::SeqCst);
                thread::sleep(Duration::from_millis(1));
            }
        }));
        running
    }

    fn announcement(&self) -> Announcement {
        Announcement::all_in(self.folder.path()).remove(0)
    }

    fn client(&self) -> Client {
        Client::connect(&self.announcement()).unwrap()
    }

    fn socket(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.announcement().port)).unwrap()
    }

    fn hello(&self) -> String {
        json!({"request": "hello", "protocol": 1, "token": self.announcement().token}).to_string()
    }

    fn end(&mut self) {
        self.stop.store(true, Ordering::SeqCst);
        self.thread.take().into_iter().for_each(|thread| thread.join().unwrap());
    }

    #[track_caller]
    fn assert_runs(&self) {
        let goal = self.tick.load(Ordering::SeqCst) + 20;
        eventually(|| self.tick.load(Ordering::SeqCst) > goal);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
    }
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(1));
    }
}

fn try_ask(client: &mut Client, request: Value) -> Result<Value, AttachError> {
    client.request(&serde_json::from_value::<Request>(request).unwrap())
}

fn ask(client: &mut Client, request: Value) -> Value {
    try_ask(client, request).unwrap()
}

fn get(client: &mut Client, field: &str) -> Value {
    ask(client, json!({"request": "get", "field": field}))
}

fn set(client: &mut Client, field: &str, value: Value) -> Result<Value, AttachError> {
    try_ask(client, json!({"request": "set", "field": field, "value": value}))
}

fn status(client: &mut Client) -> Value {
    ask(client, json!({"request": "status"}))
}

/// Everything that the game answers to `text`, until it has no more to read.
fn exchange(mut socket: TcpStream, text: &[u8]) -> Vec<Value> {
    socket.write_all(text).unwrap();
    socket.shutdown(std::net::Shutdown::Write).unwrap();
    let lines = BufReader::new(socket).lines().map_while(Result::ok);
    lines.map(|line| serde_json::from_str(&line).unwrap()).collect()
}

#[test]
fn a_client_lists_gets_and_sets() {
    let game = Running::start();
    let client = &mut game.client();
    let all = json!({"a.b": ["Counter"], "rock": ["Transform", "Parent"]});
    assert_eq!(ask(client, json!({"request": "list"})), all);
    let counters = ask(client, json!({"request": "list", "component": "Counter"}));
    assert_eq!(counters, json!({"a.b": ["Counter"]}));
    assert_eq!(get(client, "rock.Transform.scale"), json!(0.2));
    assert_eq!(get(client, "rock")["Parent"], json!({"parent": "a.b"}));

    let ratio = json!({"Ratio": {"0": 0.1, "1": true}});
    assert_eq!(set(client, r#""a.b".Counter.mode"#, ratio.clone()).unwrap(), ratio);
    set(client, "rock.Transform.position.x", json!(9)).unwrap();
    set(client, "rock.Transform", json!({"position": [3, 4]})).unwrap();
    set(client, r#""a.b".Counter.total"#, json!(7)).unwrap();
    assert_eq!(get(client, r#""a.b""#)["Counter"]["total"], 7);
    let scene = std::path::absolute("test.scene.ron").unwrap();
    let tweak = |field, ron, replaced| json!({"scene": scene, "field": field, "ron": ron, "replaced": replaced, "yours": true});
    let tweaks = json!([
        tweak("\"a.b\".Counter.mode", "Ratio(0.1, true)", "Plain"),
        tweak("rock.Transform.position", "(3.0, 4.0)", "(0.0, 0.0)"),
    ]);
    assert_eq!(status(client)["tweaks"], tweaks);
}

#[test]
fn a_bad_value_is_refused_and_changes_nothing() {
    let game = Running::start();
    let client = &mut game.client();
    let before = get(client, "rock");
    for (field, value, cause) in [
        ("rock.Transform.scale", json!(-1), "at least 0"),
        ("rock.Transform.scale", json!(1e300), "finite"),
        ("rock.Transform.scael", json!(1), "did you mean `scale`?"),
        ("rok.Transform.scale", json!(1), "did you mean `rock`?"),
        ("rock.Parent.parent", json!("nobody"), "no entity `nobody`"),
        ("rock.Health.max", json!(1), "no `rock.Health.max`"),
    ] {
        let refusal = set(client, field, value).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!((get(client, "rock"), &status(client)["tweaks"]), (before, &json!([])));
}

#[test]
fn a_paused_game_runs_just_the_steps_that_are_asked_for() {
    let game = Running::start();
    let client = &mut game.client();
    let tick = ask(client, json!({"request": "pause"}))["tick"].as_u64().unwrap();
    let since = ask(client, json!({"request": "events"}))["next"].clone();
    set(client, r#""a.b".Counter.stride"#, json!(5)).unwrap();
    ask(client, json!({"request": "step", "ticks": 2}));
    eventually(|| status(client)["steps_left"] == 0);
    assert_eq!(get(client, r#""a.b".Counter.total"#), 10);
    let events = [1, 2].map(|step| json!({"tick": tick + step, "event": "counted"}));
    assert_eq!(ask(client, json!({"request": "events", "since": since}))["events"], json!(events));
    assert_eq!(status(client)["systems"][0]["name"], "count");
    assert!(status(client)["systems"][0]["microseconds"].as_f64().unwrap() > 0.0);
    ask(client, json!({"request": "resume"}));
    game.assert_runs();
}

#[test]
fn a_watch_pauses_on_the_tick_of_the_change_until_its_client_goes() {
    let game = Running::start();
    let mut client = game.client();
    ask(&mut client, json!({"request": "watch", "fields": ["\"a.b\".Counter.total"]}));
    game.assert_runs();
    set(&mut client, r#""a.b".Counter.stride"#, json!(3)).unwrap();
    let hit = json!({"field": "\"a.b\".Counter.total", "from": "0", "to": "3"});
    assert_eq!(status(&mut client)["watch_hit"], hit);
    assert_eq!(get(&mut client, r#""a.b".Counter.total"#), 3);
    drop(client);
    game.assert_runs();
}

#[test]
fn only_a_kept_pause_outlasts_its_client() {
    let game = Running::start();
    ask(&mut game.client(), json!({"request": "pause"}));
    game.assert_runs();
    let tick = ask(&mut game.client(), json!({"request": "pause", "keep": true}))["tick"].clone();
    (0..10).for_each(|_| assert_eq!(status(&mut game.client())["tick"], tick));
}

#[test]
fn nothing_is_answered_without_the_token_and_the_version() {
    let game = Running::start();
    let token = game.announcement().token;
    for (hello, cause) in [
        (r#"{"request": "status"}"#.to_owned(), "must be `hello`"),
        (game.hello().replace(&token, ""), "token is wrong"),
        (game.hello().replace(&token, &"0".repeat(token.len())), "token is wrong"),
        (game.hello().replace(":1,", ":2,"), "speaks protocol 1, not 2"),
        ("GET / HTTP/1.1".to_owned(), "not a request"),
        ("x".repeat(5000), "the limit"),
    ] {
        let replies =
            exchange(game.socket(), format!("{hello}\n{{\"request\":\"list\"}}\n").as_bytes());
        assert!(
            replies.len() == 1 && replies[0]["error"].as_str().unwrap().contains(cause),
            "{replies:?}"
        );
    }
    assert_ne!(Running::start().announcement().token, token);
}

#[test]
fn malformed_slow_and_oversized_clients_do_not_stall_the_game() {
    let game = Running::start();
    let mut silent = game.socket();
    silent.write_all(format!("{}\n{{\"request\":", game.hello()).as_bytes()).unwrap();
    let mut deaf = game.socket();
    let flood = "{\"request\":\"schema\"}\n".repeat(2000);
    deaf.write_all(format!("{}\n{flood}", game.hello()).as_bytes()).unwrap();
    game.assert_runs();

    let mut text = format!("{}\n{}\n", game.hello(), "[".repeat(9999)).into_bytes();
    text.extend(b"\xff\n{\"request\":\"get\",\"field\":\"rock.Parent.parent\"}\n");
    text.extend(vec![b' '; MAX_REQUEST_BYTES + 1]);
    let replies = exchange(game.socket(), &text);
    assert!(replies[1]["error"].is_string() && replies[2]["error"].is_string(), "{replies:?}");
    assert_eq!(replies[3], json!({"ok": "a.b"}));
    assert!(replies[4]["error"].as_str().unwrap().contains("the limit"));
    game.assert_runs();
}

#[test]
fn the_announcement_is_private_and_ends_with_the_game() {
    let mut game = Running::start();
    let file = game.folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    let (mut client, text) = (game.client(), std::fs::read(&file).unwrap());
    game.end();
    assert!(!file.exists());
    assert!(matches!(client.request::<Value>(&Request::Status), Err(AttachError::Lost(_))));

    // What a killed game leaves behind.
    std::fs::write(&file, text).unwrap();
    assert!(Announcement::all_in(game.folder.path()).is_empty() && !file.exists());
}

#[test]
fn a_mirror_shows_components_that_the_tool_lacks() {
    let game = Running::start();
    let client = &mut game.client();
    let mirror = Mirror::new(client, &Project::new(None, Registry::standard())).unwrap();
    let mut world = World::new(mirror.project().clone());
    mirror.changes(client).unwrap().apply(&mut world);
    assert!(mirror.changes(client).unwrap().is_empty());
    set(client, r#""a.b".Counter.total"#, json!(4)).unwrap();
    mirror.changes(client).unwrap().apply(&mut world);
    let counter = world.value(&path(r#""a.b".Counter"#)).unwrap();
    assert_eq!(counter.to_string(), "(stride: 0, mode: Plain, total: 4)");
    let ids = world.in_order::<()>().into_iter().map(|entity| world.id(entity).to_string());
    assert_eq!(ids.collect::<Vec<_>>(), ["a.b", "rock"]);
}

mod own {
    use levelsmith_runtime::schema::Component;

    #[derive(Component, Clone, Default)]
    pub struct Health {
        pub hearts: u8,
    }
}

#[test]
fn a_games_own_component_under_a_built_in_name_counts_in_a_mirror() {
    let mut registry = Registry::standard();
    registry.component::<own::Health>();
    let scene = r#"Scene(entities: {"a": (components: {"Transform": (), "Health": (hearts: 3)})})"#;
    let game = Running::of(registry.clone(), scene);
    let mirrored = |registry: Registry| {
        let client = &mut game.client();
        let mirror = Mirror::new(client, &Project::new(None, registry)).unwrap();
        let mut world = World::new(mirror.project().clone());
        mirror.changes(client).unwrap().apply(&mut world);
        assert_eq!(world.value(&path("a.Health")).unwrap().to_string(), "(hearts: 3)");
        world
    };

    let stock = mirrored(Registry::standard());
    assert!(stock.has::<Transform>(stock.entity("a").unwrap()));
    // An editor that is built with the game's type keeps that, with its hooks.
    let games_own = mirrored(registry);
    assert_eq!(games_own.get::<own::Health>(games_own.entity("a").unwrap()).unwrap().hearts, 3);
}

#[test]
fn a_server_and_a_client_understand_each_other_with_no_socket() {
    let requests =
        ["schema", "own_components", "changes"].map(|it| json!({"request": it}).to_string());
    let replies = attach_laws::requests(
        format!("{}\n{}", attach_laws::HELLO, requests.join("\n")).as_bytes(),
    );
    let lines: String = replies.iter().map(|reply| format!("{reply}\n")).collect();
    let world = attach_laws::replies(lines.as_bytes()).unwrap();
    assert_eq!(world.value(&path("rock.Parent.parent")).unwrap().to_string(), r#""floor""#);

    let ungreeted = attach_laws::requests(requests.join("\n").as_bytes());
    assert!(ungreeted.iter().all(|reply| reply["error"].is_string()), "{ungreeted:?}");
}

#[test]
fn a_game_that_does_not_name_its_own_components_is_mirrored_by_their_names() {
    let replies = [
        json!({"ok": {"protocol": 1}}),
        json!({"ok": r#"Schema(components: {"Transform": (fields: {"scale": (kind: Float)})})"#}),
        json!({"error": "this is not a request: unknown variant `own_components`"}),
        json!({"ok": {"changed": [{"id": "a", "order": [1, 0], "components": [["Transform", "(scale: 2.0)"]]}], "removed": []}}),
    ];
    let lines: String = replies.iter().map(|reply| format!("{reply}\n")).collect();
    let world = attach_laws::replies(lines.as_bytes()).unwrap();
    assert_eq!(world.get::<Transform>(world.entity("a").unwrap()).unwrap().scale, 2.0);
}

#[test]
fn a_hit_that_a_client_dates_in_the_future_does_not_stop_the_game() {
    let set = |field, ron| json!({"request": "set", "field": field, "ron": ron}).to_string();
    let lines = [
        attach_laws::HELLO.to_owned(),
        set("foe.Hazard.last_hit_at", "900"),
        set("hero.Health.first_hit_at", "900"),
        set("hero.Health.current", "1"),
        set("foe.Transform.position", "(0, 0)"),
        set("foe.Hazard.last_hit_at", "None"),
        json!({"request": "get", "field": "hero.Health.current"}).to_string(),
    ];
    let replies = attach_laws::requests(lines.join("\n").as_bytes());
    assert!(replies[..6].iter().all(|reply| reply.get("ok").is_some()), "{replies:?}");
    assert_eq!(replies[6]["error"], "there is no entity `hero`", "it has died");
}
