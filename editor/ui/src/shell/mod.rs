//! What is around the panels: menus, the dock, the status bar, the start page and dialogs.

mod conflict;
mod dialogs;
mod difference;
mod dock;
mod guard;
mod layout;
mod menus;
mod naming;
mod palette;
mod start;
mod status;
mod tabs;
mod versions;

pub(crate) use conflict::Conflict;
pub(crate) use dialogs::{Dialog, buttons, dialog, text_field};
pub(crate) use dock::Dock;
pub use dock::Tab;
pub(crate) use guard::guarded;
pub(crate) use layout::Layout;
pub(crate) use menus::menu_bar;
pub(crate) use naming::free_id;
pub(crate) use start::start_page;
pub(crate) use versions::Versions;

use crate::{Host, Workspace};

/// An open project: the dock, with the status bar under it.
pub(crate) fn project(ui: &mut egui::Ui, workspace: &mut Workspace, host: &Host) {
    status::bar(ui, workspace);
    tabs::show(ui, workspace, host);
}
