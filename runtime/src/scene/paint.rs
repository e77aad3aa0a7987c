//! Writes a tile layer's new cells into its text, row by row.

use std::collections::BTreeMap;

use super::locate::{descend, steps_to_field};
use super::rewrite::write_at;
use super::{EditError, FieldPath, Level};
use crate::limits::MAX_TILES;
use crate::schema::{EntityId, Record, Value};
use crate::syntax::{Node, Shape, Splice, Style, Tree, line_indent};
use crate::tiles::{CHUNK_SIDE, Chunk, TileGrid, TileLayer, text};

impl Level {
    pub(super) fn paint(&mut self, layer: &EntityId, new: &TileGrid) -> Result<(), EditError> {
        let path = FieldPath::new(layer, TileLayer::NAME).join("cells");
        let Some(Value::Tiles(old)) = self.value(&path) else {
            return Err(EditError::new(format!("`{layer}` is not a tile layer")));
        };
        if new.len() > MAX_TILES {
            return Err(EditError::new(format!("that is over {MAX_TILES} tiles, the limit")));
        }
        let project = self.project.clone();
        let steps = steps_to_field(project.registry(), &path.component, &path.fields);
        self.rewrite(layer, steps, |root, steps, style| {
            let is_block =
                |map: &&Node<'_>| map.shape() == Shape::Map && map.items().next().is_some();
            match descend(root, steps).get(steps.len()).filter(is_block) {
                _ if old == *new => Ok(Vec::new()),
                Some(map) if map.text().contains('\n') => repaint(*map, &old, new, style),
                _ => write_at(root, steps, &new.to_string(), style),
            }
        })
    }
}

/// New chunks go in reading order, so that two branches seldom add at the same line.
fn repaint(
    map: Node<'_>,
    old: &TileGrid,
    new: &TileGrid,
    style: &Style,
) -> Result<Vec<Splice>, EditError> {
    let mut written = BTreeMap::new();
    for item in map.items() {
        if let Some(first) = item.key().and_then(|key| text::parse_key(&key)) {
            written.entry(first).or_insert(item);
        }
    }
    let (mut splices, mut last) = (Vec::new(), Vec::new());
    let mut removed = Vec::new();
    for first in old.changed_chunks(new) {
        match (written.get(&first), new.chunk(first)) {
            (Some(list), Some(chunk)) => {
                splices.extend(repaint_chunk(*list, old.chunk(first).map(|c| &**c), chunk, style)?);
            }
            (Some(list), None) => removed.push(Splice::remove(map, *list)),
            (None, Some(chunk)) => {
                let item = format!("\"{}\": {}", text::key(first), text::list(chunk, ""));
                match written.range(first..).next() {
                    Some((_, next)) => splices.push(insert_before(*next, &item, style)),
                    None => last.push(item),
                }
            }
            (None, None) => {}
        }
    }
    if !last.is_empty() {
        splices.extend(Splice::append(map, &last.join(",\n"), style));
    }
    splices.retain(|splice| !splice.text.is_empty());
    splices.extend(removed);
    splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
    if splices.windows(2).any(|pair| pair[0].range.end > pair[1].range.start) {
        // Chunks that share a line cannot come and go one by one.
        return Ok(Splice::overwrite(map, Tree::parse(&new.to_string())?.root(), style));
    }
    Ok(splices)
}

fn insert_before(next: Node<'_>, item: &str, style: &Style) -> Splice {
    let indent = line_indent(next.source(), next.item_start());
    let before = &next.source()[..next.item_start()];
    let at = before.strip_suffix(indent).map_or(before.len(), str::len);
    Splice::new(at..at, format!("{indent}{},{}", style.fit(item, indent), style.newline))
}

fn repaint_chunk(
    list: Node<'_>,
    old: Option<&Chunk>,
    new: &Chunk,
    style: &Style,
) -> Result<Vec<Splice>, EditError> {
    let is_whole = list.shape() == Shape::List && list.items().count() == CHUNK_SIDE as usize;
    let Some(old) = old.filter(|_| is_whole) else {
        return Ok(Splice::overwrite(list, Tree::parse(&text::list(new, ""))?.root(), style));
    };
    let rows = (0..CHUNK_SIDE).zip(list.items());
    let changed = rows.filter(|(row, _)| !old.rows(*row..row + 1).eq(new.rows(*row..row + 1)));
    Ok(changed
        .map(|(row, node)| Splice::new(node.span(), format!("\"{}\"", text::row(new, row))))
        .collect())
}
