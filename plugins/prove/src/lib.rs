//! The search for wins and soft-locks.
