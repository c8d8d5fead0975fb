//! Single traps, and what is said of them.

use std::sync::Arc;

use barrow_crawl::Status;
use barrow_engine::text;
use barrow_project::Compiled;
use barrow_prove::{Assumption, Budget, Limits, Proof, Question, Verdict, prove_project, steps_of};

use crate::support::{files, level, project};

/// A corridor of nine cells from the start to the goal, with the areas `near` on cell 2 and `far` on cell 6.
pub fn corridor(entities: &str, triggers: &str) -> Arc<Compiled> {
    let entities = format!(r#""start": (at: (0, 0), kind: Start), "goal": (at: (8, 0), kind: Goal), {entities}"#);
    let areas = r#""near": (rects: [(x: 2, y: 0, w: 1, h: 1)]), "far": (rects: [(x: 6, y: 0, w: 1, h: 1)]),
        "nook": (rects: [(x: 3, y: 2, w: 1, h: 1)])"#;
    project(&files(&[("a", level(&[".........", "###.#####", "###.#####"], &entities, areas))], triggers, ""))
}

/// Both witnesses are replayed frame by frame.
fn proof(entities: &str, triggers: &str) -> Proof {
    let answer = Question::default().ask(&corridor(entities, triggers)).ok().unwrap();
    answer.proof.win.iter().for_each(|line| assert_eq!(answer.replay(line), Status::Victory));
    answer.proof.stuck.iter().for_each(|line| assert_eq!(answer.replay(line), Status::Playing));
    answer.proof
}

fn stuck_steps(proof: &Proof) -> String {
    let steps = steps_of(proof.stuck.as_ref().unwrap());
    steps.iter().map(|step| text::write_line(step).unwrap()).collect::<Vec<_>>().join(" ")
}

pub const KEY: &str = r#""key": (at: (1, 0), kind: Item(item: "key")),"#;
pub const VAULT: &str = r#""vault": (at: (5, 0), kind: Door(gate: HasItem(item: "key", consumes: true))),"#;
const SHUT: &str = r#""gate": (at: (5, 0), kind: Door(locked: true)),"#;
const OPENS: &str = r#"SetDoorState(level: "a", door: "gate", open: true)"#;
const NEAR: &str = r#"AreaEntered(level: "a", area: "near")"#;
const NOOK: &str = r#"AreaEntered(level: "a", area: "nook")"#;

#[test]
fn a_key_that_can_be_spent_on_the_wrong_door_is_a_soft_lock_told_in_words() {
    let cellar = r#""cellar": (at: (3, 1), kind: Door(gate: HasItem(item: "key", consumes: true))),"#;
    let proof = proof(&[KEY, VAULT, cellar].concat(), "");
    assert_eq!(proof.verdict, Verdict::SoftLock);
    assert_eq!(
        proof.explanation,
        "After the Key is spent on the door cellar, the door vault cannot be opened: nobody carries key."
    );
    assert_eq!(stuck_steps(&proof), "Move(East) Move(East) Move(East) Open(South)");
    assert_eq!(proof.trap.unwrap().entity.unwrap(), "cellar");
    assert!(proof.assumptions.is_empty());
}

#[test]
fn an_unwinnable_level_says_what_can_be_reached_and_what_stands_at_its_edge() {
    let proof = proof(SHUT, "");
    assert_eq!((proof.verdict, stuck_steps(&proof), &proof.win), (Verdict::Unwinnable, String::new(), &None));
    assert_eq!(proof.explanation, "From the start, the door gate cannot be opened: it is locked.");
    assert_eq!(proof.reached["a"].iter().map(|rect| rect.w).sum::<i32>(), 7);
}

#[test]
fn an_item_in_a_corridor_cannot_be_walked_around() {
    let curse = r#""gate": (at: (5, 0), kind: Door(gate: Not(HasItem(item: "key")))),"#;
    assert_eq!(proof(&[KEY, curse].concat(), "").verdict, Verdict::Unwinnable);
}

#[test]
fn an_area_fires_again_each_time_it_is_entered_and_a_count_saturates() {
    let gate = r#""gate": (at: (5, 0), kind: Door(gate: FlagAtLeast(key: "n", value: 5))),"#;
    let count = format!(r#"(id: "t", when: {NEAR}, repeatable: true, consequences: [AddToFlag(key: "n", amount: 1)])"#);
    assert_eq!(proof(gate, &count).verdict, Verdict::Sound);
    assert_eq!(proof(&gate.replace("FlagAtLeast", "FlagEquals"), &count).verdict, Verdict::SoftLock);
}

#[test]
fn a_count_that_can_rise_and_fall_without_end_gives_unknown() {
    let gate = r#""gate": (at: (5, 0), kind: Door(gate: FlagEquals(key: "n", value: 2))),"#;
    let add = |id, when, by| {
        format!(r#"(id: "{id}", when: {when}, repeatable: true, consequences: [AddToFlag(key: "n", amount: {by})]),"#)
    };
    let proof = proof(gate, &(add("up", NEAR, 1) + &add("down", NOOK, -1)));
    assert_eq!(proof.explanation, "Cannot tell: the flag n can rise and fall too far to follow.");
    assert!(proof.win.is_some());
}

#[test]
fn fleeing_from_a_boss_who_comes_only_once_is_a_soft_lock() {
    let triggers = |again| {
        format!(
            r#"(id: "boss", when: {NOOK}, repeatable: {again}, consequences: [SpawnMonsters(monster: "orc")]),
               (id: "prize", when: MonsterDefeated(monster: "orc"), consequences: [{OPENS}])"#
        )
    };
    let once = proof(SHUT, &triggers(false));
    assert_eq!(once.explanation, "After the party flees from Orc, the door gate cannot be opened: it is locked.");
    assert_eq!(once.assumptions, [Assumption::Fights]);
    assert_eq!(proof(SHUT, &triggers(true)).verdict, Verdict::Sound);
}

#[test]
fn a_teleport_that_a_fight_makes_the_rules_drop_is_missed() {
    let beyond = r#""beyond": (at: (7, 0), kind: Marker),"#;
    let teleport = format!(r#"(id: "t", when: {NOOK}, consequences: [PlaceParty(level: "a", to: "beyond")])"#);
    assert_eq!(proof(&[SHUT, beyond].concat(), &teleport).verdict, Verdict::Sound);
    let rats = r#""rats": (at: (3, 2), kind: Monsters(monster: "rat")),"#;
    assert_eq!(proof(&[SHUT, beyond, rats].concat(), &teleport).verdict, Verdict::Unwinnable);
}

#[test]
fn a_trigger_beyond_the_depth_bound_does_not_help() {
    let chain = |links: usize| {
        let link = |at| {
            format!(
                r#"(id: "t{at}", when: FlagSet(key: "f{at}"), consequences: [SetFlag(key: "f{}", value: true)]),"#,
                at + 1
            )
        };
        let last = format!(r#"(id: "last", when: FlagSet(key: "f{links}"), consequences: [{OPENS}])"#);
        let lever = r#""lever": (at: (1, 0), kind: Lever(flag: "f0")),"#;
        proof(&[SHUT, lever].concat(), &((0..links).map(link).collect::<String>() + &last)).verdict
    };
    assert_eq!([chain(4), chain(5)], [Verdict::Sound, Verdict::Unwinnable]);
}

#[test]
fn a_runaway_among_triggers_that_seem_idle_stops_the_one_that_matters() {
    let rewrite = r#"SetFlag(key: "noise", value: true),"#.repeat(12);
    let noise = format!(r#"(id: "noise", when: FlagSet(key: "noise"), repeatable: true, consequences: [{rewrite}]),"#);
    let opens = format!(r#"(id: "opens", when: FlagSet(key: "pulled"), consequences: [{OPENS}]),"#);
    let first = r#"(id: "first", when: FlagSet(key: "pulled"), repeatable: true, consequences: [SetFlag(key: "noise", value: true), SetFlag(key: "noise", value: true), SetFlag(key: "noise", value: true), SetFlag(key: "noise", value: true), SetFlag(key: "noise", value: true)]),"#;
    let adventure = corridor(
        &[SHUT, r#""lever": (at: (1, 0), kind: Lever(flag: "pulled")),"#].concat(),
        &[first, &noise, &opens].concat(),
    );
    let game = barrow_crawl::Game::new(adventure.content().unwrap().clone(), 0);
    assert_eq!(barrow_prove::can_win(game.content(), game.state(), &Limits::default()), Some(false));
}

#[test]
fn a_torch_that_can_burn_out_before_the_door_is_a_soft_lock() {
    let dark = r#""torch": (at: (1, 0), kind: Item(item: "torch")), "gate": (at: (4, 0), kind: Door(gate: EffectActive(kind: "light"))),"#;
    let proof = proof(dark, "");
    assert_eq!(proof.verdict, Verdict::SoftLock);
    assert!(
        proof.explanation.ends_with("the door gate cannot be opened: its gate asks that light is active."),
        "{}",
        proof.explanation
    );
}

#[test]
fn a_state_from_which_the_party_can_only_die_is_stuck_and_dice_that_can_kill_give_unknown() {
    let trap =
        |amount| format!(r#"(id: "spikes", when: {NEAR}, repeatable: true, consequences: [Hurt(amount: {amount})])"#);
    assert_eq!(proof("", &trap("10")).verdict, Verdict::Unwinnable);
    assert_eq!(proof("", &trap("4")).verdict, Verdict::SoftLock);
    assert_eq!(
        proof("", &trap("\"1d4\"")).explanation,
        "Cannot tell: once the trigger spikes fires, who lives depends on the dice."
    );
    assert_eq!(proof("", &trap("\"1d4\"").replace("true", "false")).verdict, Verdict::Sound);
}

#[test]
fn assumed_steps_are_listed_and_taken_by_the_referee() {
    let things = r#""one": (at: (1, 0), kind: Door(secret: true)), "two": (at: (5, 0), kind: Door(stuck: true)),
        "rats": (at: (7, 0), kind: Monsters(monster: "rat", count: 100))"#;
    let proof = proof(things, "");
    assert_eq!(proof.assumptions, [Assumption::Fights, Assumption::Searching, Assumption::Forcing]);
    let steps = text::write_line(&steps_of(&proof.win.unwrap())).unwrap();
    assert_eq!(steps.matches("Referee").count(), 3, "{steps}");
}

#[test]
fn a_consequence_that_the_search_does_not_know_gives_unknown_only_if_it_can_be_issued() {
    let flee = |when| format!(r#"(id: "t", when: {when}, consequences: [FleeEncounter])"#);
    assert_eq!(
        proof("", &flee(NOOK)).explanation,
        "Cannot tell: once the trigger t fires, the search does not model the consequence FleeEncounter."
    );
    assert_eq!(proof("", &flee(r#"FlagSet(key: "never")"#)).verdict, Verdict::Sound);
}

#[test]
fn a_budget_that_runs_out_gives_unknown() {
    let adventure = corridor(&[KEY, VAULT].concat(), "");
    let with = |states| prove_project(&adventure, &Limits { budget: Budget(states), ..Limits::default() });
    assert_eq!(with(2).explanation, "Cannot tell: the budget ran out after 2 states.");
    assert_eq!((with(3).verdict, with(3).states), (Verdict::Sound, 3));
}
