//! What the editor remembers between runs.

use std::collections::BTreeMap;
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
    /// The breakpoints of each recent project that has any.
    pub(crate) breakpoints: BTreeMap<PathBuf, Vec<barrow_session::Breakpoint>>,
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
        self.breakpoints.retain(|project, _| self.recent.contains(project));
    }

    pub(crate) fn keep_breakpoints(&mut self, project: &Path, breakpoints: &[barrow_session::Breakpoint]) {
        if breakpoints.is_empty() {
            self.breakpoints.remove(project);
        } else if project.to_str().is_some() && self.breakpoints.get(project).is_none_or(|kept| kept != breakpoints) {
            self.breakpoints.insert(project.to_owned(), breakpoints.to_vec());
        }
    }
}
