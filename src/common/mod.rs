//! What both dialects are built from and what every front end sees of them. It knows neither.

pub mod computer;
pub mod dialect;
pub mod disk;
pub mod error;
pub mod font;
mod harmless;
pub mod keyboard;
pub mod limits;
pub mod ports;
pub mod program;
pub mod rom;
pub mod screen;
pub mod token_spans;
pub mod transcript;
mod zeroed;

pub use harmless::{control_for, harmless};
pub use zeroed::zeroed;

/// Settings for a property test that tries the same cases every time.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1982), failure_persistence: None, ..Config::default() }
}
