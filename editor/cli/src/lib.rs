//! The commands of the barrow program.
