//! A drag on the canvas: what it means so far, and what it does when it ends.

use barrow_crawl::EntityKind;
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use barrow_project::editing::{Region, Target, Things};
use barrow_tiles::LayerKind;
use egui::{Event, Key, PointerButton, Pos2, Response, Ui, Vec2};

use super::deed::{self, Deed};
use super::heavy::{self, Bench};
use super::selection::{self, Marked, Placing};
use super::stage::{Lattice, Stage};
use super::{Editor, Tool, Tools, commands, press, shapes};
use crate::Cx;
use crate::canvas::Camera;

/// What a drag has hold of.
pub(super) enum Grip {
    /// `covered` keeps a slow stroke from stacking or peeling twice on one cell.
    Stroke {
        target: Target,
        last: Cell,
        covered: Region,
        erases: bool,
    },
    /// A line, a rectangle, an ellipse or a fill.
    Shape {
        tool: Tool,
        target: Target,
        erases: bool,
    },
    Pick,
    /// Selects a rectangle, or with the wand all that is alike, to join or `cut` from what is `kept`.
    Cells {
        kept: Region,
        cuts: bool,
        is_wand: bool,
        everywhere: bool,
    },
    /// The selection, lifted off the level.
    Lifted(Placing),
    /// The clip that is being pasted.
    Paste,
    /// The active layer's picture.
    Picture,
    /// Something on the active layer of shapes.
    Loose(shapes::Hold),
    Place,
    /// `on_click` is selected if the pointer does not move.
    Things {
        things: Things,
        on_click: Things,
    },
    /// A box that selects things, besides those that are `kept`.
    Lasso {
        kept: Things,
    },
    /// The entities that the eraser has passed over.
    Wipe(Things),
    /// A rectangle that joins the `rest` of an area, or `cuts` into it. A handle drags its `corner`.
    Area {
        id: Option<Id>,
        rest: Vec<Rect>,
        from: Cell,
        cuts: bool,
        corner: Option<Cell>,
    },
}

/// Its ends are in the level's pixels.
pub(super) struct Drag {
    pub grip: Grip,
    pub from: Pos2,
    pub to: Pos2,
    pub is_right: bool,
}

/// The far corner of the square, or the end of the level, upright or diagonal line, that is nearest to a drag.
fn squared(from: Cell, to: Cell, is_line: bool) -> Cell {
    let span = to - from;
    let long = span.x.saturating_abs().max(span.y.saturating_abs());
    let along = |part: i32| match part {
        _ if is_line && part.saturating_abs() <= long / 2 => 0,
        ..0 => -long,
        _ => long,
    };
    from + Cell::new(along(span.x), along(span.y))
}

/// Tools reach this far from where a drag began, which bounds their work on a level with no edges.
fn room_near(stage: &Stage, target: &Target, cell: Cell) -> Rect {
    target.room(&stage.level).intersection(Rect::spanning(cell, cell).grown(barrow_engine::limits::SIDE))
}

/// What a fill covers. From within the selection, it stays there.
fn flood(stage: &Stage, selected: Option<Region>, target: &Target, from: Cell) -> Region {
    let alike = target.alike(&stage.level, from);
    selected.iter().fold(alike, Region::and).connected(&stage.lattice().grid, from)
}

impl Drag {
    fn is_click(&self, stage: &Stage) -> bool {
        self.from.distance(self.to) * stage.view.zoom() < 4.0
    }

    /// Its ends among the active layer's cells.
    pub fn cells(&self, stage: &Stage) -> [Cell; 2] {
        [self.from, self.to].map(|end| stage.lattice().cell_at(end))
    }

    /// What it would do if it ended now, unless it is a fill. `is_square` holds shapes to squares and circles, and loose
    /// ones to the grid.
    pub fn deed(&self, cx: &Cx, stage: &Stage, editor: &Editor, tools: &Tools, is_square: bool) -> Option<Deed> {
        let (brush, [from, to], grid) = (&tools.brush, self.cells(stage), stage.lattice().grid);
        match &self.grip {
            Grip::Stroke { target, last, covered, erases } => {
                let footprint = brush.footprint(target, *erases);
                let region = Region::line(&grid, [*last, to], footprint, room_near(stage, target, *last));
                let ink = brush.ink(target, from + footprint.min(), *erases, cx.art).ok()?;
                Some(Deed::Paint(if *erases { "Erase" } else { "Paint" }, target.clone(), region.without(covered), ink))
            }
            Grip::Shape { tool, target, erases } => {
                let to = if is_square { squared(from, to, *tool == Tool::Line) } else { to };
                let (rect, room) = (Rect::spanning(from, to), room_near(stage, target, from));
                let footprint = brush.footprint(target, *erases);
                let hollowed = |region: Region| if brush.hollow { region.edge() } else { region }.within(room);
                let (label, region, origin) = match tool {
                    Tool::Line => ("Line", Region::line(&grid, [from, to], footprint, room), from + footprint.min()),
                    Tool::Ellipse => ("Ellipse", hollowed(Region::ellipse(rect, room.grown(1))), rect.min()),
                    Tool::Fill => return None,
                    _ => ("Rectangle", hollowed(rect.intersection(room.grown(1)).into()), rect.min()),
                };
                let ink = brush.ink(target, origin, *erases, cx.art).ok()?;
                Some(Deed::Paint(if *erases { "Erase" } else { label }, target.clone(), region, ink))
            }
            Grip::Place => Some(Deed::Place(press::entity_at(stage, tools, self.to))),
            Grip::Things { things, .. } => {
                let by = stage.cell_of_play(self.to) - stage.cell_of_play(self.from);
                let shift = || Deed::Shift(things.clone(), by);
                (by != Cell::default() && !self.is_click(stage))
                    .then(|| linking(stage, things, by).unwrap_or_else(shift))
            }
            Grip::Area { id, rest, from, cuts, corner } => {
                let lattice = editor.index.areas_lattice;
                let to =
                    lattice.cell_at(corner.map_or(self.to, |corner| lattice.centre(corner) + (self.to - self.from)));
                let map = stage.level.terrain.rect();
                let rect = Rect::spanning(*from, to).intersection(map);
                let whole = || Region::from_iter(rest.iter().map(|rect| rect.intersection(map)));
                let rects = if *cuts { whole().without(&rect.into()).rects() } else { [rest, &[rect][..]].concat() };
                Some(Deed::Area(id.clone(), rects))
            }
            Grip::Lifted(placing) => {
                let by = placing.lattice.cell_at(self.to) - placing.lattice.cell_at(self.from);
                (by != Cell::default()).then(|| Deed::Put("Move", Placing { at: placing.at + by, ..placing.clone() }))
            }
            Grip::Paste => Some(Deed::Put("Paste", selection::pasting(stage, tools.pasting.as_ref()?, self.to))),
            Grip::Picture => {
                let mut layer = stage.active().filter(|_| !self.is_click(stage))?.clone();
                layer.offset = (Vec2::from(layer.offset) + (self.to - self.from).round()).into();
                Some(Deed::Layer("Move", Box::new(layer), None))
            }
            Grip::Loose(hold) => hold.deed(stage, brush, [self.from, self.to], self.is_click(stage), is_square),
            Grip::Pick | Grip::Cells { .. } | Grip::Lasso { .. } | Grip::Wipe(_) => None,
        }
    }

    /// The cells that would be selected if it ended now.
    pub fn selected(&self, stage: &Stage, (lattice, takes_all): (Lattice, bool)) -> Option<Region> {
        let Grip::Cells { kept, cuts, is_wand, everywhere } = &self.grip else { return None };
        let ([from, to], target) = ([self.from, self.to].map(|end| lattice.cell_at(end)), stage.target());
        let is_bounded = !stage.level.terrain.rect().is_empty();
        let new = match target.unwrap_or(Target::Ground) {
            target if *is_wand && *everywhere => target.alike(&stage.level, from),
            target if *is_wand => target.alike(&stage.level, from).connected(&lattice.grid, from),
            _ if self.is_click(stage) && kept.is_empty() && !everywhere => Region::default(),
            _ if takes_all && is_bounded => Rect::spanning(from, to).intersection(stage.level.terrain.rect()).into(),
            target => Rect::spanning(from, to).intersection(room_near(stage, &target, from)).into(),
        };
        Some(if *cuts { kept.clone().without(&new) } else { new.with(kept) })
    }

    /// Follows the pointer. A stroke paints as it goes.
    fn extend(&mut self, cx: &mut Cx, stage: &Stage, editor: &Editor, tools: &Tools, to: Pos2) {
        let before = std::mem::replace(&mut self.to, to);
        let deed = matches!(self.grip, Grip::Stroke { .. }).then(|| self.deed(cx, stage, editor, tools, false));
        match (&mut self.grip, deed.flatten()) {
            (Grip::Stroke { last, covered, .. }, Some(Deed::Paint(label, target, region, ink))) => {
                (*last, *covered) = (stage.lattice().cell_at(to), std::mem::take(covered).with(&region));
                if !region.is_empty() {
                    deed::ask(cx, stage, label, move |edit| {
                        edit.level().map(|level| target.paint(level, &region, &ink))
                    });
                }
            }
            (Grip::Wipe(things), _) => {
                let (lattice, map) = (stage.lattice(), stage.level.terrain.rect().grown(256));
                let ends = [before, to].map(|end| lattice.cell_at(end));
                for cell in Region::line(&lattice.grid, ends, Rect::new(0, 0, 1, 1), map).cells() {
                    let under = editor.index.entities_at(&stage.list, lattice.centre(cell));
                    things.entities.extend(under.into_iter().map(|item| item.id.clone()));
                }
            }
            _ => {}
        }
    }

    fn finish(self, cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools, is_square: bool) {
        let is_click = self.is_click(stage);
        match (self.deed(cx, stage, editor, tools, is_square), &self.grip) {
            (_, Grip::Stroke { .. }) => {}
            (_, Grip::Paste) => commands::paste(cx, stage, editor, tools, self.to),
            (_, &Grip::Cells { is_wand, .. }) => {
                let (scope, is_heavy) = (selection::scope(stage, tools), is_wand && heavy::is_wide(stage.list.cells()));
                let work = move |it: Bench| Marked::new(self.selected(it.stage, scope)?, scope.0);
                heavy::now_or_later((cx, stage, editor, tools), is_heavy, work, |marked, cx, stage, editor, _| {
                    editor.mark(cx, stage, marked)
                });
            }
            (_, Grip::Shape { tool: Tool::Fill, target, erases }) => {
                self.fill((cx, stage, editor, tools), target.clone(), *erases)
            }
            (Some(Deed::Area(Some(id), rects)), _) if rects.is_empty() => {
                commands::delete(cx, stage, Things::area(&id))
            }
            (Some(deed), _) => _ = deed.commit(cx, stage, editor),
            (None, Grip::Things { on_click, .. }) if is_click => cx.select(stage.doc, on_click.paths()),
            (None, Grip::Loose(hold)) => hold.release((cx, stage, editor, tools), self.to, is_click, is_square),
            (None, Grip::Lasso { .. }) if shapes::lasso(cx, stage, [self.from, self.to], is_square) => {}
            (None, Grip::Lasso { kept }) => {
                let mut things = editor.index.things_in(&stage.list, egui::Rect::from_two_pos(self.from, self.to));
                let area = editor.index.area_at(&stage.level, &stage.list, self.to).filter(|_| is_click);
                things.entities.extend(kept.entities.iter().cloned());
                things.areas.extend(kept.areas.iter().chain(area).cloned());
                if !(is_click && things.is_empty() && shapes::pick(cx, stage, editor, self.to)) {
                    cx.select(stage.doc, things.paths());
                }
            }
            (None, Grip::Wipe(things)) => commands::delete(cx, stage, things.clone()),
            (None, Grip::Pick) => self.pick(stage, editor, tools),
            (None, _) => {}
        }
        tools.brush.seed += 1;
    }

    fn fill(
        &self,
        (cx, stage, editor, tools): (&mut Cx, &Stage, &mut Editor, &mut Tools),
        target: Target,
        erases: bool,
    ) {
        let [from, _] = self.cells(stage);
        let Ok(ink) = tools.brush.ink(&target, from, erases, cx.art) else { return };
        let marked = editor.marked.as_ref().filter(|it| it.lattice == stage.lattice() && it.region.contains(from));
        let (selected, is_heavy) =
            (marked.map(|it| it.region.clone()), heavy::is_wide(target.reach(&stage.level, from)));
        let work = move |it: Bench| {
            let region = flood(it.stage, selected, &target, from);
            Deed::Paint(if erases { "Erase" } else { "Fill" }, target, region, ink)
        };
        heavy::now_or_later((cx, stage, editor, tools), is_heavy, work, |deed, cx, stage, editor, _| {
            deed.commit(cx, stage, editor);
        });
    }

    fn pick(&self, stage: &Stage, editor: &mut Editor, tools: &mut Tools) {
        let [from, to] = self.cells(stage);
        if let Some(target) = stage.target() {
            let frame = Rect::spanning(from, to).intersection(room_near(stage, &target, from));
            let stamp = target.copy(&stage.level, &frame.into(), frame);
            if stamp.marks().is_empty() {
                return;
            }
            tools.brush.take_up(stamp);
        } else if let Some(item) = editor.index.entities_at(&stage.list, self.to).first() {
            tools.brush.entity = (*item.entity).clone();
            editor.work_on(&stage.level, |layer| matches!(layer.kind, LayerKind::Entities));
        }
        if !tools.tool.paints() {
            tools.tool = Tool::Brush;
        }
    }
}

/// The link that dragging one entity onto another makes, if it makes one.
fn linking(stage: &Stage, things: &Things, by: Cell) -> Option<Deed> {
    let id = things.entities.first().filter(|_| things.entities.len() == 1 && things.areas.is_empty())?;
    let held = stage.level.entities.get(id).filter(|entity| entity.kind.is_usable() || entity.kind.flag().is_some())?;
    let mut under = stage.level.entities.iter().filter(|(_, other)| other.at == held.at + by);
    under.find_map(|(other, entity)| match (&held.kind, &entity.kind) {
        (EntityKind::Lever { .. } | EntityKind::Plate { .. } | EntityKind::Puzzle { .. }, EntityKind::Door(_)) => {
            Some(Deed::Link(id.clone(), other.clone()))
        }
        (EntityKind::Stairs(_), EntityKind::Stairs(_) | EntityKind::Marker | EntityKind::Start) => {
            Some(Deed::Lead(id.clone(), other.clone()))
        }
        _ => None,
    })
}

/// Feeds the frame's presses, moves and releases to the tool, each in turn, so that a fast hand loses none.
pub(super) fn follow(ui: &Ui, response: &Response, cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools) {
    let (events, is_down) = ui.input(|input| (input.events.clone(), input.pointer.any_down()));
    editor.drag.take_if(|_| cx.drag_is_cancelled() || ui.input(|input| input.key_pressed(Key::Escape)));
    let is_ours = response.hovered() || response.is_pointer_button_down_on() || response.drag_stopped();
    let may_begin = is_ours && !Camera::is_panning(ui, response) && !egui::Popup::is_any_open(ui.ctx());
    for event in events {
        let (pos, button) = match event {
            Event::PointerMoved(pos) => (pos, None),
            Event::PointerButton { pos, button, pressed, modifiers } if button != PointerButton::Middle => {
                (pos, Some((button == PointerButton::Secondary, pressed, modifiers)))
            }
            _ => continue,
        };
        let point = stage.view.to_world(pos);
        if let Some((is_right, true, modifiers)) = button
            && may_begin
            && editor.drag.is_none()
            && response.rect.contains(pos)
        {
            let begun = press::begin(cx, stage, editor, tools, (point, is_right, modifiers)).and_then(|drag| {
                if let Some(Grip::Stroke { target, erases, .. } | Grip::Shape { target, erases, .. }) =
                    drag.as_ref().map(|drag| &drag.grip)
                {
                    tools.brush.ink(target, Cell::default(), *erases, cx.art)?;
                }
                Ok(drag)
            });
            editor.drag = begun.map_err(|why| cx.notify(Err(why))).ok().flatten();
        }
        let Some(mut drag) = editor.drag.take() else { continue };
        drag.extend(cx, stage, editor, tools, point);
        match button {
            Some((is_right, false, modifiers)) if is_right == drag.is_right => {
                drag.finish(cx, stage, editor, tools, modifiers.shift)
            }
            _ => editor.drag = Some(drag),
        }
    }
    editor.drag.take_if(|_| !is_down);
    if let Some(pos) = response.hover_pos() {
        editor.pointer = Some(stage.view.to_world(pos));
    }
}
