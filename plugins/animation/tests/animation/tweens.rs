//! Tweens and their easings.

use barrow_animation::{Ease, Tween};

#[test]
fn every_easing_runs_from_nothing_to_all_without_a_jump() {
    for ease in Ease::ALL {
        assert_eq!([-1.0, 0.0, 1.0, 9.0].map(|time| ease.at(time)), [0.0, 0.0, 1.0, 1.0], "{ease:?}");
        let shares: Vec<f32> = (0..=100).map(|time| ease.at(time as f32 / 100.0)).collect();
        assert!(shares.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.05), "{ease:?}");
        assert_eq!(shares.is_sorted(), ease != Ease::Overshoot, "{ease:?}");
    }
    assert!(Ease::In.at(0.3) < Ease::InOut.at(0.3) && Ease::InOut.at(0.3) < 0.3 && 0.3 < Ease::Out.at(0.3));
}

#[test]
fn a_tween_counts_steps_and_is_read_between_them() {
    let tween = Tween { from: 10.0, to: 2.0, start: 100, steps: 4, ease: Ease::Linear };
    let moments = [(0, 0.9), (100, 0.0), (101, 0.5), (104, 0.0), (u64::MAX, 0.5)];
    assert_eq!(moments.map(|(step, between)| tween.at(step, between)), [10.0, 10.0, 7.0, 2.0, 2.0]);
    assert_eq!((tween.is_over(103), tween.is_over(104)), (false, true));
    assert_eq!(Tween { steps: 0, ..tween }.at(100, 0.0), 2.0);
}
