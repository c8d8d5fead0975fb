//! An Aseprite file's layers, flattened.

use barrow_interop::clips::aseprite;

use super::ase::*;

fn frames(file: &[u8]) -> Vec<Vec<[u8; 4]>> {
    aseprite::read(file).unwrap().frames.iter().map(|frame| frame.picture.rgba().as_chunks().0.to_vec()).collect()
}

fn flat(canvas: Canvas, chunks: &[Vec<u8>]) -> Vec<[u8; 4]> {
    frames(&canvas.file(&[(100, chunks.to_vec())])).remove(0)
}

#[test]
fn hidden_layers_the_layers_of_hidden_groups_and_reference_layers_are_left_out() {
    let group = Layer { kind: 1, ..LAYER };
    let layers = [
        LAYER,
        Layer { flags: 0, ..LAYER },
        Layer { flags: 0, ..group },
        Layer { depth: 1, ..group },
        Layer { depth: 2, ..LAYER },
        Layer { flags: VISIBLE | 64, ..LAYER },
        group,
        Layer { depth: 1, ..LAYER },
    ];
    let hidden = [1, 4, 5].map(|layer| on(layer).row(&[BLUE, BLUE]));
    let shown = [on(0).row(&[RED, RED]), Cel { x: 1, ..on(7) }.row(&[GREEN, GREEN])];
    assert_eq!(flat(CANVAS, &[&layers.map(Layer::chunk)[..], &hidden, &shown].concat()), [RED, GREEN]);
}

#[test]
fn the_opacities_of_cel_and_layer_multiply_unless_the_file_is_older_than_layer_opacity() {
    let chunks = [Layer { opacity: 128, ..LAYER }.chunk(), Cel { opacity: 128, x: -1, ..on(0) }.row(&[BLUE, RED])];
    assert_eq!(flat(CANVAS, &chunks), [[255, 0, 0, 64], CLEAR]);
    assert_eq!(flat(Canvas { flags: 0, ..CANVAS }, &chunks)[0], [255, 0, 0, 128]);
}

#[test]
fn a_group_has_an_opacity_of_its_own_only_where_the_file_says_so() {
    let (group, within) = (Layer { kind: 1, opacity: 128, ..LAYER }, Layer { depth: 1, ..LAYER });
    let chunks = [group.chunk(), within.chunk(), within.chunk(), on(1).row(&[RED, RED]), on(2).row(&[BLUE])];
    assert_eq!(flat(CANVAS, &chunks), [BLUE, RED]);
    assert_eq!(flat(Canvas { flags: 3, ..CANVAS }, &chunks), [[0, 0, 255, 128], [255, 0, 0, 128]]);
}

#[test]
fn a_z_index_lifts_a_cel_over_higher_layers() {
    let chunks = [LAYER.chunk(), LAYER.chunk(), Cel { z: 1, ..on(0) }.row(&[RED]), on(1).row(&[BLUE, BLUE])];
    assert_eq!(flat(CANVAS, &chunks), [RED, BLUE]);
}

#[test]
fn each_blend_mode_follows_its_formula_and_is_normal_over_nothing() {
    let (below, above) = ([200, 100, 40, 255], [60, 160, 240, 255]);
    let expected: [[u8; 3]; 19] = [
        [60, 160, 240],
        [47, 63, 38],
        [213, 197, 242],
        [171, 125, 75],
        [60, 100, 40],
        [200, 160, 240],
        [255, 255, 255],
        [21, 8, 27],
        [94, 140, 230],
        [177, 115, 94],
        [140, 60, 200],
        [166, 135, 205],
        [53, 142, 213],
        [210, 97, 30],
        [45, 145, 225],
        [215, 115, 55],
        [255, 255, 255],
        [140, 0, 0],
        [255, 159, 43],
    ];
    for (mode, color) in (0..).zip(expected) {
        let chunks = [LAYER.chunk(), Layer { mode, ..LAYER }.chunk(), on(0).row(&[below]), on(1).row(&[above, above])];
        let pixels = flat(CANVAS, &chunks);
        assert!(color.iter().zip(pixels[0]).all(|(a, b)| a.abs_diff(b) <= 1), "mode {mode} gave {:?}", pixels[0]);
        assert_eq!(pixels[1], above);
    }
}

#[test]
fn a_linked_cel_shows_another_frames_pixels_and_a_frame_with_no_duration_has_the_files() {
    let raw = on(0).chunk(0, &[&words(&[1, 1]), &RED]);
    let file = CANVAS.file(&[(30, vec![LAYER.chunk(), raw]), (0, vec![]), (50, vec![on(0).chunk(1, &[&words(&[0])])])]);
    assert_eq!(frames(&file), [[RED, CLEAR], [CLEAR, CLEAR], [RED, CLEAR]]);
    assert_eq!(aseprite::read(&file).unwrap().frames.iter().map(|frame| frame.ms).collect::<Vec<_>>(), [30, 70, 50]);
}

#[test]
fn the_clear_index_is_a_colour_on_the_background_and_a_palette_may_change_or_be_long() {
    let (indexed, cel) = (Canvas { bits: 8, ..CANVAS }, on(0).row(&[[0], [1]]));
    let long = palette(0, &[&[RED, GREEN][..], &[BLUE; 300]].concat());
    let file = indexed
        .file(&[(1, vec![long.clone(), LAYER.chunk(), cel.clone()]), (1, vec![palette(1, &[BLUE]), cel.clone()])]);
    assert_eq!(frames(&file), [[CLEAR, GREEN], [CLEAR, BLUE]]);
    assert_eq!(flat(indexed, &[long, Layer { flags: VISIBLE | 8, ..LAYER }.chunk(), cel.clone()]), [RED, GREEN]);
    let six_bits = chunk(0x0011, &[&words(&[1]), &[1, 1, 0, 63, 0]]);
    assert_eq!(flat(indexed, &[six_bits, LAYER.chunk(), cel]), [CLEAR, GREEN]);
}

#[test]
fn greyscale_is_a_value_and_an_alpha() {
    let chunks = [LAYER.chunk(), on(0).row(&[[90, 255], [200, 30]])];
    assert_eq!(flat(Canvas { bits: 16, ..CANVAS }, &chunks), [[90, 90, 90, 255], [200, 200, 200, 30]]);
}

fn tilemap() -> Vec<u8> {
    let tiles = zlib([[BLUE; 4], [RED, GREEN, BLUE, CLEAR]].as_flattened().as_flattened());
    let head = [dwords(&[0, 2 | 4, 2]), words(&[2, 2, 1]), vec![0; 14], words(&[0]), dwords(&[tiles.len() as u32])];
    let (x, y, diagonal) = (1 << 31, 1 << 30, 1 << 29);
    let map = zlib(&dwords(&[0, 1 | x, 1 | y, 1 | diagonal]));
    let cel = on(0).chunk(3, &[&words(&[4, 1, 32]), &dwords(&[diagonal - 1, x, y, diagonal]), &[0; 10], &map]);
    let chunks = vec![chunk(0x2023, &[&head.concat(), &tiles]), Layer { kind: 2, ..LAYER }.chunk(), cel];
    Canvas { size: [8, 2], ..CANVAS }.file(&[(1, chunks), (1, vec![tags(&[("all", 0, 1, 2)])])])
}

#[test]
fn a_tilemap_is_drawn_with_its_flips() {
    assert_eq!(frames(&tilemap())[0][..8], [CLEAR, CLEAR, GREEN, RED, BLUE, CLEAR, RED, BLUE]);
}

#[test]
fn a_file_cut_anywhere_is_refused_and_no_damaged_byte_panics() {
    let file = tilemap();
    for at in 0..file.len() {
        assert!(aseprite::read(&file[..at]).is_err(), "{at} bytes were taken for a file");
        for byte in [0, 1, 3, 255] {
            let _ = aseprite::read(&[&file[..at], &[byte], &file[at + 1..]].concat());
        }
    }
}

#[test]
fn sizes_past_a_limit_are_refused_by_name() {
    let refusal = |size, chunks: Vec<Vec<u8>>| {
        aseprite::read(&Canvas { size, ..CANVAS }.file(&[(1, chunks), (1, vec![])])).unwrap_err()
    };
    assert!(refusal([20_000, 1], vec![]).contains("16384 pixels a side"));
    assert!(refusal([16_384; 2], vec![]).contains("1 GiB"));
    assert!(refusal([1, 1], vec![LAYER.chunk(), on(0).chunk(2, &[&words(&[65_535; 2])])]).contains("1 GiB"));
}
