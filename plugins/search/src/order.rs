//! What must be done to win, and in which order.

use barrow_crawl::{Content, EntityKind};
use barrow_engine::Id;

use crate::model::Model;
use crate::model::vars::Var;
use crate::reach::{Aim, Mark, Question};
use crate::review::{Asker, Subject};

/// Something that every winning line does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Milestone {
    /// What it is about. The win itself has nothing.
    pub subject: Option<Subject>,
    /// What is done, such as "Open vault".
    pub text: String,
    /// The milestones that must come directly before it, which are earlier in the list.
    pub after: Vec<usize>,
}

/// The milestones in an order in which they can be done. The last is the win.
pub type Order = Vec<Milestone>;

/// The order of the things that one winning line does, as far as it can be shown.
pub fn order(model: &Model, content: &Content, win: &[usize], asker: &mut Asker) -> Order {
    let mut candidates: Vec<(Mark, Subject, String)> = Vec::new();
    for pair in model.follow(win, true).unwrap_or_default().windows(2) {
        let changed = (0..model.vars.all.len()).filter(|var| pair[0][*var] != pair[1][*var]);
        let mut found: Vec<_> = changed.filter_map(|var| describe(model, content, var, pair[1][var])).collect();
        found.sort_by_key(|(rank, ..)| *rank);
        for (_, mark, subject, text) in found {
            if !mark.holds(model.start[mark.var()]) && candidates.iter().all(|(known, ..)| *known != mark) {
                candidates.push((mark, subject, text));
            }
        }
    }
    let mut needs = |aim: Aim, ban: Mark| asker.ask(model, &Question { aim, ban: Some(ban) }) == Some(false);
    candidates.retain(|(mark, ..)| needs(Aim::Victory, *mark));

    // `before[b][a]`: a must come before b, directly or not.
    let (mut order, mut before) = (Order::new(), Vec::<Vec<bool>>::new());
    let aims = candidates.iter().map(|(mark, subject, text)| (Some(*mark), Some(subject.clone()), text.clone()));
    for (index, (mark, subject, text)) in aims.chain([(None, None, "Win".to_owned())]).enumerate() {
        let (mut earlier, mut after) = (vec![false; index], Vec::new());
        for other in (0..index).rev() {
            if !earlier[other] && mark.is_none_or(|mark| needs(Aim::Mark(mark), candidates[other].0)) {
                after.insert(0, other);
                before[other].iter().zip(&mut earlier).for_each(|(theirs, ours)| *ours |= theirs);
                earlier[other] = true;
            }
        }
        before.push(earlier);
        order.push(Milestone { subject, text, after });
    }
    order
}

/// A number's new value as a milestone, after its rank among the things that one move does.
fn describe(model: &Model, content: &Content, var: usize, number: u32) -> Option<(u8, Mark, Subject, String)> {
    let entity = |level: &Id, id: &Id| Subject::Entity { level: level.clone(), id: id.clone() };
    let done = Mark::Some(var);
    let (rank, mark, subject, text) = match &model.vars.all[var] {
        Var::Gone(level, id)
            if let EntityKind::Monsters { .. } = content.levels.get(level)?.entities().get(id)?.kind =>
        {
            (0, done, entity(level, id), format!("Beat {id}"))
        }
        Var::Solved(level, id) => (0, done, entity(level, id), format!("Solve {id}")),
        Var::Item(item, _) => (1, done, Subject::Item(item.clone()), format!("Get {}", content.item_name(item))),
        Var::Flag(key, _) => {
            let text = format!("Set {key} to {}", model.vars.flag(var, number)?);
            (2, Mark::Is(var, number), Subject::Flag(key.clone()), text)
        }
        Var::Fired(id) => (3, done, Subject::Trigger(id.clone()), format!("Fire {id}")),
        Var::Door(level, id, _) => (4, Mark::Open(var), entity(level, id), format!("Open {id}")),
        _ => return None,
    };
    mark.holds(number).then_some((rank, mark, subject, text))
}
