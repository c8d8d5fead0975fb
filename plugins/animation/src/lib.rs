//! Animation graphs, clips and tweens.
