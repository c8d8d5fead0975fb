//! Loose props and pressure plates on Rapier.
