//! An open hex puzzle as Bevy UI. That has only boxes, so a hexagon is three of them, turned.

use std::f32::consts::FRAC_PI_3;

use barrow_hexweb::Dir;
use barrow_session::{BoardView, PieceView};
use bevy::prelude::*;

use crate::writer::{GOLD, GREEN, RED, TEXT};

const VEIL: Color = Color::srgba_u8(0x0c, 0x0b, 0x11, 0xf6);
const RIM: Color = Color::srgb_u8(0x35, 0x32, 0x44);
const NODE: Color = Color::srgb_u8(0x1e, 0x1d, 0x27);
const PIECE: Color = Color::srgb_u8(0x3b, 0x38, 0x4c);
const PINNED: Color = Color::srgb_u8(0x5d, 0x5a, 0x74);
/// From a hexagon's centre to the middle of a side, where its corner is 1 away.
const SIDE: f32 = 0.866;

/// Draws around one node's centre, in units of a hexagon's size.
struct Pen<'a, 'b> {
    parent: &'a mut ChildSpawnerCommands<'b>,
    centre: Vec2,
    /// In hundredths of the screen's shorter side, as `centre` is.
    size: f32,
}

impl Pen<'_, '_> {
    /// A box whose length lies along `way`.
    fn bar(&mut self, at: Vec2, way: Vec2, [length, width, rounding]: [f32; 3], color: Color) {
        let corner = self.centre + (at - Vec2::new(length, width) / 2.0) * self.size;
        let node = Node {
            position_type: PositionType::Absolute,
            left: vmin(corner.x),
            top: vmin(corner.y),
            width: vmin(length * self.size),
            height: vmin(width * self.size),
            border_radius: BorderRadius::all(vmin(rounding * self.size)),
            ..default()
        };
        let turned = UiTransform::from_rotation(Rot2::from_sin_cos(way.y, way.x));
        self.parent.spawn((node, turned, BackgroundColor(color)));
    }

    fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.bar(from.midpoint(to), (to - from).normalize(), [from.distance(to) + width, width, width / 2.0], color);
    }

    fn disc(&mut self, radius: f32, color: Color) {
        self.bar(Vec2::ZERO, Vec2::X, [2.0 * radius, 2.0 * radius, radius], color);
    }

    fn hexagon(&mut self, scale: f32, color: Color) {
        for turn in [0.0, FRAC_PI_3, -FRAC_PI_3] {
            self.bar(Vec2::ZERO, Vec2::from_angle(turn), [scale, 2.0 * SIDE * scale, 0.0], color);
        }
    }

    /// An answered arrow is thick and runs on to its neighbour. One that is not is thin, and ends in a cross.
    fn arrow(&mut self, dir: Dir, answered: bool) {
        let (way, aside) = (Vec2::from(dir.unit()), Vec2::from(dir.unit()).perp());
        let (width, reach, tip, color) = if answered { (0.09, SIDE, 0.62, GREEN) } else { (0.05, 0.52, 0.52, RED) };
        self.line(Vec2::ZERO, way * reach, width, color);
        for side in [-1.0, 1.0] {
            self.line(way * tip, way * (tip - 0.17) + aside * side * 0.14, width, color);
            if !answered {
                self.line(way * 0.63 + aside * side * 0.06, way * 0.75 - aside * side * 0.06, 0.035, color);
            }
        }
    }

    fn body(&mut self, piece: &PieceView) {
        self.hexagon(0.82, if piece.lifted { GOLD } else { PINNED });
        self.hexagon(0.78, if piece.pinned { PINNED } else { PIECE });
    }

    fn face(&mut self, piece: &PieceView) {
        piece.arrows.iter().for_each(|dir| self.arrow(dir, !piece.unmet.has(dir)));
        if piece.pinned {
            // The head of a screw.
            self.disc(0.25, TEXT);
            self.line(Vec2::splat(-0.12), Vec2::splat(0.12), 0.06, NODE);
        } else {
            self.disc(0.17, if piece.unmet.is_empty() { GREEN } else { TEXT });
            self.disc(0.1, PIECE);
        }
    }
}

pub(crate) fn draw(root: &mut ChildSpawnerCommands, board: &BoardView) {
    let placed = |left, size| Node {
        position_type: PositionType::Absolute,
        left,
        top: left,
        width: size,
        height: size,
        ..default()
    };
    root.spawn((placed(px(0), percent(100)), BackgroundColor(VEIL)));
    root.spawn(placed(percent(50), px(0))).with_children(|parent| {
        let placing = board.placing();
        let mut pen = Pen { parent, centre: Vec2::ZERO, size: 100.0 * placing.size };
        let centre = |node| 100.0 * Vec2::from(placing.centre(node));
        for node in &board.nodes {
            pen.centre = centre(*node);
            let (rim, inside) = if board.cursor == Some(*node) { (GOLD, 0.9) } else { (RIM, 0.93) };
            pen.hexagon(0.96, if board.solved { GREEN } else { rim });
            pen.hexagon(inside, NODE);
            pen.disc(0.06, RIM);
        }
        // Arrows cross the rims, so all bodies come first.
        let resting = || board.pieces.iter().filter(|piece| !piece.lifted);
        for part in [Pen::body, Pen::face] {
            for piece in resting() {
                pen.centre = centre(piece.at);
                part(&mut pen, piece);
            }
        }
        for piece in board.pieces.iter().filter(|piece| piece.lifted) {
            pen.centre = centre(piece.at) - pen.size * Vec2::new(0.14, 0.2);
            pen.body(piece);
            pen.face(piece);
        }
    });
}
