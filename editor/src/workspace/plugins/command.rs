//! Commands, which the menus, the toolbar, the palette and the keys share.

use egui::{Key, Modifiers};
use indexmap::IndexSet;
use levelsmith_model::document::files;
use levelsmith_runtime::crash::contain;
use levelsmith_runtime::schema::{AssetKind, PrefabName};
use lucide_icons::Icon;

use super::{Call, Plugins, Subject};
use crate::workspace::{Action, Actions, Outcome, Workspace};

/// No modifier key.
pub const PLAIN: Modifiers = Modifiers::NONE;
/// Shift.
pub const SHIFT: Modifiers = Modifiers::SHIFT;
/// Ctrl, which is Cmd on macOS.
pub const CTRL: Modifiers = Modifiers::COMMAND;
/// Ctrl and Shift.
pub const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// Commands that run one another deeper than this go round in a circle.
const MOST_NESTED: usize = 32;

type Test = Box<dyn Fn(&Workspace) -> bool>;
type Work = Box<dyn Fn(&Workspace, &Subject, &mut Actions)>;

/// A place that lists commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Menu {
    /// The menu of the menu bar with this title. A new title makes a new menu.
    Bar(&'static str),
    /// The menu of a right click on an entity.
    Context,
    /// The buttons in the middle of the toolbar.
    PlayControls,
    /// The buttons at the right of the toolbar.
    Switches,
}

impl Menu {
    /// The File menu.
    pub const FILE: Self = Self::Bar("File");
    /// The Edit menu.
    pub const EDIT: Self = Self::Bar("Edit");
    /// The Entity menu.
    pub const ENTITY: Self = Self::Bar("Entity");
    /// The View menu.
    pub const VIEW: Self = Self::Bar("View");
    /// The Tools menu, whose commands are also the buttons at the left of the toolbar.
    pub const TOOLS: Self = Self::Bar("Tools");
    /// The Tiles menu.
    pub const TILES: Self = Self::Bar("Tiles");
    /// The Game menu.
    pub const GAME: Self = Self::Bar("Game");
    /// The Help menu.
    pub const HELP: Self = Self::Bar("Help");
}

/// Something that the user can ask for by name. The command palette lists every one.
#[must_use]
pub struct Command {
    pub(crate) id: &'static str,
    pub(crate) name: &'static str,
    pub(crate) icon: Option<Icon>,
    pub(crate) repeats: bool,
    /// What it places, unless the project names another prefab.
    pub(crate) prefab: Option<PrefabName>,
    pub(super) keys: Vec<(Modifiers, Key)>,
    places: Vec<(Menu, u32)>,
    cancels_gesture: fn(&Workspace) -> bool,
    enabled: Test,
    checked: Test,
    work: Work,
}

impl Command {
    /// A command that `id` stands for in actions, and `name` in menus. `work` says what it does.
    pub fn new(
        id: &'static str,
        name: &'static str,
        work: impl Fn(&Workspace, &mut Actions) + 'static,
    ) -> Self {
        Self::with_subject(id, name, move |workspace, _, actions| work(workspace, actions))
    }

    /// A command whose `work` depends on the subject that it is called with.
    pub fn with_subject(
        id: &'static str,
        name: &'static str,
        work: impl Fn(&Workspace, &Subject, &mut Actions) + 'static,
    ) -> Self {
        Self {
            id,
            name,
            icon: None,
            repeats: false,
            prefab: None,
            keys: Vec::new(),
            places: Vec::new(),
            cancels_gesture: |_| false,
            enabled: Box::new(|_| true),
            checked: Box::new(|_| false),
            work: Box::new(work),
        }
    }

    /// A command that always asks for `action`.
    pub fn doing(id: &'static str, name: &'static str, action: impl Into<Action>) -> Self {
        let action = action.into();
        Self::new(id, name, move |_, actions| actions.push(action.clone()))
    }

    /// A command that is checked while `is_on`, and asks for `set` with the opposite.
    pub fn switch<A: Into<Action> + 'static>(
        id: &'static str,
        name: &'static str,
        is_on: fn(&Workspace) -> bool,
        set: fn(bool) -> A,
    ) -> Self {
        Self::new(id, name, move |workspace, actions| actions.push(set(!is_on(workspace))))
            .checked_if(is_on)
    }

    /// A command that takes up the tool with the same id, and is checked while that is in hand.
    pub fn tool(id: &'static str, name: &'static str) -> Self {
        Self::doing(id, name, Action::TakeTool(id.into()))
            .checked_if(move |workspace| *workspace.tool() == id.into())
    }

    /// A command that takes up the tool that places `prefab`, and is checked while that is in hand.
    /// A project can choose another prefab for it in its settings.
    pub fn placing(id: &'static str, name: &'static str, prefab: &str) -> Self {
        let place = move |it: &Workspace, actions: &mut Actions| {
            actions.extend(it.placed_by(id).map(Action::Place))
        };
        let is_in_hand = move |it: &Workspace| {
            it.placed_by(id)
                .is_some_and(|name| it.tool().subject == Subject::asset(AssetKind::Prefab, &name))
        };
        Self { prefab: Some(prefab.into()), ..Self::new(id, name, place).checked_if(is_in_hand) }
    }

    /// A command that opens the dialog with the same id.
    pub fn dialog(id: &'static str, name: &'static str) -> Self {
        Self::doing(id, name, Action::ShowDialog(id.into()))
    }

    /// Gives it an icon.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Binds a key to it, in place of any earlier command with that key. Menus show the first.
    pub fn key(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.keys.push((modifiers, key));
        self
    }

    /// Lists it in `menu`. Sections go by their numbers, with a line between them; the built-in
    /// ones are 10, 20 and so on.
    pub fn in_menu(mut self, menu: Menu, section: u32) -> Self {
        self.places.push((menu, section));
        self
    }

    /// Has it run again and again while its key is held.
    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// While `test` holds, has the drag that is under way taken back before it runs.
    pub fn cancelling_gesture_if(self, test: fn(&Workspace) -> bool) -> Self {
        Self { cancels_gesture: test, ..self }
    }

    /// Greys it out unless `test` holds.
    pub fn enabled_if(self, test: impl Fn(&Workspace) -> bool + 'static) -> Self {
        Self { enabled: Box::new(test), ..self }
    }

    /// Marks it while `test` holds.
    pub fn checked_if(self, test: impl Fn(&Workspace) -> bool + 'static) -> Self {
        Self { checked: Box::new(test), ..self }
    }

    pub(crate) fn is_enabled(&self, workspace: &Workspace) -> bool {
        contain(|| (self.enabled)(workspace)).unwrap_or(false)
    }

    pub(crate) fn is_checked(&self, workspace: &Workspace) -> bool {
        contain(|| (self.checked)(workspace)).unwrap_or(false)
    }
}

impl Plugins {
    /// Adds a command.
    pub fn command(&mut self, command: Command) {
        self.commands.put(command, &self.conditions, |command| command.id);
    }

    /// Adds `commands`, and lists them in one section of `menu`.
    pub fn menu(&mut self, menu: Menu, section: u32, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.command(command.in_menu(menu, section));
        }
    }
}

impl Workspace {
    pub(crate) fn commands(&self) -> impl DoubleEndedIterator<Item = &Command> {
        self.present(&self.plugins.commands)
    }

    pub(crate) fn command(&self, id: &str) -> Option<&Command> {
        self.commands().find(|command| command.id == id)
    }

    /// The prefab that the command `id` places in the project in front.
    pub(crate) fn placed_by(&self, id: &str) -> Option<PrefabName> {
        let chosen =
            files::settings(&self.tab().level().project).tools.into_iter().find(|it| it.tool == id);
        chosen.map(|it| it.prefab).or_else(|| self.command(id)?.prefab.clone())
    }

    /// The titles of the menu bar. Those of plug-ins come before Help.
    pub(crate) fn menu_titles(&self) -> Vec<&'static str> {
        let usual = [
            Menu::FILE,
            Menu::EDIT,
            Menu::ENTITY,
            Menu::VIEW,
            Menu::TOOLS,
            Menu::TILES,
            Menu::GAME,
        ];
        let used = self.commands().flat_map(|command| &command.places).map(|(menu, _)| *menu);
        let mut menus: IndexSet<_> = usual.into_iter().chain(used).collect();
        menus.shift_remove(&Menu::HELP);
        let title = |menu| if let Menu::Bar(title) = menu { Some(title) } else { None };
        menus.into_iter().chain([Menu::HELP]).filter_map(title).collect()
    }

    /// The commands of `menu`, section by section.
    pub(crate) fn sections(&self, menu: Menu) -> Vec<Vec<&Command>> {
        let mut sections = std::collections::BTreeMap::<u32, Vec<_>>::new();
        for command in self.commands() {
            for (_, section) in command.places.iter().filter(|(place, _)| *place == menu) {
                sections.entry(*section).or_default().push(command);
            }
        }
        sections.into_values().collect()
    }

    /// What a command asks for in the present state: nothing while it is not enabled, and a
    /// complaint if there is no such command or it panics.
    pub fn actions_of(&self, command: impl Into<Call>) -> Vec<Action> {
        let Call { id, subject } = command.into();
        let Some(command) = self.command(id) else {
            return vec![Action::Complain(format!("There is no command `{id}`"))];
        };
        let mut actions = Actions::default();
        if command.is_enabled(self)
            && let Err(crash) = contain(|| (command.work)(self, &subject, &mut actions))
        {
            let crash = crash.of(format_args!("the command `{id}`"));
            return vec![Action::Complain(format!("Your work is safe, but {crash}"))];
        }
        actions.into_iter().collect()
    }

    pub(in crate::workspace) fn run_command(&mut self, call: &Call) -> Outcome {
        if self.command_depth >= MOST_NESTED {
            return Err(format!("The command `{}` runs itself without end", call.id).into());
        }
        if self.command(call.id).is_some_and(|it| (it.cancels_gesture)(self) && it.is_enabled(self))
        {
            self.cancel_gesture();
        }
        let depth = self.command_depth;
        self.command_depth = depth + 1;
        let outcome = self.try_perform(self.actions_of(call.clone()));
        self.command_depth = depth;
        outcome
    }
}

#[cfg(test)]
impl Plugins {
    /// The name and the keys of each command.
    pub(crate) fn bindings(&self) -> impl Iterator<Item = (&str, &[(Modifiers, Key)])> {
        self.commands.0.iter().map(|entry| (entry.item.name, &entry.item.keys[..]))
    }
}
