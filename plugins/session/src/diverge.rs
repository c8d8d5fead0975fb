//! The very frame at which two runs part, and how.

use barrow_engine::jobs::Progress;
use barrow_engine::recording::HASH_EVERY;
use barrow_project::DocId;

use crate::replay::{KEEP_EVERY, Reel};
use crate::{Difference, Field, Replay, Run, Session, changed_documents, differences};

/// Where two runs part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// How many frames had run when their states first differed.
    pub frame: u32,
    /// What came to differ in that frame.
    pub fields: Vec<Difference>,
    /// The documents in which their projects differ.
    pub documents: Vec<DocId>,
}

impl Divergence {
    /// Runs two runs side by side, as far as the shorter goes.
    pub fn between(first: &Run, second: &Run, progress: &Progress) -> Option<Self> {
        Self::of_reels([first.reel(), second.reel()], progress)
    }

    /// Runs a replay's recording side by side on the content that it carries, and on that of the replay.
    pub fn of_replay(replay: &Replay, progress: &Progress) -> Option<Self> {
        let recorded = Replay::on_its_own(replay.recording().clone(), progress).ok()?;
        Self::of_reels([recorded.reel(), replay.reel()], progress)
    }

    fn of_reels(reels: [Reel; 2], progress: &Progress) -> Option<Self> {
        let advance = |[a, b]: &mut [Session; 2]| reels[0].advance(a) & reels[1].advance(b);
        let differ = |[a, b]: &[Session; 2]| a.hash() != b.hash();
        let turns = |pair: &[Session; 2]| pair.each_ref().map(|session| session.turns().len());
        let (mut pair, end) = (reels.map(|reel| reel.editions.first.begin()), reels.map(|reel| reel.frames.count()));
        let (mut agreed, mut counted, end) = (pair.clone(), [0; 2], end[0].min(end[1]));
        // Hashing every frame would take longer than running it, so that waits until the stretch is known.
        loop {
            let frame = pair[0].frames();
            let is_news = std::mem::replace(&mut counted, turns(&pair)) != counted;
            if (is_news || frame.is_multiple_of(HASH_EVERY) || frame == end) && differ(&pair) {
                break;
            } else if frame.is_multiple_of(KEEP_EVERY) {
                agreed = pair.clone();
                progress.report(frame as usize, end as usize);
            }
            (!progress.is_cancelled() && advance(&mut pair)).then_some(())?;
        }
        let mut before = None;
        while !differ(&agreed) {
            before = Some(agreed.clone());
            advance(&mut agreed).then_some(())?;
        }
        // What the projects themselves differ in, such as where a key lies, has differed all along.
        let old = before.map(|[a, b]| differences(&a, &b)).unwrap_or_default();
        let mut fields = differences(&agreed[0], &agreed[1]);
        fields
            .retain(|field| old.binary_search_by(|it| it.field.cmp(&field.field)).map_or(true, |at| old[at] != *field));
        let [was, is] = [0, 1].map(|side| &reels[side].editions.of_session(&agreed[side]).source().project);
        Some(Self { frame: agreed[0].frames(), fields, documents: changed_documents(was, is) })
    }

    /// The first few differences and the documents, as a sentence.
    pub fn in_words(&self) -> String {
        const LISTED: usize = 3;
        // These follow from nearly any difference, and say the least about it.
        let follows =
            |it: &&Difference| matches!(it.field, Field::Round | Field::Journal | Field::Dice | Field::Facing);
        let fields = self.fields.iter().filter(|it| !follows(it)).chain(self.fields.iter().filter(follows));
        let fields = fields.take(LISTED).map(|it| format!("{} was {} and is now {}", it.title, it.was, it.now));
        let more = self.fields.len().checked_sub(LISTED + 1).map(|more| format!("and {} more", more + 1));
        let fields = Some(fields.chain(more).collect::<Vec<_>>().join("; ")).filter(|fields| !fields.is_empty());
        let documents: Vec<_> = self.documents.iter().map(DocId::file).collect();
        let documents =
            if documents.is_empty() { String::new() } else { format!(" Changed: {}.", documents.join(", ")) };
        format!(
            "frame {} differs: {}.{documents}",
            self.frame,
            fields.as_deref().unwrap_or("in timing or in what is under way, and in no value yet")
        )
    }
}
