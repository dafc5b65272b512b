//! `typein list`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::failure::Failure;
use super::options::dialect_parser;
use super::source::Source;
use crate::common::dialect::Dialect;
use crate::load::clean_text;

#[derive(Args)]
pub struct List {
    /// A listing, a .p or tokenised file, a disk image or IMAGE.DSK:NAME, or - for standard input
    file: PathBuf,
    /// Which BASIC it is [default: told from the listing]
    #[arg(long, value_parser = dialect_parser(), ignore_case = true)]
    dialect: Option<Dialect>,
}

impl List {
    pub fn execute(self) -> Result<(), Failure> {
        let source = Source::open_or_catalog(&self.file, self.dialect)?;
        source.tell_warnings();
        io::stdout().write_all(clean_text(&source.listing.program).as_bytes())?;
        source.expect_whole()
    }
}
