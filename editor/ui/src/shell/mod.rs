//! What is around the panels: menus, the dock, the status bar, the start page and dialogs.

mod dialogs;
mod dock;
mod layout;
mod menus;
mod naming;
mod palette;
mod start;
mod status;
mod tabs;

pub(crate) use dialogs::{Dialog, buttons, dialog};
pub(crate) use dock::Dock;
pub use dock::Tab;
pub(crate) use layout::Layout;
pub(crate) use menus::menu_bar;
pub(crate) use naming::free_id;
pub(crate) use start::start_page;

use crate::{Host, Workspace};

/// An open project: the dock, with the status bar under it.
pub(crate) fn project(ui: &mut egui::Ui, workspace: &mut Workspace, host: &Host) {
    status::bar(ui, workspace);
    tabs::show(ui, workspace, host);
}
