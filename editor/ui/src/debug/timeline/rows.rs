//! The timeline's rows: which there are, what each holds, and their headings.

use std::borrow::Cow;
use std::collections::BTreeSet;

use barrow_engine::Id;
use barrow_session::{Mark, Track};
use egui::{Align2, Color32, FontId, Rect, Sense, Ui, vec2};

use super::State;
use crate::play::Take;
use crate::theme::{Colors, Part, colors, icons};
use crate::widgets::{capitalized, named};

/// What a row is of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Lane {
    /// Bookmarks, warnings from outside, and the frame where it parts from another run.
    Bookmarks,
    /// What was searched for.
    Found,
    Track(Track),
    /// One trigger, flag or animator, or one sort of event or input.
    Part(Track, Id),
    Hashes,
}

impl Lane {
    /// Those that can be hidden.
    pub fn all() -> impl Iterator<Item = Self> {
        Track::ALL.into_iter().map(Self::Track).chain([Self::Hashes])
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Bookmarks => "Bookmarks",
            Self::Found => "Found",
            Self::Track(Track::Place) => "Level",
            Self::Track(Track::Input) => "Input",
            Self::Track(Track::Events) => "Events",
            Self::Track(Track::Triggers) => "Triggers",
            Self::Track(Track::Notes) => "Notes",
            Self::Track(Track::Flags) => "Flags",
            Self::Track(Track::Animation) => "Animation",
            Self::Part(_, name) => name,
            Self::Hashes => "Hashes",
        }
    }

    pub fn look(&self, colors: &Colors) -> (&'static str, Color32) {
        match self {
            Self::Bookmarks => (icons::BOOKMARK_SIMPLE, colors.accent),
            Self::Found => (icons::MAGNIFYING_GLASS, colors.accent),
            Self::Hashes => (icons::FINGERPRINT, colors.weak),
            Self::Track(track) | Self::Part(track, _) => match track {
                Track::Place => (icons::MAP_TRIFOLD, colors.accent),
                Track::Input => (icons::FOOTPRINTS, colors.text),
                Track::Events => Part::Event.look(colors),
                Track::Triggers => Part::Trigger.look(colors),
                Track::Notes => (icons::WARNING, colors.warning),
                Track::Flags => Part::Flag.look(colors),
                Track::Animation => (icons::PERSON_SIMPLE_RUN, colors.area),
            },
        }
    }
}

/// A bookmark, or a warning.
pub(super) struct Pin {
    pub frame: u32,
    pub text: String,
    pub is_warning: bool,
}

pub(super) enum Holds<'a> {
    Marks(&'a [Mark]),
    /// Each mark's value lasts until the next.
    Spans(&'a [Mark]),
    Pins(Vec<Pin>),
    Hashes(&'a [(u32, u64)]),
}

pub(super) struct Row<'a> {
    pub lane: Lane,
    pub holds: Holds<'a>,
    has_parts: bool,
}

/// One thing on a row, in words.
pub(super) struct Item<'a> {
    pub frame: u32,
    pub text: Cow<'a, str>,
    /// What is written beside it, where there is room.
    pub short: Cow<'a, str>,
    /// It is a warning, or a hash that differs.
    pub is_bad: bool,
    /// It was refused.
    pub is_faint: bool,
}

impl Row<'_> {
    pub fn len(&self) -> usize {
        match &self.holds {
            Holds::Marks(marks) | Holds::Spans(marks) => marks.len(),
            Holds::Pins(pins) => pins.len(),
            Holds::Hashes(hashes) => hashes.len(),
        }
    }

    /// How many of its items lie before a frame.
    pub fn before(&self, frame: u32) -> usize {
        match &self.holds {
            Holds::Marks(marks) | Holds::Spans(marks) => marks.partition_point(|mark| mark.frame < frame),
            Holds::Pins(pins) => pins.partition_point(|pin| pin.frame < frame),
            Holds::Hashes(hashes) => hashes.partition_point(|(at, _)| *at < frame),
        }
    }

    pub fn frame(&self, index: usize) -> Option<u32> {
        match &self.holds {
            Holds::Marks(marks) | Holds::Spans(marks) => marks.get(index).map(|mark| mark.frame),
            Holds::Pins(pins) => pins.get(index).map(|pin| pin.frame),
            Holds::Hashes(hashes) => hashes.get(index).map(|(frame, _)| *frame),
        }
    }

    pub fn item<'a>(&'a self, take: &'a Take, index: usize) -> Option<Item<'a>> {
        let frame = self.frame(index)?;
        let item = |text: &'a str, short: &'a str| Item {
            frame,
            text: text.into(),
            short: short.into(),
            is_bad: false,
            is_faint: false,
        };
        Some(match &self.holds {
            Holds::Marks(marks) | Holds::Spans(marks) => {
                let label = take.timeline.tracks().label(*marks.get(index)?)?;
                let value = label.value.as_deref().filter(|_| matches!(self.holds, Holds::Spans(_)));
                let short = value.unwrap_or(label.text.trim_start_matches("The flag ").trim_end_matches('.'));
                Item { is_faint: label.is_refusal, ..item(&label.text, short.trim_end_matches(" fires")) }
            }
            Holds::Pins(pins) => {
                pins.get(index).map(|pin| Item { is_bad: pin.is_warning, ..item(&pin.text, &pin.text) })?
            }
            Holds::Hashes(_) => {
                let is_bad = take.timeline.mismatches().binary_search(&frame).is_ok();
                let text = match matches!(take.source, crate::play::Source::Recording(..)) {
                    _ if is_bad => "The state's hash is not the recorded one.",
                    true => "The state's hash is the recorded one.",
                    false => "The state's hash is recorded.",
                };
                Item { is_bad, ..item(text, "") }
            }
        })
    }

    /// The frame of the first item after a frame, or of the last before it.
    pub fn neighbour(&self, frame: u32, forwards: bool) -> Option<u32> {
        self.frame(if forwards { self.before(frame.saturating_add(1)) } else { self.before(frame).checked_sub(1)? })
    }
}

fn pins(take: &Take) -> Vec<Pin> {
    let pin = |frame, text: &str, is_warning| Pin { frame, text: text.to_owned(), is_warning };
    let notes = take.timeline.run().bookmarks().iter().map(|(frame, note)| pin(*frame, note, false));
    let markers = take.markers.values().flatten().map(|marker| pin(marker.frame, &marker.text, true));
    let parting = take.divergence().map(|it| pin(it.frame, &capitalized(&it.in_words()), true));
    let mut pins: Vec<_> = notes.chain(markers).chain(parting).collect();
    pins.sort_by_key(|pin| pin.frame);
    pins
}

pub(super) fn list<'a>(take: &'a Take, state: &'a State) -> Vec<Row<'a>> {
    let (row, is_searched) = (|lane, holds| Row { lane, holds, has_parts: false }, !state.query.trim().is_empty());
    let mut rows = Vec::from_iter(Some(row(Lane::Bookmarks, Holds::Pins(pins(take)))).filter(|row| row.len() > 0));
    rows.extend(is_searched.then(|| row(Lane::Found, Holds::Marks(&state.found.marks))));
    for track in Track::ALL.into_iter().filter(|track| !state.hidden.contains(&Lane::Track(*track))) {
        let lanes = take.timeline.tracks().of(track);
        let holds = match track {
            Track::Animation if lanes.all.is_empty() => continue,
            Track::Place => Holds::Spans(&lanes.all),
            // The party's states stand for all, until the track is unfolded.
            Track::Animation => {
                lanes.each.get(barrow_session::PARTY).map_or(Holds::Marks(&lanes.all), |it| Holds::Spans(it))
            }
            _ => Holds::Marks(&lanes.all),
        };
        rows.push(Row { has_parts: !lanes.each.is_empty(), ..row(Lane::Track(track), holds) });
        let parts = lanes.each.iter().take_while(|_| state.unfolded.contains(&track));
        let parts = parts.filter(|(name, _)| !is_searched || state.found.has(track, name));
        let holds = if matches!(track, Track::Flags | Track::Animation) { Holds::Spans } else { Holds::Marks };
        rows.extend(parts.map(|(name, marks)| row(Lane::Part(track, name.clone()), holds(marks))));
    }
    let hashes = &take.timeline.run().frames().hashes;
    rows.extend((!state.hidden.contains(&Lane::Hashes)).then(|| row(Lane::Hashes, Holds::Hashes(hashes))));
    rows
}

pub(super) enum Click {
    Fold,
    Choose,
}

pub(super) fn heading(ui: &Ui, rect: Rect, row: &Row, is_chosen: bool, unfolded: &BTreeSet<Track>) -> Option<Click> {
    let (colors, id, title) = (colors(ui), ui.id().with(&row.lane), row.lane.title());
    let (painter, (icon, color)) = (ui.painter_at(rect), row.lane.look(&colors));
    let response = named(ui.interact(rect, id, Sense::click()), &format!("Track {title}"));
    if is_chosen || response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 0.0, if is_chosen { colors.selected } else { colors.raised });
    }
    let (at, font) = (|x| rect.left_center() + vec2(x, 0.0), FontId::proportional(12.5));
    let is_part = matches!(row.lane, Lane::Part(..));
    if !is_part {
        painter.text(at(26.0), Align2::CENTER_CENTER, icon, font.clone(), color);
    }
    let counted = if matches!(row.holds, Holds::Marks(_)) { row.len().to_string() } else { String::new() };
    let count =
        painter.text(at(rect.width() - 6.0), Align2::RIGHT_CENTER, counted, FontId::proportional(11.0), colors.weak);
    let name = super::paint::one_line(&painter, title, font.clone(), count.left() - at(41.0).x);
    painter.galley(at(37.0) - vec2(0.0, name.size().y / 2.0), name, if is_part { colors.weak } else { colors.text });
    let hint = if is_chosen { "Click to step through all tracks again." } else { "Click to step through this alone." };
    let chosen = response.on_hover_text(format!("{title}. {hint}")).clicked().then_some(Click::Choose);
    let Lane::Track(track) = row.lane else { return chosen };
    if !row.has_parts {
        return chosen;
    }
    let (deed, caret) =
        if unfolded.contains(&track) { ("Fold", icons::CARET_DOWN) } else { ("Unfold", icons::CARET_RIGHT) };
    let fold =
        named(ui.interact(rect.with_max_x(at(34.0).x), id.with("fold"), Sense::click()), &format!("{deed} {title}"));
    let color = if fold.hovered() || fold.has_focus() { colors.accent } else { colors.weak };
    painter.text(at(11.0), Align2::CENTER_CENTER, caret, font, color);
    fold.clicked().then_some(Click::Fold).or(chosen)
}
