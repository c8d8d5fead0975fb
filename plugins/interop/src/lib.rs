//! Exchange with other programs: Tiled, LDtk, Aseprite and glTF.

pub mod clips;
