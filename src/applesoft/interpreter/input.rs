//! `INPUT`, `GET` and `READ`, which are one routine on the machine: each takes fields from text in memory.

use super::{Interpreter, Outcome, Resume};
use crate::applesoft::error::{Blame, ErrorKind};
use crate::applesoft::hardware::CTRL_C;
use crate::applesoft::hardware::address::{DATA_LINE, DATA_POINTER, INPUT_BUFFER, PROGRAM_START};
use crate::applesoft::keywords::Keyword;
use crate::applesoft::name::{Kind, Name};
use crate::applesoft::outline::DIRECT_LINE;
use crate::applesoft::program::LINE_HEADER;
use crate::applesoft::tree::{Source, Target};
use crate::applesoft::variables::Slot;
use crate::applesoft::{cost, lexer};

/// The line that the ROM blames for a key that does not suit `GET`. It is too high to be shown.
const BAD_KEY_LINE: u16 = DIRECT_LINE | 0x40;
/// No field is looked at further than this.
const LONGEST_FIELD: usize = 255;

/// How far one of these statements has got.
#[derive(Clone, Copy)]
pub struct Reading {
    /// The variable that is being filled.
    item: usize,
    /// The address of the separator before the next field.
    pointer: u16,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    /// Waiting for the answer to the prompt.
    FirstLine,
    Finding,
    /// The variable is found and the text is spent.
    Wanting(Name, Slot),
    Filling(Name, Slot),
}

/// How a list of variables came to its end.
enum Verdict {
    Filled,
    /// The field for this variable makes no sense.
    Refused(Name),
}

impl Interpreter {
    pub(super) fn read(&mut self, source: Source, targets: &[Target], next: usize) -> Outcome<usize> {
        let mut reading = match self.resume.take() {
            Some(Resume::Reading(reading)) => reading,
            _ => self.begin_reading(source)?,
        };
        let verdict = self.fill_all(source, targets, &mut reading);
        match verdict.inspect_err(|_| self.resume = Some(Resume::Reading(reading)))? {
            Verdict::Refused(name) => return self.refuse(source, name),
            Verdict::Filled if source == Source::Data => self.hardware.set_word(DATA_POINTER, reading.pointer),
            Verdict::Filled if self.hardware.byte(reading.pointer) != 0 => self.hardware.print(b"?EXTRA IGNORED\r"),
            Verdict::Filled => {}
        }
        Ok(next)
    }

    pub(super) fn restore(&mut self) {
        self.hardware.set_word(DATA_POINTER, self.hardware.word(PROGRAM_START).wrapping_sub(1));
    }

    fn begin_reading(&mut self, source: Source) -> Outcome<Reading> {
        let (pointer, stage) = match source {
            Source::Data => (self.hardware.word(DATA_POINTER), Stage::Finding),
            Source::Key => {
                self.refuse_direct(Keyword::Get)?;
                self.reads_console();
                self.hardware.set_byte(INPUT_BUFFER + 1, 0);
                (INPUT_BUFFER + 1, Stage::Finding)
            }
            Source::Line(prompt) => {
                match prompt {
                    _ if !self.reads_console() => {}
                    Some((address, length)) => self.print_from_memory(address, length),
                    None => self.hardware.print_char(b'?'),
                }
                self.refuse_direct(Keyword::Input)?;
                self.hardware.set_byte(INPUT_BUFFER - 1, b',');
                (INPUT_BUFFER - 1, Stage::FirstLine)
            }
        };
        Ok(Reading { item: 0, pointer, stage })
    }

    pub(super) fn refuse_direct(&mut self, keyword: Keyword) -> Outcome {
        if self.place().program_line().is_some() {
            return Ok(());
        }
        let explanation = format!("{} works only in a program", keyword.spelling());
        Err(self.fail(ErrorKind::IllegalDirect.because(explanation)))
    }

    fn fill_all(&mut self, source: Source, targets: &[Target], reading: &mut Reading) -> Outcome<Verdict> {
        while let Some(target) = targets.get(reading.item) {
            reading.stage = match reading.stage {
                Stage::FirstLine => {
                    self.take_line()?;
                    if self.hardware.byte(INPUT_BUFFER) == CTRL_C {
                        return Err(self.break_before(self.at));
                    }
                    Stage::Finding
                }
                Stage::Finding => {
                    let (name, slot) = self.find(target)?;
                    let spent = matches!(self.skip_spaces(&mut reading.pointer), 0 | b':');
                    if spent && matches!(source, Source::Line(_)) && self.reads_console() {
                        self.hardware.print(b"??");
                    }
                    if spent { Stage::Wanting(name, slot) } else { Stage::Filling(name, slot) }
                }
                Stage::Wanting(name, slot) => {
                    reading.pointer = self.more_text(source, reading.pointer)?;
                    Stage::Filling(name, slot)
                }
                Stage::Filling(name, slot) => {
                    if !self.fill(source, name.kind, slot, &mut reading.pointer)? {
                        return Ok(Verdict::Refused(name));
                    }
                    reading.item += 1;
                    Stage::Finding
                }
            };
        }
        Ok(Verdict::Filled)
    }

    /// Gives the address before the first field.
    fn more_text(&mut self, source: Source, pointer: u16) -> Outcome<u16> {
        match source {
            Source::Data => return self.next_data(pointer),
            Source::Line(_) => self.take_line()?,
            Source::Key => {
                let key = self.take_key()?;
                self.hardware.set_byte(INPUT_BUFFER, key);
            }
        }
        Ok(INPUT_BUFFER - 1)
    }

    /// The address of the next `DATA` that begins a statement.
    fn next_data(&mut self, start: u16) -> Outcome<u16> {
        let mut pointer = usize::from(start);
        loop {
            let ram = self.hardware.ram();
            let skipped = lexer::to_colon(ram.get(pointer..).unwrap_or_default());
            self.meter.spend(cost::skip(skipped));
            pointer += skipped + 1;
            match ram.get(pointer - 1..).unwrap_or_default() {
                [b':', ..] => {}
                &[0, _, 1..=u8::MAX, low, high, ..] => {
                    self.hardware.store(DATA_LINE, &[low, high]);
                    pointer += LINE_HEADER;
                }
                _ => return Err(self.fail(ErrorKind::OutOfData.because("READ has used up all the DATA"))),
            }
            if self.hardware.byte(pointer as u16) == Keyword::Data.byte() {
                return Ok(pointer as u16);
            }
        }
    }

    /// Stores one field. False if it is not a field of the right kind, though what sense it made is stored even so.
    fn fill(&mut self, source: Source, kind: Kind, slot: Slot, pointer: &mut u16) -> Outcome<bool> {
        *pointer = pointer.wrapping_add(1);
        if kind == Kind::String {
            let (address, length) = self.string_field(source, pointer);
            let text =
                if source == Source::Data { self.temporary(address, length)? } else { self.copy_of(address, length)? };
            self.store_text(slot, text)?;
        } else if matches!(source, Source::Line(_)) && self.hardware.byte(INPUT_BUFFER) == 0 {
            return Ok(false);
        } else {
            let (value, length) = self.read_number(*pointer, LONGEST_FIELD)?;
            let value = if kind == Kind::Integer { self.integer(value)? } else { self.checked(value.rounded())? };
            self.variables.set_number(slot, value);
            *pointer = pointer.wrapping_add(length as u16);
        }
        Ok(matches!(self.skip_spaces(pointer), 0 | b':' | b','))
    }

    /// Steps over a string, and gives the address and length of its characters. `GET` takes any key as it is.
    fn string_field(&self, source: Source, pointer: &mut u16) -> (u16, u8) {
        let quoted = source != Source::Key && self.skip_spaces(pointer) == b'"';
        let ends: &[u8] = if source == Source::Key {
            b"\0"
        } else if quoted {
            b"\0\""
        } else {
            b"\0:,"
        };
        let start = pointer.wrapping_add(quoted.into());
        let length = self.hardware.bytes(start, LONGEST_FIELD).iter().take_while(|byte| !ends.contains(byte)).count();
        let end = start.wrapping_add(length as u16);
        *pointer = end.wrapping_add((quoted && self.hardware.byte(end) == b'"').into());
        (start, length as u8)
    }

    fn skip_spaces(&self, pointer: &mut u16) -> u8 {
        *pointer = self.hardware.after_spaces(*pointer);
        self.hardware.byte(*pointer)
    }

    /// A bad answer to `INPUT` has the whole statement run again. Bad `DATA` is blamed on its own line.
    fn refuse(&mut self, source: Source, name: Name) -> Outcome<usize> {
        let (kind, line, field) = match source {
            Source::Line(_) if !self.traps_errors() => {
                self.hardware.print(b"?REENTER\r");
                return Ok(self.outline.governor(self.at));
            }
            Source::Line(_) => (ErrorKind::BadResponse, self.place().line, "the answer"),
            Source::Data => (ErrorKind::Syntax, self.hardware.word(DATA_LINE), "the next item of DATA"),
            Source::Key => (ErrorKind::Syntax, BAD_KEY_LINE, "the key pressed"),
        };
        let explanation = format!("{field} does not suit {name}, which line {} reads", self.place().line);
        Err(self.fail(kind.because(explanation).blaming(Blame::Line(line)).leaving(2)))
    }
}
