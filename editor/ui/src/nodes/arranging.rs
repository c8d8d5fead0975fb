//! What every node editor does alike: comment frames, lining nodes up, nudging them, and moving the view.

use barrow_engine::path;
use barrow_engine::path::{Path, Step};
use barrow_project::{Comment, DocId, Hue};
use egui::{Button, Rect, RichText, Ui, Vec2, vec2};

use super::actions::{
    ADD_COMMENT, EDIT_NODE, FIND_NODE, MINIMAP, NEXT_COMMENT, NUDGE_DOWN, NUDGE_LEFT, NUDGE_RIGHT, NUDGE_UP,
    ZOOM_TO_SELECTION,
};
use super::{Arrangement, Canvas, Frame, Gesture, Scene, color_of};
use crate::Cx;
use crate::actions::global::{DELETE, ZOOM_TO_FIT};
use crate::inspector::{Form, Layout, blank_variant, variants};
use crate::theme::{colors, icons};
use crate::widgets::{enabled, icon_button, named};

/// What the owner of a diagram is to do, as one undo step.
#[derive(Debug, Default)]
pub struct Rearranging {
    /// The step's label.
    pub label: &'static str,
    /// How far each of some nodes moves.
    pub moves: Vec<(usize, (i32, i32))>,
    /// All the comments as they are to be, if any changes.
    pub comments: Option<Vec<Comment>>,
    /// The comment to select afterwards, in the place of the nodes.
    pub frame: Option<usize>,
    /// Where to open that comment's [`comment_form`].
    pub opens: Option<egui::Pos2>,
}

/// A diagram with its selection, whose document keeps its comments in a list named `comments`.
pub struct Arranger<'a> {
    /// Its view.
    pub canvas: &'a mut Canvas,
    /// Where its nodes are.
    pub scene: &'a Scene,
    /// Its comments.
    pub comments: &'a [Comment],
    /// The selected nodes.
    pub selected: &'a [usize],
    /// The selected comment.
    pub frame: Option<usize>,
}

/// The path of a comment.
pub fn comment_path(frame: usize) -> Path {
    path!["comments", frame]
}

/// The comment that a selection is, of this many.
pub fn selected_comment(selection: &[Path], count: usize) -> Option<usize> {
    match selection.first().map(Vec::as_slice) {
        Some([Step::Name(list), Step::Index(frame)]) if list == "comments" && *frame < count => Some(*frame),
        _ => None,
    }
}

/// After a new layout, puts each comment around the nodes that it held.
pub fn refit(comments: &mut [Comment], held: &[Vec<usize>], rects: &[Rect]) {
    for (comment, nodes) in comments.iter_mut().zip(held) {
        bounds(rects, nodes).into_iter().for_each(|nodes| Frame::place(comment, Frame::around(nodes)));
    }
}

fn bounds(rects: &[Rect], nodes: &[usize]) -> Option<Rect> {
    nodes.iter().filter_map(|node| rects.get(*node).copied()).reduce(Rect::union)
}

fn moved(label: &'static str, moves: impl Iterator<Item = (usize, Vec2)>) -> Rearranging {
    Rearranging {
        label,
        moves: moves.map(|(node, by)| (node, (by.x as i32, by.y as i32))).collect(),
        ..Default::default()
    }
}

fn opened(frame: usize, rect: Rect) -> Rearranging {
    Rearranging { frame: Some(frame), opens: Some(rect.min + vec2(0.0, 36.0)), ..Default::default() }
}

impl Arranger<'_> {
    fn placed(&self, frames: impl IntoIterator<Item = (usize, Rect)>) -> Option<Vec<Comment>> {
        let mut comments = self.comments.to_vec();
        for (frame, rect) in frames {
            Frame::place(comments.get_mut(frame)?, rect);
        }
        Some(comments)
    }

    /// What a gesture comes to, if it only arranges.
    pub fn answer(&self, gesture: &Gesture) -> Option<Rearranging> {
        Some(match *gesture {
            Gesture::Move(by) => moved("Move nodes", self.selected.iter().map(|node| (*node, by))),
            Gesture::SelectFrame(frame) => Rearranging { frame: Some(frame), ..Default::default() },
            Gesture::OpenFrame(frame) => opened(frame, self.scene.frames.get(frame)?.rect),
            Gesture::MoveFrame(frame, by) => {
                let (nodes, frames) = self.scene.held_by(frame);
                let comments = self.placed(frames.into_iter().map(|it| (it, self.scene.frames[it].rect.translate(by))));
                Rearranging {
                    comments,
                    frame: Some(frame),
                    ..moved("Move a comment", nodes.into_iter().map(|it| (it, by)))
                }
            }
            Gesture::ResizeFrame(frame, rect) => {
                let comments = self.placed([(frame, rect)]);
                Rearranging { label: "Resize a comment", comments, frame: Some(frame), ..Default::default() }
            }
            _ => return None,
        })
    }

    fn add_comment(&self, ui: &Ui) -> Rearranging {
        let middle = self.canvas.pointer(ui).or(self.canvas.view().map(|view| view.visible().center()));
        let rect = bounds(&self.scene.rects, self.selected)
            .map_or(Rect::from_center_size(middle.unwrap_or_default().round(), vec2(480.0, 280.0)), Frame::around);
        let mut comment = Comment::default();
        Frame::place(&mut comment, rect);
        let comments = Some([self.comments, &[comment]].concat());
        Rearranging { label: "Add a comment", comments, ..opened(self.comments.len(), rect) }
    }

    fn line_up(&self, cx: &mut Cx, how: Arrangement, label: &'static str) -> Option<Rearranging> {
        if self.selected.len() < how.fewest() {
            cx.notify(Err(format!("select at least {} nodes first", how.fewest())));
            return None;
        }
        let rects: Vec<_> = self.selected.iter().map(|node| self.scene.rects[*node]).collect();
        Some(moved(label, self.selected.iter().copied().zip(how.moves(&rects))))
    }

    /// Takes one of the actions that every node editor has. Those of the view are carried out here.
    pub fn take(&mut self, ui: &Ui, cx: &mut Cx, doc: &DocId) -> Option<Rearranging> {
        let nudges =
            [(&NUDGE_LEFT, Vec2::LEFT), (&NUDGE_RIGHT, Vec2::RIGHT), (&NUDGE_UP, Vec2::UP), (&NUDGE_DOWN, Vec2::DOWN)];
        let mut wanted = None;
        if let Some((how, action)) = Arrangement::ALL.into_iter().find(|(_, action)| cx.take(doc, action)) {
            wanted = self.line_up(cx, how, action.title);
        } else if let Some((_, way)) = nudges.into_iter().find(|(action, _)| cx.take(doc, action)) {
            let by = way * 4.0 * self.scene.grid;
            let last = self.selected.last().and_then(|node| self.scene.rects.get(*node));
            last.into_iter().for_each(|rect| self.canvas.bring_into_view(rect.translate(by)));
            wanted = self.answer(&self.frame.map_or(Gesture::Move(by), |frame| Gesture::MoveFrame(frame, by)));
        } else if cx.take(doc, &ADD_COMMENT) {
            wanted = Some(self.add_comment(ui));
        } else if cx.take(doc, &NEXT_COMMENT) {
            let next = self.frame.map_or(0, |frame| frame + 1).checked_rem(self.scene.frames.len())?;
            self.canvas.bring_into_view(self.scene.frames[next].rect);
            wanted = self.answer(&Gesture::SelectFrame(next));
        } else if let Some(frame) = self.frame.filter(|_| cx.take(doc, &DELETE)) {
            let others = self.comments.iter().enumerate().filter(|(other, _)| *other != frame);
            let comments = Some(others.map(|(_, comment)| comment.clone()).collect());
            wanted = Some(Rearranging { label: "Delete a comment", comments, ..Default::default() });
        } else if let Some(frame) = self.frame.filter(|_| cx.take(doc, &EDIT_NODE)) {
            wanted = self.answer(&Gesture::OpenFrame(frame));
        } else if cx.take(doc, &ZOOM_TO_SELECTION) {
            let frame = self.frame.map(|frame| self.scene.frames[frame].rect);
            match frame.or(bounds(&self.scene.rects, self.selected)) {
                Some(rect) => self.canvas.zoom_to(rect),
                None => self.canvas.fit(),
            }
        } else if cx.take(doc, &ZOOM_TO_FIT) {
            self.canvas.fit();
        } else if cx.take(doc, &FIND_NODE) {
            self.canvas.find();
        } else if cx.take(doc, &MINIMAP) {
            self.canvas.hides_minimap ^= true;
        } else {
            return None;
        }
        ui.ctx().request_repaint();
        wanted
    }
}

/// The toolbar's buttons for arranging, with this many nodes selected, and for moving the view.
pub fn tools(ui: &mut Ui, cx: &mut Cx, selected: usize) {
    ADD_COMMENT.button(ui, cx, false);
    super::actions::TIDY.button(ui, cx, false);
    egui::Popup::menu(&icon_button(ui, icons::ALIGN_LEFT, "Align and distribute")).show(|ui| {
        ui.horizontal(|ui| {
            for (how, action) in Arrangement::ALL {
                enabled(ui, selected >= how.fewest(), |ui| action.button(ui, cx, false));
            }
        })
    });
    ui.separator();
    [&FIND_NODE, &ZOOM_TO_FIT, &ZOOM_TO_SELECTION].into_iter().for_each(|action| _ = action.button(ui, cx, false));
}

/// A comment's title and colour. `prompts` gives the title the keyboard, and is cleared once it has it.
/// The result is there when the designer is done.
pub fn comment_form(ui: &mut Ui, cx: &mut Cx, doc: &DocId, frame: usize, prompts: &mut bool) -> Option<()> {
    let (paths, colors) = ([comment_path(frame)], colors(ui));
    // The comment is there from the frame after it was asked for.
    let held = cx.project.get(doc)?.value(&paths[0])?.try_downcast_ref::<Comment>()?.color;
    Form::new(cx, doc, &paths, Layout::Node).only(&["title"]).prompt(prompts.then_some("title")).show(ui);
    *prompts &= !ui.ctx().text_edit_focused();
    ui.horizontal(|ui| {
        for (name, title, _) in variants(<Hue as bevy_reflect::Typed>::type_info()) {
            let Some(hue) = blank_variant::<Hue>(name) else { continue };
            let mark = RichText::new(if hue == held { icons::CHECK } else { "" }).color(colors.base);
            let swatch = Button::new(mark).min_size(vec2(30.0, 22.0)).fill(color_of(hue, &colors));
            if named(ui.add(swatch), &title).clicked() {
                let (doc, path) = (doc.clone(), comment_path(frame));
                cx.edit("Colour a comment", move |project| {
                    let colored = project
                        .change(&doc, |it| it.value_mut(&path)?.try_downcast_mut::<Comment>().map(|it| it.color = hue));
                    colored.flatten().ok_or_else(crate::cx::gone)
                });
            }
        }
    });
    ui.input(|input| input.key_pressed(egui::Key::Enter)).then_some(())
}
