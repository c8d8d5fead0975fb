//! Patterns, conditions, consequences and the trigger interpreter.
