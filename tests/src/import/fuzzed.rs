//! Maps of the kinds that the fuzz targets make.

use super::{csv_layer, laws, tmx};

#[test]
fn a_bundle_of_a_map_and_its_tileset_is_imported() {
    let map =
        tmx(&format!(r#"<tileset firstgid="1" source="set.tsx"/>{}"#, csv_layer("a", "1,2,3")));
    let set = r#"<tileset name="set" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>"#;
    assert_eq!(laws::import("map.tmx", &format!("{map}\x0cset.tsx\n{set}")), Ok(()));
}

#[test]
fn a_map_of_the_greatest_height_gets_a_player() {
    let map = tmx("").replace(r#"height="1""#, r#"height="4294967295""#);
    assert_eq!(laws::import("map.tmx", &map), Ok(()));
}
