//! One golden file, opened and ready to replay.

use std::path::{Path, PathBuf};

use crate::cli::failure::Failure;
use crate::cli::files;
use crate::cli::source::{Source, Surroundings};
use crate::common::keyboard::Script;
use crate::common::limits::TEST_STEPS;
use crate::machine::Machine;
use crate::replay::{Coverage, Finish, Golden, Player, Subject};

pub struct Case {
    pub golden: Golden,
    pub source: Source,
    pub script: Script,
    disk: Option<PathBuf>,
}

impl Case {
    /// `text` is what the golden file at `path` holds, or is about to.
    pub fn open(path: &Path, text: &str) -> Result<Self, Failure> {
        let placed = |error| Failure::in_file(path.display(), &error);
        let golden = Golden::parse(text).map_err(placed)?;
        let source = match &golden.subject {
            Subject::File(name) => Source::open(&files::folder_of(path).join(name), golden.dialect)?,
            Subject::Inline(listing) => {
                let source = Source::from_bytes(&path.to_string_lossy(), listing.as_bytes(), golden.dialect)?;
                Source { path: Some(path.to_owned()), ..source }
            }
        };
        let script = golden.script(source.listing.dialect()).map_err(placed)?;
        let disk = golden.disk.as_ref().map(|disk| files::folder_of(path).join(disk));
        Ok(Self { golden, source, script, disk })
    }

    pub fn machine(&self) -> Result<Machine, Failure> {
        let Golden { seed, eighty_columns, .. } = self.golden;
        self.source.machine(Surroundings { seed, eighty_columns, disk: self.disk.as_deref(), replaying: true })
    }

    pub fn max_steps(&self) -> u64 {
        self.golden.max_steps.unwrap_or(TEST_STEPS)
    }

    /// The dumps that the program gives under a script, and how it stopped.
    pub fn replay(&self, script: &Script, coverage: Option<&mut Coverage>) -> Result<(String, Finish), Failure> {
        let mut machine = self.machine()?;
        machine.feed(script);
        Ok(Player::new(machine.computer.as_mut(), Some(self.max_steps())).noting(coverage).play())
    }
}
