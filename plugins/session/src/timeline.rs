//! A run as a debugger has it: with a playhead that goes to any frame, and from which play can go on.

use std::collections::BTreeSet;
use std::sync::Arc;

use barrow_crawl::Game;
use barrow_engine::Id;
use barrow_engine::clock::TICKS_PER_SECOND;
use barrow_engine::jobs::Progress;
use barrow_project::Compiled;

use crate::edition::Editions;
use crate::replay::{KEEP_EVERY, Reel, Snapshots};
use crate::{Breakpoint, Edition, Hit, Replay, Run, Session, Tracks};

/// A run with its past at hand.
#[derive(Clone)]
pub struct Timeline {
    run: Run,
    kept: Snapshots,
    /// The ticks before every multiple of [`KEEP_EVERY`].
    times: Vec<u64>,
    tracks: Tracks,
    /// The game at the playhead, unless that is at the end.
    playhead: Option<Session>,
    /// The game in the middle of the playhead's frame.
    within: Option<Session>,
    /// The frames whose hashes are not those of the recording that it was made of.
    mismatches: Vec<u32>,
}

impl Timeline {
    /// Begins play.
    pub fn new(edition: Edition) -> Self {
        let (run, kept, tracks) = (Run::on(edition), Snapshots::default(), Tracks::default());
        let mut timeline =
            Self { run, kept, times: Vec::new(), tracks, playhead: None, within: None, mismatches: Vec::new() };
        timeline.follow();
        timeline
    }

    fn of_reel(reel: Reel, verifies: bool, progress: &Progress) -> Self {
        let mut timeline = Self::new(reel.editions.first.clone());
        loop {
            let (session, frame) = (timeline.run.session(), timeline.frames());
            let own = || timeline.run.frames().hash_after(frame).unwrap_or_else(|| session.hash());
            if verifies && reel.hash_for(session).is_some_and(|recorded| recorded != own()) {
                timeline.mismatches.push(frame);
            }
            if frame.is_multiple_of(KEEP_EVERY) {
                progress.report(frame as usize, reel.frames.count() as usize);
            }
            if progress.is_cancelled() || !timeline.run.repeat(reel) {
                return timeline;
            }
            timeline.follow();
        }
    }

    /// The whole of a replay's recording, verified, with the playhead at its end.
    pub fn of_replay(replay: &Replay, progress: &Progress) -> Self {
        let mut timeline = Self::of_reel(replay.reel(), true, progress);
        let bookmarks = replay.recording().bookmarks.range(..=timeline.frames());
        timeline.run.set_bookmarks(bookmarks.map(|(frame, note)| (*frame, note.clone())).collect());
        timeline
    }

    /// The whole of a run, with the playhead at its end.
    pub fn of_run(run: &Run, progress: &Progress) -> Self {
        let mut timeline = Self::of_reel(run.reel(), false, progress);
        timeline.run.set_bookmarks(run.bookmarks().clone());
        timeline
    }

    /// A run's input simulated again from the start on other content, with none of its edits.
    pub fn simulated(run: &Run, edition: Edition, progress: &Progress) -> Self {
        let reel = Reel { frames: run.frames(), editions: &Editions::of(edition) };
        let mut timeline = Self::of_reel(reel, false, progress);
        timeline.run.set_bookmarks(run.bookmarks().clone());
        timeline
    }

    /// A new timeline that ends at the playhead, for play to go on from.
    pub fn branch(&self) -> Self {
        let (mut kept, mut tracks, frames) = (self.kept.clone(), self.tracks.clone(), self.frame());
        kept.truncate(frames);
        tracks.truncate(self.whole());
        let times = self.times.iter().take((frames / KEEP_EVERY) as usize + 1).copied().collect();
        let run = self.run.up_to(self.whole().clone());
        Self { run, kept, times, tracks, playhead: None, within: None, mismatches: Vec::new() }
    }

    fn follow(&mut self) {
        self.tracks.follow(&self.run);
        if self.frames() == self.run.frames().count() {
            self.kept.follow(self.run.session());
            if self.frames() as usize == self.times.len() * KEEP_EVERY as usize {
                self.times.push(self.run.frames().total_ticks());
            }
        }
    }

    /// Lets `play` run one frame at most at the end of the run, and takes the playhead there.
    pub fn play<R>(&mut self, play: impl FnOnce(&mut Run) -> R) -> R {
        (self.playhead, self.within) = (None, None);
        self.with_run(play)
    }

    /// The same, but the playhead stays where it is.
    pub fn with_run<R>(&mut self, change: impl FnOnce(&mut Run) -> R) -> R {
        let result = change(&mut self.run);
        self.follow();
        result
    }

    /// The whole run.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// What happened when.
    pub fn tracks(&self) -> &Tracks {
        &self.tracks
    }

    /// How many frames it has.
    pub fn frames(&self) -> u32 {
        self.run.session().frames()
    }

    /// How many frames have run at the playhead.
    pub fn frame(&self) -> u32 {
        self.whole().frames()
    }

    /// Whether the playhead is at the end.
    pub fn is_at_end(&self) -> bool {
        self.playhead.is_none()
    }

    /// The game at the playhead, which may be in the middle of a cascade.
    pub fn session(&self) -> &Session {
        self.within.as_ref().unwrap_or(self.whole())
    }

    /// The game at the end of the playhead's frame.
    pub fn whole(&self) -> &Session {
        self.playhead.as_ref().unwrap_or(self.run.session())
    }

    /// In the middle of a frame, the index in the log of the command that has just been carried out.
    pub fn entry(&self) -> Option<usize> {
        self.within.as_ref()?.game().log().len().checked_sub(1)
    }

    /// The project that is played at the playhead.
    pub fn compiled(&self) -> &Arc<Compiled> {
        self.edition().played()
    }

    /// The same, with its start and its source.
    pub fn edition(&self) -> &Edition {
        self.run.reel().editions.of_session(self.whole())
    }

    /// The assets that were not yet ready at the playhead, and so must not be drawn.
    pub fn held_back(&self) -> BTreeSet<&Id> {
        self.run.reel().held_back(self.frame())
    }

    /// The frames whose hashes are not those of the recording that it was made of.
    pub fn mismatches(&self) -> &[u32] {
        &self.mismatches
    }

    /// The game once so many frames had run.
    pub fn at(&self, frame: u32) -> Session {
        let near = Some(self.whole()).filter(|near| (near.frames()..near.frames() + KEEP_EVERY).contains(&frame));
        let mut session = near.or(self.kept.before(frame)).unwrap_or(self.whole()).clone();
        self.bring(&mut session, frame);
        session
    }

    fn bring(&self, session: &mut Session, frame: u32) {
        self.kept.approach(session, frame);
        while session.frames() < frame && self.run.reel().advance(session) {}
    }

    /// Moves the playhead so that exactly this many frames have run, or all of them.
    pub fn seek(&mut self, frame: u32) {
        self.within = None;
        self.playhead = match self.playhead.take() {
            _ if frame >= self.frames() => None,
            Some(mut session) => {
                self.bring(&mut session, frame);
                Some(session)
            }
            None => Some(self.at(frame)),
        };
    }

    /// The rules' game just before the commands of a frame.
    pub(crate) fn game_before(&self, frame: u32) -> Option<Game> {
        let first = &self.run.reel().editions.first;
        match frame.checked_sub(1) {
            Some(before) => Some(self.at(before).game().clone()),
            None => Game::replay(first.content().clone(), first.start().seed, []).ok(),
        }
    }

    /// Moves the playhead into a frame, to just after one of its commands, by that one's index in the log.
    pub fn seek_within(&mut self, frame: u32, entry: usize) {
        self.seek(frame);
        let (whole, log) = (self.whole(), self.whole().game().log());
        self.within = self.game_before(frame).and_then(|mut game| {
            let count = (entry + 1).checked_sub(game.log().len()).filter(|count| *count > 0 && entry < log.len())?;
            log.since(game.log().len()).take(count).try_for_each(|entry| game.redo(entry)).ok()?;
            let mut session = whole.clone();
            session.game = game;
            Some(session)
        });
    }

    /// How many turns there had been once so many frames had run.
    fn turns_until(&self, frame: u32) -> usize {
        let turns = self.run.session().turns();
        let (mut low, mut high) = (0, turns.len());
        while low < high {
            let middle = low.midpoint(high);
            if turns.get(middle).is_some_and(|turn| turn.frame <= frame) { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// The first hit after the playhead, up to the end of a frame.
    pub fn next_hit(&self, breakpoints: &[Breakpoint], until: u32) -> Option<Hit> {
        let first = self.frame().checked_sub(1).map_or(0, |before| self.turns_until(before));
        let done = self.session().game().log().len();
        self.run.session().hits(breakpoints, first..self.turns_until(until)).find(|hit| hit.at.entry >= done)
    }

    /// The last hit before the playhead, back to the start of a frame.
    pub fn previous_hit(&self, breakpoints: &[Breakpoint], since: u32) -> Option<Hit> {
        let first = since.checked_sub(1).map_or(0, |before| self.turns_until(before));
        let done = self.entry().unwrap_or(self.whole().game().log().len());
        self.run.session().hits(breakpoints, first..self.turns_until(self.frame())).rfind(|hit| hit.at.entry < done)
    }

    /// The ticks that so many frames had lasted.
    pub fn ticks_at(&self, frame: u32) -> u64 {
        let index = ((frame / KEEP_EVERY) as usize).min(self.times.len().saturating_sub(1));
        let rest = self.run.frames().ticks.iter().take(frame as usize).skip(index * KEEP_EVERY as usize);
        self.times.get(index).copied().unwrap_or_default() + rest.map(|ticks| u64::from(*ticks)).sum::<u64>()
    }

    /// The same in seconds.
    pub fn seconds_at(&self, frame: u32) -> f64 {
        self.ticks_at(frame) as f64 / f64::from(TICKS_PER_SECOND)
    }

    /// How many frames had ended by a time in ticks.
    pub fn frame_at(&self, ticks: u64) -> u32 {
        let index = self.times.partition_point(|time| *time <= ticks).saturating_sub(1);
        let (first, mut time) = (index * KEEP_EVERY as usize, self.times.get(index).copied().unwrap_or_default());
        let ended = self.run.frames().ticks.iter().skip(first).take_while(|length| {
            time += u64::from(**length);
            time <= ticks
        });
        (first + ended.count()) as u32
    }
}
