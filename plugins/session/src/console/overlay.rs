//! The game's states, and its buttons and screens as plain data that knows its own layout.
//!
//! A renderer draws each button where [`Overlay::layout`] puts it, and a click is looked up there, so no window is needed
//! to click one.

use barrow_project::Control;
use barrow_tiles::{PixelRect, Point};

use crate::Tone;

/// The state that the game is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// The title screen, or a menu under it.
    Title,
    /// The party walks or fights.
    #[default]
    Playing,
    /// A puzzle is open.
    Puzzle,
    /// A menu is open, and the game stands still.
    Paused,
    /// The game has been won.
    Won,
    /// The game has been lost.
    Lost,
}

impl Mode {
    /// The states in which the game's time passes.
    pub const RUNNING: &[Self] = &[Self::Playing, Self::Puzzle, Self::Won, Self::Lost];

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Playing => "playing",
            Self::Puzzle => "puzzle",
            Self::Paused => "paused",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// A page of the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// The title screen.
    Title,
    /// The menu during play.
    Pause,
    /// Victory or defeat.
    End,
    /// The slots, to save in.
    Save,
    /// The slots, to load from.
    Load,
    /// The controls and their keys.
    Controls,
    /// Asks before a slot's save is replaced.
    Replace(usize),
    /// Asks before a game that has not been saved is left, for the title screen or altogether.
    Leave {
        /// Whether the program is to end.
        quit: bool,
    },
}

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Presses a control.
    Control(Control),
    /// Opens a page over this one.
    Open(Page),
    /// Closes this page.
    Back,
    /// Begins the game afresh.
    NewGame,
    /// Saves in a slot.
    Save(usize),
    /// Loads a slot.
    Load(usize),
    /// Waits for a control's new key.
    Rebind(Control),
    /// Forgets the player's own keys.
    ResetKeys,
    /// Goes to the title screen.
    ToTitle,
    /// Ends the program.
    Quit,
}

/// A button of the HUD or of a screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    /// What it says.
    pub label: String,
    /// What it says beside that: a key, or what a slot holds.
    pub detail: String,
    /// What it does. With nothing, it is greyed out.
    pub choice: Option<Choice>,
}

/// The words of an open page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    /// Which page it is.
    pub page: Page,
    /// Its heading.
    pub title: String,
    /// The line under that.
    pub subtitle: String,
    /// What kind of news the heading is.
    pub tone: Tone,
}

/// All that lies over the stage and the HUD's panels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overlay {
    /// The game's state.
    pub mode: Mode,
    /// The open page.
    pub screen: Option<Screen>,
    /// The buttons of that page, or else of the HUD.
    pub buttons: Vec<Button>,
    /// The index of the one that the pointer or the keys are on.
    pub focus: Option<usize>,
    /// A line for the player, such as where a file went or why a save does not load.
    pub notice: Option<(String, Tone)>,
    /// How many steps the player has zoomed in, or out.
    pub zoom: i32,
}

/// Where the parts of an overlay lie on a screen, in points from its top left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// The share of their usual size that things have. It is under 1 on a small screen.
    pub scale: f32,
    /// Each button, in order.
    pub buttons: Vec<PixelRect>,
    /// A page's heading and the line under it.
    pub heading: PixelRect,
    /// A page's notice.
    pub foot: PixelRect,
}

const GAP: f32 = 8.0;

impl Page {
    /// How many columns its buttons stand in. They fill one row after another.
    pub(super) fn columns(self) -> usize {
        if self == Self::Controls { 2 } else { 1 }
    }
}

impl Overlay {
    /// Where its parts lie on a screen of this size in points.
    pub fn layout(&self, size: Point) -> Layout {
        self.screen.as_ref().map_or_else(|| self.bar(size), |screen| self.page(screen.page, size))
    }

    /// The HUD's buttons, in a row at the foot.
    fn bar(&self, [width, height]: Point) -> Layout {
        let letters = |text: &str| text.chars().count() as f32;
        let key = |key: &str| if key.is_empty() { 0.0 } else { 20.0 + 7.0 * letters(key) };
        let widths = self.buttons.iter().map(|button| 24.0 + 7.4 * letters(&button.label) + key(&button.detail));
        let whole = widths.clone().map(|width| width + GAP).sum::<f32>() - GAP;
        let scale = (width / (whole.max(0.0) + 2.0 * GAP)).min(1.0);
        let place = |x: &mut f32, width: f32| {
            let rect = PixelRect::new(*x, height - 12.0 - 30.0 * scale, width * scale, 30.0 * scale);
            *x += (width + GAP) * scale;
            Some(rect)
        };
        Layout { scale, buttons: widths.scan((width - whole * scale) / 2.0, place).collect(), ..Layout::default() }
    }

    fn page(&self, page: Page, [width, height]: Point) -> Layout {
        let (heading, [wide, high]) = match page {
            Page::Title | Page::End => (200.0, [300.0, 42.0]),
            Page::Save | Page::Load => (100.0, [520.0, 42.0]),
            Page::Controls => (100.0, [350.0, 34.0]),
            Page::Pause | Page::Replace(_) | Page::Leave { .. } => (100.0, [300.0, 42.0]),
        };
        let (columns, foot) = (page.columns(), 64.0);
        let across = (wide + GAP) * columns as f32 - GAP;
        let down = (high + GAP) * self.buttons.len().div_ceil(columns) as f32;
        let (room, whole) = (across.max(620.0), heading + down + foot);
        let scale = (width / (room + 24.0)).min(height / (whole + 24.0)).min((height / 800.0).max(1.0));
        let rect = |x: f32, y: f32, w: f32, h: f32| {
            PixelRect::new(width / 2.0 + x * scale, height / 2.0 + (y - whole / 2.0) * scale, w * scale, h * scale)
        };
        let button = |index: usize| {
            let (column, row) = ((index % columns) as f32, (index / columns) as f32);
            rect(column * (wide + GAP) - across / 2.0, heading + row * (high + GAP), wide, high)
        };
        Layout {
            scale,
            buttons: (0..self.buttons.len()).map(button).collect(),
            heading: rect(-room / 2.0, 0.0, room, heading),
            foot: rect(-room / 2.0, heading + down, room, foot),
        }
    }

    /// The index of the button under a point of a screen of this size.
    pub fn button_at(&self, size: Point, [x, y]: Point) -> Option<usize> {
        let holds = |rect: &PixelRect| (rect.x..rect.x + rect.w).contains(&x) && (rect.y..rect.y + rect.h).contains(&y);
        self.layout(size).buttons.iter().position(holds)
    }
}
