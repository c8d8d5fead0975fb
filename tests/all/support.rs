//! Small projects from text, copies of the samples, and the built program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;

use barrow_crawl::{Action, Game};
use barrow_engine::jobs::Progress;
use barrow_engine::text;
use barrow_project::{Compiled, Folder, Generator, Project, Template, compile};
use barrow_session::Outcome;
use tempfile::TempDir;

pub const MANIFEST: &str = r#"Project(format: 1, name: "Test", start: "a", party: [(name: "Ada", hp: 50), (name: "Bram", hp: 50)],
    items: {"key": (name: "Key"), "gem": (), "torch": (effect: (kind: "light", rounds: 3))},
    monsters: {"goblin": (hp: 3, damage: 1, xp: 2), "dragon": (hp: 1000, damage: 100)})"#;

/// A corridor in a dungeon, from (1, 1), where the party starts, to (7, 1).
pub fn corridor(entities: &str, more: &str) -> String {
    format!(
        r##########"Level(dungeon: "d", terrain: ["#########", "#.......#", "#########"], {more}
        entities: {{"start": (at: (1, 1), kind: Start), {entities}}})"##########
    )
}

/// A project of these files, with [`MANIFEST`] unless they have their own.
pub fn project(files: &[(&str, &str)]) -> Project {
    let all = [("project.ron", MANIFEST)].into_iter().chain(files.iter().copied());
    Project::from_texts(&all.map(|(file, text)| (file.to_owned(), text.to_owned())).collect::<Vec<_>>()).unwrap()
}

pub fn compiled(project: &Project) -> Arc<Compiled> {
    Arc::new(compile(project, Vec::new(), &Generator::default(), &Progress::default()))
}

pub fn begin(project: &Project, seed: u64) -> Game {
    let compiled = compiled(project);
    Game::new(compiled.content().unwrap_or_else(|| panic!("{:#?}", compiled.findings)).clone(), seed)
}

/// A game on one level, with some triggers.
pub fn game(level: &str, triggers: &str) -> Game {
    begin(
        &project(&[
            ("levels/a.level.ron", level),
            ("triggers/main.triggers.ron", &format!("Triggers(triggers: [{triggers}])")),
        ]),
        1,
    )
}

/// Issues actions and consequences as files write them, with `;` between, and gives for each "ok"
/// or its rejection's code. A refusal must change nothing.
pub fn play(game: &mut Game, steps: &str) -> String {
    let step = |step: &str| {
        let before = (game.state().clone(), game.log().len());
        let result = match text::read::<Action>(step).value {
            Ok(action) => game.act(action),
            Err(_) => game.referee(&text::read(step).value.unwrap()),
        };
        assert!(
            result.is_ok() || before == (game.state().clone(), game.log().len()),
            "the refused {step} changed something"
        );
        result.map_or_else(|refusal| refusal.rejection.code(), |_| "ok")
    };
    steps.split(';').map(step).collect::<Vec<_>>().join(" ")
}

pub fn fired(game: &Game) -> String {
    Outcome::of(game).fired.join(" ")
}

/// A copy of a template in a folder of its own.
pub struct Copy(TempDir);

impl Copy {
    pub fn of(template: &str) -> Self {
        let copy = Self(TempDir::new().unwrap());
        Template::named(template).unwrap().create(&copy.root()).unwrap();
        copy
    }

    pub fn root(&self) -> PathBuf {
        self.0.path().join("Crypte é 地下")
    }

    pub fn path(&self, file: &str) -> String {
        self.root().join(file).to_str().unwrap().to_owned()
    }

    pub fn open(&self) -> Folder {
        Folder::open(&self.root()).unwrap()
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        barrow_engine::disk::write(Path::new(&self.path(file)), text.as_bytes()).unwrap();
    }

    pub fn replace(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "{file} has no {old}");
        self.write(file, &self.read(file).replace(old, new));
    }
}

/// The built program, with no display.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_barrow"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub messages: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap_or(-1), out, messages }
    }
}

impl Ran {
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn barrow(words: &[&str]) -> Ran {
    program().args(words).output().unwrap().into()
}

/// A state as it is after being written to a save and read again.
pub fn through_text(state: &barrow_crawl::State) -> barrow_engine::shared::Shared<barrow_crawl::State> {
    barrow_engine::text::read(&barrow_engine::text::write(state).unwrap()).value.unwrap()
}
