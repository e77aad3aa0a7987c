//! Openings in walls from the wall tool.

use levelsmith::plugin::edits::{delete, field_of, fresh_id};
use levelsmith::plugin::{Tab, picking};
use levelsmith::runtime::gameplay::{Collider, Fill, Parent, Sprite, Transform};
use levelsmith::runtime::scene::Edit;
use levelsmith::runtime::schema::{EntityId, Field};
use levelsmith::runtime::{Rect, Vec2};

/// A straight wall: one entity, or the two on either side of a door.
#[derive(Clone, PartialEq)]
pub struct SlabWall {
    /// From the low end.
    pieces: Vec<Piece>,
    pub rect: Rect,
}

#[derive(Clone, PartialEq)]
struct Piece {
    id: EntityId,
    rect: Rect,
}

impl SlabWall {
    pub fn at(tab: &Tab, point: Vec2) -> Option<Self> {
        let piece = picking::entities_at(tab, point).into_iter().find_map(|id| piece(tab, id))?;
        Some(Self { rect: piece.rect, pieces: vec![piece] })
    }

    /// The wall whose two pieces leave just room for a door `width` wide at `center`.
    pub fn around(tab: &Tab, center: Vec2, width: f32, is_upright: bool) -> Option<Self> {
        let way = if is_upright { Vec2::Y } else { Vec2::X };
        let [low, high] = [-way, way].map(|way| Self::at(tab, center + way * (width / 2.0 + 0.5)));
        let low = low?;
        let high = high?;
        let span = high.rect.min - low.rect.max;
        let thickness = low.rect.size() * (Vec2::ONE - way);
        let is_in_line = span.abs_diff_eq(way * width - thickness, 0.01)
            && thickness == high.rect.size() * (Vec2::ONE - way);
        let rect = low.rect.union(high.rect);
        is_in_line.then(|| Self { rect, pieces: [low.pieces, high.pieces].concat() })
    }

    pub fn is_upright(&self) -> bool {
        self.rect.size().y > self.rect.size().x
    }

    /// The place in it nearest to `point` for a door `width` wide, if it is long enough.
    pub fn place_near(&self, point: Vec2, width: f32) -> Option<Vec2> {
        let along = usize::from(self.is_upright());
        let mut place = self.rect.center();
        let first = self.rect.min[along] + width / 2.0;
        let last = self.rect.max[along] - width / 2.0;
        place[along] = (first < last).then(|| point[along].clamp(first, last))?;
        Some(place)
    }

    /// Leaves its only gap at `center`.
    pub fn cut(&self, tab: &Tab, center: Vec2, width: f32) -> Vec<Edit> {
        let along = usize::from(self.is_upright());
        let mut rest = [self.rect; 2];
        rest[0].max[along] = center[along] - width / 2.0;
        rest[1].min[along] = center[along] + width / 2.0;
        let mut pieces = self.pieces.iter().map(|piece| &piece.id);
        let mut edits = Vec::new();
        for rect in rest.into_iter().filter(|rect| rect.size().min_element() > 0.0) {
            let model = &self.pieces[0].id;
            if let Some(id) = pieces.next() {
                edits.extend(resized(id, rect));
            } else if let Some(body) = tab.level().entity_text(model, |_| None) {
                let id = fresh_id(tab.level(), model);
                edits.push(Edit::Add { id: id.clone(), body, before: None });
                edits.extend(resized(&id, rect));
            }
        }
        if let Some(spare) = pieces.next() {
            edits.extend(delete(tab.level(), tab.world(), [spare]).edits);
        }
        edits
    }

    /// Draws its first piece out to meet the second.
    pub fn seal(&self) -> Vec<Edit> {
        let [low, high] = &self.pieces[..] else { return Vec::new() };
        resized(&low.id, Rect { min: low.rect.min, max: low.rect.max.max(high.rect.min) }).into()
    }
}

/// `None` unless `id` is a plain upright wall.
fn piece(tab: &Tab, id: EntityId) -> Option<Piece> {
    let view =
        tab.world().view(tab.world().entity(&id).filter(|_| tab.level().scene.contains(&id))?)?;
    let transform = view.get::<&Transform>()?;
    let collider = view.get::<&Collider>()?;
    let sprite = view.get::<&Sprite>()?;
    let is_plain = *transform == Transform::at(transform.position) && !view.has::<Parent>();
    let is_wall = sprite.fill == Fill::Repeat && sprite.render_size == Some(collider.size);
    let rect = Rect::centered(transform.position, collider.size);
    (is_plain && is_wall).then_some(Piece { id, rect })
}

fn resized(id: &EntityId, rect: Rect) -> [Edit; 3] {
    [
        Edit::set(field_of::<Transform>(id, "position"), &rect.center().to_value()),
        Edit::set(field_of::<Collider>(id, "size"), &rect.size().to_value()),
        Edit::set(field_of::<Sprite>(id, "render_size"), &Some(rect.size()).to_value()),
    ]
}
