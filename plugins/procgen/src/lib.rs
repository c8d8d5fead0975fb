//! Map generation as a pipeline of passes.
