//! What the editor remembers between runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use barrow_engine::text;
use serde::{Deserialize, Deserializer, Serialize};

use crate::actions::Keymap;
use crate::shell::Layouts;

const MOST_RECENT: usize = 8;

/// The size of the window when it is not maximised, in the system's points, and whether it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowSize {
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
    /// Whether it fills the screen.
    pub maximized: bool,
}

impl Default for WindowSize {
    fn default() -> Self {
        Self { width: 1500, height: 920, maximized: false }
    }
}

/// The designer's own settings. They are no part of any project.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Projects, the last opened first.
    #[serde(deserialize_with = "or_default")]
    pub recent: Vec<PathBuf>,
    /// Whether the light theme is used.
    #[serde(deserialize_with = "or_default")]
    pub light: bool,
    /// Whether that was the designer's choice. If not, it follows the system, where the system says.
    #[serde(deserialize_with = "or_default")]
    pub theme_is_chosen: bool,
    /// By how many tenths the whole editor is drawn larger.
    #[serde(deserialize_with = "or_default")]
    pub(crate) scale: i8,
    /// The window as it was left.
    #[serde(deserialize_with = "or_default")]
    pub window: WindowSize,
    /// The shortcuts that have been changed.
    #[serde(deserialize_with = "or_default")]
    pub shortcuts: Keymap,
    /// Whether the layout stays as it is when another kind of document comes to the front.
    #[serde(deserialize_with = "or_default")]
    pub(crate) layout_is_held: bool,
    /// The dock for each kind of work, with the documents that were open in the last project.
    #[serde(deserialize_with = "or_default")]
    pub(crate) layouts: Layouts,
    /// The breakpoints of each recent project that has any.
    #[serde(deserialize_with = "or_default")]
    pub(crate) breakpoints: BTreeMap<PathBuf, Vec<barrow_session::Breakpoint>>,
}

/// A value, or nothing if it cannot be read. One bad setting so costs no other.
pub(crate) struct Lenient<T>(pub Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        Ok(Self(T::deserialize(reader).ok()))
    }
}

fn or_default<'de, T: Deserialize<'de> + Default, D: Deserializer<'de>>(reader: D) -> Result<T, D::Error> {
    Ok(Lenient::deserialize(reader)?.0.unwrap_or_default())
}

impl Settings {
    /// Reads settings. A value that cannot be read has its default, and so have all if the text is not RON.
    pub fn from_text(source: &str) -> Self {
        Self::try_from_text(source).unwrap_or_default()
    }

    /// The same, but a text that is not RON gives nothing.
    pub fn try_from_text(source: &str) -> Option<Self> {
        text::read(source).value.ok()
    }

    /// The settings as text.
    pub fn to_text(&self) -> String {
        text::write(self).unwrap_or_default()
    }

    /// Makes the editor larger or smaller by some tenths, from half its size to three times.
    pub(crate) fn rescale(&mut self, tenths: i8) {
        self.scale = self.scale.saturating_add(tenths).clamp(-5, 20);
    }

    /// Gives egui the theme, the scale and the shortcuts.
    pub(crate) fn apply(&mut self, ctx: &egui::Context) {
        if let Some(theme) = ctx.system_theme().filter(|_| !self.theme_is_chosen) {
            self.light = theme == egui::Theme::Light;
        }
        ctx.set_theme(if self.light { egui::Theme::Light } else { egui::Theme::Dark });
        // Scaling has actions of its own, whose keys can be changed.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        self.rescale(0);
        let before =
            ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(egui::Id::new("scale")), self.scale));
        if before != self.scale {
            ctx.set_zoom_factor(1.0 + f32::from(self.scale) / 10.0);
        }
        self.shortcuts.put_in_force(ctx);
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
