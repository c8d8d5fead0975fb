//! What panels make of a check of the project.

use std::sync::Arc;

use barrow_engine::jobs::{Job, discard};
use barrow_project::Compiled;

use crate::Cx;
use crate::workspace::is_large;

/// A check of the project, by its address, which is ours alone for as long as this is kept.
#[derive(Clone)]
pub(crate) struct Checked(pub Arc<Compiled>);

impl Checked {
    /// The last finished one.
    pub fn of(cx: &Cx) -> Self {
        Self(cx.compiled.clone())
    }
}

impl PartialEq for Checked {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A value that is made again of each check: at once if the project is small, and else by a job. Until that ends, it is
/// the value of the check before.
#[derive(Default)]
pub(crate) struct Derived<T> {
    pub value: T,
    /// The check that the value is of.
    of: Option<Checked>,
    job: Option<Job<Checked, T>>,
}

impl<T: Send + 'static> Derived<T> {
    /// Whether no value has been made yet.
    pub fn is_awaited(&self) -> bool {
        self.of.is_none()
    }

    /// Returns whether the value is a new one.
    pub fn follow(&mut self, cx: &mut Cx, compiled: &Arc<Compiled>, make: fn(&Compiled) -> T) -> bool {
        let check = Checked(compiled.clone());
        if self.of.as_ref() == Some(&check) {
            return false;
        } else if !is_large(&compiled.project) {
            (self.value, self.of) = (make(compiled), Some(check));
            return true;
        }
        let (job, compiled) = (self.job.get_or_insert_with(|| Job::new(cx.host.waker.clone())), compiled.clone());
        job.ask(check, move |_| make(&compiled));
        job.poll();
        cx.report_busy();
        let Some((of, made)) = job.take() else { return false };
        self.of = Some(of);
        made.map(|made| discard(std::mem::replace(&mut self.value, made))).is_ok()
    }
}
