//! A listing, and where it came from.

use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::files;
use crate::common::computer::{Fault, Setup};
use crate::common::dialect::Dialect;
use crate::common::harmless;
use crate::load::Listing;
use crate::machine::Machine;

pub struct Source {
    /// What messages call it.
    pub name: String,
    /// As the user gave it. A bundled game or standard input has none.
    pub path: Option<PathBuf>,
    pub listing: Listing,
}

/// What a machine is given besides its program.
#[derive(Clone, Copy, Default)]
pub struct Surroundings<'a> {
    pub seed: Option<u16>,
    pub eighty_columns: bool,
    /// The folder that `--disk` named.
    pub disk: Option<&'a Path>,
    /// A replay leaves nothing behind: what it writes to the disk stays in memory.
    pub replaying: bool,
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path, dialect: Option<Dialect>) -> Result<Self, Failure> {
        let bytes = files::read(path)?;
        if files::is_stdin(path) {
            return Self::from_bytes("<stdin>", &bytes, dialect);
        }
        Ok(Self { path: Some(path.to_owned()), ..Self::from_bytes(&path.to_string_lossy(), &bytes, dialect)? })
    }

    pub fn from_bytes(name: &str, bytes: &[u8], dialect: Option<Dialect>) -> Result<Self, Failure> {
        let listing = Listing::read(bytes, dialect).map_err(|error| Failure::in_file(name, &error))?;
        Ok(Self { name: name.to_owned(), path: None, listing })
    }

    pub fn setup(&self, surroundings: Surroundings<'_>) -> Result<Setup, Failure> {
        Ok(Setup { seed: surroundings.seed, eighty_columns: surroundings.eighty_columns, disk: None })
    }

    /// A machine that is ready to run this listing.
    pub fn machine(&self, surroundings: Surroundings<'_>) -> Result<Machine, Failure> {
        Machine::set_up(&self.listing, self.setup(surroundings)?).map_err(|error| Failure::in_file(&self.name, &error))
    }

    /// Explains a BASIC error.
    pub fn failure(&self, fault: &Fault) -> Failure {
        Failure::Rendered { text: harmless(&format!("{}: {fault}", self.name)), status: Failure::PROGRAM }
    }
}
