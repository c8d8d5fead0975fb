//! Choosing what the preview shows: whom of the game, and which clips.

use barrow_animation::Animated;
use barrow_engine::Id;
use barrow_project::{DocId, DocKind, Project};
use barrow_session::Who;
use egui::{Button, Popup, PopupCloseBehavior, RichText, Ui};

use super::Preview;
use crate::animation::edit_graph;
use crate::theme::{colors, icons};
use crate::widgets::{capitalized, counted, fuzzy, list_row, named, search_list, section};
use crate::{Cx, Tab};

/// The clips that a graph is known to play, or else those that have the most of what it names, and then the most.
pub(super) fn usual_clips(project: &Project, graph: &Id) -> Option<Id> {
    let own = project.animations.get(graph)?;
    // It would come first among the others, to find which takes a look at every entity.
    if let Some(preview) = own.preview.as_ref().filter(|id| project.clip_sets.contains_key(*id)) {
        return Some(preview.clone());
    }
    let wanted = own.clips();
    let fitting =
        project.clip_sets.iter().rev().max_by_key(|(_, set)| {
            (wanted.iter().filter(|clip| set.clips.contains_key(**clip)).count(), set.clips.len())
        });
    project.clip_sets_of(graph).first().map(|(id, _)| *id).or(fitting.map(|(id, _)| id)).cloned()
}

/// Gives a graph with a clip set to the party or to a kind of monster.
fn cast_menu(ui: &mut Ui, cx: &mut Cx, animated: &Animated) {
    let manifest = &cx.project.manifest;
    let monsters = manifest.monsters.iter().map(|(id, kind)| (Some(id), &kind.animation));
    egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        for (monster, now) in std::iter::once((None, &manifest.animations.party)).chain(monsters) {
            let who = monster.map_or("The party".to_owned(), |id| format!("Each {id}"));
            if ui.selectable_label(now.as_ref() == Some(animated), &who).clicked() {
                let (monster, animated) = (monster.cloned(), animated.clone());
                cx.edit(format!("Animate {}", who.to_lowercase()), move |project| {
                    let manifest = &mut *project.manifest;
                    let place = match monster {
                        Some(id) => &mut manifest.monsters.get_mut(&id).ok_or_else(crate::cx::gone)?.animation,
                        None => &mut manifest.animations.party,
                    };
                    *place = Some(animated);
                    Ok(())
                });
            }
        }
    });
}

impl Preview {
    /// The toolbar's choice between the rehearsal and those of the game.
    pub fn subject(&mut self, ui: &mut Ui, cx: &mut Cx, doc: &DocId, followed: &mut Option<Who>) {
        let (Some(session), colors) = (cx.session, colors(ui)) else { return };
        let title = self.watched.as_ref().map_or("Preview".to_owned(), |watched| format!("Following {}", watched.who));
        let button = Button::new(format!("{}  {title}", icons::EYE))
            .right_text(icons::CARET_DOWN)
            .selected(self.watched.is_some());
        let button = named(ui.add(button), "Whom to follow").on_hover_text("Follow anyone in the game or the replay");
        let title = |row: &Option<(Who, Id)>| {
            row.as_ref().map_or("Preview".to_owned(), |(who, _)| capitalized(&who.to_string()))
        };
        let chosen = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.set_width(280.0);
            let all = session.performers().map(|(who, animated)| Some((who, animated.graph.clone())));
            let rows = |query: &str| fuzzy(query, std::iter::once(None).chain(all), title);
            let chosen = search_list(ui, "Find someone to follow", rows, |ui, row, lit| {
                let aside = row.as_ref().map_or("apart from the game", |(_, graph)| graph);
                list_row(ui, lit, &title(row), &[(&title(row), colors.text), (aside, colors.weak)])
            });
            chosen.inspect(|_| ui.close())
        });
        let Some(chosen) = chosen.and_then(|popup| popup.inner) else { return };
        self.rehearses = chosen.is_none();
        if let Some((who, graph)) = chosen {
            *followed = Some(who);
            if graph != doc.id {
                cx.open(Tab::Document(DocKind::Animation.id(graph)));
            }
        }
        ui.ctx().request_repaint();
    }

    fn choose_clips(&mut self, cx: &mut Cx, doc: &DocId, set: &Id) {
        (self.chosen, self.revision) = (Some(set.clone()), None);
        // The checks and the pickers of clips know only the sets that a graph is paired with.
        if cx.project.clip_sets_of(&doc.id).iter().all(|(own, _)| *own != set) {
            let set = set.clone();
            edit_graph(cx, "Preview on other clips", &doc.id, |graph| graph.preview = Some(set));
        }
    }

    /// The clip set, with a way to give it each clip that the graph asks for and it lacks.
    pub(super) fn clips_menu(&mut self, ui: &mut Ui, cx: &mut Cx, doc: &DocId) {
        let (project, colors) = (cx.project, colors(ui));
        let found =
            self.clip_set().and_then(|id| project.clip_sets.get_key_value(id)).zip(project.animations.get(&doc.id));
        let Some(((id, set), graph)) = found else { return };
        let wanted = graph.clips();
        let missing: Vec<&Id> =
            wanted.iter().copied().filter(|clip| !clip.is_empty() && !set.clips.contains_key(*clip)).collect();
        let title = match missing.len() {
            0 => RichText::new(id.as_str()),
            count => RichText::new(format!("{id} lacks {}", counted(count, "clip"))).color(colors.warning),
        };
        let button = Button::new(title)
            .right_text(icons::CARET_DOWN)
            .truncate()
            .min_size(egui::vec2(ui.available_width(), 22.0));
        let button = ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(button)).inner;
        Popup::menu(&named(button, "Clips of the preview")).show(|ui| {
            ui.set_width(230.0);
            for clip in missing {
                ui.menu_button(format!("Use for {clip}"), |ui| {
                    let spare: Vec<&Id> = set.plain_clips().filter(|own| !wanted.contains(own)).collect();
                    ui.weak(if spare.is_empty() {
                        "No clip is spare. Duplicate one in the set."
                    } else {
                        "Rename this clip of the set:"
                    });
                    let list =
                        |ui: &mut Ui| Vec::from_iter(spare.into_iter().filter(|own| ui.button(own.as_str()).clicked()));
                    for own in egui::ScrollArea::vertical().max_height(300.0).show(ui, list).inner {
                        let (id, own, clip) = (id.clone(), own.clone(), clip.clone());
                        cx.edit(format!("Use {own} for {clip}"), move |project| {
                            project.rename_clip(&id, &own, &clip).map(drop)
                        });
                    }
                });
            }
            ui.menu_button("Use in the game for", |ui| {
                cast_menu(ui, cx, &Animated { graph: doc.id.clone(), clips: id.clone() })
            });
            if ui.button(format!("Open {id}")).clicked() {
                cx.open(Tab::Document(DocKind::Clips.id(id.clone())));
            }
            if self.watched.is_none() {
                section(ui, "Preview on");
                egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                    for (other, set) in project.clip_sets.iter() {
                        let icon = if set.image().is_some() { icons::FILM_STRIP } else { icons::CUBE };
                        if list_row(
                            ui,
                            other == id,
                            &format!("Preview on {other}"),
                            &[(icon, colors.condition), (other, colors.text)],
                        )
                        .clicked()
                        {
                            self.choose_clips(cx, doc, other);
                        }
                    }
                });
            }
        });
    }
}
