//! Random adventures, small enough for the plain search, that use the whole vocabulary.

use barrow_engine::rng::Rng;

use crate::support::{files, level};

/// The words of the vocabulary, each with the theme that it needs. Capitals in braces are filled in.
const PATTERNS: &[(&str, &str)] = &[
    ("", r#"FlagSet(key: "{FLAG}")"#),
    ("", r#"FlagSet(key: "{FLAG}", value: {VALUE})"#),
    ("", r#"FlagSet(key: "{FLAG}", value: {BOOL})"#),
    ("", r#"AreaEntered(level: "{LEVEL}", area: "{AREA}")"#),
    ("", r#"AreaEntered(level: "{LEVEL}", area: "{AREA}")"#),
    ("", r#"ItemAcquired(item: "{ITEM}")"#),
    ("", r#"DoorOpened(level: "{LEVEL}", door: "{DOOR}")"#),
    ("odd", r#"AreaLeft(level: "{LEVEL}", area: "{AREA}")"#),
    ("odd", r#"EntityUsed(level: "{LEVEL}", entity: "{ENTITY}")"#),
    ("travel", r#"LevelEntered(level: "{LEVEL}")"#),
    ("travel", r#"DungeonEntered(dungeon: "d")"#),
    ("travel", "TownEntered"),
    ("fights", r#"MonsterDefeated(monster: "{MONSTER}")"#),
    ("fights", r#"EncounterBegan(monster: "{MONSTER}")"#),
    ("fights", "EncounterEnded(ending: {ENDING})"),
    ("puzzle", r#"PuzzleSolved(level: "a", entity: "puzzle")"#),
    ("puzzle", r#"EntityUsed(level: "a", entity: "puzzle")"#),
    ("health", "MemberFell"),
    ("time", "TimePassed(rounds: {PERIOD})"),
];

const CONDITIONS: &[(&str, &str)] = &[
    ("", r#"HasItem(item: "{ITEM}"{TOLL})"#),
    ("", r#"HasItem(item: "key"{TOLL})"#),
    ("", r#"FlagEquals(key: "{FLAG}", value: true)"#),
    ("", r#"FlagEquals(key: "{FLAG}", value: {VALUE})"#),
    ("", "All([{CONDITION}, {CONDITION}])"),
    ("", "Any([{CONDITION}, {CONDITION}])"),
    ("", "Not({FREE})"),
    ("counts", r#"FlagAtLeast(key: "{FLAG}", value: {SMALL})"#),
    ("counts", "CoinsAtLeast(amount: {SMALL})"),
    ("odd", r#"DoorIs(level: "{LEVEL}", door: "{DOOR}", state: {STATE})"#),
    ("odd", r#"InArea(level: "{LEVEL}", area: "{AREA}")"#),
    ("travel", r#"OnLevel(level: "{LEVEL}")"#),
    ("time", r#"EffectActive(kind: "light")"#),
];

const CONSEQUENCES: &[(&str, &str)] = &[
    ("", r#"SetFlag(key: "{FLAG}", value: {VALUE})"#),
    ("", r#"SetDoorState(level: "{LEVEL}", door: "{DOOR}", open: true)"#),
    ("", r#"SetDoorState(level: "{LEVEL}", door: "{DOOR}", locked: false)"#),
    ("", r#"GrantItem(to: {WHO}, item: "{ITEM}")"#),
    ("closing", r#"SetDoorState(level: "{LEVEL}", door: "{DOOR}", open: false)"#),
    ("closing", r#"SetDoorState(level: "{LEVEL}", door: "{DOOR}", open: {BOOL}, locked: {BOOL})"#),
    ("odd", r#"SetDoorState(level: "{LEVEL}", door: "{DOOR}", stuck: {BOOL}, discovered: {BOOL})"#),
    ("odd", r#"ShowEntity(level: "{LEVEL}", entity: "{ENTITY}")"#),
    ("odd", r#"HideEntity(level: "{LEVEL}", entity: "{ENTITY}")"#),
    ("odd", r#"ShowMessage(text: "Hark")"#),
    ("odd", "AwardXp(to: {WHO}, amount: 5)"),
    ("terrain", r#"SetTerrain(level: "{LEVEL}", area: "{AREA}", terrain: '{GROUND}')"#),
    ("counts", r#"AddToFlag(key: "{FLAG}", amount: {STEP})"#),
    ("counts", r#"TakeItem(item: "{ITEM}", quantity: {SMALL})"#),
    ("counts", "GrantCoins(to: {WHO}, amount: {SMALL})"),
    ("counts", "TakeCoins(amount: {SMALL})"),
    ("travel", r#"PlaceParty(level: "{LEVEL}", to: "{ENTITY}")"#),
    ("fights", r#"SpawnMonsters(monster: "{MONSTER}", count: {DICE})"#),
    ("fights", r#"SpawnMonsters(monster: "{MONSTER}")"#),
    ("fights", "SpawnNpcParty(count: {DICE})"),
    ("fights", "{ENDS_FIGHT}"),
    ("health", "Hurt(to: {WHO}, amount: {DICE})"),
    ("health", "Heal(to: {WHO}, amount: {DICE})"),
    ("time", r#"ApplyEffect(to: {WHO}, kind: "light", rounds: {PERIOD})"#),
    ("time", "AdvanceTime(rounds: {SMALL})"),
    ("ends", "Win"),
    ("ends", "Lose"),
];

const THEMES: &[(&str, f32)] = &[
    ("closing", 0.5),
    ("odd", 0.4),
    ("travel", 0.35),
    ("fights", 0.35),
    ("counts", 0.3),
    ("terrain", 0.15),
    ("puzzle", 0.15),
    ("health", 0.12),
    ("time", 0.1),
    ("ends", 0.2),
    ("quest", 0.15),
];

/// What a level has, by name.
#[derive(Default)]
struct Names {
    doors: Vec<String>,
    entities: Vec<String>,
}

struct Author {
    rng: Rng,
    themes: Vec<&'static str>,
    levels: Vec<Names>,
    /// The level that was named last, and whether a toll may be asked.
    level: usize,
    tolls: bool,
    depth: usize,
}

/// The files of the adventure with a number.
pub fn adventure(number: u64) -> Vec<(String, String)> {
    let mut rng = Rng::fork(number, "adventure");
    let themes = THEMES.iter().filter(|(_, chance)| rng.chance(*chance)).map(|(theme, _)| *theme).chain([""]).collect();
    let mut author = Author { rng, themes, levels: Vec::new(), level: 0, tolls: false, depth: 0 };
    let count = if author.has("travel") { 2 } else { 1 };
    let plans: Vec<_> = (0..count).map(|index| author.plan(index, count)).collect();
    let levels: Vec<_> = ["a", "b"].into_iter().zip(plans).map(|(id, plan)| (id, author.fill(&plan))).collect();
    author.tolls = false;
    let triggers: String = (0..author.rng.between(0, 5)).map(|id| author.trigger(id)).collect();
    let mut manifest = author.pick(&["", r#"flags: {"x": false, "y": 0},"#]);
    if author.has("health") || author.rng.chance(0.2) {
        manifest += r#"party: [(name: "Ada", hp: 2), (name: "Bram", hp: 3)],"#;
    }
    if author.has("quest") {
        manifest += &author.fill(
            r#"quests: {"q": (in_order: {BOOL}, flag: "{FLAG}", objectives: [(text: "One", when: {PATTERN}),
                (text: "Two", when: {PATTERN}, conditions: [{FREE}])])},"#,
        );
    }
    let mut files = files(&levels, &triggers, &manifest);
    let puzzle =
        "Puzzle(nodes: [(0, 0), (0, 1), (1, 0)], pieces: [(at: (1, 0), arrows: [Down]), (at: (0, 0), arrows: [Up])])";
    files.push(("puzzles/p.puzzle.ron".into(), puzzle.into()));
    files
}

impl Author {
    fn has(&self, theme: &str) -> bool {
        self.themes.contains(&theme)
    }

    fn pick(&mut self, choices: &[impl ToString]) -> String {
        self.rng.pick(choices).map(ToString::to_string).unwrap_or_default()
    }

    fn word(&mut self, words: &[(&str, &str)]) -> String {
        let fits = |(theme, word): &&(&str, &str)| self.has(theme) && (self.depth < 2 || !word.contains("CONDITION"));
        let words: Vec<_> = words.iter().filter(fits).map(|(_, word)| *word).collect();
        let word = self.pick(&words);
        self.depth += 1;
        let filled = self.fill(&word);
        self.depth -= 1;
        filled
    }

    fn fill(&mut self, text: &str) -> String {
        let hole = text.match_indices('{').find(|(at, _)| text[at + 1..].starts_with(|c: char| c.is_ascii_uppercase()));
        let Some((before, (hole, after))) =
            hole.and_then(|(at, _)| Some((&text[..at], text[at + 1..].split_once('}')?)))
        else {
            return text.to_owned();
        };
        let filling = match hole {
            "LEVEL" => {
                self.level = self.rng.below(self.levels.len());
                ["a", "b"][self.level].to_owned()
            }
            "DOOR" => self.pick(&self.levels[self.level].doors.clone()),
            "ENTITY" => self.pick(&self.levels[self.level].entities.clone()),
            "AREA" => self.pick(&["p", "q"]),
            "FLAG" => self.pick(&["x", "y", "z"]),
            "ITEM" if self.has("time") => self.pick(&["key", "gem", "torch"]),
            "ITEM" => self.pick(&["key", "gem"]),
            "MONSTER" => self.pick(&["rat", "orc"]),
            "VALUE" if self.has("counts") => self.pick(&["true", "0", "1", "2", "-1", "\"1\""]),
            "VALUE" | "BOOL" => self.pick(&["true", "false"]),
            "SMALL" => self.pick(&[1, 1, 2, 3]),
            "STEP" => self.pick(&[1, 1, 2, -1]),
            "PERIOD" => self.pick(&[2, 3, 6]),
            "DICE" => self.pick(&["1", "1", "2", "2", "\"1d2\""]),
            "WHO" => self.pick(&["First", "Party"]),
            "GROUND" => self.pick(&['#', '.']),
            "STATE" => self.pick(&["Open", "Closed", "Locked", "Stuck", "Secret"]),
            "ENDING" => self.pick(&["Won", "Fled", "Lost", "CalledOff"]),
            "ENDS_FIGHT" => {
                self.pick(&["EndEncounter", "EndEncounter", "WinEncounter", "WinEncounter", "FleeEncounter"])
            }
            "TOLL" if self.tolls => self.pick(&["", ", consumes: true"]),
            "TOLL" => String::new(),
            "PATTERN" => self.word(PATTERNS),
            "CONSEQUENCE" => self.word(CONSEQUENCES),
            "CONDITION" => self.word(CONDITIONS),
            _ => {
                let tolls = std::mem::replace(&mut self.tolls, hole == "GATE");
                let condition = self.word(CONDITIONS);
                self.tolls = tolls;
                condition
            }
        };
        format!("{before}{filling}{}", self.fill(after))
    }

    fn trigger(&mut self, id: i32) -> String {
        let conditions = self.pick(&["", "", "{FREE}"]);
        let consequences = "{CONSEQUENCE}, ".repeat(self.rng.between(1, 3) as usize);
        let start = format!(r#"(id: "t{id}", when: {{PATTERN}}, repeatable: {{BOOL}}, conditions: [{conditions}], "#);
        self.fill(&format!("{start}consequences: [{consequences}]),\n"))
    }

    /// A level with holes in it: a lattice of cells, some of them joined, with things strewn on it.
    fn plan(&mut self, index: usize, levels: usize) -> String {
        let (width, height) = if index == 0 { (self.rng.between(3, 5) * 2 - 1, 3) } else { (5, 1) };
        let (mut rows, mut cells, mut joints) = (vec![String::new(); height as usize], Vec::new(), Vec::new());
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let chance = [[1.0, if y == 0 { 0.97 } else { 0.35 }], [0.8, 0.1]][y as usize % 2][x as usize % 2];
            let is_floor = self.rng.chance(chance) || (x, y) == (1, 0);
            rows[y as usize].push(if is_floor { '.' } else { '#' });
            cells.extend(is_floor.then_some((x, y)));
            joints.extend((is_floor && (x + y) % 2 == 1).then_some((x, y)));
        }
        self.rng.shuffle(&mut joints);
        let mut spots = cells.clone();
        self.rng.shuffle(&mut spots);

        let mut things = Vec::new();
        for at in joints.into_iter().take(self.rng.between(1, 4 - 2 * index as i32) as usize) {
            let odd = if self.has("odd") { &["stuck: true", "secret: true"][..] } else { &[] };
            let kinds = [&["", "open: true", "locked: true", "gate: {GATE}", "gate: {GATE}"][..], odd].concat();
            things.push(("door", at, format!("Door({})", self.pick(&kinds))));
        }
        let mut usable =
            vec![("lever", r#"Lever(flag: "{FLAG}")"#.to_owned()); self.rng.between(0, 2 - index as i32) as usize];
        usable.extend(
            (index == 0 && self.has("puzzle")).then(|| ("puzzle", r#"Puzzle(puzzle: "p", flag: "{FLAG}")"#.into())),
        );
        for _ in 0..if levels > 1 { self.rng.between(1 - index as i32, 2) } else { 0 } {
            let to = format!(r#"level: "{}", to: "mark""#, self.pick(&[["b", "b", "a"], ["a", "a", "b"]][index]));
            let to = self.pick(&[&to, &to, r#"level: "{LEVEL}", to: "{ENTITY}""#]);
            usable.push(("stairs", format!("Stairs({to}{})", self.pick(&["", "", ", gate: {GATE}"]))));
        }
        things.extend(usable.into_iter().zip(spots).map(|((name, kind), at)| (name, at, kind)));
        let mut loose = vec![("mark", "Marker".to_owned())];
        loose.extend((index == 0).then(|| ("start", "Start".into())));
        loose.extend((index + 1 == levels || self.rng.chance(0.3)).then(|| ("goal", "Goal".into())));
        loose
            .extend((0..self.rng.between(0, 3 - 2 * index as i32)).map(|_| ("item", r#"Item(item: "{ITEM}")"#.into())));
        for _ in 0..if self.has("fights") { self.rng.between(0, 2) } else { 0 } {
            let guards = self.pick(&["", r#", guards: "{AREA}""#]);
            loose.push(("group", format!(r#"Monsters(monster: "{{MONSTER}}", count: {{DICE}}{guards})"#)));
        }
        for (name, kind) in loose {
            // The start and the goal tend to lie far apart.
            let ends = cells.iter().filter(|(x, _)| if name == "start" { *x <= 2 } else { *x >= width - 3 });
            let ends: Vec<_> = ends.copied().collect();
            let is_end = matches!(name, "start" | "goal") && self.rng.chance(0.8);
            let at = *self.rng.pick(if is_end { &ends } else { &cells }).unwrap();
            things.push((name, if name == "mark" && self.rng.chance(0.05) { (1, height / 2) } else { at }, kind));
        }

        let (mut names, mut entities) = (Names::default(), String::new());
        for (number, (name, at, kind)) in things.into_iter().enumerate() {
            let id = if matches!(name, "mark" | "puzzle") { name.to_owned() } else { format!("{name}{number}") };
            let hidden = name != "start" && self.has("odd") && self.rng.chance(0.1);
            entities += &format!("\"{id}\": (at: {at:?}, kind: {kind}, hidden: {hidden}),\n");
            names.doors.extend((name == "door").then(|| id.clone()));
            names.entities.push(id);
        }
        self.levels.push(names);
        let areas = ["p", "q"].map(|id| {
            let (x, y) = (self.rng.between(0, width - 1), self.rng.between(0, height - 1));
            let (w, h) = (self.rng.between(1, 3.min(width - x)), self.rng.between(1, height - y));
            format!(r#""{id}": (rects: [(x: {x}, y: {y}, w: {w}, h: {h})]),"#)
        });
        let text = level(&rows, &entities, &areas.concat());
        if index == 1 && self.rng.chance(0.4) { text.replace(r#"dungeon: "d","#, "") } else { text }
    }
}
