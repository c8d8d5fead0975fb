//! The jobs behind the verdict, which follows every check, and the review, which is made only while it is looked at.

use std::sync::Arc;

use barrow_engine::jobs::{Job, Progress};
use barrow_project::Compiled;
use barrow_prove::{Answer, Budget, Limits, Proof, Question, Review, unplayable};

use crate::derived::Checked;
use crate::{Cx, Host};

#[derive(Clone, PartialEq)]
pub struct Asked {
    pub check: Checked,
    pub seed: u64,
    pub budget: Budget,
}

impl Asked {
    fn limits(&self, progress: &Progress) -> Limits {
        Limits { budget: self.budget, progress: progress.clone() }
    }
}

pub struct Judged {
    pub proof: Proof,
    pub seed: u64,
    /// The project as it is played with that seed.
    pub played: Arc<Compiled>,
    /// Without it, an error stops play.
    answer: Option<Answer>,
}

impl Judged {
    pub fn is_playable(&self) -> bool {
        self.answer.is_some()
    }
}

pub struct Judge {
    verdict: Job<Asked, Arc<Judged>>,
    /// Stands in for the answer of a job that has failed.
    last: Option<Arc<Judged>>,
    review: Job<Asked, Review>,
}

impl Judge {
    pub fn new(host: &Host) -> Self {
        Self { verdict: Job::new(host.waker.clone()), last: None, review: Job::new(host.waker.clone()) }
    }

    pub fn poll(&mut self) {
        self.review.poll();
        if self.verdict.poll() {
            self.last = self.verdict.last().map(|(Asked { check, seed, .. }, answer)| {
                let failed =
                    |why| Judged { proof: Proof::unknown(why), seed: *seed, played: check.0.clone(), answer: None };
                answer.clone().unwrap_or_else(|why| Arc::new(failed(why)))
            });
        }
    }

    pub fn follow(&mut self, cx: &mut Cx, asked: &Asked) {
        let question = asked.clone();
        self.verdict.ask(asked.clone(), move |progress| {
            let seed = question.seed;
            Arc::new(match (Question { seed, from: None, limits: question.limits(progress) }).ask(&question.check.0) {
                Ok(answer) => Judged {
                    proof: answer.proof.clone(),
                    seed,
                    played: answer.run.compiled().clone(),
                    answer: Some(answer),
                },
                Err(played) => Judged { proof: unplayable(&played), seed, played, answer: None },
            })
        });
        if !self.is_current(asked) || self.review.progress().is_some() {
            cx.report_busy();
        }
    }

    pub fn want_review(&mut self, cx: &mut Cx, asked: &Asked) {
        let Some(judged) = self.last.clone().filter(|_| self.is_current(asked)) else { return };
        let question = asked.clone();
        self.review.ask(asked.clone(), move |progress| {
            judged.answer.as_ref().map(|answer| answer.review(&question.limits(progress))).unwrap_or_default()
        });
        if self.review.progress().is_some() {
            cx.report_busy();
        }
    }

    pub fn is_current(&self, asked: &Asked) -> bool {
        self.verdict.answer_to(asked).is_some()
    }

    /// The last verdict, which may answer an earlier question.
    pub fn last(&self) -> Option<&Arc<Judged>> {
        self.last.as_ref()
    }

    /// The review that goes with the last verdict, once it is there.
    pub fn review(&self) -> Option<&Review> {
        self.review.answer_to(self.verdict.last()?.0)?.as_ref().ok()
    }
}
