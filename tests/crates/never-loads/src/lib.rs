//! A load's checks must stop no build that names no load. `.ci/never-loads` tries each kind of build.

pub mod game;
