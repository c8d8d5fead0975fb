//! The Bevy host of the Barrow editor: window, viewport, dialogs and file watching.
