//! Maps of the kinds that the fuzz targets make.

use super::{csv_layer, laws, tmx};

#[test]
fn a_bundle_of_a_map_and_its_tileset_is_imported() {
    let map =
        tmx(&format!(r#"<tileset firstgid="1" source="set.tsx"/>{}"#, csv_layer("a", "1,2,3")));
    let set = r#"<tileset name="set" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>"#;
    assert_eq!(laws::import("map.tmx", &format!("{map}\x0cset.tsx\n{set}")), Ok(()));
}
