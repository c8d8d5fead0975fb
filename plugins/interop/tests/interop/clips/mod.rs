//! Clips from Aseprite files, sheet JSON and glTF models.

mod ase;
mod flattening;
