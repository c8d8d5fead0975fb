//! Holds the fast search to the plain one.

use std::collections::BTreeMap;
use std::ops::Range;

use barrow_crawl::Status;
use barrow_project::Scenario;
use barrow_prove::{Answer, Limits, Question, Subject, Verdict, steps_of};

use crate::adventures::adventure;
use crate::plain::{Plain, Seen};
use crate::support::project;

/// How many adventures got each pair of verdicts, the fast one first.
pub type Counts = BTreeMap<(Verdict, Verdict), usize>;

/// Panics at the first adventure on which the two contradict each other.
pub fn compare(numbers: Range<u64>, most_states: usize) -> Counts {
    let mut counts = Counts::new();
    for number in numbers {
        let files = adventure(number);
        let check = |holds: bool, what: &str| {
            let texts = || files.iter().map(|(name, text)| format!("--- {name}\n{text}\n")).collect::<String>();
            assert!(holds, "adventure {number}: {what}\n{}", texts());
        };
        let compiled = project(&files);
        let ask = |from| Question { from, ..Question::default() }.ask(&compiled).ok().unwrap();
        let (answer, plain) = (ask(None), Plain::new(compiled.content().unwrap()));
        let (proof, start) = (&answer.proof, answer.run.session().game().state());
        if start.status != Status::Playing {
            continue;
        }
        let seen = plain.search(start, most_states);
        let told =
            format!("{}, but {} in {} plain states. {}", proof.verdict, seen.verdict(), seen.states, proof.explanation);
        check(!proof.explanation.contains("fault in Barrow"), &told);
        match proof.verdict {
            Verdict::Sound => check(!seen.has_stuck, &told),
            Verdict::SoftLock => check(seen.has_stuck || !seen.is_complete, &told),
            Verdict::Unwinnable => check(!seen.can_win, &told),
            Verdict::Unknown => {}
        }
        proof.win.iter().for_each(|win| check(answer.replay(win) == Status::Victory, "the win does not replay"));
        if let Some(stuck) = proof.stuck.as_ref().filter(|_| proof.verdict == Verdict::SoftLock) {
            let after = ask(Some(Scenario { steps: steps_of(stuck), ..Scenario::default() }));
            let state = after.run.session().game().state();
            check(state.status == Status::Playing, "the stuck line ends the game");
            check(!plain.search(state, most_states).can_win, "the stuck line is not stuck");
            check(after.proof.verdict == Verdict::Unwinnable, &format!("then: {}", after.proof.explanation));
        }
        wrong_findings(&answer, &seen).iter().for_each(|text| check(false, text));
        *counts.entry((proof.verdict, seen.verdict())).or_default() += 1;
    }
    counts
}

/// The findings that deny something which has come about.
fn wrong_findings(answer: &Answer, seen: &Seen) -> Vec<String> {
    let findings = answer.review(&Limits::default()).findings.into_iter();
    let wrong = findings.filter(|finding| match finding.subject.clone() {
        Subject::Trigger(id) => seen.facts.contains(&(finding.code, "".into(), id)),
        Subject::Area { level, id } | Subject::Entity { level, id } => seen.facts.contains(&(finding.code, level, id)),
        _ => false,
    });
    wrong.map(|finding| finding.text).collect()
}

#[test]
fn the_fast_search_agrees_with_the_plain_one_on_random_adventures() {
    let counts = compare(0..400, 400);
    for verdict in [Verdict::Sound, Verdict::SoftLock, Verdict::Unwinnable] {
        assert!(counts[&(verdict, verdict)] >= 10, "{counts:?}");
    }
    let unknown: usize = counts.iter().filter(|((fast, _), _)| *fast == Verdict::Unknown).map(|(_, count)| count).sum();
    assert!(unknown < 40, "{counts:?}");
}
