//! The rules of the built-in dungeon crawl: commands in, events out.
