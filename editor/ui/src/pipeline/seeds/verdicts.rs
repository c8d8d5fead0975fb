//! The explorer's filter by verdict. A seed's verdict is that of the whole game, with the levels that the pipeline
//! makes on that seed.

use std::collections::BTreeMap;
use std::ops::Range;

use barrow_engine::Id;
use barrow_project::Project;
use barrow_prove::{Budget, Limits, Question, Row, Sweep, Verdict};
use egui::Ui;

use crate::Cx;
use crate::stream::Stream;
use crate::widgets::{combo_box, enabled, labelled};

const BUDGET: Budget = Budget(50_000);

/// Which seeds are let through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Filter {
    /// No seed is proved.
    #[default]
    Off,
    Any,
    NotSound,
    Only(Verdict),
}

impl Filter {
    fn title(self) -> String {
        match self {
            Self::Off => "Not asked".to_owned(),
            Self::Any => "Any verdict".to_owned(),
            Self::NotSound => "Not sound".to_owned(),
            Self::Only(verdict) => verdict.to_string(),
        }
    }

    pub fn admits(self, verdict: Option<Verdict>) -> bool {
        match self {
            Self::Off | Self::Any => true,
            Self::NotSound => verdict.is_some_and(|verdict| verdict != Verdict::Sound),
            Self::Only(wanted) => verdict == Some(wanted),
        }
    }

    pub fn choose(&mut self, ui: &mut Ui, cx: &Cx, pipeline: &Id) {
        let is_used = is_used(cx, pipeline);
        *self = if is_used { *self } else { Self::Off };
        let list = |ui: &mut Ui| {
            let list = combo_box("verdict").selected_text(self.title()).show_ui(ui, |ui| {
                for filter in [Self::Off, Self::Any, Self::NotSound].into_iter().chain(Verdict::ALL.map(Self::Only)) {
                    ui.selectable_value(self, filter, filter.title());
                }
            });
            list.response.on_disabled_hover_text("No level is made by this pipeline.")
        };
        enabled(ui, is_used, |ui| labelled(ui, "Verdict", list));
    }
}

fn is_used(cx: &Cx, pipeline: &Id) -> bool {
    cx.project.levels.values().flat_map(|level| &level.generated).any(|from| from.pipeline == *pipeline)
}

#[derive(Default)]
pub(super) struct Verdicts {
    rows: Option<Stream<(Project, Range<u64>), Row>>,
    /// Each seed's verdict so far, with its explanation.
    pub of: BTreeMap<u64, (Verdict, String)>,
    /// Changes whenever those do.
    pub version: u64,
}

impl Verdicts {
    pub fn follow(&mut self, cx: &mut Cx, pipeline: &Id, seeds: Range<u64>, filter: Filter) {
        if filter == Filter::Off {
            *self = Self { version: self.version, ..Self::default() };
            return;
        }
        // Pinning a seed is an edit, but changes no verdict.
        let mut unpinned = cx.compiled.project.clone();
        unpinned.pipelines.get_mut(pipeline).into_iter().for_each(|pipeline| pipeline.pinned.clear());
        let (rows, question) = (self.rows.get_or_insert_with(|| Stream::new(cx.host)), (unpinned, seeds.clone()));
        if rows.question() != Some(&question) {
            let (compiled, pipeline) = (cx.compiled.clone(), Some(pipeline.clone()));
            rows.start(cx.host, question, move |progress, each| {
                let limits = Limits { budget: BUDGET, progress: progress.clone() };
                _ = Sweep { compiled, question: Question { limits, ..Question::default() }, pipeline }
                    .run(seeds, 0, each);
            });
            (self.of, self.version) = (BTreeMap::new(), self.version + 1);
        }
        for row in rows.take() {
            self.of.insert(row.seed, (row.verdict, row.explanation));
            self.version += 1;
        }
        if rows.is_running() {
            cx.report_busy();
        }
    }

    pub fn is_running(&self) -> bool {
        self.rows.as_ref().is_some_and(Stream::is_running)
    }

    pub fn stop(&mut self) {
        self.rows.iter_mut().for_each(Stream::stop);
    }

    pub fn was_stopped(&self) -> bool {
        self.rows.as_ref().is_some_and(Stream::was_stopped)
    }

    pub fn begin_again(&mut self) {
        self.rows.iter_mut().filter(|rows| rows.was_stopped()).for_each(Stream::forget);
    }
}
