//! The documents of a Barrow project: load, save, check, rename and compile.
