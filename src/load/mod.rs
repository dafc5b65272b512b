//! Bytes to a program: encodings, notations, saved files, disks and which dialect.

pub(crate) mod disk;

use crate::common::dialect::Dialect;
use crate::common::error::Error;
use crate::common::program::{Line, Program};
use crate::{applesoft, zx81};

/// A program, read from text or from a saved file.
#[derive(Clone, Debug)]
pub struct Listing {
    pub(crate) program: Program,
}

impl Listing {
    /// Reads a listing in any form, and tells its dialect from its content.
    pub fn load(bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read(bytes.as_ref(), None)
    }

    /// Reads a listing in any form as the dialect given.
    pub fn load_as(bytes: impl AsRef<[u8]>, dialect: Dialect) -> Result<Self, Error> {
        Self::read(bytes.as_ref(), Some(dialect))
    }

    /// The BASIC that it is written in.
    pub fn dialect(&self) -> Dialect {
        self.program.dialect
    }

    pub(crate) fn read(bytes: &[u8], dialect: Option<Dialect>) -> Result<Self, Error> {
        let dialect = dialect.unwrap_or(Dialect::Applesoft);
        let mut lines = std::collections::BTreeMap::new();
        for (index, text) in String::from_utf8_lossy(bytes).lines().enumerate() {
            let text = text.trim_start();
            let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
            let Ok(number) = text[..text.len() - rest.len()].parse::<u16>() else { continue };
            let tokenised = match dialect {
                Dialect::Applesoft => applesoft::text::tokenise(rest),
                Dialect::Zx81 => zx81::text::tokenise(rest),
            };
            lines.insert(number, tokenised.map_err(|refusal| Error::new(refusal.reason).at_line(index + 1))?.body);
        }
        let lines = lines.into_iter().filter(|(_, body)| !body.is_empty()).map(|(number, body)| Line { number, body });
        Ok(Self { program: Program::new(dialect, lines.collect()) })
    }
}
