//! The dialogs with which the workspace itself asks.

mod conflicts;
mod file_browser;
mod file_request;
mod keep_tweaks;
mod question;
mod report;
mod uses;

pub use conflicts::Conflicts;
pub use file_request::{FileRequest, FileUse};
pub use keep_tweaks::KeepTweaks;
pub use question::{Question, QuestionDialog};
pub use report::{Report, ReportDialog};
pub use uses::UsesDialog;
