//! What must hold for any messages at all, with no socket. The fuzz targets in tests/fuzz call these too.

use std::io::{self, Cursor, Read, Write};
use std::sync::{Arc, LazyLock};

use levelsmith_attach::{Client, EventLog, Request, Server, Session, Status};
use levelsmith_runtime::attach::Mirror;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::{Game, World};
use serde_json::Value;

pub const HELLO: &str = r#"{"request": "hello", "protocol": 1, "token": "secret"}"#;

static GAME: LazyLock<Game> = LazyLock::new(|| {
    let text = r#"Scene(entities: {
        "hero": (prefab: "knight"),
        "foe": (prefab: "slime", components: {"Transform": (position: (60, 0))}),
        "rock": (components: {"Transform": (), "Collider": (), "Parent": (parent: "floor")}),
        "floor": (components: {"Transform": (), "TileLayer": (tilesets: ["dungeon"], cells: {"0,0": ["1 2"]})}),
    })"#;
    let scene = Scene::parse(text.into(), "any.scene.ron".as_ref()).expect("it is a scene");
    Game::new(Level::new("any.scene.ron", scene, Arc::new(Project::rootless(Registry::standard()))))
});

/// Each line gets one reply, the game ticks on, and a refused line leaves it as it was. Gives the replies.
pub fn requests(lines: &[u8]) -> Vec<Value> {
    let mut game = GAME.clone();
    let mut server = Server::default();
    let mut session = Session::new("secret");
    let answer = |line: &[u8]| {
        let before = game.world().state_hash();
        let text = server.answer(&mut game, &mut session, line);
        let reply: Value = serde_json::from_str(&text).expect("a reply is JSON");
        assert!(!text.contains('\n') && reply.get("ok").is_some() != reply["error"].is_string());
        assert!(reply.get("ok").is_some() || game.world().state_hash() == before, "{text}");
        if server.begin_tick(&game) {
            game.step(None);
            server.end_tick(&game, []);
        }
        reply
    };
    lines.split(|byte| *byte == b'\n').map(answer).collect()
}

/// A tool that is given `lines` as its replies ends with an error, or with a world that it can
/// copy and read. It asks for the hello, the schema and the own components, and then in turn for
/// the changes, a status and the events. Gives that world.
pub fn replies(lines: &[u8]) -> Option<World> {
    let mut client = Client::over(Script(Cursor::new(lines.to_vec())), "secret").ok()?;
    let mirror = Mirror::new(&mut client, &GAME.level().project).ok()?;
    let mut world = World::new(mirror.project().clone());
    while let Ok(changes) = mirror.changes(&mut client) {
        changes.apply(&mut world);
        assert_eq!(world.clone().state_hash(), world.state_hash());
        let status = client.request::<Status>(&Request::Status);
        if status.and_then(|_| client.request::<EventLog>(&Request::Events { since: 0 })).is_err() {
            break;
        }
    }
    Some(world)
}

/// Says its lines, whatever it is told.
struct Script(Cursor<Vec<u8>>);

impl Read for Script {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Script {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
