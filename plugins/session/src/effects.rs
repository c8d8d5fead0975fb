//! What makes events felt: the camera's shake, the fade after an arrival, and numbers that float up.
//!
//! These are tweens that events start. The rules never read them, so they are in no hash and no save.

use barrow_animation::{Ease, Tween};
use barrow_crawl::{Content, Event};
use barrow_engine::grid::Cell;
use barrow_triggers::Happening;

use crate::Session;
use crate::timers::steps_in;

const FADE_MS: u64 = 350;
const POPUP_MS: u64 = 1_000;
/// Numbers that come together follow each other by this much.
const POPUP_GAP_MS: u64 = 260;
const MOST_POPUPS: usize = 6;
/// How hard and how long a blow on the party shakes the camera: pixels of the art, and milliseconds.
const BLOW: (f32, u64) = (2.0, 220);
const FALL: (f32, u64) = (4.0, 400);
/// The last move is seen for this long before the screen of victory or defeat covers it.
const ENDING_MS: u64 = 900;

/// Whether some news is good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Neither.
    Plain,
    /// Hit points regained, or something done.
    Good,
    /// Coins, items and victory.
    Rich,
    /// Harm, or a failure.
    Bad,
}

/// A few letters that float up from the party or a foe.
#[derive(Clone, Debug, PartialEq)]
pub struct Popup {
    /// Such as `-3` or `+40 coins`.
    pub text: String,
    /// What kind of news it is.
    pub tone: Tone,
    /// Where the foe that it rises from stood, in cells. With none, it rises from the party.
    pub foe: Option<[f32; 2]>,
    /// How far it has risen, in cells.
    pub rise: f32,
    /// From 1 down to 0.
    pub opacity: f32,
}

/// The effects as they are to be drawn at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flourish {
    /// How far the camera is thrown, in pixels of the art.
    pub shake: [f32; 2],
    /// How dark the level is, from 0 to 1.
    pub fade: f32,
    /// What floats over the party and its foes.
    pub popups: Vec<Popup>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    shake: Option<Tween>,
    fade: Option<Tween>,
    popups: Vec<(String, Tone, Option<[f32; 2]>, Tween)>,
    /// Where the foes of the last fight stand, the one that the party strikes first.
    foes: Vec<[f32; 2]>,
    /// The step on which the game was won or lost.
    ended: Option<u64>,
}

impl Effects {
    fn shake(&mut self, (pixels, millis): (f32, u64), step: u64, rate: u16) {
        // A small blow does not calm an earthquake.
        if self.shake.is_none_or(|shake| shake.at(step, 0.0) <= pixels) {
            self.shake =
                Some(Tween { from: pixels, to: 0.0, start: step, steps: steps_in(millis, rate), ease: Ease::In });
        }
    }

    fn pop(&mut self, text: impl FnOnce() -> String, tone: Tone, step: u64, rate: u16) {
        self.popups.retain(|(.., rise)| !rise.is_over(step));
        if self.popups.len() < MOST_POPUPS {
            let start = self.popups.last().map_or(0, |(.., last)| last.start + steps_in(POPUP_GAP_MS, rate)).max(step);
            let rise = Tween { from: 0.0, to: 1.0, start, steps: steps_in(POPUP_MS, rate), ease: Ease::Linear };
            // Only damage to a foe is neither good nor bad.
            let foe = self.foes.first().copied().filter(|_| tone == Tone::Plain);
            self.popups.push((text(), tone, foe, rise));
        }
    }

    /// Takes the places of the foes, once the animators or the rules have moved them.
    pub fn face(&mut self, foes: impl Iterator<Item = Cell>) {
        self.foes = foes.map(|foe| [foe.x as f32, foe.y as f32]).collect();
    }

    pub fn hear(&mut self, event: &Event, content: &Content, step: u64, rate: u16) {
        let is_member = |name| content.party.iter().any(|member| member.name == name);
        match event {
            Event::Shaken { pixels, millis } => self.shake((*pixels as f32, (*millis).into()), step, rate),
            Event::Struck { target, damage: Some(amount), .. } if !is_member(target.as_str()) => {
                self.pop(|| amount.to_string(), Tone::Plain, step, rate)
            }
            Event::Struck { damage: Some(amount), .. } | Event::Hurt { amount, .. } => {
                self.shake(BLOW, step, rate);
                self.pop(|| format!("-{amount}"), Tone::Bad, step, rate);
            }
            Event::Happened(Happening::MemberFell { .. }) => self.shake(FALL, step, rate),
            // Whoever steps up next takes the place of the last to fall.
            Event::Fell(_) if self.foes.len() > 1 => _ = self.foes.remove(0),
            Event::Forced { .. } => self.shake(BLOW, step, rate),
            Event::Healed { amount: amount @ 1.., .. } => self.pop(|| format!("+{amount}"), Tone::Good, step, rate),
            Event::CoinsGained { amount, .. } => self.pop(|| format!("+{amount} coins"), Tone::Rich, step, rate),
            Event::Happened(Happening::ItemAcquired { item, quantity, .. }) => {
                self.pop(|| format!("+{quantity} {}", content.item_name(item)), Tone::Rich, step, rate)
            }
            // Play begins in the light, or a paused first frame would be black.
            Event::Arrived { .. } if step > 0 => {
                let steps = steps_in(FADE_MS, rate);
                self.fade = Some(Tween { from: 1.0, to: 0.0, start: step, steps, ease: Ease::Out });
            }
            Event::Won | Event::Lost => self.ended = Some(step),
            _ => {}
        }
    }
}

impl Session {
    /// The shake, the fade and the floating numbers just now.
    pub fn flourish(&self) -> Flourish {
        let (effects, step, between) = (&self.effects, self.steps(), self.clock().between());
        let value = |tween: Option<Tween>| tween.map_or(0.0, |tween| tween.at(step, between));
        // Two rates that share no beat look like chance, and need no dice.
        let thrown = |rate: f32| value(effects.shake) * libm::sinf((step % 4_096) as f32 * rate + between * rate);
        let afloat = effects.popups.iter().filter(|(.., time)| step >= time.start && !time.is_over(step));
        let popups = afloat.map(|(text, tone, foe, time)| {
            let time = time.at(step, between);
            Popup {
                text: text.clone(),
                tone: *tone,
                foe: *foe,
                rise: 1.4 * time,
                opacity: 1.0 - Ease::In.at(2.0 * time - 1.0),
            }
        });
        Flourish { shake: [thrown(1.9), thrown(1.3)], fade: value(effects.fade), popups: popups.collect() }
    }

    /// Whether the game has been won or lost, and the last move has had time to be seen.
    pub fn has_ended(&self) -> bool {
        let wait = steps_in(ENDING_MS, self.clock().rate());
        !self.goes_on() && self.effects.ended.is_none_or(|ended| self.steps() >= ended + wait)
    }
}
