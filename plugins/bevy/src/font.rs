//! A font of the system's for the letters that ours lacks.

use std::sync::LazyLock;

use fontdb::{Database, Family, Query};

/// Families that have Chinese, Japanese and Korean, on Linux, macOS and Windows.
const FAMILIES: &[&str] = &[
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Droid Sans Fallback",
    "PingFang SC",
    "Hiragino Sans GB",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "Arial Unicode MS",
    "Unifont",
];

/// A font file, and which of the faces in it is meant.
pub struct SystemFont {
    /// The file.
    pub bytes: Vec<u8>,
    /// The face.
    pub index: u32,
}

/// The system's font for Chinese, Japanese and Korean, if it has one. The first call searches the
/// disk, so make it off the main thread where that matters.
pub fn system_font() -> Option<&'static SystemFont> {
    static FONT: LazyLock<Option<SystemFont>> = LazyLock::new(|| {
        let mut fonts = Database::new();
        fonts.load_system_fonts();
        let families: Vec<_> = FAMILIES.iter().map(|name| Family::Name(name)).collect();
        let face = fonts.query(&Query { families: &families, ..Query::default() })?;
        fonts.with_face_data(face, |bytes, index| SystemFont { bytes: bytes.to_vec(), index })
    });
    FONT.as_ref()
}
