//! What the editor gets from the program and the system: the manual, file dialogs, the trash, and its folders.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use barrow_engine::jobs::Waker;
use barrow_ui::manual::{CONTENTS, Files};
use barrow_ui::{Host, Pick};
use etcetera::BaseStrategy;
use include_dir::{Dir, include_dir};

static DOCS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../docs");

fn manual() -> Files {
    let files = DOCS.files().chain(DOCS.dirs().flat_map(Dir::files));
    let files = files.map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    files.chain([(CONTENTS.to_owned(), &include_bytes!("../../../README.md")[..])]).collect()
}

fn pick(pick: Pick) -> Vec<PathBuf> {
    match pick {
        Pick::Folder => Vec::from_iter(rfd::FileDialog::new().pick_folder()),
        Pick::Import => {
            let dialog =
                rfd::FileDialog::new().add_filter("Maps, sprites and models", barrow_interop::FileKind::ENDINGS);
            Vec::from_iter(dialog.add_filter("Any file", &["*"]).pick_file())
        }
        Pick::Images => rfd::FileDialog::new().add_filter("PNG", &["png"]).pick_files().unwrap_or_default(),
    }
}

/// The surroundings of an editor in a window that this wakes.
pub fn host(waker: Waker) -> Host {
    let data = etcetera::choose_base_strategy().map_or_else(|_| std::env::temp_dir(), |base| base.data_dir());
    Host {
        waker,
        pick: Arc::new(pick),
        projects: etcetera::home_dir().unwrap_or_default().join("Barrow"),
        data: data.join("barrow").join("attic"),
        trash: Arc::new(crate::system::trash),
        launch: Arc::new(crate::system::launch),
        manual: manual(),
        seed: SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64,
    }
}
