//! What lies round a game in its window: the title, the pause, settings and saving.

use std::sync::Arc;

use egui::{Context, Key, Rect, Ui, ViewportCommand};
use levelsmith_runtime::sim::{Game, PadButton, SavedGame};

use crate::keys::Keys;
use crate::menu::{Item, Menu};
use crate::shelf::{Settings, Shelf};
use crate::{gamepad, sound};

#[derive(Default)]
pub(crate) struct Shell {
    /// Of a game that is published. Any other starts at once, and keeps nothing.
    home: Option<(String, Shelf)>,
    menu: Option<Menu>,
    settings: Settings,
    /// As the window and the speaker have them, and as the shelf does.
    applied: Settings,
    stored: Settings,
    /// The checkpoint that is on the shelf, or that could not be put there.
    saved: Option<Arc<SavedGame>>,
    is_new_game: bool,
    was_start_down: bool,
    /// Why the last save failed.
    pub complaint: Option<String>,
}

/// What the game is to do.
pub(crate) enum Order {
    StartAnew,
    Load(SavedGame),
}

impl Shell {
    pub fn published(title: &str, shelf: Shelf) -> Self {
        let settings = shelf.settings();
        let mut shell = Self {
            home: Some((title.into(), shelf)),
            settings,
            stored: settings,
            ..Self::default()
        };
        shell.open_title();
        shell
    }

    pub fn is_open(&self) -> bool {
        self.menu.is_some()
    }

    fn is_at_title(&self) -> bool {
        self.menu.as_ref().is_some_and(|menu| menu.items.contains(&Item::NewGame))
    }

    fn open_title(&mut self) {
        let Some((title, shelf)) = &self.home else { return };
        let saved = shelf.saved_game();
        let items = [Item::Continue, Item::NewGame, Item::Volume, Item::FullScreen, Item::Quit];
        let first = usize::from(!matches!(saved, Some(Ok(_))));
        self.menu = Some(Menu::new(title, items[first..].to_vec()));
        if let Some(Err(problems)) = saved {
            self.refuse_save(&problems.first().to_string());
        }
    }

    /// Stays at the title, and says why the saved game does not load.
    pub fn refuse_save(&mut self, cause: &str) {
        if self.menu.is_none() {
            self.open_title();
        }
        if let Some(menu) = &mut self.menu {
            menu.remark = (format!("The saved game cannot be loaded. {cause}"), true);
        }
    }

    fn pause(&mut self) {
        let last = if self.home.is_some() { &[Item::Title, Item::Quit][..] } else { &[Item::Quit] };
        let mut menu =
            Menu::new("Paused", [&[Item::Resume, Item::Volume, Item::FullScreen], last].concat());
        if self.home.is_some() {
            menu.remark = ("The game is saved at each exit and checkpoint.".into(), false);
        }
        self.menu = Some(menu);
    }

    /// With `may_pause`, Escape and a gamepad's Start open the menu.
    pub fn read_keys(&mut self, ctx: &Context, may_pause: bool) {
        let keys = Keys::of(ctx);
        self.settings.full_screen ^= keys.was_pressed(Key::F11);
        let is_start_down = gamepad::holds_any(&[PadButton::Start]);
        let is_start_pressed =
            !std::mem::replace(&mut self.was_start_down, is_start_down) && is_start_down;
        if (keys.was_pressed(Key::Escape) || is_start_pressed) && !self.is_at_title() {
            match self.menu.take() {
                None if may_pause => self.pause(),
                _ => {}
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, area: Rect) -> Option<Order> {
        let picked = self.menu.as_mut().and_then(|menu| menu.show(ui, area, &mut self.settings));
        self.apply_settings(ui.ctx());
        self.menu.take_if(|_| picked.is_some());
        match picked? {
            Item::NewGame => {
                self.is_new_game = true;
                return Some(Order::StartAnew);
            }
            Item::Continue => {
                self.is_new_game = false;
                match self.home.as_ref().and_then(|(_, shelf)| shelf.saved_game()) {
                    Some(Ok(saved)) => return Some(Order::Load(saved)),
                    _ => self.open_title(),
                }
            }
            Item::Title => self.open_title(),
            Item::Quit => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
            _ => {}
        }
        None
    }

    fn apply_settings(&mut self, ctx: &Context) {
        let before = std::mem::replace(&mut self.applied, self.settings);
        if before.volume != self.settings.volume {
            sound::set_volume(self.settings.volume);
        }
        if before.full_screen != self.settings.full_screen {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.settings.full_screen));
        }
        if self.stored != self.settings && !ctx.input(|input| input.pointer.any_down()) {
            self.stored = self.settings;
            let stored = self.home.as_ref().map_or(Ok(()), |(_, shelf)| shelf.store(self.settings));
            stored.unwrap_or_else(|error| log::warn!("the settings were not stored: {error}"));
        }
    }

    /// Notes that the game starts again by other means than the title.
    pub fn note_new_game(&mut self) {
        self.is_new_game = true;
    }

    /// Saves the checkpoint of `game`, if that is a new one.
    pub fn save(&mut self, game: &Game) {
        let Some(((_, shelf), checkpoint)) = self.home.as_ref().zip(game.checkpoint()) else {
            return;
        };
        if self.saved.replace(checkpoint.clone()).is_some_and(|old| Arc::ptr_eq(&old, checkpoint)) {
            return;
        }
        let failure = shelf.save(checkpoint, self.is_new_game).err();
        self.is_new_game &= failure.is_some();
        self.complaint =
            failure.map(|it| format!("The game was not saved in {}: {it}", shelf.0.display()));
    }
}
