//! Listeners beside the interpreter.

use std::sync::{Arc, Mutex};

use barrow_crawl::{Action, Consequence, Event, Game, Listener, Source, Table, Triggers};
use barrow_engine::grid::Dir;
use barrow_triggers::{FlagValue, Happening};

use crate::support::{corridor, fired, game};

#[derive(Default)]
struct Recorder(Mutex<Vec<String>>);

impl Listener for Recorder {
    fn hear(&self, event: &Event, _: &mut Table) {
        self.0.lock().unwrap().push(format!("{event:?}"));
    }
}

/// Answers a write of one flag by writing another.
struct Relay(&'static str, &'static str);

impl Listener for Relay {
    fn hear(&self, event: &Event, table: &mut Table) {
        if matches!(event, Event::Happened(Happening::FlagSet { key, .. }) if key == self.0) {
            let _ = table.apply(
                Source::Listener("relay".into()),
                &Consequence::SetFlag { key: self.1.into(), value: FlagValue::Bool(true) },
            );
        }
    }
}

fn with(listeners: Vec<Arc<dyn Listener>>) -> Game {
    let level = corridor(r#""lever": (at: (2, 1), kind: Lever(flag: "pulled"))"#, "");
    let trigger = r#"(id: "heard", when: FlagSet(key: "relayed"), consequences: [GrantItem(to: Party, item: "key")], journal: "Done.")"#;
    let mut game = Game::with_listeners(game(&level, trigger).content().clone(), 1, listeners);
    game.act(Action::Move(Dir::East)).unwrap();
    game
}

#[test]
fn a_listener_behind_a_relay_sees_each_event_once_and_the_caller_gets_the_whole_chain() {
    let [before, behind]: [Arc<Recorder>; 2] = Default::default();
    let mut game = with(vec![before.clone(), Arc::new(Relay("pulled", "relayed")), Arc::new(Triggers), behind.clone()]);
    let chain = game.act(Action::Use).unwrap();
    let sources: Vec<_> = game.log().since(chain.start).map(|entry| entry.source.to_string()).collect();
    assert_eq!(
        sources,
        ["player", "listener:relay", "trigger:heard", "trigger:heard", "trigger:heard", "trigger:heard"]
    );
    assert_eq!((chain.end, fired(&game)), (game.log().len(), "heard".to_owned()));

    let sorted = |mut events: Vec<String>| (events.sort(), events).1;
    let logged = sorted(game.events(0..game.log().len()).map(|event| format!("{event:?}")).collect());
    [before, behind].into_iter().for_each(|recorder| assert_eq!(sorted(recorder.0.lock().unwrap().clone()), logged));
}

#[test]
fn a_listener_that_answers_itself_is_stopped_and_still_replays() {
    let mut game = with(vec![Arc::new(Relay("pulled", "pulled"))]);
    assert_eq!(game.act(Action::Use).unwrap().len(), 64);
    assert_eq!(Game::replay(game.content().clone(), 1, game.log().iter()).unwrap().log(), game.log());
}
