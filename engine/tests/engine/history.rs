//! The undo history.

use barrow_engine::history::{History, STEPS};

fn set(history: &mut History<i32>, gesture: Option<u64>, value: i32) -> bool {
    let change = |held: &mut i32| {
        *held = value;
        Ok::<(), ()>(())
    };
    history.edit("Set", gesture, change).unwrap()
}

#[test]
fn an_edit_that_fails_or_changes_nothing_is_no_step() {
    let mut history = History::new(1);
    let fails = |held: &mut i32| {
        *held = 9;
        Err("no")
    };
    assert_eq!(history.edit("Fail", None, fails), Err("no"));
    assert!(!set(&mut history, None, 1));
    assert_eq!((*history.present(), history.undo(), history.revision()), (1, false, 0));
}

#[test]
fn a_gesture_is_one_step_and_the_next_is_another() {
    let mut history = History::new(0);
    [(1, 1), (1, 2), (1, 3), (2, 4), (2, 5)]
        .into_iter()
        .for_each(|(gesture, value)| _ = set(&mut history, Some(gesture), value));
    let undone: Vec<i32> = std::iter::from_fn(|| history.undo().then(|| *history.present())).collect();
    assert_eq!(undone, [3, 0]);
}

#[test]
fn a_cancelled_gesture_gives_back_what_could_be_redone() {
    let mut history = History::new(0);
    set(&mut history, None, 1);
    history.undo();
    set(&mut history, Some(1), 5);
    history.cancel();
    assert_eq!((*history.present(), history.redo(), *history.present()), (0, true, 1));
}

#[test]
fn a_gesture_that_ends_where_it_began_is_no_step() {
    let mut history = History::new(0);
    set(&mut history, Some(1), 5);
    set(&mut history, Some(1), 0);
    history.seal();
    assert!(!history.undo());
}

#[test]
fn only_the_oldest_steps_are_forgotten() {
    let mut history = History::new(0);
    (1..=STEPS as i32 + 5).for_each(|value| _ = set(&mut history, None, value));
    while history.undo() {}
    assert_eq!(*history.present(), 5);
}
