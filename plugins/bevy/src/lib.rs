//! The Bevy plugin that draws and plays a Barrow project.
