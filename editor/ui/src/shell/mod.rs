//! What is around the panels: menus, the dock, the status bar, the start page and dialogs.

mod conflict;
mod dialog_parts;
mod dialogs;
mod difference;
mod dock;
mod guard;
mod layout;
mod menus;
mod naming;
mod palette;
mod recent;
mod shortcuts;
mod start;
mod starts;
mod status;
mod tab;
mod tab_scroll;
mod tabs;
mod toasts;
mod versions;
pub(crate) mod work;

pub(crate) use conflict::Conflict;
pub(crate) use dialog_parts::{buttons, text_field};
pub(crate) use dialogs::{Dialog, dialog};
pub(crate) use dock::{Dock, Layouts};
pub(crate) use guard::guarded;
use layout::Layout;
pub(crate) use menus::menu_bar;
pub(crate) use recent::Recent;
pub(crate) use start::start_page;
pub use tab::Tab;
pub(crate) use toasts::Toasts;
pub(crate) use versions::Versions;
pub use work::Work;

use crate::manual::Manual;
use crate::{Host, Workspace};

/// An open project: the dock, with the status bar under it.
pub(crate) fn project(ui: &mut egui::Ui, workspace: &mut Workspace, host: &Host, manual: &mut Manual) {
    status::bar(ui, workspace);
    tabs::show(ui, workspace, host, manual);
}
