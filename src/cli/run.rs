//! `typein run`, and the sitting that `play` and the bare prompt share with it.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, CommandFactory};

use super::arguments::{Arguments, RunOptions};
use super::console::{Console, Front};
use super::failure::{self, Failure, tell};
use super::pipe::Pipe;
use super::printer::Printer;
use super::prompt::Prompt;
use super::source::Source;
use super::terminal::Outcome;
use super::{files, record};
use crate::common::computer::{Computer, Ending};
use crate::common::dialect::Dialect;
use crate::common::keyboard::Script;
use crate::common::program::Program;
use crate::picture;
use crate::replay::Finish;

/// How alike a mistyped subcommand and a real one must be for the one to suggest the other.
const LIKENESS: f64 = 0.7;

#[derive(Args)]
pub struct Run {
    /// A listing, a .p or tokenised file, IMAGE.DSK:NAME, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: RunOptions,
}

impl Run {
    pub fn execute(self) -> Result<(), Failure> {
        run_file(&self.file, &self.options)
    }
}

/// `typein` with no subcommand.
pub fn bare(file: Option<&Path>, options: &RunOptions) -> Result<(), Failure> {
    match file {
        Some(file) => mistyped_subcommand(file).map_or_else(|| run_file(file, options), Err),
        None => open_prompt(options),
    }
}

/// Whether there is a terminal that can show the machine's screen.
pub fn has_screen() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb")
}

/// Whether its keyboard is standard input too.
pub fn has_terminal() -> bool {
    has_screen() && io::stdin().is_terminal()
}

fn mistyped_subcommand(file: &Path) -> Option<Failure> {
    let word = file.to_str().filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()) && !file.exists())?;
    let command = Arguments::command();
    let mut names = command.get_subcommands().map(clap::Command::get_name);
    let meant = names.find(|name| strsim::normalized_damerau_levenshtein(name, word) >= LIKENESS)?;
    Some(Failure::Usage(format!("there is no file or subcommand `{word}`; did you mean `typein {meant}`?")))
}

fn run_file(file: &Path, options: &RunOptions) -> Result<(), Failure> {
    // A listing that came down standard input leaves the keyboard to the terminal.
    let on_terminal = has_terminal() || files::is_stdin(file) && has_screen();
    let source = Source::open_or_catalog(file, options.dialect)?;
    source.tell_warnings();
    sit(source, options, on_terminal)
}

fn open_prompt(options: &RunOptions) -> Result<(), Failure> {
    if options.dump || options.record.is_some() {
        return Err(Failure::Usage("--dump and --record need a listing to run".to_owned()));
    }
    let source = Source::typed(Program::new(options.dialect.unwrap_or(Dialect::Applesoft), Vec::new()));
    let mut computer = source.computer(options.surroundings())?;
    let console = connect(computer.as_mut(), &script(&source, options)?, options, has_terminal())?;
    Prompt::new(computer, console, source, options)?.converse()
}

/// Runs a listing, and does all that the options ask for before and after.
pub fn sit(source: Source, options: &RunOptions, on_terminal: bool) -> Result<(), Failure> {
    let script = script(&source, options)?;
    let surroundings = options.surroundings();
    let mut computer = source.machine(surroundings)?.computer;
    let mut console = connect(computer.as_mut(), &script, options, on_terminal)?;
    if let (Some(_), Some(log)) = (&options.record, console.log(computer.as_mut())) {
        *log = Some(Vec::new());
    }

    let outcome = console.run(computer.as_mut())?;

    if let Some(path) = &options.record {
        let given = console.log(computer.as_mut()).and_then(Option::take).unwrap_or_default();
        let steps = console.broke_at.unwrap_or(computer.progress().steps);
        record::save(path, &source, surroundings, script.cues().chain(given).collect(), steps)?;
    }
    let result = match &outcome {
        Outcome::Finished(Finish::Ended(Ending { fault: Some(fault), .. })) => Err(source.failure(fault)),
        Outcome::Finished(_) | Outcome::Left => Ok(()),
        Outcome::Signalled(signal) => Err(Failure::signalled(*signal)),
    };
    if options.interactive && matches!(outcome, Outcome::Finished(_)) {
        let mut prompt = Prompt::new(computer, console, source, options)?;
        result.unwrap_or_else(|failure| prompt.complain(&failure));
        return prompt.converse();
    }
    wind_up(computer.as_mut(), &mut console, options).and(result)
}

fn connect(
    computer: &mut dyn Computer,
    script: &Script,
    options: &RunOptions,
    on_terminal: bool,
) -> Result<Console, Failure> {
    options.record.iter().chain(&options.screenshot).try_for_each(|path| files::check_writable(path))?;
    computer.ports().keyboard.queue(script.cues());
    let printer = Printer::open(options.printer.as_deref())?;
    printer.attach(computer.ports());
    let front = match (options.dump, on_terminal) {
        (true, _) => Front::Dump,
        (false, true) => Front::Terminal,
        (false, false) => Front::Pipe(Pipe::new()),
    };
    Ok(Console::new(front, printer, options.speed, options.max_steps))
}

/// What the options ask for when the sitting is over.
pub fn wind_up(computer: &mut dyn Computer, console: &mut Console, options: &RunOptions) -> Result<(), Failure> {
    if let Some(path) = &options.screenshot {
        files::write(path, &picture::png(&computer.screen()))?;
    }
    computer.ports().caveat.iter().for_each(|caveat| failure::note(caveat));
    if options.stats {
        let progress = computer.progress();
        tell(&format!("statements: {}\nmachine time: {:.3} s\n", progress.steps, progress.time.as_secs_f64()));
    }
    console.printer.report_jam()
}

fn script(source: &Source, options: &RunOptions) -> Result<Script, Failure> {
    let (name, text) = match (&options.keys_file, &options.keys) {
        (Some(path), _) => (path.to_string_lossy().into_owned(), files::read_text(path)?),
        (None, keys) => ("--keys".to_owned(), keys.clone().unwrap_or_default()),
    };
    Script::parse(&text, source.listing.dialect()).map_err(|error| Failure::in_file(name, &error))
}
