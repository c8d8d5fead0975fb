//! Which of a project's triggers and flags belong to a prefab.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Entities, Trigger};
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_engine::path::Step;
use barrow_triggers::FlagValue;

use crate::naming::mentions;

/// Triggers with the flags that are theirs alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wiring {
    /// The triggers, in document order.
    pub triggers: Vec<Trigger>,
    /// The flags, each with its starting value if it has one.
    pub flags: BTreeMap<Id, Option<FlagValue>>,
}

/// The flags that something reads and writes.
#[derive(Default)]
struct Links<'a> {
    reads: BTreeSet<&'a Id>,
    writes: BTreeSet<&'a Id>,
}

impl Wiring {
    /// The flags that have a starting value, with that.
    pub fn starting_flags(&self) -> impl Iterator<Item = (Id, FlagValue)> {
        self.flags.iter().filter_map(|(flag, value)| Some((flag.clone(), value.clone()?)))
    }

    /// A prefab's own flags are those on a way from something in it that writes to something in it
    /// that reads, as from its lever to its gate. Its own triggers name it, or use such a flag.
    pub fn of<'a>(
        level: &Id,
        entities: &'a Entities,
        triggers: impl Iterator<Item = &'a Trigger>,
        starting: &BTreeMap<Id, FlagValue>,
    ) -> Self {
        let mut own = Links::default();
        for entity in entities.values() {
            let flags = if entity.kind.flag().is_some() { &mut own.writes } else { &mut own.reads };
            mentions(&entity.kind, None, |_, (kind, _, id)| flags.extend((kind == Names::Flag).then_some(id)));
        }
        let (mut linked, consequences) = (Vec::new(), Step::from("consequences"));
        for trigger in triggers {
            let (mut links, mut names_it) = (Links::default(), false);
            mentions(trigger, None, |path, (kind, _, id)| match kind {
                Names::Flag if path.first() == Some(&consequences) => _ = links.writes.insert(id),
                Names::Flag => _ = links.reads.insert(id),
                _ => names_it |= kind == Names::Level && id == level,
            });
            if names_it {
                own.reads.extend(&links.reads);
                own.writes.extend(&links.writes);
            }
            linked.push((trigger, links, names_it));
        }
        let onward = spread(own.writes, linked.iter().map(|(_, links, _)| (&links.reads, &links.writes)));
        let back = spread(own.reads, linked.iter().map(|(_, links, _)| (&links.writes, &links.reads)));
        let flags = &onward & &back;
        linked.retain(|(_, links, names_it)| {
            *names_it || !links.reads.is_disjoint(&flags) || !links.writes.is_disjoint(&flags)
        });
        Self {
            triggers: linked.into_iter().map(|(trigger, ..)| trigger.clone()).collect(),
            flags: flags.into_iter().map(|flag| (flag.clone(), starting.get(flag).cloned())).collect(),
        }
    }
}

/// Some flags, and all that they lead to. Each step leads from any of its first flags to all of its second.
fn spread<'a: 'b, 'b>(
    mut reached: BTreeSet<&'a Id>,
    steps: impl Iterator<Item = (&'b BTreeSet<&'a Id>, &'b BTreeSet<&'a Id>)>,
) -> BTreeSet<&'a Id> {
    let mut leads = BTreeMap::<_, Vec<_>>::new();
    steps.for_each(|(from, to)| from.iter().for_each(|flag| leads.entry(*flag).or_default().push(to)));
    let mut waiting = Vec::from_iter(reached.iter().copied());
    while let Some(flag) = waiting.pop() {
        waiting
            .extend(leads.remove(flag).into_iter().flatten().flatten().copied().filter(|next| reached.insert(*next)));
    }
    reached
}
