//! The real program in a real window, on a virtual screen of its own. These need Xvfb, openbox,
//! xdotool, ImageMagick and a Vulkan driver, so they run only with `-- --ignored`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Copy, Ran, barrow, program};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[track_caller]
fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(150));
    }
}

struct Screen {
    display: String,
    home: tempfile::TempDir,
    _servers: Vec<Running>,
}

impl Screen {
    fn new() -> Self {
        let words = ["-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"];
        let mut server = Running(
            Command::new("Xvfb")
                .args(words)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb is installed"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let mut screen =
            Self { display: format!(":{number}"), home: tempfile::tempdir().unwrap(), _servers: vec![server] };
        let manager = screen
            .on(Command::new("openbox"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("openbox is installed");
        screen._servers.insert(0, Running(manager));
        wait_for("the window manager", || screen.xdotool("get_num_desktops").trim().parse::<u32>().ok());
        screen
    }

    fn on(&self, mut command: Command) -> Command {
        command
            .env("DISPLAY", &self.display)
            .env("HOME", self.home.path())
            .env("XDG_RUNTIME_DIR", self.home.path())
            .env_remove("DBUS_SESSION_BUS_ADDRESS")
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_DATA_HOME");
        command
    }

    fn xdotool(&self, words: &str) -> String {
        Ran::from(self.on(Command::new("xdotool")).args(words.split(' ')).output().expect("xdotool is installed")).out
    }

    /// Presses a shortcut, types and presses Enter, with no pause between.
    fn enter(&self, shortcut: &str, text: &str) {
        self.xdotool(&format!("key {shortcut} type {text}"));
        self.xdotool("key Return");
    }

    #[track_caller]
    fn wait_for_title(&self, title: &str) {
        wait_for(title, || (self.xdotool("getactivewindow getwindowname").trim() == title).then_some(()));
    }

    #[track_caller]
    fn start(&self, words: &[&str], title: &str) -> Running {
        let program = Running(self.on(program()).args(words).spawn().unwrap());
        self.wait_for_title(title);
        program
    }

    /// The share of the screen that is as green as the town's grass.
    fn grass(&self) -> f32 {
        self.share(|[r, g, b]| g > 110 && g.saturating_sub(r.max(b)) > 35)
    }

    /// The share of the screen's pixels that have some colour.
    fn share(&self, is_of_it: impl Fn([u8; 3]) -> bool) -> f32 {
        let png = self
            .on(Command::new("import"))
            .args(["-window", "root", "png:-"])
            .output()
            .expect("ImageMagick is installed")
            .stdout;
        let picture = image::load_from_memory(&png).unwrap().to_rgb8();
        picture.pixels().filter(|pixel| is_of_it(pixel.0)).count() as f32 / picture.pixels().len() as f32
    }

    /// Presses F8 until a recording verifies with the party on this cell, and returns its replay.
    fn record_until_at(&self, copy: &Copy, at: Value) -> Value {
        wait_for("a recording of the walk", || {
            self.xdotool("key F8 sleep 1");
            let replayed = barrow(&[
                "replay",
                &copy.path(&copy.open().recordings().pop()?),
                "--project",
                &copy.path(""),
                "--json",
            ]);
            assert_eq!(
                (replayed.status, &replayed.json()[0]["diverged_at"]),
                (0, &json!(null)),
                "{}",
                replayed.messages
            );
            replayed.json().pop().filter(|replay| replay["at"] == at)
        })
    }
}

#[test]
#[ignore = "needs a virtual screen"]
fn f5_plays_the_arrows_walk_and_f8_saves_a_recording_that_verifies_with_no_window() {
    let (screen, copy) = (Screen::new(), Copy::of("keep"));
    let _editor = screen.start(&[&copy.path("")], "The Keep - Barrow");
    screen.enter("ctrl+p", "gatehouse");
    wait_for("the town to give way to the gatehouse", || (screen.grass() < 0.01).then_some(()));
    screen.xdotool("key F5");
    wait_for("Bevy to draw the town in the viewport", || (screen.grass() > 0.08).then_some(()));
    screen.xdotool("key Up Up Up Up Up Up Down");
    let replay = screen.record_until_at(&copy, json!([16, 4]));
    assert_eq!(replay["fired"], json!(["approach"]));
}

#[test]
#[ignore = "needs a virtual screen"]
fn left_alone_the_editor_comes_to_rest_on_every_kind_of_tab() {
    let (screen, copy) = (Screen::new(), Copy::of("keep"));
    let editor = screen.start(&[&copy.path("")], "The Keep - Barrow");
    let ticks = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", editor.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>()
    };
    for tab in
        ["gatehouse", "cryptpipeline", "keeptrigger", "keeptileset", "vault", "figure", "knight", "warden", "world"]
    {
        screen.xdotool("mousemove 800 400");
        screen.enter("ctrl+p", tab);
        wait_for(&format!("a second without drawing on {tab}"), || {
            let before = ticks();
            std::thread::sleep(Duration::from_secs(1));
            (ticks() == before).then_some(())
        });
    }
}

#[test]
#[ignore = "needs a virtual screen"]
fn a_screen_reader_wakes_the_editor_and_reads_and_presses_its_controls() {
    let (screen, script) = (Screen::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/all/reader.py"));
    let mut session = screen.on(Command::new("dbus-run-session"));
    // Debian's own Python is the one that has pyatspi.
    let ran =
        session.args(["/usr/bin/python3", script]).arg(program().get_program()).env("GSETTINGS_BACKEND", "memory");
    assert!(ran.stdout(Stdio::null()).status().expect("D-Bus is installed").success());
}

#[test]
#[ignore = "needs a virtual screen"]
fn quick_shortcuts_edit_undo_and_save_and_a_change_on_disk_reloads() {
    let (screen, copy) = (Screen::new(), Copy::of("keep"));
    let mut editor = screen.start(&[&copy.path("")], "The Keep - Barrow");
    screen.enter("ctrl+n", "vault");
    screen.wait_for_title("* The Keep - Barrow");
    screen.xdotool("key ctrl+z");
    screen.wait_for_title("The Keep - Barrow");
    screen.xdotool("key ctrl+y ctrl+s");
    wait_for("the new level's file", || copy.open().project().levels.contains_key("vault").then_some(()));
    copy.replace("project.ron", "The Keep", "Pulled");
    screen.wait_for_title("Pulled - Barrow");
    screen.xdotool("key ctrl+q");
    assert!(wait_for("the editor to quit", || editor.0.try_wait().unwrap()).success());
    assert!(
        std::fs::read_to_string(screen.home.path().join(".config/barrow/settings.ron"))
            .unwrap()
            .contains("id: \"town\""),
        "the open tabs are remembered"
    );
}

#[test]
#[ignore = "needs a virtual screen"]
fn the_game_plays_and_records_in_a_window_of_its_own() {
    let (screen, copy) = (Screen::new(), Copy::of("keep"));
    let mut game = screen.start(&["play", &copy.path(""), "--record", &copy.path("whole.rec")], "The Keep");
    wait_for("the town behind the title screen", || (screen.grass() > 0.0).then_some(()));
    screen.xdotool("key Return");
    wait_for("the town", || (screen.grass() > 0.15).then_some(()));
    screen.xdotool("key Up Left");
    screen.record_until_at(&copy, json!([15, 8]));

    screen.xdotool("key F12");
    let shot = wait_for("the screenshot", || {
        image::open(std::fs::read_dir(copy.path("screenshots")).ok()?.next()?.ok()?.path()).ok()
    });
    let shot = shot.into_rgb8();
    assert!((20..120).any(|y| shot[(80, y)].0 == [0x74, 0xcc, 0x8c]), "the picture has the HUD's health bars");
    screen.xdotool("key Escape Down Return Return");
    wait_for("the save in the first slot", || {
        std::path::Path::new(&copy.path("saves/slot1.save")).exists().then_some(())
    });
    screen.xdotool("key alt+F4");
    assert!(wait_for("the game to end", || game.0.try_wait().unwrap()).success());
    assert_eq!(barrow(&["replay", &copy.path("whole.rec"), "--json"]).json()[0]["at"], json!([15, 8]));
}

#[test]
#[ignore = "needs a virtual screen"]
fn the_title_screen_shows_the_projects_own_hero() {
    let (screen, copy) = (Screen::new(), Copy::of("keep"));
    image::RgbImage::from_pixel(160, 168, image::Rgb([255, 0, 255])).save(copy.path("art/knight.png")).unwrap();
    let _game = screen.start(&["play", &copy.path("")], "The Keep");
    // The one who stands in the town is behind the veil, and so of another colour.
    wait_for("the hero", || (screen.share(|color| color == [255, 0, 255]) > 0.003).then_some(()));
}

#[test]
#[ignore = "needs a virtual screen"]
fn a_layer_with_parallax_follows_the_camera_in_play() {
    let (screen, copy) = (Screen::new(), Copy::of("keep"));
    image::RgbImage::from_pixel(32, 32, image::Rgb([255, 0, 255])).save(copy.path("moon.png")).unwrap();
    // It lies far outside the town, so only parallax can bring it into view.
    let moon = r#"(id: "moon", offset: (9000.0, 9000.0), parallax: (0.0, 0.0), kind: Image(image: "moon.png")),"#;
    let (file, last) = ("levels/town.level.ron", r#"(id: "entities", kind: Entities),"#);
    copy.replace(file, last, &format!("{last} {moon}"));
    copy.replace(file, "layers: [", "parallax_origin: (8980.0, 9040.0), layers: [");
    let _game = screen.start(&["play", &copy.path("")], "The Keep");
    wait_for("the town behind the title screen", || (screen.grass() > 0.0).then_some(()));
    screen.xdotool("key Return");
    wait_for("the moon", || (screen.share(|color| color == [255, 0, 255]) > 0.001).then_some(()));
}

#[test]
#[ignore = "needs a virtual screen"]
fn the_exported_keep_plays_from_a_moved_folder_with_no_project_and_its_recording_verifies() {
    let (screen, copy) = (Screen::new(), Copy::of("keep"));
    let (written, moved) = (copy.path("out"), screen.home.path().join("Jeu é 地下"));
    let exported = barrow(&["export", &copy.path(""), "--format", "game", "--out", &written]);
    assert_eq!((exported.status, exported.messages.as_str()), (0, ""));
    std::fs::rename(written, &moved).unwrap();
    drop(copy);

    let mut game = Running(screen.on(Command::new(moved.join("the-keep"))).current_dir("/").spawn().unwrap());
    screen.wait_for_title("The Keep");
    wait_for("the town behind the title screen", || (screen.grass() > 0.0).then_some(()));
    screen.xdotool("key Return");
    wait_for("the town", || (screen.grass() > 0.15).then_some(()));
    screen.xdotool("key Up Left");
    let project = Copy::of("keep");
    wait_for("a recording of the walk", || {
        screen.xdotool("key F8 sleep 1");
        let last = std::fs::read_dir(moved.join("recordings")).ok()?.map(|file| file.unwrap().path()).max()?;
        let replayed = barrow(&["replay", last.to_str()?, "--project", &project.path(""), "--json"]);
        assert_eq!(replayed.status, 0, "{}", replayed.messages);
        (replayed.json()[0]["at"] == json!([15, 8])).then_some(())
    });
    screen.xdotool("key Escape Down Return Return");
    wait_for("the save in the first slot", || moved.join("saves/slot1.save").exists().then_some(()));
    screen.xdotool("key alt+F4");
    assert!(wait_for("the game to end", || game.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs a virtual screen"]
fn with_no_graphics_adapter_a_plain_message_says_so() {
    let screen = Screen::new();
    let nowhere = screen.home.path().join("no-driver.json");
    let ran = Ran::from(
        screen.on(program()).env("VK_DRIVER_FILES", &nowhere).env("VK_ICD_FILENAMES", &nowhere).output().unwrap(),
    );
    assert!(
        ran.status == 2
            && ran.messages.contains("no graphics adapter")
            && ran.messages.contains("replay")
            && !ran.messages.contains("panicked"),
        "{}",
        ran.messages
    );
}

#[test]
#[ignore = "needs a virtual screen"]
fn a_missing_system_library_is_named() {
    let screen = Screen::new();
    for library in ["libXcursor.so", "libXi.so", "libxkbcommon-x11.so"] {
        // An empty file that is found first stands for a library that is not there.
        let shadows = tempfile::tempdir().unwrap();
        for ending in ["", ".0", ".1", ".6"] {
            std::fs::write(shadows.path().join(format!("{library}{ending}")), "").unwrap();
        }
        let ran = Ran::from(screen.on(program()).env("LD_LIBRARY_PATH", shadows.path()).output().unwrap());
        assert!(ran.status == 2 && ran.messages.contains(&format!("the system library {library}")), "{}", ran.messages);
    }
}

#[test]
#[ignore = "needs a virtual screen"]
fn killed_five_seconds_after_an_edit_the_editor_offers_it_back() {
    let (screen, copy) = (Screen::new(), Copy::of("keep"));
    let editor = screen.start(&[&copy.path("")], "The Keep - Barrow");
    screen.enter("ctrl+n", "vault");
    screen.wait_for_title("* The Keep - Barrow");
    std::thread::sleep(Duration::from_secs(5));
    drop(editor);
    assert!(!copy.open().project().levels.contains_key("vault"));
    let _editor = screen.start(&[&copy.path("")], "The Keep - Barrow");
    wait_for("the recovered level's file", || {
        screen.xdotool("key Return sleep 0.5 key ctrl+s");
        copy.open().project().levels.contains_key("vault").then_some(())
    });
}

#[test]
#[ignore = "needs a virtual screen"]
fn chinese_names_are_drawn_as_their_own_letters_and_not_as_like_boxes() {
    let (screen, copy) = (Screen::new(), Copy::of("keep"));
    copy.write("levels/地.level.ron", r#"Level(terrain: ["."])"#);
    let _editor = screen.start(&[&copy.path("")], "The Keep - Barrow");
    let tree = || {
        let words = ["-window", "root", "-crop", "110x200+60+150", "rgb:-"];
        screen.on(Command::new("import")).args(words).output().unwrap().stdout
    };
    let at_rest = || {
        let before = tree();
        std::thread::sleep(Duration::from_secs(1));
        Some(tree()).filter(|now| *now == before && now.iter().any(|channel| *channel > 200))
    };
    let earth = wait_for("the project tree", at_rest);
    std::fs::rename(copy.path("levels/地.level.ron"), copy.path("levels/下.level.ron")).unwrap();
    wait_for("another letter in the tree", || at_rest().filter(|under| *under != earth));
}

#[test]
#[ignore = "needs a virtual screen"]
fn in_the_game_latin_letters_beside_a_chinese_one_are_their_own_and_not_like_boxes() {
    let gold_of = |name: &str| {
        let (screen, copy) = (Screen::new(), Copy::of("starter"));
        let manifest = copy.read("project.ron");
        let old = manifest.lines().find(|line| line.trim_start().starts_with("name:")).unwrap();
        copy.write("project.ron", &manifest.replace(old, &format!("name: \"{name}\",")));
        let _game = screen.start(&["play", &copy.path("")], name);
        let gold = || screen.share(|pixel| pixel == [0xf4, 0xb8, 0x60]);
        wait_for("the title screen", || (gold() > 0.0).then_some(()));
        std::thread::sleep(Duration::from_secs(2));
        gold()
    };
    let (thin, wide) = (gold_of("地 iiiiiiii"), gold_of("地 WWWWWWWW"));
    assert!(wide > thin * 1.3, "{thin} and {wide}");
}
