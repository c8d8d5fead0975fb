//! The debugger's actions.

use barrow_project::DocKind;
use egui::Key;

use crate::actions::{Action, Does, Group, Menu, actions, alt, ctrl, ctrl_shift, in_project, key, open, shift, with};
use crate::play::Play;
use crate::theme::icons;
use crate::{Editor, Tab, Workspace};

fn when(editor: &Editor, test: fn(&Play) -> bool) -> bool {
    editor.workspace().is_some_and(|workspace| test(&workspace.play))
}

fn is_playing(editor: &Editor) -> bool {
    when(editor, Play::is_on)
}

fn has_run(editor: &Editor) -> bool {
    when(editor, |play| play.run().is_some())
}

fn is_rewound(editor: &Editor) -> bool {
    when(editor, |play| play.take().is_some_and(|take| take.is_playable && !play.is_live()))
}

fn is_in_cascade(editor: &Editor) -> bool {
    when(editor, |play| play.timeline().is_some_and(|timeline| timeline.entry().is_some()))
}

fn has_graph(editor: &Editor) -> bool {
    editor.workspace().is_some_and(|workspace| {
        !(workspace.project().triggers.is_empty() && workspace.project().animations.is_empty())
    })
}

fn go(editor: &mut Editor, go: impl FnOnce(&mut Play)) {
    with(editor, |workspace| workspace.move_playhead(go));
}

fn to_breakpoint(editor: &mut Editor, forwards: bool) {
    let went = editor.workspace_mut().map(|workspace| workspace.move_playhead(|play| play.run_to_breakpoint(forwards)));
    went.and_then(Result::err).into_iter().for_each(|why| editor.notify(Err(why)));
}

fn to_event(editor: &mut Editor, forwards: bool) {
    with(editor, |workspace| super::timeline::step_by_event(workspace, forwards));
}

fn pin(workspace: &mut Workspace) {
    let frame = workspace.play.timeline().map(barrow_session::Timeline::frame);
    frame.into_iter().for_each(|frame| workspace.debug(super::Request::Pin(frame)));
}

fn simulate(workspace: &mut Workspace) {
    let now = workspace.compiled().clone();
    workspace.play.simulate_again(now, None);
}

actions! {
    Play {
        STEP_BACK: "Step back", CARET_LEFT, [shift(Key::F7)], Does::Editor(has_run, |editor| go(editor, Play::step_back));
        NEXT_EVENT: "Next event", CARET_DOUBLE_RIGHT, [ctrl(Key::F7)], Does::Editor(has_run, |editor| to_event(editor, true));
        PREVIOUS_EVENT: "Previous event", CARET_DOUBLE_LEFT, [ctrl_shift(Key::F7)], Does::Editor(has_run, |editor| to_event(editor, false));
        NEXT_COMMAND: "Next command of the cascade", ARROW_DOWN, [alt(Key::PageDown)], Does::Editor(is_in_cascade, |editor| go(editor, |play| play.step_command(true)));
        PREVIOUS_COMMAND: "Previous command of the cascade", ARROW_UP, [alt(Key::PageUp)], Does::Editor(is_in_cascade, |editor| go(editor, |play| play.step_command(false)));
        RUN_BACKWARDS: "Run backwards", REWIND, [shift(Key::F6)], Does::Editor(has_run, |editor| go(editor, Play::toggle_backwards));
        NEXT_BREAKPOINT: "Go to the next breakpoint", ARROW_LINE_RIGHT, [key(Key::F11)], Does::Editor(has_run, |editor| to_breakpoint(editor, true));
        PREVIOUS_BREAKPOINT: "Go back to the last breakpoint", ARROW_LINE_LEFT, [shift(Key::F11)], Does::Editor(has_run, |editor| to_breakpoint(editor, false));
        TO_START: "Go to the first frame", SKIP_BACK, [ctrl(Key::Home)], Does::Editor(has_run, |editor| go(editor, |play| play.go_to(0, None)));
        TO_END: "Go to the last frame", SKIP_FORWARD, [ctrl(Key::End)], Does::Editor(has_run, |editor| go(editor, |play| play.go_to(u32::MAX, None)));
    }
    Play {
        TAKE_OVER: "Take over from here", GIT_BRANCH, [ctrl(Key::F6)], Does::Editor(has_run, |editor| with(editor, |workspace| workspace.play_on(Play::take_over)));
        BACK_TO_THE_GAME: "Back to the game", GAME_CONTROLLER, [], Does::Editor(is_rewound, |editor| with(editor, |workspace| workspace.play_on(Play::back_to_the_game)));
        SIMULATE_AGAIN: "Simulate the run again with your edits", ARROWS_CLOCKWISE, [], Does::Editor(|editor| when(editor, |play| play.session().is_some()), |editor| with(editor, simulate));
        BOOKMARK: "Bookmark this frame…", BOOKMARK_SIMPLE, [ctrl(Key::B)], Does::Editor(has_run, |editor| with(editor, super::timeline::bookmark_here));
        PIN_FRAME: "Compare with this frame", PUSH_PIN, [], Does::Editor(has_run, |editor| with(editor, pin));
        SHOW_DIFFERENCE: "Show both runs side by side", GIT_DIFF, [], Does::Editor(has_run, |editor| with(editor, Workspace::show_difference));
        KEEP_AS_TEST: "Keep as a test", FLASK, [shift(Key::F8)], Does::Editor(has_run, |editor| with(editor, Workspace::keep_run));
        KEEP_EXACTLY: "Keep the exact recording as a test", FILM_STRIP, [], Does::Editor(has_run, |editor| with(editor, |workspace| workspace.play.keep_recording()));
    }
    Play {
        WATCH_GRAPH: "Play beside the graph", SQUARE_SPLIT_VERTICAL, [key(Key::F4)], Does::Editor(has_graph, |editor| with(editor, Workspace::watch_graph));
        ASK_WHY: "Ask why", SEAL_QUESTION, [key(Key::F3)], Does::Editor(in_project, |editor| with(editor, Workspace::ask_of_selection));
        BREAK_HERE: "Set or clear a breakpoint", HAND_PALM, [key(Key::F9)], Does::Panel(&[DocKind::Triggers]);
        REFEREES_VIEW: "See as the referee", EYE, [key(Key::F10)], Does::Editor(is_playing, |editor| with(editor, |workspace| workspace.play.switch_view()));
        SHOW_REFEREE: "Show the referee's panel", GAVEL, [shift(Key::F10)], Does::Editor(in_project, |editor| open(editor, Tab::Referee));
    }
    Panels {
        SHOW_TIMELINE: "Show the timeline", FILM_STRIP, [], Does::Editor(in_project, |editor| open(editor, Tab::Timeline));
        SHOW_STATE: "Show the game's state", TABLE, [], Does::Editor(in_project, |editor| open(editor, Tab::State));
        SHOW_TESTS: "Show the tests", FLASK, [ctrl_shift(Key::T)], Does::Editor(in_project, |editor| open(editor, Tab::Tests));
        SHOW_PLAY_TESTS: "Show the play-test maps", FIRE, [], Does::Editor(in_project, |editor| open(editor, Tab::PlayTests));
        SHOW_WIRING: "Show the wiring", GRAPH, [], Does::Editor(in_project, |editor| open(editor, Tab::Wiring));
        SHOW_FLAGS: "Show the table of flags", FLAG, [], Does::Editor(in_project, |editor| open(editor, Tab::Flags));
    }
}
