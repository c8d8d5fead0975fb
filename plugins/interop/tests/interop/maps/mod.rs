//! Tiled and LDtk in and out, and the other exports of data.

mod exports;
mod ldtk;
mod playing;
mod safety;
mod terrain_sets;
mod tiled_in;
mod tiled_out;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use barrow_engine::jobs::Progress;
use barrow_interop::{Choices, Error, Export, Exported, Format, Import, Report};
use barrow_project::{Folder, Generator, Level, Pictures, Project, ShotSize, Template, compile};
use barrow_tiles::{Layer, LayerKind, Picture, TileLayer, tree};
use tempfile::TempDir;

/// A tileset of `sheet.png`, whose 4×4 tiles of 4 pixels all differ, also from their own mirror images.
pub const TILESET: &str =
    r#"<tileset firstgid="1" name="sheet" tilewidth="4" tileheight="4"><image source="sheet.png"/></tileset>"#;

/// A folder of files to import, in which projects and exports are made too.
pub struct Desk(pub TempDir);

/// A project on disk, with the report of the import that made it.
pub struct Made {
    pub folder: Folder,
    pub project: Project,
    pub report: Report,
}

pub fn sheet(width: u32, height: u32) -> Vec<u8> {
    let pixel = |at: u32| [(at % width * 13) as u8, (at / width * 13) as u8, (at * 7) as u8, 255];
    Picture::new(width, height, (0..width * height).flat_map(pixel).collect()).unwrap().to_png().unwrap()
}

/// A map of so many cells of 4 pixels, with more attributes, that holds [`TILESET`] and then `body`.
pub fn map((width, height): (i32, i32), attributes: &str, body: &str) -> String {
    format!(r#"<map width="{width}" height="{height}" tilewidth="4" tileheight="4" {attributes}>{TILESET}{body}</map>"#)
}

pub fn csv(name: &str, gids: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{gids}</data></layer>"#)
}

/// Every file under a folder, by its path from there.
pub fn files(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path());
    let under = entries.flat_map(|path| match path.is_dir() {
        true => files(&path)
            .into_iter()
            .map(|(file, bytes)| (Path::new(path.file_name().unwrap()).join(file), bytes))
            .collect(),
        false => vec![(path.file_name().unwrap().into(), fs::read(&path).unwrap_or_default())],
    });
    under.collect()
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.put("sheet.png", sheet(16, 16));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn fresh(&self, stem: &str) -> PathBuf {
        (1..).map(|number| self.path(&format!("{stem}{number}"))).find(|path| !path.exists()).unwrap()
    }

    /// Imports a file of the desk into a new project, and reads that from its files again.
    pub fn try_import(&self, name: &str, choices: &Choices) -> Result<Made, Error> {
        let root = self.fresh("project");
        let import = Import::read_with(&self.path(name), &root, &Project::default(), choices, &Progress::default())?;
        import.create(&root)?;
        let folder = Folder::open(&root).unwrap();
        assert_eq!(folder.project(), import.project, "the files hold what was imported");
        Ok(Made { project: folder.project(), folder, report: import.report })
    }

    pub fn import(&self, name: &str) -> Made {
        self.try_import(name, &Choices::default()).unwrap()
    }

    /// Writes a file and imports it.
    pub fn made_of(&self, name: &str, content: impl AsRef<[u8]>) -> Made {
        self.put(name, content);
        self.import(name)
    }

    /// Why a file cannot be imported.
    pub fn refusal(&self, content: impl AsRef<[u8]>) -> String {
        self.put("bad", content);
        self.try_import("bad", &Choices::default()).err().expect("the file is refused").0
    }

    pub fn sample(&self, name: &str) -> Made {
        let root = self.fresh("sample");
        Template::named(name).unwrap().create(&root).unwrap();
        let folder = Folder::open(&root).unwrap();
        Made { project: folder.project(), folder, report: Report::default() }
    }

    /// Exports to the desk's folder `out`.
    pub fn export(&self, made: &Made, format: Format) -> Exported {
        made.export(&Export::new(format, self.path("out"))).unwrap()
    }
}

impl Made {
    pub fn export(&self, export: &Export) -> Result<Exported, Error> {
        export.run(&self.folder, &self.project, &Progress::default())
    }

    pub fn level(&self) -> &Level {
        self.project.levels.values().next().unwrap()
    }

    pub fn level_mut(&mut self) -> &mut Level {
        self.project.levels.values_mut().next().unwrap()
    }

    pub fn layer(&self, id: &str) -> &Layer {
        tree::find(&self.level().layers, id).unwrap()
    }

    pub fn tiles(&self, id: &str) -> &TileLayer {
        let LayerKind::Tiles(tiles) = &self.layer(id).kind else { panic!("{id} has no tiles") };
        tiles
    }

    pub fn rows(&self) -> Vec<String> {
        self.level().terrain.rows().collect()
    }

    pub fn skips(&self, words: &str) -> bool {
        self.report.skipped.iter().any(|note| note.contains(words))
    }

    /// The messages of the errors that stop play.
    pub fn errors(&self) -> Vec<String> {
        let compiled = compile(&self.project, self.folder.findings(), &Generator::default(), &Progress::default());
        compiled.blockers().map(|finding| finding.message.clone()).collect()
    }

    /// The art of a level as it is played.
    pub fn picture_of(&self, id: &str) -> Picture {
        let compiled = compile(&self.project, Vec::new(), &Generator::default(), &Progress::default());
        let pictures = Pictures::default().read_again(self.folder.root(), &Pictures::wanted(&compiled.uses));
        let art = self.project.art(&pictures);
        self.project.shot(&compiled.levels[id], &art, ShotSize::Scale(1.0), false).unwrap().picture
    }

    pub fn picture(&self) -> Picture {
        self.picture_of(self.project.levels.keys().next().unwrap())
    }
}

/// Whether two pictures are the same but for rounding.
pub fn alike(a: &Picture, b: &Picture) -> bool {
    a.rect() == b.rect() && a.rgba().iter().zip(b.rgba()).all(|(a, b)| a.abs_diff(*b) <= 2)
}
