//! The panels of the Barrow editor, in plain egui.
