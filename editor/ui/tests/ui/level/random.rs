//! A seeded run of whatever a hand might do.

use barrow_engine::rng::Rng;
use egui::Key;

use super::vault;

#[test]
fn a_random_run_of_edits_is_saved_as_it_is_and_undone_exactly() {
    let (mut driver, mut rng) = (vault(), Rng::fork(3, "level"));
    let keys = [Key::B, Key::L, Key::R, Key::O, Key::F, Key::E, Key::I, Key::M, Key::W, Key::V];
    let (mut states, first) = (vec![driver.project().clone()], driver.undo_steps());
    for round in 0..70 {
        let [from, to] = [(); 2].map(|()| (rng.between(0, 19), rng.between(0, 13)));
        let deeds = match rng.below(8) {
            0 | 1 => {
                driver.click("Entities palette");
                driver.click(rng.pick(&["Lever", "Door", "Goblin", "Start"]).unwrap());
                vec![None]
            }
            2 => {
                driver.click("Tiles palette");
                driver.click_at(driver.tile((from.0 % 8, 12)));
                vec![Some(*rng.pick(&keys[..5]).unwrap()), None]
            }
            3 => {
                driver.click(rng.pick(&["Terrain palette", "Areas palette"]).unwrap());
                vec![Some(*rng.pick(&keys).unwrap()), None]
            }
            4 => vec![
                Some(Key::M),
                None,
                Some(*rng.pick(&[Key::X, Key::Z, Key::ArrowLeft, Key::Delete, Key::K]).unwrap()),
            ],
            5 => vec![Some(Key::M), None, Some(Key::C), Some(Key::P), None],
            _ => vec![Some(*rng.pick(&keys).unwrap()), None],
        };
        for deed in deeds {
            match deed {
                Some(Key::C) => driver.ctrl(*rng.pick(&[Key::C, Key::X]).unwrap()),
                Some(Key::P) => driver.ctrl(Key::V),
                Some(key) => driver.key(key),
                None => driver.stroke(from, to),
            }
            if !driver.controls("Cancel").is_empty() {
                driver.click("Cancel");
            }
            let is_new = states.last() != Some(driver.project());
            states.extend(is_new.then(|| driver.project().clone()));
            assert_eq!(driver.undo_steps(), first + states.len() - 1, "in round {round}, a deed is one step");
        }
    }
    assert!(states.len() > 30, "only {} edits were made", states.len());
    driver.ctrl(Key::S);
    assert_eq!(driver.on_disk(), *driver.project());
    for (key, states) in [(Key::Z, Vec::from_iter(states.iter().rev())), (Key::Y, Vec::from_iter(&states))] {
        for state in &states[1..] {
            driver.ctrl(key);
            assert_eq!(driver.project(), *state);
        }
    }
}
