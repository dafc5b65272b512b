//! `typein run`, and the sitting that `play` shares with it.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::RunOptions;
use super::failure::{Failure, note, tell};
use super::pipe::Pipe;
use super::printer::Printer;
use super::source::{Source, Surroundings};
use super::speed::Speed;
use super::terminal::{self, Outcome};
use super::{files, record};
use crate::common::computer::{Computer, Ending};
use crate::common::keyboard::{Cue, Script};
use crate::replay::{Finish, Player};

#[derive(Args)]
pub struct Run {
    /// A listing, a .p or tokenised file, IMAGE.DSK:NAME, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: RunOptions,
}

impl Run {
    pub fn execute(self) -> Result<(), Failure> {
        bare(Some(&self.file), &self.options)
    }
}

/// `typein` with no subcommand.
pub fn bare(file: Option<&Path>, options: &RunOptions) -> Result<(), Failure> {
    let Some(file) = file else { return Err(Failure::Usage("name a file".into())) };
    // A listing that came down standard input leaves the keyboard to the terminal.
    let on_terminal = io::stdout().is_terminal() && (io::stdin().is_terminal() || files::is_stdin(file));
    let source = Source::open_or_catalog(file, options.dialect)?;
    source.tell_warnings();
    sit(&source, options, on_terminal)
}

pub fn sit(source: &Source, options: &RunOptions, on_terminal: bool) -> Result<(), Failure> {
    let script = script(source, options)?;
    options.record.iter().chain(&options.screenshot).try_for_each(|path| files::check_writable(path))?;
    let surroundings = Surroundings {
        seed: options.seed.or_else(|| (!options.dump).then(|| rand::random_range(1..=u16::MAX))),
        eighty_columns: options.eighty_columns(),
        disk: options.disk.as_deref(),
        replaying: options.dump,
    };
    let mut machine = source.machine(surroundings)?;
    let computer = machine.computer.as_mut();
    let mut printer = Printer::attach(options.printer.as_deref(), computer.ports())?;
    let log = options.record.as_ref().map(|_| script.cues().collect::<Vec<Cue>>());
    let mut broke_at = None;
    let (outcome, log) = if options.dump {
        (Outcome::Finished(dump(computer, &script, options.max_steps, &mut printer)?), log)
    } else if on_terminal {
        computer.ports().keyboard.queue(script.cues());
        computer.ports().keyboard.hands().log = log;
        let speed = options.speed.unwrap_or(Speed::REAL);
        let mut shown =
            terminal::Options { speed, step_limit: options.max_steps, watch: false, printer: &mut printer, broke_at };
        let outcome = terminal::show(computer, &mut shown)?;
        broke_at = shown.broke_at;
        (outcome, computer.ports().keyboard.hands().log.take())
    } else {
        computer.ports().keyboard.queue(script.cues());
        let mut pipe = Pipe::new();
        pipe.log = log;
        let finish = pipe.run(computer, options.speed.unwrap_or(Speed::Max), options.max_steps, &mut printer)?;
        match finish {
            Finish::Waiting(Some(line)) => note(&format!("end of input, with line {line} waiting for a key")),
            Finish::Limit => note("stopped at the step limit"),
            _ => {}
        }
        (Outcome::Finished(finish), pipe.log)
    };
    if let (Some(path), Some(log)) = (&options.record, log) {
        record::save(path, source, surroundings, log, broke_at.unwrap_or(computer.progress().steps))?;
    }
    if options.stats {
        let progress = computer.progress();
        tell(&format!("statements: {}\nmachine time: {:.2} s\n", progress.steps, progress.time.as_secs_f64()));
    }
    printer.report_jam()?;
    match outcome {
        Outcome::Finished(Finish::Ended(Ending { fault: Some(fault), .. })) => Err(source.failure(&fault)),
        Outcome::Finished(_) | Outcome::Left => Ok(()),
        Outcome::Signalled(signal) => Err(Failure::Quiet(128 + signal)),
    }
}

fn script(source: &Source, options: &RunOptions) -> Result<Script, Failure> {
    let (name, text) = match (&options.keys_file, &options.keys) {
        (Some(path), _) => (path.to_string_lossy().into_owned(), files::read_text(path)?),
        (None, keys) => ("--keys".to_owned(), keys.clone().unwrap_or_default()),
    };
    Script::parse(&text, source.listing.dialect()).map_err(|error| Failure::in_file(name, &error))
}

fn dump(
    computer: &mut dyn Computer,
    script: &Script,
    max_steps: Option<u64>,
    printer: &mut Printer,
) -> io::Result<Finish> {
    let mut player = Player::new(computer, script, max_steps);
    loop {
        let finish = player.play_slice();
        printer.drain(player.computer.ports());
        io::stdout().write_all(std::mem::take(&mut player.dumps).as_bytes())?;
        if let Some(finish) = finish {
            return Ok(finish);
        }
    }
}
