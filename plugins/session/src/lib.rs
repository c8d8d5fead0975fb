//! The running game as one value, with scenarios and replay.
