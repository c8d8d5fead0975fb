//! The camera, and the tweens that events start.

use barrow_session::{Camera, Flourish, Framing, MessageBox, Tone};
use barrow_tiles::PixelRect;

use super::{begin, hall, idle, referee};

fn framing(x: f32, y: f32) -> Framing {
    Framing {
        level: "a".into(),
        bounds: PixelRect::new(0.0, 0.0, 1_600.0, 1_600.0),
        party: PixelRect::new(x, y, 16.0, 16.0),
        screen: [1_200.0, 750.0],
        scale: 1.0,
        zoom: 0,
        shake: [0.0; 2],
    }
}

#[test]
fn the_camera_glides_after_the_party_alike_at_any_frame_rate_and_cuts_to_another_level() {
    let after = |frames: usize| {
        let mut camera = Camera::default();
        camera.follow(&framing(792.0, 792.0), 0.0);
        (0..frames).map(|_| camera.follow(&framing(856.0, 792.0), 0.2 / frames as f32).centre()[0]).last().unwrap()
    };
    assert!((801.0..863.0).contains(&after(4)) && (after(4) - after(48)).abs() < 0.4);
    let mut camera = Camera::default();
    camera.follow(&framing(792.0, 792.0), 0.0);
    assert_eq!(camera.follow(&Framing { level: "b".into(), ..framing(856.0, 792.0) }, 0.01).centre(), [864.0, 800.0]);
    assert!(!camera.is_gliding());
}

#[test]
fn the_camera_keeps_to_the_level_and_centres_one_that_fits() {
    let seen = Camera::default().follow(&framing(112.0, 1_520.0), 0.0);
    assert_eq!((seen.x, seen.bottom()), (0.0, 1_600.0));
    let small = Framing { bounds: PixelRect::new(0.0, 0.0, 96.0, 96.0), ..framing(16.0, 16.0) };
    assert_eq!(Camera::default().follow(&small, 0.0).centre(), [48.0, 48.0]);
}

#[test]
fn a_pixel_of_the_art_is_a_whole_number_of_the_screens_at_any_size_zoom_and_shake() {
    for (height, zoom) in [(1.0, 0), (333.0, -5), (750.0, 1), (1_441.0, 6)] {
        let framing = Framing { screen: [1_201.0, height], zoom, shake: [0.37, -1.9], ..framing(500.3, 700.9) };
        let (seen, pixels) = (Camera::default().follow(&framing, 0.0), framing.magnification());
        assert!(pixels >= 1.0 && pixels.fract() == 0.0 && (seen.w * pixels - 1_201.0).abs() < 0.01);
        assert!([seen.x, seen.y].iter().all(|edge| (edge * pixels - (edge * pixels).round()).abs() < 0.01));
    }
}

#[test]
fn a_shake_dies_away_in_its_time_and_a_blow_shakes_and_floats_its_number() {
    let mut run = begin(&hall("", ""));
    referee(&mut run, "ShakeCamera(pixels: 5, ms: 500)");
    let mut throw = || {
        idle(&mut run, 1);
        run.session().flourish().shake[0].abs()
    };
    let [early, late] = [(); 2].map(|()| (0..14).map(|_| throw()).fold(0.0, f32::max));
    assert!(early <= 5.0 && early > late && late > 0.0);
    idle(&mut run, 2);
    assert_eq!(run.session().flourish(), Flourish::default());

    referee(&mut run, "Hurt(amount: 3)");
    idle(&mut run, 4);
    let Flourish { shake, popups, .. } = run.session().flourish();
    assert!(shake != [0.0; 2] && (&*popups[0].text, popups[0].tone) == ("-3", Tone::Bad) && popups[0].rise > 0.0);
    referee(&mut run, r#"PlaceParty(level: "b", to: "start")"#);
    assert_eq!(run.session().flourish().fade, 1.0);
    idle(&mut run, 60);
    assert_eq!(run.session().flourish(), Flourish::default());
}

#[test]
fn messages_stand_under_the_party_or_else_over_it_and_the_oldest_give_way() {
    let place = |count: usize, height: f32, y: f32| {
        let (messages, party) = (vec!["Ada hits the goblin.".to_owned(); count], PixelRect::new(400.0, y, 32.0, 32.0));
        let room = MessageBox::place(&messages, 0, [820.0, height], 50.0, Some(party));
        (room.is_on_top, room.dropped)
    };
    assert_eq!(place(7, 900.0, 430.0), (false, 0));
    assert_eq!(place(1, 380.0, 240.0), (false, 0));
    assert_eq!(place(7, 380.0, 240.0), (true, 0));
    assert_eq!(place(7, 260.0, 114.0), (true, 4));
    assert_eq!(place(7, 40.0, 4.0), (false, 6), "the newest is always told");
}
