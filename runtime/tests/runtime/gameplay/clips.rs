//! Named animations, Aseprite files, labels and music.

use levelsmith_runtime::basics::{Clips, Sprite};
use levelsmith_runtime::schema::Registry;

use super::*;

const WALKER: &[u8] = include_bytes!("../../media/walker.aseprite");

fn playing(game: &Game) -> String {
    shown(game, "hero.Clips.playing")
}

/// The texture that "hero" shows, and the left edge of its frame.
fn frame(game: &Game) -> (String, u32) {
    let world = game.world();
    let hero = world.entity("hero").unwrap();
    let mut sprite = Sprite::clone(&world.get::<Sprite>(hero).unwrap());
    world.get::<Clips>(hero).unwrap().dress(world.project(), &mut sprite);
    (sprite.texture_name.to_string(), sprite.region.unwrap().x)
}

#[test]
fn the_clip_follows_what_the_entity_does_and_where_it_heads() {
    let names = ["idle", "idle_up", "walk", "Walk Up", "attack", "hurt", "angry_idle"];
    let clips = names.map(|name| format!(r#"(name: "{name}")"#)).join(",");
    let list = r#"(when: Becomes(that: "self.Transform.position.x > 50"), do: [Hurt(damage: 1), Become(state: "angry")])"#;
    let parts =
        format!(r#""Health": (), "Sprite": (), "Clips": (clips: [{clips}]), {}"#, rules(list));
    let mut game = game(&[player((0, 0), &parts), held("gun", "mana_cost: 0")]);
    let mut after = |ticks, input: Input| {
        run(&mut game, ticks, &input);
        playing(&game)
    };
    assert_eq!(after(1, Input::default()), "idle");
    assert_eq!(after(2, walking(0.0, 1.0)), "Walk Up");
    assert_eq!(after(2, Input::default()), "idle_up");
    assert_eq!(after(2, shooting()), "attack");
    assert_eq!(after(23, walking(1.0, 0.0)), "walk");
    assert_eq!(after(6, walking(1.0, 0.0)), "hurt");
    assert_eq!(after(60, Input::default()), "angry_idle");
}

#[test]
fn a_clip_runs_through_its_frames_of_its_sheet() {
    let sprite = r#""Sprite": (texture_name: "knight_idle", region: (width: 24, height: 28))"#;
    let clip = r#"(texture: "knight_walk", first_frame: 1, frame_count: 2, frames_per_second: 6)"#;
    let mut game = game(&[at("hero", (0, 0), &format!(r#"{sprite}, "Clips": (clips: [{clip}])"#))]);
    let lefts = [5, 10, 10].map(|ticks| {
        idle(&mut game, ticks);
        frame(&game)
    });
    assert_eq!(lefts, [24, 48, 24].map(|left| ("knight_walk".to_owned(), left)));
}

#[test]
fn the_tags_of_an_aseprite_file_are_clips_with_its_timing_and_no_hidden_layer() {
    let folder = tempfile::tempdir().unwrap();
    let hero = player(
        (0, 0),
        r#""Sprite": (texture_name: "walker"), "Clips": (clips: [(name: "walk", texture: "knight_walk")]),
        "AnimatedSprite": (moving_texture: "knight_walk")"#,
    );
    std::fs::write(folder.path().join("walker.aseprite"), WALKER).unwrap();
    std::fs::write(folder.path().join("a.scene.ron"), format!("Scene(entities: {{{hero}}})"))
        .unwrap();
    let mut game = Game::load(folder.path().join("a.scene.ron"), Registry::standard()).unwrap();
    let color = |game: &Game| {
        let world = game.world();
        let hero = world.entity("hero").unwrap();
        let mut sprite = Sprite::clone(&world.get::<Sprite>(hero).unwrap());
        world.get::<Clips>(hero).unwrap().dress(world.project(), &mut sprite);
        let region = sprite.region.unwrap();
        assert_eq!([region.width, region.height], [8, 8]);
        world
            .project()
            .texture("walker")
            .unwrap()
            .pixel(Vec2::new(region.x as f32, region.y as f32))
    };
    let [red, green, blue, white] =
        [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];
    assert_eq!(color(&game), red);
    // There and back: 100, 200, 400 and 200 ms.
    let colors = [3, 9, 18, 18, 9].map(|ticks| {
        run(&mut game, ticks, &walking(1.0, 0.0));
        color(&game)
    });
    assert_eq!(colors, [green, blue, white, blue, green]);
}

#[test]
fn a_rule_changes_the_music() {
    let list = r#"(when: Timer(seconds: 1), do: [Set(change: "self.Music.track = \"exit\"")])"#;
    let mut game =
        game(&[at("band", (0, 0), &format!(r#""Music": (track: "key"), {}"#, rules(list)))]);
    assert_eq!(game.world().music().unwrap().track.as_str(), "key");
    idle(&mut game, 61);
    assert_eq!(game.world().music().unwrap().track.as_str(), "exit");
}
