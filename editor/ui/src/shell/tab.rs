//! The tabs of the dock: what each is called, and which work it belongs to.

use barrow_project::{DocId, DocKind};
use serde::{Deserialize, Serialize};

use super::Work;
use crate::theme::{Colors, document_look, icons};

macro_rules! tabs {
    ($($(#[$doc:meta])* $name:ident: $title:literal, $icon:ident, $page:literal;)*) => {
        /// A tab of the dock.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Tab {
            $($(#[$doc])* $name,)*
            /// A document's editor.
            Document(DocId),
        }

        impl Tab {
            /// Every tab but those of documents.
            pub const PANELS: &[Self] = &[$(Self::$name),*];

            /// What it is called.
            pub fn title(&self) -> &str {
                match self {
                    $(Self::$name => $title,)*
                    Self::Document(doc) if doc.kind == DocKind::Manifest => "Settings",
                    Self::Document(doc) => &doc.id,
                }
            }

            pub(super) fn icon(&self, colors: Colors) -> &'static str {
                match self {
                    $(Self::$name => icons::$icon,)*
                    Self::Document(doc) => document_look(doc.kind, colors).0,
                }
            }

            /// Where the manual explains it.
            pub fn page(&self) -> &'static str {
                match self {
                    $(Self::$name => $page,)*
                    Self::Document(doc) => page_of(doc.kind),
                }
            }
        }
    };
}

tabs! {
    /// The project tree.
    Project: "Project", TREE_STRUCTURE, "editor.md#panels";
    /// The inspector.
    Inspector: "Inspector", SLIDERS_HORIZONTAL, "editor.md#the-inspector";
    /// The active level's layers.
    Layers: "Layers", STACK_SIMPLE, "levels.md#layers";
    /// What there is to paint with.
    Palette: "Palette", PALETTE, "levels.md#tools";
    /// Errors and warnings.
    Problems: "Problems", WARNING, "lints.md";
    /// The uses of a name.
    Uses: "Uses", MAGNIFYING_GLASS, "editor.md#renaming-and-deleting";
    /// The undo history.
    History: "History", CLOCK_COUNTER_CLOCKWISE, "editor.md#undo";
    /// The event log of the game in the viewport.
    Events: "Event log", SCROLL, "debugging.md#the-event-log";
    /// Why something is so in that game.
    Why: "Why", SEAL_QUESTION, "debugging.md#why";
    /// That game's flags, the referee's hand, and the breakpoints.
    Referee: "Referee", GAVEL, "debugging.md#the-referee";
    /// What happened when in that game.
    Timeline: "Timeline", FILM_STRIP, "debugging.md#the-timeline";
    /// That game's state at the playhead.
    State: "State", TABLE, "debugging.md#the-state";
    /// The project's tests.
    Tests: "Tests", FLASK, "testing.md";
    /// The manual.
    Manual: "Manual", BOOK_OPEN, "editor.md#help";
    /// The viewport. It is always open, and documents open beside it.
    Play: "Play", PLAY, "playing.md";
    /// All levels, with the stairs between them.
    World: "World", GLOBE_HEMISPHERE_WEST, "world.md";
    /// Which trigger can set off which.
    Wiring: "Wiring", GRAPH, "debugging.md#the-wiring";
    /// Whether the game can be won, and whether a player can get stuck.
    Proof: "Proof", SHIELD_CHECK, "prove.md#in-the-editor";
    /// Every flag with its writers and readers.
    Flags: "Flags", FLAG, "debugging.md#the-wiring";
    /// Two runs side by side.
    Compare: "Compare", GIT_DIFF, "debugging.md#two-runs-side-by-side";
    /// Where the recordings went, on each level.
    PlayTests: "Play-test maps", FIRE, "recordings.md#play-test-maps";
}

fn page_of(kind: DocKind) -> &'static str {
    match kind {
        DocKind::Manifest => "editor.md#project-settings",
        DocKind::Level => "levels.md",
        DocKind::Pipeline => "pipelines.md",
        DocKind::Triggers => "trigger-graph.md",
        DocKind::Puzzle => "puzzles.md#the-editor",
        DocKind::Tileset => "tilesets.md",
        DocKind::Animation => "animation.md#the-graph-editor",
        DocKind::Clips => "animation.md#the-clip-editor",
        DocKind::Scenario => "testing.md#scenarios",
    }
}

impl Tab {
    pub(super) fn document(&self) -> Option<&DocId> {
        if let Self::Document(doc) = self { Some(doc) } else { None }
    }

    /// The work that is done in it. A panel at the side of the work has none.
    pub(crate) fn work(&self) -> Option<Work> {
        Some(match self {
            Self::World => Work::World,
            Self::Wiring | Self::Flags => Work::Logic,
            Self::Play | Self::Compare => Work::Debugging,
            Self::Proof | Self::PlayTests => Work::Project,
            Self::Document(doc) => match doc.kind {
                DocKind::Level => Work::Levels,
                DocKind::Tileset => Work::Tiles,
                DocKind::Pipeline => Work::Generation,
                DocKind::Triggers => Work::Logic,
                DocKind::Animation | DocKind::Clips => Work::Animation,
                DocKind::Puzzle => Work::Puzzles,
                DocKind::Manifest | DocKind::Scenario => Work::Project,
            },
            _ => return None,
        })
    }

    /// Whether it is a place to work in, and not a panel at the side of one.
    pub(super) fn is_main(&self) -> bool {
        self.work().is_some()
    }

    /// Whether it is open in every layout or in none. Such panels lead from one document to the next.
    pub(super) fn travels(&self) -> bool {
        self.is_main() || matches!(self, Self::Uses | Self::History | Self::Why | Self::Tests | Self::Manual)
    }
}
