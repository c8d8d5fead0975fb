//! Our rules as LDtk's. A cell of its patterns asks for one value, for any value, or for one group of them,
//! so a rule that asks for another set of symbols becomes one rule for each of them.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::Id;
use barrow_engine::grid::{Cell, Terrain};
use barrow_tiles::{Checker, Match, Outside, Rule, RuleGroup, Swatch};
use serde_json::{Value, json};

use super::tilesets::Sheet;
use super::{Writer, plain, usual};
use crate::ldtk::{ANYTHING, GROUP};

/// The most rules that one of ours becomes.
const MOST_COPIES: usize = 64;
/// How many cells LDtk's largest pattern looks to each side.
const RADIUS: i32 = 4;

/// The rules of one definition.
#[derive(Default)]
pub struct Rules {
    /// Its `autoRuleGroups`.
    pub groups: Vec<Value>,
    /// The uid of each group, by name.
    pub group_uids: BTreeMap<Id, i64>,
    /// The uid of each rule, by its group's place in the tileset and its own in the group.
    pub uids: BTreeMap<(usize, usize), i64>,
}

/// The codes of which any one says what a match says. With none, no cell can match.
fn codes(wanted: &Match, values: &BTreeMap<char, Swatch>, groups: &mut Vec<BTreeSet<u32>>) -> Vec<i64> {
    let (yes, no): (Vec<_>, Vec<_>) = values.values().partition(|kind| wanted.allows(kind.symbol));
    let [yes, no] = [yes, no].map(|kinds| kinds.into_iter().filter_map(|kind| kind.value).collect::<BTreeSet<_>>());
    let only = |value: &u32| if *value == 0 { -ANYTHING } else { i64::from(*value) };
    let first = |set: &BTreeSet<u32>| set.first().filter(|_| set.len() == 1).map(only);
    // Of two ways to say the same, the one that was written also holds for values that are added later.
    let said = if matches!(wanted, Match::Not(_)) {
        first(&no).map(|code| -code).or(first(&yes))
    } else {
        first(&yes).or(first(&no).map(|code| -code))
    };
    match said {
        _ if no.is_empty() => return vec![0],
        _ if yes.is_empty() => return Vec::new(),
        Some(code) => return vec![code],
        None => {}
    }
    let (set, sign) = if yes.contains(&0) { (no, -1) } else { (yes.clone(), 1) };
    if groups.iter().all(|group| group.is_disjoint(&set)) {
        groups.push(set.clone());
    }
    match groups.iter().position(|group| *group == set) {
        Some(place) => vec![sign * GROUP * (place as i64 + 2)],
        None => yes.iter().map(only).collect(),
    }
}

impl Writer<'_, '_> {
    /// `value_groups` are the groups of the IntGrid's values, to which more may be added.
    pub(super) fn rules(
        &mut self,
        groups: &[(usize, RuleGroup)],
        values: &BTreeMap<char, Swatch>,
        value_groups: &mut Vec<BTreeSet<u32>>,
        sheet: &Sheet,
        grid: u32,
    ) -> Rules {
        let mut written = Rules::default();
        for (at, group) in groups {
            let (uid, mut rules) = (self.uid(), Vec::new());
            for (index, rule) in group.rules.iter().enumerate() {
                let radius = rule.pattern.radius().min(RADIUS);
                let cells = rule.pattern.resized(radius);
                let mut choices: Vec<_> =
                    cells.rect().cells().map(|cell| codes(cells.get(cell), values, value_groups)).collect();
                let copies = choices.iter().fold(1usize, |copies, codes| copies.saturating_mul(codes.len()));
                if copies > MOST_COPIES {
                    choices.iter_mut().for_each(|codes| codes.truncate(1));
                }
                if copies > MOST_COPIES
                    || cells.resized(rule.pattern.radius()) != rule.pattern
                    || (!rule.disabled && rule.variants().next().is_none())
                {
                    self.note(format!(
                        "LDtk cannot say all that the rules of {} say, so tiles that it draws anew may differ.",
                        group.name
                    ));
                }
                let patterns = choices.iter().fold(vec![Vec::new()], |patterns, codes| {
                    patterns
                        .iter()
                        .flat_map(|start: &Vec<i64>| {
                            codes.iter().map(move |code| [start.as_slice(), &[*code]].concat())
                        })
                        .collect()
                });
                for pattern in patterns {
                    let uid = self.uid();
                    written.uids.entry((*at, index)).or_insert(uid);
                    rules.push(self.rule(
                        rule,
                        json!({"uid": uid, "size": 2 * radius + 1, "pattern": pattern}),
                        values,
                        sheet,
                        grid,
                    ));
                }
            }
            written.group_uids.insert(group.name.clone(), uid);
            let own = json!({"uid": uid, "name": group.name, "active": !group.disabled, "isOptional": group.optional && !group.disabled, "rules": rules});
            written.groups.push(usual::with(usual::GROUP, own));
        }
        written
    }

    fn rule(
        &mut self,
        rule: &Rule,
        pattern: Value,
        values: &BTreeMap<char, Swatch>,
        sheet: &Sheet,
        grid: u32,
    ) -> Value {
        let value = |symbol: char| values.get(&symbol).and_then(|kind| kind.value);
        let outside = match (rule.outside, rule.pattern.get(Cell::default())) {
            (Outside::Fail, _) => None,
            (Outside::Symbol(symbol), _) => value(symbol),
            // Beyond the edge there is most likely more of what the rule is about.
            (Outside::Edge, Match::Is(symbols)) => symbols.chars().find_map(value),
            (Outside::Edge, _) => value(Terrain::WALL).or(Some(0)),
        };
        let tiles: Vec<Vec<_>> =
            rule.variants().map(|tiles| tiles.iter().map(|tile| sheet.number(*tile)).collect()).collect();
        let (every, noise) = (rule.every.unwrap_or((1, 1)), rule.noise.unwrap_or_default());
        let checker = match rule.checker {
            Checker::Off => "None",
            Checker::Rows => "Horizontal",
            Checker::Columns => "Vertical",
        };
        let drawing = json!({
            "tileRectsIds": tiles, "tileMode": if rule.stamps.is_empty() { "Single" } else { "Stamp" },
            "pivotX": plain(rule.pivot.0), "pivotY": plain(rule.pivot.1), "alpha": plain(rule.opacity),
            "tileXOffset": i32::from(rule.offset.0) + sheet.offset.0,
            "tileYOffset": i32::from(rule.offset.1) + sheet.offset.1 + grid as i32 - sheet.size,
            "tileRandomXMin": 0, "tileRandomXMax": rule.jitter.0, "tileRandomYMin": 0, "tileRandomYMax": rule.jitter.1,
        });
        let matching = json!({
            "active": !rule.disabled, "invalidated": false, "chance": plain(rule.chance), "breakOnMatch": !rule.stack,
            "flipX": rule.flip_x, "flipY": rule.flip_y, "outOfBoundsValue": outside, "checker": checker,
            "xModulo": every.0, "yModulo": every.1, "xOffset": rule.phase.0, "yOffset": rule.phase.1,
            "perlinActive": rule.noise.is_some(), "perlinSeed": noise.seed, "perlinScale": plain(noise.scale), "perlinOctaves": noise.octaves,
        });
        usual::joined([pattern, drawing, matching])
    }
}
