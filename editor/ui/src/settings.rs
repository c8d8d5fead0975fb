//! What the editor remembers between runs.

use std::path::{Path, PathBuf};

use barrow_engine::text;
use serde::{Deserialize, Serialize};

use crate::shell::Layout;

const MOST_RECENT: usize = 8;

/// The designer's own settings. They are no part of any project.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Projects, the last opened first.
    pub recent: Vec<PathBuf>,
    /// Whether the light theme is used.
    pub light: bool,
    /// The dock, with the documents that were open in the last project.
    pub(crate) layout: Option<Layout>,
}

impl Settings {
    /// Reads settings. Ones that cannot be read give the defaults, since they are only conveniences.
    pub fn from_text(source: &str) -> Self {
        text::read(source).value.unwrap_or_default()
    }

    /// The settings as text.
    pub fn to_text(&self) -> String {
        text::write(self).unwrap_or_default()
    }

    pub(crate) fn remember(&mut self, project: &Path) {
        self.recent.retain(|other| other != project);
        // A path that is not text cannot be written down.
        self.recent.splice(0..0, project.to_str().map(PathBuf::from));
        self.recent.truncate(MOST_RECENT);
    }
}
