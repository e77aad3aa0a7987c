//! Shows what the rules of the draft draw, and which of them drew a cell.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Color32, Sense, Shape, Ui, WidgetInfo, vec2};
use levelsmith_player::Screen;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::render::Quad;
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::tiles::{
    Area, Atlas, Cell, Drawing, Hit, Inputs, Palette, Program, RuleId, RulePlace, Tile, TileLayer,
    Tileset,
};

use crate::ui;
use crate::workspace::Tab;

/// A patch with every kind of edge and corner.
const SAMPLE: [&str; 7] = [
    "###.#.####..#..###.##",
    "###.#.#..#.###.#####.",
    "###.#.####..#..##.###",
    "......#.....#..######",
    "###.#.#.###....####.#",
    "......###.##.#..###..",
    "#####...####.###.#...",
];
/// How many cells show at most, each way.
const WIDEST: i32 = 128;

pub struct Trial {
    shows_level: Option<bool>,
    sample: BTreeSet<Cell>,
    /// The point of the layer in the middle, once it has been moved.
    center: Option<Vec2>,
    zoom: f32,
    shown: Option<Shown>,
}

/// What is drawn, with all that it follows from.
struct Shown {
    tileset: Tileset,
    layer: TileLayer,
    area: Area,
    drawing: Drawing,
    quads: Vec<Quad>,
}

impl Default for Trial {
    fn default() -> Self {
        let row = |(row, text): (i32, &'static str)| {
            (0..).zip(text.chars()).filter(|it| it.1 == '#').map(move |it| Cell::new(it.0, row))
        };
        let sample = (0..).zip(SAMPLE).flat_map(row).collect();
        Self { shows_level: None, sample, center: None, zoom: 1.0, shown: None }
    }
}

/// The layer of `tab` that uses the tileset `name`: the painted one, or else the first.
fn layer_with(tab: &Tab, name: &str) -> Option<Entity> {
    let world = tab.world();
    let uses_it = |entity: &Entity| {
        world
            .get::<TileLayer>(*entity)
            .is_some_and(|it| it.tilesets.iter().any(|it| it.as_str() == name))
    };
    tab.painted_layer().into_iter().chain(world.in_order::<&TileLayer>()).find(uses_it)
}

fn layer_called(tab: &Tab, id: &str) -> Option<TileLayer> {
    tab.world().get::<TileLayer>(tab.world().entity(id)?).map(|it| TileLayer::clone(&it))
}

/// The other tilesets whose terrains the rules of the tileset `name` see in the scene of `tab`.
pub fn tilesets_beside(tab: &Tab, name: &str) -> Vec<Arc<Atlas>> {
    let own = layer_with(tab, name).and_then(|it| layer_called(tab, &tab.world().id(it)));
    let read = own.iter().flat_map(|it| &it.reads).filter_map(|id| layer_called(tab, id));
    let names = own.iter().cloned().chain(read).flat_map(|layer| layer.tilesets);
    names
        .filter(|it| it.as_str() != name)
        .filter_map(|it| tab.level().project.tileset(&it).ok())
        .collect()
}

impl Trial {
    /// `atlas` is the draft of the tileset `name`, and `place` its list that is open. Gives the rule
    /// of a cell that is clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tab: &Tab,
        name: &str,
        atlas: &Arc<Atlas>,
        place: RulePlace,
    ) -> Option<RuleId> {
        let used = layer_with(tab, name).map(|it| tab.target_on(Some(it)));
        let has_groups = !atlas.tileset().rule_groups.is_empty();
        let shows_level = self.head(ui, used.is_some(), has_groups);
        let size = vec2(ui.available_width(), ui.available_height() - 22.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Preview of the rules"));
        let (layer, middle, zoom) = match used {
            Some(target) if shows_level => {
                let zoom = 20.0 / target.canvas.layer.cell_size.max_element();
                let middle = target.placement.localize(tab.screen().view.center);
                (target.canvas.layer, middle, zoom)
            }
            _ => {
                let layer = self.sample_layer(
                    used.as_ref().map(|it| &it.canvas.layer),
                    name,
                    atlas.tileset(),
                    place,
                );
                let all = layer
                    .lattice()
                    .bounds(layer.area.map_or(Area::of(Cell::default()), Area::from));
                (layer, all.center(), (Vec2::new(size.x, size.y) / all.size()).min_element())
            }
        };
        if response.hovered() {
            self.zoom = (self.zoom
                * ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta.y / 200.0).exp()))
            .clamp(0.3, 8.0);
        }
        let zoom = (zoom * self.zoom).max(1e-3);
        if response.dragged() {
            let way = response.drag_delta();
            self.center = Some(self.center.unwrap_or(middle) + Vec2::new(-way.x, way.y) / zoom);
        }
        let screen = Screen::new(rect, self.center.unwrap_or(middle), zoom);
        let cell = response.hover_pos().map(|pos| layer.cell_at(screen.world(pos)));
        if let Some(cell) = cell.filter(|_| response.secondary_clicked() && !shows_level)
            && !self.sample.remove(&cell)
        {
            self.sample.insert(cell);
        }
        let seen = screen
            .view
            .visible()
            .corners()
            .map(|it| Area::of(layer.cell_at(it)))
            .into_iter()
            .reduce(Area::union);
        let near = Area::of(layer.cell_at(screen.view.center)).grown(WIDEST / 2);
        let area = seen.and_then(|it| it.grown(2).overlap(near)).unwrap_or(near);
        self.shown
            .take_if(|it| it.area != area || it.layer != layer || it.tileset != *atlas.tileset());
        let shown = self.shown.get_or_insert_with(|| Shown::new(tab, name, atlas, layer, area));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, ui::Palette::DARK.sunken);
        ui::paint_quads(&painter, &screen, &shown.quads);
        for (cell, prefab) in shown.drawing.prefabs() {
            let look = ui::PrefabLook::of(ui.ctx(), &tab.level().project, prefab);
            let at = Transform::at(shown.layer.cell_rect(cell).center());
            ui::paint_quads(&painter, &screen, &ui::ghost(&look.quads, at));
        }
        let Some(cell) = cell else {
            let help =
                if shows_level { "Drag to move it." } else { "A right click changes a cell." };
            ui.weak(format!("Point at a cell to see its rules, and click to go there. {help}"));
            return None;
        };
        let outline = shown.layer.lattice().outline(cell).into_iter().map(|it| screen.pos(it));
        painter.add(Shape::closed_line(outline.collect(), (1.5, Color32::WHITE)));
        let hits = shown.drawing.program().hits(shown.drawing.inputs(), cell);
        ui.add(egui::Label::new(shown.explain(cell, &hits, name)).truncate());
        let own: Vec<_> =
            hits.iter().map(|hit| hit.rule).filter(|it| shown.is_own(*it, name)).collect();
        // Another click goes on to the rule below.
        let next = own.iter().position(|it| it.place == place).map_or(0, |at| (at + 1) % own.len());
        own.get(next).copied().filter(|_| response.clicked())
    }

    /// Says whether the level shows.
    fn head(&mut self, ui: &mut Ui, is_used: bool, prefers_level: bool) -> bool {
        let before = is_used && self.shows_level.unwrap_or(prefers_level);
        let mut shows_level = before;
        ui.horizontal(|ui| {
            ui.weak("Preview");
            ui.selectable_value(&mut shows_level, false, "A sample");
            ui.add_enabled_ui(is_used, |ui| {
                ui.selectable_value(&mut shows_level, true, "This level")
            });
        });
        if shows_level != before {
            *self = Self {
                shows_level: Some(shows_level),
                sample: self.sample.clone(),
                ..Self::default()
            };
        }
        shows_level
    }

    /// The sample in the terrain at `place`, on the grid of the layer `like`.
    fn sample_layer(
        &self,
        like: Option<&TileLayer>,
        name: &str,
        tileset: &Tileset,
        place: RulePlace,
    ) -> TileLayer {
        let mut layer = TileLayer::of(name);
        layer.cell_size = like.map_or(tileset.tile_size, |it| it.cell_size);
        layer.grid = like.map(|it| it.grid).unwrap_or_default();
        layer.options = like.map(|it| it.options.clone()).unwrap_or_default();
        let area = layer.area.insert(Default::default());
        (area.column, area.row) = (-1, -1);
        (area.columns, area.rows) = (SAMPLE[0].len() as u32 + 2, SAMPLE.len() as u32 + 2);
        let index = if let RulePlace::Terrain(index) = place { index } else { 0 };
        let terrain = tileset.values().nth(index).map(|(value, _)| Tile::of_terrain(0, value));
        self.sample.iter().for_each(|cell| layer.cells.set(*cell, terrain.as_slice()));
        layer
    }
}

impl Shown {
    fn new(tab: &Tab, name: &str, atlas: &Arc<Atlas>, layer: TileLayer, area: Area) -> Self {
        let read: Vec<_> = layer.reads.iter().filter_map(|id| layer_called(tab, id)).collect();
        let hider = layer.hidden_by.as_ref().and_then(|id| layer_called(tab, id));
        let palette =
            |it: &TileLayer| Palette::new(it, &tab.level().project).replacing(it, name, atlas);
        let palettes: Vec<_> = [&layer].into_iter().chain(&read).map(palette).collect();
        let program = Program::new(&layer, &Vec::from_iter(palettes.iter().map(Palette::sheets)));
        let inputs = Inputs::new(&layer, &Vec::from_iter(&read), hider.as_ref());
        let drawing = Drawing::of_part(Arc::new(program), inputs, area);
        let mut quads = Vec::new();
        for pass in drawing.passes() {
            let mut tiles: Vec<_> = pass.iter().collect();
            tiles.sort_by_key(|(cell, _)| layer.rank(*cell));
            quads.extend(
                tiles.into_iter().map(|(cell, tile)| palettes[0].quad(&layer, cell, tile, 0)),
            );
        }
        Self { tileset: atlas.tileset().clone(), layer, area, drawing, quads }
    }

    fn is_own(&self, rule: RuleId, name: &str) -> bool {
        self.layer.tilesets.get(usize::from(rule.tileset)).is_some_and(|it| it.as_str() == name)
    }

    fn explain(&self, cell: Cell, hits: &[Hit], name: &str) -> String {
        let source = |hit: &Hit| match hit.rule.place {
            _ if !self.is_own(hit.rule, name) => {
                format!("a rule of {}", self.layer.tilesets[usize::from(hit.rule.tileset)])
            }
            RulePlace::Group(place) => {
                format!("rule {} of {}", hit.rule.index + 1, self.tileset.rule_groups[place].name)
            }
            RulePlace::Terrain(place) => {
                format!("rule {} of {}", hit.rule.index + 1, self.tileset.terrains[place].name)
            }
        };
        let by_hand = self
            .layer
            .cells
            .get(cell)
            .iter()
            .any(|it| it.is_picture())
            .then(|| "a tile that is stored in the cell".to_owned());
        let sources: Vec<_> = by_hand.into_iter().chain(hits.iter().map(source)).collect();
        let sources =
            if sources.is_empty() { "no rule fits".into() } else { sources.join(", over ") };
        format!("Cell {}, {}: {sources}", cell.column, cell.row)
    }
}
