//! The panels, driven by real clicks, drags and keys.
#![cfg(test)]

mod driver;
mod shell;
