//! The tileset that every project has.

use barrow_engine::color::Color;
use barrow_engine::text;
use barrow_tiles::*;

use crate::support::*;

#[test]
fn its_file_is_clean_and_as_a_save_would_write_it() {
    let (written, png) = Art::built_in_files();
    let reading = text::read::<Tileset>(written);
    assert!(reading.unknown.is_empty());
    let tileset = reading.value.unwrap();
    assert_eq!(tileset.problems(), [""; 0]);
    assert_eq!(text::write(&tileset).unwrap(), text::clean(written));
    Picture::decode(png).unwrap();
}

#[test]
fn it_has_a_sprite_for_each_thing_in_the_game() {
    let names = "party start goal marker door door_open door_locked portcullis portcullis_open lever lever_on stairs \
        stairs_up item key crank torch potion coins chest monster goblin skeleton rat npc sign barrel boulder plate \
        well bones heart";
    let art = Art::default();
    assert_ne!(art.placeholder(), Paint::Color);
    for name in names.split(' ') {
        assert_ne!(art.sprite(name, 0), art.placeholder(), "{name}");
    }
    assert_eq!(art.sprite("unheard of", 0), art.placeholder());
}

#[test]
fn its_rules_leave_no_hole_in_any_terrain() {
    let list = DrawList::new(Scene { terrain: random_terrain(2, 30, "###..,:~TH="), ..Scene::default() });
    assert!(
        list.quads(0, list.frame(), 500)
            .iter()
            .all(|quad| ![Paint::Color, list.art().placeholder()].contains(&quad.paint))
    );
    let picture = list.render(list.frame(), 1.0, 0, |_| Vec::new()).unwrap();
    assert!(picture.rgba().chunks(4).all(|pixel| pixel[3] == 255));
}

#[test]
fn an_unknown_symbol_has_the_colour_of_its_kind() {
    let lava = Color::hex(0xff4400);
    let picture = shot(Scene { terrain: terrain(&["L ?"]), colors: [('L', lava)].into(), ..Scene::default() }, 48, 16);
    assert_eq!(picture.pixel(8, 8), Some(lava));
    assert_eq!([24, 40].map(|x| picture.pixel(x, 8).unwrap().0[3]), [0, 255]);
}

#[test]
fn a_project_s_own_sprite_comes_before_the_built_in_one() {
    let tileset = Tileset { sprites: [("party".into(), TileId::new(1, 0))].into(), ..Tileset::sheet("t.png", (2, 2)) };
    let art = art(tileset, coded(4, 4));
    assert_eq!(["party", "goal"].map(|name| art.find_sprite(name).unwrap().0.as_str()), ["t", Art::BUILT_IN]);
    assert_eq!(art.main_tileset(), Art::BUILT_IN);
}
