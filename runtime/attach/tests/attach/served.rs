//! A tool's whole round with the toy: found, read, tweaked, watched and mirrored.

use std::thread;

use levelsmith_attach::{Announcement, Attachable, Client, Observer, Request, Server};
use levelsmith_format::schema::Catalog;
use serde_json::{Value, json};

use crate::toy::Toy;

/// Runs `tool` against a toy that this thread serves on loopback.
fn with_toy(tool: impl FnOnce(&mut Client) + Send) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let mut toy = Toy::new();
    let mut server = Server::listen(&toy.level(), folder.path()).expect("there is a free port");
    let game = Announcement::all_in(folder.path()).remove(0);
    thread::scope(|scope| {
        let tool = scope.spawn(|| tool(&mut Client::connect(&game).expect("the toy listens")));
        while !tool.is_finished() {
            toy.frame(&mut server);
            thread::sleep(std::time::Duration::from_millis(1));
        }
    });
}

fn ask(client: &mut Client, request: Value) -> Result<Value, String> {
    let request: Request = serde_json::from_value(request).expect("it is a request");
    client.request(&request).map_err(|error| error.to_string())
}

fn set(client: &mut Client, field: &str, value: i32) -> Result<Value, String> {
    ask(client, json!({"request": "set", "field": field, "value": value}))
}

#[test]
fn a_foreign_world_is_listed_tweaked_and_watched() {
    with_toy(|client| {
        let listed = ask(client, json!({"request": "list"})).unwrap();
        assert_eq!(listed.to_string(), r#"{"red":["Ball"],"blue":["Ball"]}"#);
        assert!(set(client, "red.Ball.speed", -1).unwrap_err().contains("at least 0"));
        assert!(set(client, "rde.Ball.speed", 1).unwrap_err().contains("did you mean `red`?"));

        ask(client, json!({"request": "watch", "fields": ["red.Ball.height"]})).unwrap();
        assert_eq!(set(client, "red.Ball.speed", 4), Ok(json!(4)));
        let status = ask(client, json!({"request": "status"})).unwrap();
        assert_eq!(
            status["watch_hit"],
            json!({"field": "red.Ball.height", "from": "6", "to": "2"})
        );
        let tweak = &status["tweaks"][0];
        assert_eq!(
            [&tweak["field"], &tweak["ron"], &tweak["replaced"]],
            ["red.Ball.speed", "4", "0"]
        );

        ask(client, json!({"request": "step", "ticks": 1})).unwrap();
        let tick = status["tick"].as_u64().unwrap() + 1;
        let log = ask(client, json!({"request": "events"})).unwrap();
        assert_eq!(log["events"], json!([{"tick": tick, "event": "landed", "ball": "red"}]));
    });
}

#[test]
fn a_tool_that_lacks_the_components_follows_a_foreign_world() {
    with_toy(|client| {
        let mut catalog = Catalog::default();
        let mut foreign = client.foreign_components(&catalog).unwrap().components;
        let ball = catalog.describe_instead(foreign.remove(0));
        let observer = Observer::new(&catalog);
        let first = observer.changes(client).unwrap();
        assert_eq!(
            first.changed[1].component(ball).unwrap().to_string(),
            "(height: 100, speed: 0)"
        );

        set(client, "red.Ball.speed", 9).unwrap();
        let second = observer.changes(client).unwrap();
        assert_eq!(second.changed, []);
        assert_eq!(second.removed, ["red".into()]);
    });
}
