//! The actions that belong to no one kind of document.

use barrow_project::{DocId, DocKind};
use egui::Key;

use super::{Action, Does, Group, Menu, actions, always, ctrl, ctrl_shift, in_project, key, open, shift, with};
use crate::editor::Leave;
use crate::exchange::{Exporting, Importing};
use crate::puzzle::being_tried;
use crate::shell::{Dialog, Versions};
use crate::theme::icons;
use crate::{Editor, Tab, Workspace};

fn when(editor: &Editor, test: impl Fn(&Workspace) -> bool) -> bool {
    editor.workspace().is_some_and(test)
}

fn on_document(editor: &Editor) -> bool {
    when(editor, |workspace| workspace.front().is_some_and(|doc| doc.kind != DocKind::Manifest))
}

fn ask_of_front(editor: &mut Editor, ask: fn(&barrow_project::Project, DocId) -> crate::cx::Ask) {
    with(editor, |workspace| {
        let ask = workspace.front().map(|doc| ask(workspace.project(), doc.clone()));
        workspace.out.asks.extend(ask);
    });
}

fn new_document(editor: &mut Editor, kind: DocKind) {
    editor.dialog = editor.workspace().map(|workspace| Dialog::new_document(workspace, kind));
}

fn undo(workspace: &mut Workspace) {
    match being_tried(workspace) {
        Some(puzzle) => workspace.views.puzzle.take_back(&puzzle),
        None => workspace.undo(),
    }
}

const CANVASES: &[DocKind] =
    &[DocKind::Level, DocKind::Triggers, DocKind::Pipeline, DocKind::Tileset, DocKind::Animation, DocKind::Clips];
const DELETING: &[DocKind] = &[
    DocKind::Level,
    DocKind::Triggers,
    DocKind::Pipeline,
    DocKind::Tileset,
    DocKind::Puzzle,
    DocKind::Animation,
    DocKind::Clips,
];
const CLIPBOARDS: &[DocKind] = &[DocKind::Level, DocKind::Triggers, DocKind::Animation];

actions! {
    File {
        NEW_PROJECT: "New project…", FOLDER_PLUS, [ctrl_shift(Key::N)], Does::Editor(always, |editor| editor.dialog = Some(Dialog::new_project(&editor.host)));
        OPEN_PROJECT: "Open project…", FOLDER_OPEN, [ctrl(Key::O)], Does::Editor(always, |editor| editor.dialog = Some(Dialog::open_project()));
        SAVE: "Save", FLOPPY_DISK, [ctrl(Key::S)], Does::Editor(in_project, |editor| with(editor, Workspace::save));
        SAVE_AS: "Save as…", FLOPPY_DISK_BACK, [ctrl_shift(Key::S)], Does::Editor(in_project, |editor| editor.dialog = editor.workspace().map(|workspace| Dialog::save_as(workspace, &editor.host)));
        EARLIER_VERSIONS: "Earlier versions…", CLOCK_COUNTER_CLOCKWISE, [], Does::Editor(in_project, |editor| editor.dialog = editor.workspace().map(|workspace| Dialog::Versions(Versions::earlier(workspace, &editor.host))));
        MERGE_MARKED: "Merge the files with conflict markers", GIT_MERGE, [], Does::Editor(|editor| when(editor, |workspace| !workspace.folder().marked().is_empty()), |editor| with(editor, Workspace::merge_marked));
    }
    File {
        NEW_LEVEL: "New level…", MAP_TRIFOLD, [ctrl(Key::N)], Does::Editor(in_project, |editor| new_document(editor, DocKind::Level));
        NEW_PIPELINE: "New pipeline…", STACK, [], Does::Editor(in_project, |editor| new_document(editor, DocKind::Pipeline));
        NEW_TRIGGERS: "New trigger graph…", LIGHTNING, [], Does::Editor(in_project, |editor| new_document(editor, DocKind::Triggers));
        NEW_PUZZLE: "New puzzle…", HEXAGON, [], Does::Editor(in_project, |editor| new_document(editor, DocKind::Puzzle));
        NEW_TILESET: "New tileset…", SQUARES_FOUR, [], Does::Editor(in_project, |editor| new_document(editor, DocKind::Tileset));
        NEW_ANIMATION: "New animation graph…", PERSON_SIMPLE_RUN, [], Does::Editor(in_project, |editor| new_document(editor, DocKind::Animation));
        NEW_CLIPS: "New clip set…", FILM_STRIP, [], Does::Editor(in_project, |editor| new_document(editor, DocKind::Clips));
        NEW_SCENARIO: "New scenario…", LIST_CHECKS, [], Does::Editor(in_project, |editor| new_document(editor, DocKind::Scenario));
    }
    File {
        IMPORT: "Import…", DOWNLOAD_SIMPLE, [ctrl(Key::I)], Does::Editor(always, |editor| editor.dialog = Some(Dialog::Import(Importing::new(&editor.host, None))));
        EXPORT: "Export…", EXPORT, [ctrl(Key::E)], Does::Editor(in_project, |editor| editor.dialog = editor.workspace().map(|workspace| Dialog::Export(Exporting::new(&editor.host, workspace))));
    }
    File {
        DUPLICATE_DOCUMENT: "Duplicate document…", COPY, [], Does::Editor(on_document, |editor| ask_of_front(editor, Dialog::duplicate_document));
        RENAME_DOCUMENT: "Rename document…", PENCIL_SIMPLE, [], Does::Editor(on_document, |editor| ask_of_front(editor, Dialog::rename_document));
        DELETE_DOCUMENT: "Delete document…", TRASH, [], Does::Editor(on_document, |editor| ask_of_front(editor, Dialog::delete_document));
        CLOSE_TAB: "Close tab", X, [ctrl(Key::W)], Does::Editor(|editor| when(editor, |workspace| workspace.front().is_some()), |editor| with(editor, Workspace::close_front));
    }
    File {
        CLOSE_PROJECT: "Close project", HOUSE, [], Does::Editor(in_project, |editor| editor.leave(Leave::Close));
        QUIT: "Quit", SIGN_OUT, [ctrl(Key::Q)], Does::Editor(always, |editor| editor.leave(Leave::Quit));
    }
    Edit {
        UNDO: "Undo", ARROW_U_UP_LEFT, [ctrl(Key::Z)], Does::Editor(|editor| when(editor, |workspace| workspace.history().undo_labels().len() > 0 || being_tried(workspace).is_some()), |editor| with(editor, undo));
        REDO: "Redo", ARROW_U_UP_RIGHT, [ctrl_shift(Key::Z), ctrl(Key::Y)], Does::Editor(|editor| when(editor, |workspace| workspace.history().redo_labels().len() > 0), |editor| with(editor, Workspace::redo));
    }
    Edit {
        CUT: "Cut", SCISSORS, [ctrl(Key::X)], Does::Panel(CLIPBOARDS);
        COPY: "Copy", COPY, [ctrl(Key::C)], Does::Panel(CLIPBOARDS);
        PASTE: "Paste", CLIPBOARD, [ctrl(Key::V)], Does::Panel(CLIPBOARDS);
        DUPLICATE: "Duplicate", COPY_SIMPLE, [ctrl(Key::D)], Does::Panel(CANVASES);
        DELETE: "Delete", TRASH, [key(Key::Delete), key(Key::Backspace)], Does::Panel(DELETING);
        SELECT_ALL: "Select all", SELECTION_ALL, [ctrl(Key::A)], Does::Panel(CLIPBOARDS);
    }
    Edit {
        RENAME: "Rename…", PENCIL_SIMPLE, [key(Key::F2)], Does::Editor(|editor| editor.workspace().and_then(Dialog::rename_selected).is_some(), |editor| editor.dialog = editor.workspace().and_then(Dialog::rename_selected));
        FIND_USES: "Find uses", MAGNIFYING_GLASS, [shift(Key::F12)], Does::Editor(|editor| when(editor, |workspace| workspace.selected_name().is_some()), |editor| with(editor, |workspace| workspace.selected_name().into_iter().for_each(|name| workspace.find_uses(name))));
        PROJECT_SETTINGS: "Project settings", GEAR_SIX, [ctrl(Key::Comma)], Does::Editor(in_project, |editor| open(editor, Tab::Document(DocId::manifest())));
    }
    View {
        PALETTE: "Command palette…", COMMAND, [ctrl(Key::P), ctrl_shift(Key::P)], Does::Editor(always, |editor| editor.dialog = Some(Dialog::Palette));
        ZOOM_TO_FIT: "Zoom to fit", CORNERS_OUT, [key(Key::Home)], Does::Panel(CANVASES);
    }
    Panels {
        SHOW_PROJECT: "Show the project tree", TREE_STRUCTURE, [], Does::Editor(in_project, |editor| open(editor, Tab::Project));
        SHOW_INSPECTOR: "Show the inspector", SLIDERS_HORIZONTAL, [], Does::Editor(in_project, |editor| open(editor, Tab::Inspector));
        SHOW_LAYERS: "Show the layers", STACK_SIMPLE, [], Does::Editor(in_project, |editor| open(editor, Tab::Layers));
        SHOW_PALETTE: "Show the palette", PALETTE, [], Does::Editor(in_project, |editor| open(editor, Tab::Palette));
        SHOW_PROBLEMS: "Show the problems", WARNING, [ctrl_shift(Key::M)], Does::Editor(in_project, |editor| open(editor, Tab::Problems));
        SHOW_EVENTS: "Show the event log", SCROLL, [], Does::Editor(in_project, |editor| open(editor, Tab::Events));
        SHOW_HISTORY: "Show the history", CLOCK_COUNTER_CLOCKWISE, [], Does::Editor(in_project, |editor| open(editor, Tab::History));
        SHOW_WORLD: "Show the world", GLOBE_HEMISPHERE_WEST, [], Does::Editor(in_project, |editor| open(editor, Tab::World));
    }
    View {
        LARGER: "Make the whole editor larger", TEXT_AA, [ctrl(Key::Plus), ctrl(Key::Equals), ctrl_shift(Key::Plus)], Does::Editor(always, |editor| editor.settings.rescale(1));
        SMALLER: "Make the whole editor smaller", TEXT_A_UNDERLINE, [ctrl(Key::Minus)], Does::Editor(always, |editor| editor.settings.rescale(-1));
        USUAL_SIZE: "Give the editor its usual size", TEXT_T, [ctrl(Key::Num0)], Does::Editor(always, |editor| editor.settings.scale = 0);
        SWITCH_THEME: "Switch between the dark and the light theme", CIRCLE_HALF, [], Does::Editor(always, |editor| (editor.settings.light, editor.settings.theme_is_chosen) = (!editor.settings.light, true));
        SYSTEM_THEME: "Follow the system's theme", DESKTOP, [], Does::Editor(|editor| editor.settings.theme_is_chosen, |editor| (editor.settings.light, editor.settings.theme_is_chosen) = (false, false));
    }
    Play {
        PLAY: "Play or stop", PLAY, [key(Key::F5)], Does::Editor(in_project, |editor| with(editor, Workspace::play_or_stop));
        PLAY_ANOTHER: "Play with another seed", DICE_FIVE, [ctrl(Key::F5)], Does::Editor(in_project, |editor| with(editor, Workspace::play_another_seed));
        PAUSE: "Pause or resume", PAUSE, [key(Key::F6)], Does::Editor(|editor| when(editor, |workspace| workspace.play.is_on() || workspace.play.run().is_some()), |editor| with(editor, |workspace| workspace.play.toggle_pause()));
        STEP: "Single step", CARET_RIGHT, [key(Key::F7)], Does::Editor(|editor| when(editor, |workspace| workspace.play.run().is_some()), |editor| with(editor, |workspace| workspace.play.single_step()));
        SAVE_RECORDING: "Save the recording", RECORD, [key(Key::F8)], Does::Editor(|editor| when(editor, |workspace| workspace.play.run().is_some()), |editor| with(editor, |workspace| workspace.play.save_recording()));
    }
}
