//! `--record`: keeps a sitting as a golden file.

use std::path::{Component, Path, PathBuf};

use super::failure::{Failure, note};
use super::files;
use super::source::{Source, Surroundings};
use crate::common::keyboard::Cue;
use crate::replay::{Golden, Player, Recording, Subject};

/// `steps` is how many statements the sitting ran.
pub fn save(
    path: &Path,
    source: &Source,
    surroundings: Surroundings<'_>,
    log: Vec<Cue>,
    steps: u64,
) -> Result<(), Failure> {
    let _ = (path, source, surroundings, log, steps);
    todo!()
}
