//! Bringing documents back from the attic: unsaved work after a crash, and what earlier saves replaced.

use barrow_engine::jobs::Job;
use barrow_project::attic::{Bundle, Kept};
use barrow_project::{Difference, DocId, Document};
use egui::{ScrollArea, Ui, vec2};

use super::{buttons, difference};
use crate::cx::Ask;
use crate::theme::{colors, document_look};
use crate::widgets::{counted, list_row, section};
use crate::{Host, Workspace};

const HEIGHT: f32 = 300.0;

/// A document that a bundle has otherwise than the project.
struct Other {
    doc: DocId,
    document: Result<Option<Document>, String>,
    difference: Difference,
    /// Whether the project's own file was written after the bundle.
    is_overtaken: bool,
}

pub(crate) struct Versions {
    /// Whether it offers what was left behind, and not the earlier versions.
    is_offer: bool,
    /// Each with the words for it.
    bundles: Job<(), Vec<(Bundle, String)>>,
    chosen: usize,
    others: Job<(usize, u64), Vec<Other>>,
    shown: usize,
}

fn told(bundle: &Bundle) -> String {
    let millis = if bundle.kept == Kept::Unsaved { bundle.changed_at() } else { bundle.millis };
    let time = jiff::Timestamp::from_millisecond(millis as i64).unwrap_or_default();
    let what = match (bundle.kept, &bundle.docs()[..]) {
        (Kept::Replaced, [doc]) => format!("before saving {}", doc.id),
        (Kept::Replaced, docs) => format!("before saving {}", counted(docs.len(), "file")),
        _ => "never saved".to_owned(),
    };
    format!("{}, {what}", time.to_zoned(jiff::tz::TimeZone::system()).strftime("%b %-d %H:%M:%S"))
}

impl Versions {
    fn of(host: &Host, is_offer: bool, list: impl FnOnce() -> Vec<Bundle> + Send + 'static) -> Self {
        let mut bundles = Job::new(host.waker.clone());
        bundles.ask((), move |_| list().into_iter().map(|bundle| (bundle.clone(), told(&bundle))).collect());
        Self { is_offer, bundles, chosen: 0, others: Job::new(host.waker.clone()), shown: 0 }
    }

    /// All earlier versions, and any unsaved work that was not answered for.
    pub fn earlier(workspace: &Workspace, host: &Host) -> Self {
        let attic = workspace.attic().clone();
        Self::of(host, false, move || [attic.left_behind(), attic.versions()].concat())
    }

    /// The offer of the latest work that an editor left behind, if there is any.
    pub fn left_behind(workspace: &mut Workspace, host: &Host) -> Option<Self> {
        let (empty, left): (Vec<_>, Vec<_>) =
            workspace.attic().left_behind().into_iter().partition(|left| left.docs().is_empty());
        empty.into_iter().for_each(|empty| workspace.put_aside(empty));
        (!left.is_empty()).then(|| Self::of(host, true, move || left))
    }

    fn study(&mut self, workspace: &Workspace, bundle: Bundle) {
        let (attic, project, root) =
            (workspace.attic().clone(), workspace.project().clone(), workspace.folder().root().to_owned());
        self.others.ask((self.chosen, workspace.history().revision()), move |_| {
            let kept_at = std::time::UNIX_EPOCH + std::time::Duration::from_millis(bundle.changed_at());
            let other = |(doc, document): (DocId, Result<Option<Document>, String>)| {
                let now = project.get(&doc);
                let difference = match &document {
                    Ok(then) if *then == now => return None,
                    Ok(then) => Difference::between(now.as_ref(), then.as_ref()),
                    Err(_) => Difference::default(),
                };
                let written_at = std::fs::metadata(root.join(doc.file())).and_then(|file| file.modified());
                let is_overtaken = bundle.kept != Kept::Replaced && written_at.is_ok_and(|time| time > kept_at);
                Some(Other { doc, document, difference, is_overtaken })
            };
            attic.going_back(&bundle).into_iter().filter_map(other).collect()
        });
    }

    /// Returns whether it is done.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        self.bundles.poll();
        self.others.poll();
        ui.heading(if self.is_offer { "Recover unsaved work?" } else { "Earlier versions" });
        let bundles = self.bundles.last().and_then(|(_, bundles)| bundles.clone().ok()).unwrap_or_default();
        let Some((bundle, _)) = bundles.get(self.chosen) else {
            workspace.out.busy |= self.bundles.progress().is_some();
            ui.weak("There are none yet. Each save keeps what it replaces.");
            return buttons(ui, &["Close"]).is_some();
        };
        self.study(workspace, bundle.clone());
        ui.weak(match bundle.kept {
            Kept::Unsaved => {
                "Barrow ended before these edits were saved. Recovering them is one step, which Undo takes back."
            }
            Kept::Replaced => "Going back undoes this save and all later ones, as one step that Undo takes back.",
            Kept::Aside => "These edits were never saved. Bringing them back is one step, which Undo takes back.",
        });
        workspace.out.busy |= self.others.progress().is_some();
        let answer = self.others.answer_to(&(self.chosen, workspace.history().revision()));
        let others = answer.and_then(|others| others.as_deref().ok()).unwrap_or_default();
        // A crash just after a save leaves behind what is on disk already.
        if self.is_offer && answer.is_some_and(Result::is_ok) && others.is_empty() {
            workspace.put_aside(bundle.clone());
            self.chosen += 1;
            ui.ctx().request_repaint();
            return self.chosen >= bundles.len();
        }
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(270.0, HEIGHT + 56.0), egui::Layout::top_down(egui::Align::Min), |ui| {
                ui.set_min_size(vec2(270.0, HEIGHT + 56.0));
                lists(ui, &bundles, others, [&mut self.chosen, &mut self.shown]);
            });
            ui.vertical(|ui| match others.get(self.shown) {
                Some(other) => compare(ui, other),
                None if answer.is_none() => _ = ui.spinner(),
                None => _ = ui.weak("The project is just as it was then."),
            });
        });

        let (all, one) = (others, others.get(self.shown..=self.shown).unwrap_or_default());
        let choices: &[(&str, &[Other])] = match (self.is_offer, others.len()) {
            (true, _) => &[("Recover", all), ("Not now", &[]), ("Discard", &[])],
            (false, 0) => &[("Close", &[])],
            (false, 1) => &[("Close", &[]), ("Restore", all)],
            (false, _) => &[("Close", &[]), ("Restore all", all), ("Restore this document", one)],
        };
        let pressed = buttons(ui, &Vec::from_iter(choices.iter().map(|(title, _)| *title)));
        let Some((title, chosen)) = pressed.map(|pressed| choices[pressed]) else { return false };
        if title == "Recover" && chosen.is_empty() {
            return false;
        }
        let documents: Vec<_> =
            chosen.iter().filter_map(|other| Some((other.doc.clone(), other.document.clone().ok()?))).collect();
        if !documents.is_empty() {
            let news = format!("Brought back {}. Save to keep that.", counted(documents.len(), "document"));
            let label = if self.is_offer { "Recover unsaved work" } else { "Restore an earlier version" };
            let _ = workspace.edit(label, |project| {
                project.replace(documents);
                Ok(())
            });
            workspace.out.asks.push(Ask::Notify(Ok(news)));
        }
        if bundle.kept == Kept::Unsaved && (title == "Discard" || chosen.len() == others.len().max(1)) {
            workspace.put_aside(bundle.clone());
        }
        true
    }
}

fn lists(ui: &mut Ui, bundles: &[(Bundle, String)], others: &[Other], [chosen, shown]: [&mut usize; 2]) {
    let colors = colors(ui);
    section(ui, "When");
    let times = ScrollArea::vertical().id_salt("when").max_height(HEIGHT * 0.6);
    times.show_rows(ui, 22.0, bundles.len(), |ui, rows| {
        for (index, (_, words)) in rows.clone().zip(&bundles[rows]) {
            if list_row(ui, index == *chosen, words, &[(words, colors.text)]).clicked() {
                (*chosen, *shown) = (index, 0);
            }
        }
    });
    section(ui, "What differs");
    ScrollArea::vertical().id_salt("what").show_rows(ui, 22.0, others.len(), |ui, rows| {
        for (index, Other { doc, .. }) in rows.clone().zip(&others[rows]) {
            let parts = [document_look(doc.kind, colors), (&doc.id, colors.text), (doc.kind.noun(), colors.weak)];
            if list_row(ui, index == *shown, &doc.file(), &parts).clicked() {
                *shown = index;
            }
        }
    });
}

fn compare(ui: &mut Ui, other: &Other) {
    section(ui, &other.doc.file());
    match &other.document {
        Err(why) => _ = ui.colored_label(colors(ui).error, format!("It cannot be brought back: {why}")),
        Ok(_) => difference::show(ui, &other.difference, ["Now", "Brought back"], HEIGHT),
    }
    if other.is_overtaken {
        ui.colored_label(colors(ui).warning, "The file has changed on disk since. Those changes would be undone.");
    }
}
