//! Edits that would hold a frame for too long. They are worked out by a job, and the designer's input waits for them.

use barrow_engine::jobs::Job;
use barrow_project::Project;

use super::{Views, Workspace};
use crate::cx::{Ask, Change};
use crate::{Cx, Host};

/// What is done with the result of slow work, at the start of the frame after it has ended.
type Then = Box<dyn FnOnce(&mut Workspace, &Host) + Send>;
pub(crate) type Slow = Box<dyn FnOnce() -> Then + Send>;

/// Whether going through all of a project, as for the uses of a name, is too slow for a frame.
pub(crate) fn is_large(project: &Project) -> bool {
    let cells = |level: &barrow_project::Level| {
        let (painted, pipeline) = (level.terrain.rect(), project.pipeline_of(level));
        let (w, h) = pipeline.map_or((painted.w as u32, painted.h as u32), |pipeline| pipeline.size);
        w as usize * h as usize
    };
    let levels: usize = project.levels.values().map(|level| 4 + level.entities.len() + cells(level) / 64).sum();
    let triggers: usize = project.triggers.values().map(|file| file.triggers.len()).sum();
    levels + 3 * triggers > 3_000
}

/// The change from one project to another that was worked out of it beforehand.
pub(crate) fn replacing(before: Project, after: Project) -> Change {
    Box::new(move |project| {
        (*project == before)
            .then(|| *project = after)
            .ok_or_else(|| "the project has changed meanwhile: try again".into())
    })
}

impl Ask {
    /// Has `work` done off the editor's thread, and `then` with its result before any more input is taken.
    pub fn later<T: Send + 'static>(
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut Workspace, &Host) + Send + 'static,
    ) -> Self {
        Self::Later(Box::new(move || {
            let made = work();
            Box::new(move |workspace, host| then(made, workspace, host))
        }))
    }
}

impl Cx<'_> {
    /// [`Ask::later`], for a panel.
    pub(crate) fn later<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut Cx, &mut Views) + Send + 'static,
    ) {
        self.ask(Ask::later(work, |made, workspace, host| workspace.with_cx(host, |cx, views| then(made, cx, views))));
    }
}

pub(super) struct Background {
    job: Job<(), Then>,
    waiting: std::collections::VecDeque<Slow>,
    host: Host,
}

impl Background {
    pub fn new(host: &Host) -> Self {
        Self { job: Job::new(host.waker.clone()), waiting: Default::default(), host: host.clone() }
    }

    pub fn add(&mut self, work: Slow) {
        self.waiting.push_back(work);
        self.start();
    }

    fn start(&mut self) {
        if let Some(work) = self.waiting.pop_front_if(|_| self.job.progress().is_none()) {
            self.job.ask((), |_| work());
        }
    }
}

impl Workspace {
    /// Whether an edit is being worked out. The host keeps input back meanwhile, so that it meets the edited project.
    pub fn holds_input(&self) -> bool {
        self.background.job.progress().is_some()
    }

    /// A reload in the middle of a drag would split its undo step, and one under a slow edit would undo its work.
    pub(super) fn is_mid_edit(&self) -> bool {
        self.gesture.is_dragging() || self.holds_input()
    }

    pub(super) fn poll_background(&mut self) {
        self.background.job.poll();
        let Some(((), then)) = self.background.job.take() else { return };
        self.background.start();
        match then {
            Ok(then) => then(self, &self.background.host.clone()),
            Err(why) => self.out.asks.push(Ask::Notify(Err(format!("nothing was changed: {why}")))),
        }
        // At once: a reload that has waited for this edit comes next, and would make it fail.
        std::mem::take(&mut self.out.asks).into_iter().for_each(|ask| self.answer(ask));
    }
}
