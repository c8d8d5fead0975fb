//! Moving the playhead, by hand and by the clock, and stopping it at breakpoints.

use barrow_session::{Hit, Run};

use super::{Play, Take};

impl Play {
    /// Runs one frame at most of the game that is being played, and pauses if that hits a breakpoint.
    pub(super) fn play<R>(&mut self, play: impl FnOnce(&mut Run) -> R) -> Option<R> {
        let timeline = &mut self.takes.last_mut().filter(|take| take.is_playable)?.timeline;
        let turns = timeline.run().session().turns().len();
        let result = timeline.play(|run| {
            run.stream_under(&self.root);
            play(run)
        });
        let hit = timeline.session().hits(&self.breakpoints, turns..usize::MAX).next();
        self.stop_at(hit);
        Some(result)
    }

    /// Pauses in the middle of a cascade, just after the command that hit a breakpoint, if one did.
    pub(super) fn stop_at(&mut self, hit: Option<Hit>) {
        if let Some((hit, take)) = hit.as_ref().zip(self.takes.last_mut()) {
            take.timeline.seek_within(hit.frame, hit.at.entry);
            (self.paused, self.time, self.is_backwards) = (true, None, false);
        }
        self.hit = hit;
        self.follow();
    }

    /// Lets so many ticks of the past run, at its speed and in its direction.
    pub(super) fn run_the_past(&mut self, ticks: u16) {
        let Some(Take { timeline, .. }) = self.takes.last_mut() else { return };
        let passed = f64::from(ticks) * f64::from(self.speed) * if self.is_backwards { -1.0 } else { 1.0 };
        let time = self.time.unwrap_or_else(|| timeline.ticks_at(timeline.frame()) as f64) + passed;
        let (now, mut frame) = (timeline.frame(), timeline.frame_at(time as u64));
        self.time = Some(time);
        if time < 0.0 {
            frame = 0;
        } else if frame >= timeline.run().frames().count() {
            frame = timeline.frames();
        }
        let (hit, is_over) = match self.is_backwards {
            true if frame < now || frame == 0 => (timeline.previous_hit(&self.breakpoints, frame), frame == 0),
            false if frame > now || timeline.is_at_end() => {
                (timeline.next_hit(&self.breakpoints, frame), frame == timeline.frames())
            }
            _ => return,
        };
        timeline.seek(frame);
        if is_over {
            (self.paused, self.time, self.is_backwards) = (true, None, false);
        }
        self.stop_at(hit);
    }

    /// Shows the last run again, if it has been stopped.
    fn wake(&mut self) {
        if !self.is_on && !self.takes.is_empty() {
            self.is_on = true;
            self.renew_stage();
        }
    }

    /// Pauses at a frame: at its end, or just after one of its commands, by that one's index in the log.
    pub(crate) fn go_to(&mut self, frame: u32, entry: Option<usize>) {
        self.wake();
        let Some(Take { timeline, .. }) = self.shown_mut() else { return };
        match entry {
            Some(entry) => timeline.seek_within(frame, entry),
            None => timeline.seek(frame),
        }
        (self.paused, self.time, self.is_backwards) = (true, None, false);
        self.stop_at(None);
    }

    pub(crate) fn toggle_pause(&mut self) {
        self.wake();
        let Some(Take { timeline, is_playable, .. }) = self.shown() else { return self.paused ^= true };
        let (frame, is_over) = (timeline.frame(), timeline.is_at_end() && !is_playable && timeline.entry().is_none());
        // The rest of this frame's cascade may hit a breakpoint too.
        let (hit, was_paused) = (timeline.next_hit(&self.breakpoints, frame), self.paused);
        self.go_to(if was_paused && is_over { 0 } else { frame }, None);
        (self.paused, self.has_keyboard) = (!was_paused, true);
        self.stop_at(hit);
    }

    /// Runs backwards until a breakpoint or the start, or else pauses if that is what it does.
    pub(crate) fn toggle_backwards(&mut self) {
        self.wake();
        (self.paused, self.is_backwards, self.time, self.hit) = (self.is_backwards, !self.is_backwards, None, None);
    }

    /// Whether it runs backwards.
    pub fn is_backwards(&self) -> bool {
        self.is_backwards
    }

    /// Pauses, and runs one fixed step of a game or one frame of the past. In a cascade, it finishes that.
    pub(crate) fn single_step(&mut self) {
        let Some(timeline) = self.timeline() else { return };
        let (frame, is_within) = (timeline.frame(), timeline.entry().is_some());
        if self.is_live() && !is_within && !self.reload.holds_the_game() {
            let inputs = self.inputs();
            self.paused = true;
            self.play(|run| run.step(inputs));
        } else {
            self.go_to(frame.saturating_add((!is_within).into()), None);
        }
    }

    pub(crate) fn step_back(&mut self) {
        self.timeline().map(|it| it.frame().saturating_sub(1)).into_iter().for_each(|frame| self.go_to(frame, None));
    }

    /// Goes to the next or the previous command of the playhead's cascade. After the last, that is the frame's end.
    pub(crate) fn step_command(&mut self, forwards: bool) {
        let Some((timeline, entry)) = self.timeline().and_then(|it| Some((it, it.entry()?))) else { return };
        let (frame, entry) = (timeline.frame(), if forwards { Some(entry + 1) } else { entry.checked_sub(1) });
        let is_before = |entry| timeline.whole().turn_of(entry).is_some_and(|turn| turn.frame < frame);
        match entry {
            Some(entry) if is_before(entry) => self.step_back(),
            Some(_) => self.go_to(frame, entry),
            None => {}
        }
    }

    /// Goes at once to the next or the previous hit of a breakpoint.
    pub(crate) fn run_to_breakpoint(&mut self, forwards: bool) -> Result<(), String> {
        let Some(timeline) = self.timeline() else { return Ok(()) };
        let (hit, side) = match forwards {
            true => (timeline.next_hit(&self.breakpoints, u32::MAX), "after"),
            false => (timeline.previous_hit(&self.breakpoints, 0), "before"),
        };
        let hit = hit.ok_or_else(|| match self.breakpoints.is_empty() {
            true => "there is no breakpoint: set one on a trigger in its graph".to_owned(),
            false => format!("no breakpoint is hit {side} the playhead"),
        })?;
        self.wake();
        self.stop_at(Some(hit));
        Ok(())
    }

    pub(crate) fn back_to_the_game(&mut self) {
        self.go_to(u32::MAX, None);
        (self.paused, self.has_keyboard) = (false, true);
    }

    /// Plays on from the playhead, as a new run. The one that it comes from stays in the list.
    pub(crate) fn take_over(&mut self) {
        let Some(take) = self.take() else { return };
        if take.is_playable && take.timeline.is_at_end() {
            return self.back_to_the_game();
        }
        let start = take.timeline.edition().start();
        let source = start.from.clone().map_or(super::Source::Project(start.seed), super::Source::From);
        self.show(Take::new("Branch".into(), source, take.timeline.branch()));
        (self.paused, self.has_keyboard) = (false, true);
    }

    /// Shows another of the runs at hand, paused where it was left.
    pub(crate) fn switch_to(&mut self, id: u64) {
        let Some(index) = self.takes.iter().position(|take| take.id == id) else { return };
        self.stop();
        self.takes[index..].rotate_left(1);
        self.paused = true;
        self.wake();
    }
}
