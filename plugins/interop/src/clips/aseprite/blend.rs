//! Aseprite's blend modes: the formulas of the W3C's Compositing and Blending, and three more, in
//! eight bits a channel.

use std::array::from_fn;

pub(super) type Rgba = [u8; 4];

/// The number of the last mode that is known here, which is Divide.
pub(super) const LAST_MODE: u16 = 18;

/// The product of two fractions of 255, rounded.
pub(super) fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// The quotient of two fractions of 255, at most 255. Nothing divided by anything is nothing.
fn over(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - times(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { times(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, above) = (f64::from(below) / 255.0, f64::from(above) / 255.0);
    let lighter = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    let room = if above <= 0.5 { below * (1.0 - below) } else { lighter - below };
    ((below + (2.0 * above - 1.0) * room) * 255.0).round() as i32
}

fn channel(mode: u16, below: i32, above: i32) -> i32 {
    match mode {
        1 => times(below, above),
        2 => screen(below, above),
        3 => hard_light(above, below),
        4 => below.min(above),
        5 => below.max(above),
        6 => over(below, 255 - above),
        7 => 255 - over(255 - below, above),
        8 => hard_light(below, above),
        9 => soft_light(below, above),
        10 => (below - above).abs(),
        11 => below + above - 2 * times(below, above),
        16 => (below + above).min(255),
        17 => (below - above).max(0),
        18 => over(below, above),
        _ => above,
    }
}

fn luminosity([r, g, b]: [f64; 3]) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: [f64; 3]) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

/// A colour with the luminosity of another, brought back into range towards grey.
fn lit_as(color: [f64; 3], other: [f64; 3]) -> [f64; 3] {
    let grey = luminosity(other);
    let color = color.map(|value| value + grey - luminosity(color));
    let (low, high) = extremes(color);
    let scale = if low < 0.0 { grey / (grey - low) } else { 1.0 };
    let scale = if high > 1.0 { scale * (1.0 - grey) / (high - grey) } else { scale };
    color.map(|value| grey + (value - grey) * scale)
}

/// A colour with the saturation of another.
fn saturated_as(color: [f64; 3], other: [f64; 3]) -> [f64; 3] {
    let ((low, high), (other_low, other_high)) = (extremes(color), extremes(other));
    color.map(|value| if high > low { (value - low) * (other_high - other_low) / (high - low) } else { 0.0 })
}

/// The colour that a mode gives where both pixels are opaque.
fn mixed(mode: u16, below: Rgba, above: Rgba) -> [u8; 3] {
    let [b, a] = [below, above].map(|color| from_fn(|index| f64::from(color[index]) / 255.0));
    let color = match mode {
        12 => lit_as(saturated_as(a, b), b),
        13 => lit_as(saturated_as(b, a), b),
        14 => lit_as(a, b),
        15 => lit_as(b, a),
        _ => return from_fn(|index| channel(mode, below[index].into(), above[index].into()) as u8),
    };
    color.map(|value| (value * 255.0) as u8)
}

fn normal(below: Rgba, above: Rgba, opacity: u8) -> Rgba {
    let ([b, a], cover) = ([below, above].map(|color| color.map(i32::from)), times(above[3].into(), opacity.into()));
    let alpha = screen(b[3], cover);
    from_fn(|index| if index == 3 { alpha } else { b[index] + (a[index] - b[index]) * cover / alpha.max(1) } as u8)
}

/// One pixel drawn over another, in the mode with this number.
pub(super) fn blend(mode: u16, below: Rgba, above: Rgba, opacity: u8) -> Rgba {
    let plain = normal(below, above, opacity);
    if mode == 0 || below[3] == 0 || above[3] == 0 {
        return plain;
    }
    let [r, g, b] = mixed(mode, below, above);
    let full = normal(below, [r, g, b, above[3]], opacity);
    // A mode acts as far as there is something below. Aseprite moves towards it twice.
    let towards = |from: Rgba, part: i32| -> Rgba {
        from_fn(|index| (i32::from(from[index]) + times(i32::from(full[index]) - i32::from(from[index]), part)) as u8)
    };
    towards(towards(plain, below[3].into()), times(below[3].into(), times(above[3].into(), opacity.into())))
}
