//! The kinds of work, each with its ready layout, and the switch between them.

use egui::{Button, Key, RichText, Ui};
use serde::{Deserialize, Serialize};

use super::{Layout, Tab};
use crate::Editor;
use crate::actions::{Action, Does, Group, Menu, actions, ctrl, in_project, with};
use crate::theme::{colors, icons};

/// A window that is narrower has no room for the layouts' names beside the menus.
const ROOM_FOR_NAMES: f32 = 1_200.0;

/// A kind of work, which has a layout of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Work {
    /// Painting a level.
    #[default]
    Levels,
    /// Arranging all levels.
    World,
    /// Tilesets and their rules.
    Tiles,
    /// Pipelines.
    Generation,
    /// Triggers and flags.
    Logic,
    /// Animation graphs and clips.
    Animation,
    /// Hex puzzles.
    Puzzles,
    /// Playing and rewinding.
    Debugging,
    /// The settings, scenarios and the proof.
    Project,
}

/// Each with its name in the switch, and the action that chooses it.
static WORKS: [(Work, &str, &Action); 9] = [
    (Work::Levels, "Levels", &LEVELS),
    (Work::World, "World", &WORLD),
    (Work::Tiles, "Tiles", &TILES),
    (Work::Generation, "Generation", &GENERATION),
    (Work::Logic, "Logic", &LOGIC),
    (Work::Animation, "Animation", &ANIMATION),
    (Work::Puzzles, "Puzzles", &PUZZLES),
    (Work::Debugging, "Debugging", &DEBUGGING),
    (Work::Project, "Project", &PROJECT),
];

fn choose(editor: &mut Editor, work: Work) {
    with(editor, |workspace| workspace.choose_layout(work));
}

fn hold(editor: &mut Editor) {
    editor.settings.layout_is_held ^= true;
    let news = match editor.settings.layout_is_held {
        true => "The layout now stays until you choose another, or play.",
        false => "The layout follows the document in front again.",
    };
    editor.notify(Ok(news.to_owned()));
}

actions! {
    Layout {
        LEVELS: "Levels layout", MAP_TRIFOLD, [ctrl(Key::Num1)], Does::Editor(in_project, |editor| choose(editor, Work::Levels));
        WORLD: "World layout", GLOBE_HEMISPHERE_WEST, [ctrl(Key::Num2)], Does::Editor(in_project, |editor| choose(editor, Work::World));
        TILES: "Tiles layout", SQUARES_FOUR, [ctrl(Key::Num3)], Does::Editor(in_project, |editor| choose(editor, Work::Tiles));
        GENERATION: "Generation layout", STACK, [ctrl(Key::Num4)], Does::Editor(in_project, |editor| choose(editor, Work::Generation));
        LOGIC: "Logic layout", LIGHTNING, [ctrl(Key::Num5)], Does::Editor(in_project, |editor| choose(editor, Work::Logic));
        ANIMATION: "Animation layout", PERSON_SIMPLE_RUN, [ctrl(Key::Num6)], Does::Editor(in_project, |editor| choose(editor, Work::Animation));
        PUZZLES: "Puzzles layout", HEXAGON, [ctrl(Key::Num7)], Does::Editor(in_project, |editor| choose(editor, Work::Puzzles));
        DEBUGGING: "Debugging layout", BUG, [ctrl(Key::Num8)], Does::Editor(in_project, |editor| choose(editor, Work::Debugging));
        PROJECT: "Project layout", GEAR_SIX, [ctrl(Key::Num9)], Does::Editor(in_project, |editor| choose(editor, Work::Project));
    }
    Layout {
        HOLD_LAYOUT: "Hold the layout", PUSH_PIN, [], Does::Editor(in_project, hold);
        RESET_LAYOUT: "Reset the layout", LAYOUT, [], Does::Editor(in_project, |editor| with(editor, |workspace| workspace.dock.reset()));
        RESET_LAYOUTS: "Reset every layout to its ready one", ARROW_COUNTER_CLOCKWISE, [], Does::Editor(in_project, |editor| with(editor, |workspace| workspace.dock.reset_all()));
    }
}

impl Work {
    /// Its layout until the designer changes that. The project tree and the problems have the same place in each, since
    /// a click in them is what changes the layout.
    pub(super) fn ready(self) -> Layout {
        let tabs = |tabs: &[Tab]| Layout::Tabs { tabs: tabs.to_vec(), front: 0 };
        let one = |tab: Tab| tabs(&[tab]);
        let over = |upper, share, lower| Layout::split(true, share, upper, lower);
        let beside = |left, share, right| Layout::split(false, share, left, right);
        let (tree, inspector) = (one(Tab::Project), one(Tab::Inspector));
        let middle = over(one(Tab::Play), 0.85, one(Tab::Problems));
        let (left, rest) = match self {
            Self::Levels => {
                (over(tree, 0.6, one(Tab::Layers)), beside(middle, 0.75, over(inspector, 0.55, one(Tab::Palette))))
            }
            Self::World | Self::Tiles | Self::Animation => (tree, beside(middle, 0.76, inspector)),
            // Passes and nodes have the longest names of fields.
            Self::Generation | Self::Logic => (tree, beside(middle, 0.74, inspector)),
            Self::Puzzles | Self::Project => (tree, middle),
            Self::Debugging => {
                let middle = over(one(Tab::Play), 0.69, tabs(&[Tab::Timeline, Tab::Problems]));
                let right = over(tabs(&[Tab::Events, Tab::Inspector]), 0.42, tabs(&[Tab::State, Tab::Referee]));
                (tree, beside(middle, 0.74, right))
            }
        };
        beside(left, 0.16, rest)
    }
}

/// A button for each layout, from right to left.
pub(super) fn switch(ui: &mut Ui, editor: &mut Editor) {
    let Some(now) = editor.workspace().map(|workspace| workspace.work()) else { return };
    let has_room = ui.ctx().content_rect().width() >= ROOM_FOR_NAMES;
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 7.0);
    for (work, name, action) in WORKS.into_iter().rev() {
        let color = if work == now { colors(ui).accent } else { colors(ui).weak };
        let text = if has_room { RichText::new(name).size(13.0) } else { RichText::new(action.icon) };
        let button = action.explained(ui.add(Button::selectable(work == now, text.color(color))));
        button
            .widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::RadioButton, true, work == now, action.title));
        if button.clicked() {
            editor.run(action);
        }
        if work == now {
            button.context_menu(|ui| super::menus::items(ui, [&HOLD_LAYOUT, &RESET_LAYOUT], editor));
        }
    }
}
