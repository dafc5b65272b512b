//! Runs the program, or a line typed without a number.

use std::io::{self, Write};
use std::time::Duration;

use super::Prompt;
use crate::cli::failure::{Failure, note};
use crate::cli::source::Source;
use crate::cli::terminal::Outcome;
use crate::common::computer::{Budget, Ending, Stop};
use crate::common::dialect::Dialect;
use crate::replay::Finish;

/// A line that takes the machine no longer than this is answered in place, without showing its screen.
const MOMENT: Duration = Duration::from_secs(3);

impl Prompt<'_> {
    pub(super) fn run_program(&mut self) -> Result<(), Failure> {
        // The Apple's RUN would leave the last run on the screen, and the scrollback has that already.
        match self.dialect() {
            Dialect::Applesoft => self.computer.start(),
            Dialect::Zx81 => self.enter("RUN")?,
        }
        self.note_unsaved_lines();
        let outcome = self.show()?;
        self.conclude(outcome)
    }

    pub(super) fn run_directly(&mut self, line: &str) -> Result<(), Failure> {
        self.note_unsaved_lines();
        self.enter(line)?;
        let answered = if self.console.is_terminal() { self.answer_in_place()? } else { None };
        let outcome = answered.map_or_else(|| self.show(), Ok)?;
        self.conclude(outcome)
    }

    /// Prints the result under the line, unless the line enters the program, waits, draws or takes long.
    fn answer_in_place(&mut self) -> io::Result<Option<Outcome>> {
        let graphics = self.computer.screen().graphics;
        self.computer.ports().transcript.set_enabled(true);
        let stop = self.computer.run(Budget { steps: 0, time: MOMENT });
        let transcript = &mut self.computer.ports().transcript;
        transcript.clear();
        let text = transcript.take();
        transcript.set_enabled(false);
        let Stop::Ended(ending) = stop else { return Ok(None) };
        if self.computer.screen().graphics != graphics {
            return Ok(None);
        }
        self.console.printer.drain(self.computer.ports());
        io::stdout().write_all(text.as_bytes())?;
        Ok(Some(Outcome::Finished(Finish::Ended(ending))))
    }

    fn show(&mut self) -> io::Result<Outcome> {
        let outcome = self.console.run(self.computer.as_mut())?;
        if self.console.is_terminal() {
            self.interrupted = self.console.broke_at.is_some();
            self.take_typed_ahead();
        } else if let Outcome::Finished(Finish::Ended(Ending { report: Some(report), fault: None })) = &outcome
            && !report.starts_with('0')
        {
            note(&format!("stopped with report {report}"));
        }
        Ok(outcome)
    }

    fn conclude(&mut self, outcome: Outcome) -> Result<(), Failure> {
        let program = self.computer.program();
        if self.unsaved.is_lost_from(&program) {
            self.unsaved.rescue();
            self.edited = false;
        }
        match outcome {
            Outcome::Finished(Finish::Ended(Ending { fault: Some(fault), .. })) => Err(match fault.line {
                Some(_) => Source::typed(program).failure(&fault),
                None => Failure::Usage(fault.to_string()),
            }),
            Outcome::Finished(_) => self.console.printer.report_jam(),
            Outcome::Left => Err(Failure::Quiet(0)),
            Outcome::Signalled(signal) => {
                self.unsaved.rescue_unseen();
                self.edited = false;
                Err(Failure::signalled(signal))
            }
        }
    }
}
