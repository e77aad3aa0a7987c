//! What panels and tools ask the workspace to do.

use levelsmith_runtime::schema::EntityId;

use super::Workspace;
use crate::commands::Command;
use crate::document::Transaction;

/// Something to do to the workspace later.
pub type Change = Box<dyn FnOnce(&mut Workspace)>;

enum Action {
    Edit(Transaction),
    Select(Vec<EntityId>),
    Run(&'static Command),
    /// Any other change, such as to the settings or the camera.
    Change(Change),
}

/// The actions of one frame. They are carried out once it has been laid out.
#[derive(Default)]
pub struct Actions(Vec<Action>);

impl Actions {
    pub fn edit(&mut self, transaction: Transaction) {
        self.0.push(Action::Edit(transaction));
    }

    pub fn select(&mut self, ids: impl IntoIterator<Item = EntityId>) {
        self.0.push(Action::Select(ids.into_iter().collect()));
    }

    pub fn run(&mut self, command: &'static Command) {
        self.0.push(Action::Run(command));
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Workspace) + 'static) {
        self.0.push(Action::Change(Box::new(change)));
    }
}

impl Workspace {
    pub fn perform(&mut self, Actions(actions): Actions) {
        if !actions.is_empty() {
            self.ctx.request_repaint();
        }
        for action in actions {
            match action {
                Action::Edit(transaction) => self.edit(transaction),
                Action::Select(ids) => self.tab_mut().selection = ids.into_iter().collect(),
                Action::Run(command) => command.run(self),
                Action::Change(change) => change(self),
            }
        }
    }
}
