//! The event log: the referee's view of every command, with its whole chain under it.

use barrow_crawl::{Command, Event, Game, Source};
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::Name;
use barrow_session::Turn;
use barrow_triggers::Note;
use egui::{Color32, Label, RichText, Sense, Ui};

use crate::Cx;
use crate::theme::{Colors, colors, icons};
use crate::widgets::{capitalized, empty, toolbar};

/// The log shows this many of the latest lines, and this many more at each click.
const PAGE: usize = 150;

struct Line {
    depth: u32,
    icon: &'static str,
    color: Color32,
    text: String,
    /// The trigger, and the position of its consequence, that a click goes to.
    cause: Option<(Id, Option<usize>)>,
}

fn is_step(event: &Event) -> bool {
    matches!(event, Event::Moved { .. })
}

/// A turn's lines, the last first, so that a huge cascade costs only what is shown of it.
fn lines_of<'a>(turn: &'a Turn, game: &'a Game, colors: Colors) -> impl Iterator<Item = Line> + 'a {
    let chain = turn.result.clone().unwrap_or_default();
    let entries = game.log().since(chain.start).take(chain.len()).rev();
    let events = entries
        .flat_map(|entry| entry.events.iter().rev().filter(|event| !is_step(event)).map(move |event| (entry, event)));
    let events = events.map(move |(entry, event)| {
        let (icon, color) = match event {
            Event::Fired { .. } => (icons::LIGHTNING, colors.event),
            Event::Noted(_) => (icons::WARNING, colors.warning),
            Event::Journal(_) => (icons::BOOK_OPEN, colors.condition),
            _ if entry.depth > 0 => (icons::ARROW_ELBOW_DOWN_RIGHT, colors.consequence),
            _ => (icons::DOT_OUTLINE, colors.weak),
        };
        let position = if let Event::Noted(Note::Dropped { position, .. }) = event { Some(*position) } else { None };
        let cause = if let Source::Trigger(id) = &entry.source { Some((id.clone(), position)) } else { None };
        let depth = (entry.depth * 2).max(1) - u32::from(matches!(entry.command, Command::Mark { .. }));
        Line { depth, icon, color, text: event.tell(game.content()), cause }
    });
    let refusal = turn.result.as_ref().err().map(|refusal| Line {
        depth: 1,
        icon: icons::PROHIBIT,
        color: colors.error,
        text: format!("{} ({})", refusal.text(), refusal.rejection.code()),
        cause: None,
    });
    let deed = Line {
        depth: 0,
        icon: icons::CARET_RIGHT,
        color: colors.text,
        text: capitalized(&turn.deed.to_string()),
        cause: None,
    };
    events.chain(refusal).chain([deed])
}

pub(crate) fn event_log(ui: &mut Ui, cx: &mut Cx) {
    let Some(session) = cx.session else {
        return empty(ui, icons::SCROLL, "Press F5 to play. Every action, event and trigger is listed here.");
    };
    let (id, game, colors) = (ui.id().with("log"), session.game(), colors(ui));
    let (mut all_steps, mut shown) = ui.data(|data| data.get_temp(id)).unwrap_or((false, PAGE));
    toolbar(ui, |ui| {
        ui.checkbox(&mut all_steps, "Plain steps too").on_hover_text("Moves after which nothing else happened")
    });
    let is_news = |turn: &&Turn| match &turn.result {
        Ok(chain) => all_steps || !game.events(chain.clone()).all(is_step),
        Err(refusal) => all_steps || refusal.rejection != barrow_crawl::Rejection::Blocked,
    };
    let mut lines: Vec<Line> = session
        .turns()
        .iter()
        .rev()
        .take(shown * 50)
        .filter(is_news)
        .flat_map(|turn| lines_of(turn, game, colors))
        .take(shown + 1)
        .collect();
    let has_more = lines.len() > shown || session.turns().len() > shown * 50;
    lines.truncate(shown);
    let list = |ui: &mut Ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 16.0);
        shown += usize::from(has_more && ui.button("Show earlier lines").clicked()) * PAGE;
        for line in lines.into_iter().rev() {
            ui.add_space(if line.depth == 0 { 3.0 } else { 0.0 });
            ui.horizontal_top(|ui| {
                ui.add_space(line.depth as f32 * 9.0);
                ui.colored_label(line.color, line.icon);
                let label = ui.add(
                    Label::new(RichText::new(line.text).color(line.color).size(13.5)).wrap().sense(Sense::click()),
                );
                if let Some((trigger, position)) = line.cause
                    && label
                        .on_hover_cursor(egui::CursorIcon::PointingHand)
                        .on_hover_text(format!("Go to the trigger {trigger}"))
                        .clicked()
                    && let Some((doc, mut path)) = cx.project.definition(&Name::new(Names::Trigger, None, trigger))
                {
                    path.extend(
                        position.into_iter().flat_map(|position| barrow_engine::path!["consequences", position]),
                    );
                    cx.reveal(doc, path);
                }
            });
        }
    };
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show(ui, |ui| egui::Frame::new().inner_margin(8).show(ui, list));
    ui.data_mut(|data| data.insert_temp(id, (all_steps, shown)));
}
