//! Exchange with other programs: Tiled, LDtk, Aseprite and glTF.
