//! Which BASIC a listing is written in.

use std::fmt;

/// A BASIC, and with it the machine that runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Applesoft on a 48K Apple II Plus.
    Applesoft,
    /// Sinclair BASIC on a 16K ZX81 or Timex Sinclair 1000.
    Zx81,
}

impl Dialect {
    pub(crate) const ALL: [Self; 2] = [Self::Applesoft, Self::Zx81];

    /// The spelling in flags, golden files and dumps.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Applesoft => "applesoft",
            Self::Zx81 => "zx81",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.name().eq_ignore_ascii_case(name))
    }

    /// The highest line number.
    pub(crate) const fn last_line(self) -> u16 {
        match self {
            Self::Applesoft => 63999,
            Self::Zx81 => 9999,
        }
    }

    /// The machine, as a message names it.
    pub(crate) fn machine(self) -> &'static str {
        match self {
            Self::Applesoft => "Apple II",
            Self::Zx81 => "ZX81",
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
