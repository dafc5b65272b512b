//! The subcommands and flags, from which `--help`, the man page and the completions are all made.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use super::failure::Failure;
use super::source::Surroundings;
use super::speed::Speed;
use super::{check, convert, list, play, replay, run, test};
use crate::common::dialect::Dialect;
use crate::common::harmless;

const EXAMPLES: &str = "\
Examples:
  typein play truffles                  Play a bundled game
  typein game.bas                       Run a listing, whichever BASIC it is in
  echo 5 | typein run sum.bas           Answer its INPUT from a pipe
  typein --dialect zx81                 Type in a listing at the ZX81's prompt
  typein check game.bas                 Hunt for typing mistakes
  typein game.bas --record win.golden   Play by hand, and keep the sitting as a test
  typein test                           Replay the tests in this folder

Exit status: 0 when the program ends or stops, 1 for a BASIC error or a failed check or test,
2 for bad usage or a file that cannot be read or written.";

/// Runs Applesoft and ZX81 type-in listings in a terminal, exactly as the real machines did.
///
/// With a FILE, runs it. With nothing, opens the machine's prompt.
#[derive(Parser)]
#[command(name = "typein", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A listing to run, as `typein run` takes it
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub options: RunOptions,
}

// Only the chosen subcommand's flags are built, which shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Play Mastermind, Truffles or SuperSpy
    Play(play::Play),
    /// Run a listing, a saved program or a program on a disk image
    Run(run::Run),
    /// Find typing mistakes without running
    Check(check::Check),
    /// Print any listing or saved program as clean text
    List(list::List),
    /// Write a program as text, as a ZX81 .p file or as tokenised Applesoft
    Convert(convert::Convert),
    /// Replay golden files, and compare the screens
    Test(test::Test),
    /// Watch a golden file being replayed
    Replay(replay::Replay),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

// What `run`, `play` and the prompt have in common. A doc comment here would replace theirs in `--help`.
#[derive(Args, Clone, Default)]
pub struct RunOptions {
    /// Which BASIC it is [default: told from the listing]
    #[arg(long, value_parser = dialect_parser(), ignore_case = true)]
    pub dialect: Option<Dialect>,
    /// Go on to the prompt when the program stops
    #[arg(short, long, conflicts_with = "dump")]
    pub interactive: bool,
    /// `real`, `max`, or a multiple of the real pace such as 4 [default: real on a terminal, else max]
    #[arg(long)]
    pub speed: Option<Speed>,
    /// Fix chance, with a number from 1 to 65535
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub seed: Option<u16>,
    /// Keys to press first, such as 'Y{enter}{wait 5}3'
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true, help_heading = "Replay")]
    pub keys: Option<String>,
    /// Take the key script from a file
    #[arg(long, value_name = "FILE", conflicts_with = "keys", help_heading = "Replay")]
    pub keys_file: Option<PathBuf>,
    /// Stop after this many statements
    #[arg(long, value_name = "N", help_heading = "Replay")]
    pub max_steps: Option<u64>,
    /// Print the screen as text at each {snap} and at the end, with no terminal and no clock
    #[arg(long, help_heading = "Replay")]
    pub dump: bool,
    /// Keep this sitting as a golden test
    #[arg(long, value_name = "NAME.golden", help_heading = "Replay")]
    pub record: Option<PathBuf>,
    /// Save the last screen as a picture
    #[arg(long, value_name = "FILE.png", help_heading = "Output")]
    pub screenshot: Option<PathBuf>,
    /// Add what LPRINT, LLIST, COPY and PR#1 print to this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub printer: Option<PathBuf>,
    /// Say on stderr how many statements ran, and how long the real machine would have taken
    #[arg(long, help_heading = "Output")]
    pub stats: bool,
    /// The folder that DOS commands may read and write [default: read the listing's, write one of its own]
    #[arg(long, value_name = "DIR", help_heading = "Apple II")]
    pub disk: Option<PathBuf>,
    /// Start with text this wide, as PR#3 does for 80
    #[arg(long, value_name = "N", value_parser = ["40", "80"], help_heading = "Apple II")]
    pub columns: Option<String>,
}

impl RunOptions {
    /// Unless they are dumped or seeded, two sittings differ.
    pub fn surroundings(&self) -> Surroundings<'_> {
        Surroundings {
            seed: self.seed.or_else(|| (!self.dump).then(|| rand::random_range(1..=u16::MAX))),
            eighty_columns: self.columns.as_deref() == Some("80"),
            disk: self.disk.as_deref(),
            replaying: self.dump,
        }
    }
}

pub fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.map(Dialect::name))
        .try_map(|name| Dialect::named(&name).ok_or("no such dialect"))
}

impl Arguments {
    pub fn read() -> Result<Self, Failure> {
        Self::try_parse().map_err(|error| {
            // The message repeats the argument, which may hold escape sequences, so it is made again from tame ones.
            let tame = std::env::args_os().map(|argument| harmless(&argument.to_string_lossy()));
            let error = Self::try_parse_from(tame).err().unwrap_or(error);
            // There is nowhere left to report a failure to print.
            let _ = error.print();
            Failure::Quiet(u8::try_from(error.exit_code()).unwrap_or(Failure::USAGE))
        })
    }
}
