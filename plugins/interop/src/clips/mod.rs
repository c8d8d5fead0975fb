//! Animation clips from Aseprite files, sheet JSON and glTF models.

pub mod aseprite;
