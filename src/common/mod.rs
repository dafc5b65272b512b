//! What both dialects are built from and what every front end sees of them. It knows neither.

pub mod computer;
pub mod dialect;
pub mod disk;
pub mod error;
pub mod font;
pub mod keyboard;
pub mod limits;
pub mod ports;
pub mod program;
pub mod screen;
pub mod transcript;
