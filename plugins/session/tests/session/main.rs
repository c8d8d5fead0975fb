//! The session's tests.
#![cfg(test)]

mod debugging;
