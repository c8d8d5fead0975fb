//! Choosing a name from the project's own: flags, items, doors, areas and the rest.

use barrow_crawl::EntityKind;
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::{Name, Project};
use barrow_tiles::Art;
use barrow_triggers::FlagValue;
use egui::{Button, Popup, PopupCloseBehavior, Rect, Response, RichText, Ui, WidgetInfo, WidgetType, vec2};

use super::change::Op;
use super::form::{At, Form, Layout};
use crate::Cx;
use crate::theme::{colors, icons};
use crate::widgets::{capitalized, fuzzy, icon_button, list_row, search_list};

/// A row of the list.
pub(super) struct Choice {
    /// Empty for "none".
    pub id: Id,
    /// The level that it is in, where the list spans levels.
    pub level: Option<Id>,
    /// It does not exist yet.
    pub is_new: bool,
}

/// What a picker offers.
#[derive(Clone, Copy)]
pub(super) struct Offer<'a> {
    pub kind: Names,
    pub level: Option<&'a Id>,
    /// An area or an entity of any level may be chosen.
    pub any_level: bool,
    pub optional: bool,
}

fn known(cx: &Cx, kind: Names, level: Option<&Id>) -> Vec<Id> {
    let mut names = match kind {
        Names::Sprite => cx.art.tilesets().flat_map(|(_, tileset)| tileset.sprites.keys().cloned()).collect(),
        Names::Image => cx.folder.images().iter().map(Id::from).collect(),
        Names::Tileset => cx.art.tilesets().map(|(id, _)| id.clone()).collect(),
        kind => cx.project.known(kind, level, Some(cx.compiled)),
    };
    names.sort_unstable();
    names.dedup();
    names
}

fn choices(cx: &Cx, offer: Offer, query: &str) -> Vec<Choice> {
    let in_level = |level: Option<&Id>| {
        let level_shown = level.filter(|_| offer.any_level).cloned();
        known(cx, offer.kind, level).into_iter().map(move |id| Choice { id, level: level_shown.clone(), is_new: false })
    };
    let others = cx.project.levels.keys().filter(|level| offer.any_level && Some(*level) != offer.level);
    let all = in_level(offer.level).chain(others.flat_map(|level| in_level(Some(level))));
    let mut found =
        fuzzy(query, all, |choice| format!("{} {}", choice.id, choice.level.as_deref().unwrap_or_default()));
    let (typed, can_make) = (
        query.trim(),
        matches!(
            offer.kind,
            Names::Flag
                | Names::Item
                | Names::Monster
                | Names::Effect
                | Names::Timer
                | Names::Dungeon
                | Names::EntityType
        ),
    );
    if can_make && !typed.is_empty() && found.iter().all(|choice| choice.id != typed) {
        found.push(Choice { id: typed.into(), level: None, is_new: true });
    }
    found.splice(
        0..0,
        (offer.optional && typed.is_empty()).then(|| Choice { id: Id::default(), level: None, is_new: false }),
    );
    found
}

/// What it means to choose no name of a kind.
fn nothing(kind: Names) -> &'static str {
    match kind {
        Names::Sprite | Names::Tileset => "the usual",
        Names::Dungeon => "none (in town)",
        Names::State => "any state",
        _ => "none",
    }
}

fn shown_name(id: &str) -> &str {
    if id == Art::BUILT_IN { "built in" } else { id }
}

fn choice_row(ui: &mut Ui, cx: &Cx, kind: Names, choice: &Choice, lit: bool) -> Response {
    let colors = colors(ui);
    let title = match choice {
        Choice { is_new: true, id, .. } => format!("New {} {id}", kind.noun()),
        Choice { id, .. } if id.is_empty() => nothing(kind).to_owned(),
        Choice { id, .. } => shown_name(id).to_owned(),
    };
    let level = choice.level.as_ref().map(|level| format!("in {level}")).unwrap_or_default();
    let response = list_row(
        ui,
        lit,
        format!("{title} {level}").trim(),
        &[(&title, if choice.is_new { colors.accent } else { colors.text }), (&level, colors.weak)],
    );
    if kind == Names::Sprite && !choice.id.is_empty() {
        cx.textures.paint_in(
            ui,
            cx.art,
            cx.art.sprite(&choice.id, 0),
            Rect::from_center_size(response.rect.right_center() - vec2(22.0, 0.0), vec2(20.0, 20.0)),
        );
    }
    response
}

/// A button that shows a name and opens the list of others. With `links`, a second leads to its definition.
pub(super) fn pick(ui: &mut Ui, cx: &mut Cx, held: &str, offer: Offer, links: bool) -> (Response, Option<Choice>) {
    let (name, colors) = (Name::new(offer.kind, offer.level, held), colors(ui));
    let dangles = |cx: &Cx| {
        matches!(
            offer.kind,
            Names::Item
                | Names::Monster
                | Names::Level
                | Names::Area
                | Names::Pipeline
                | Names::Puzzle
                | Names::EntityType
                | Names::Animation
                | Names::Clips
                | Names::State
                | Names::Parameter
        ) && cx.project.definition(&name).is_none()
    };
    let (title, color) = match held {
        "" if offer.optional => (nothing(offer.kind).to_owned(), colors.weak),
        "" => ("Choose…".to_owned(), colors.warning),
        held => (shown_name(held).to_owned(), if dangles(cx) { colors.error } else { colors.text }),
    };
    let has_link = links && !held.is_empty() && !matches!(offer.kind, Names::Sprite | Names::Image);
    let width = (ui.available_width() - if has_link { 28.0 } else { 0.0 }).max(30.0);
    let button = Button::new(RichText::new(&title).color(color))
        .right_text(RichText::new(icons::CARET_DOWN).color(colors.weak))
        .truncate()
        .min_size(vec2(width, 22.0));
    let response = ui.allocate_ui(vec2(width, 22.0), |ui| ui.add(button)).inner;
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(title.clone()),
        ..WidgetInfo::labeled(WidgetType::ComboBox, response.enabled(), capitalized(offer.kind.noun()))
    });
    let list = |ui: &mut Ui, cx: &Cx| {
        ui.set_width(250.0);
        search_list(
            ui,
            &format!("Find the {}", offer.kind.noun()),
            |query| choices(cx, offer, query),
            |ui, choice, lit| choice_row(ui, cx, offer.kind, choice, lit),
        )
    };
    let list = |ui: &mut Ui| {
        let both = |ui: &mut Ui| {
            let listed = ui.vertical(|ui| list(ui, cx)).inner;
            listed.or(ui.vertical(|ui| super::on_map::pick(ui, cx, &name, offer)).inner)
        };
        if offer.kind.is_in_level() { ui.horizontal_top(both).inner } else { list(ui, cx) }.inspect(|_| ui.close())
    };
    let chosen = Popup::menu(&response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(list)
        .and_then(|popup| popup.inner);
    if has_link {
        Popup::menu(&icon_button(ui, icons::ARROW_SQUARE_OUT, &format!("Definition and uses of {held}")))
            .show(|ui| crate::panels::name_menu(ui, cx, &name));
    }
    (response, chosen)
}

/// Declares what was chosen, if the project does not have it yet. A flag that was never written
/// equals nothing, which surprises people, so every flag gets a starting value.
pub(super) fn declare(project: &mut Project, kind: Names, id: &Id, counts: bool) {
    let manifest = &project.manifest;
    match kind {
        _ if id.is_empty() => {}
        Names::Flag if !manifest.flags.contains_key(id) => {
            _ = project
                .manifest
                .flags
                .insert(id.clone(), if counts { FlagValue::Int(0) } else { FlagValue::Bool(false) })
        }
        Names::Item if !manifest.items.contains_key(id) => {
            _ = project.manifest.items.insert(id.clone(), Default::default())
        }
        Names::Monster if !manifest.monsters.contains_key(id) => {
            _ = project.manifest.monsters.insert(id.clone(), Default::default())
        }
        Names::EntityType if !manifest.entity_types.contains_key(id) => {
            _ = project.manifest.entity_types.insert(id.clone(), Default::default())
        }
        _ => {}
    }
}

/// Where stairs most likely lead on a level.
fn arrival(cx: &Cx, level: &Id) -> Option<Id> {
    let rank = |kind: &EntityKind| match kind {
        EntityKind::Start => Some(0),
        EntityKind::Stairs(_) => Some(1),
        EntityKind::Marker => Some(2),
        _ => None,
    };
    let level = cx.played_level(level)?;
    level.entities.iter().filter_map(|(id, entity)| Some((rank(&entity.kind)?, id))).min().map(|(_, id)| id.clone())
}

impl Form<'_, '_> {
    pub(super) fn name(
        &mut self,
        ui: &mut Ui,
        held: &str,
        kind: Names,
        at: &At,
        optional: bool,
    ) -> (Response, Option<String>) {
        let offer =
            Offer { kind, level: at.around.level, any_level: kind.is_in_level() && at.level_field.is_some(), optional };
        let (response, chosen) = pick(ui, self.cx, held, offer, self.layout == Layout::Panel);
        let Some(Choice { id, level, is_new }) = chosen else { return (response, None) };
        if let Some((level, path)) = level.zip(at.level_field.clone()) {
            self.change(&At { path, ..at.clone() }, "Set", Op::Set(Box::new(level)));
        }
        if kind == Names::Level && at.around.owner == "Stairs" && id != held {
            let (beside, arrival) = (at.path.split_last().map_or(&[][..], |(_, rest)| rest), arrival(self.cx, &id));
            let to = At { path: beside.to_vec(), ..at.clone() }.down("to");
            arrival.into_iter().for_each(|arrival| self.change(&to, "Set", Op::Set(Box::new(arrival))));
        }
        let (counts, new) = (matches!(at.around.owner, "AddToFlag" | "FlagAtLeast"), id.clone());
        self.also
            .extend(is_new.then(|| Box::new(move |project: &mut Project| declare(project, kind, &new, counts)) as _));
        (response, Some(id.to_string()))
    }
}
