//! The lines of the program in memory, each resolved when it is first reached and again after a `POKE` changes it.

use std::ops::Range;

use super::charset::NEWLINE;
use super::hardware::address::{LINE_HEADER, NO_LINE, PROGRAM, RAM, RAM_BYTES};
use super::hardware::clock::UNAFFORDABLE;
use super::hardware::memory::Memory;
use super::report::Cause;
use super::resolve::Resolver;
use super::tree::{Action, Jump, Order};
use super::variables::Variables;
use super::{cost, parser, room};

/// A jump to this line or a later one is report B.
const LINE_LIMIT: u16 = 0xF000;

/// What `PPC` and `NXTLIN` hold while a line runs.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Place {
    pub number: u16,
    pub next: u16,
}

pub struct Line {
    pub action: Action,
    /// More than any slice can pay until the line is resolved, so the quick loop never starts one that is not.
    pub cost: i64,
    pub place: Place,
    pub address: u16,
    /// The memory that it needs to work in.
    pub room: u16,
}

impl Line {
    /// The last entry of a chain is not a line, and marks its end.
    pub fn is_end(&self) -> bool {
        self.place.number >= NO_LINE
    }

    pub fn body_address(&self) -> u16 {
        self.address.saturating_add(LINE_HEADER as u16)
    }

    pub fn body<'a>(&self, memory: &'a Memory) -> &'a [u8] {
        let bytes = memory.bytes(self.body_address()..self.place.next);
        bytes.strip_suffix(&[NEWLINE]).unwrap_or(bytes)
    }
}

/// Where a jump to each line number lands: on the first line in memory whose number is no less.
#[derive(Default)]
pub struct Directory {
    indexes: Vec<u16>,
    end: u16,
}

impl Directory {
    #[inline(always)]
    pub fn jump_to(&self, number: u16) -> Option<Jump> {
        let index = match self.indexes.get(usize::from(number)) {
            Some(&index) => index,
            None => (number < LINE_LIMIT).then_some(self.end)?,
        };
        Some(Jump { index: index.into(), cost: cost::finding_line(index) })
    }

    pub fn end(&self) -> usize {
        self.end.into()
    }
}

#[derive(Default)]
pub struct Code {
    /// The program and its end, and then any lines reached only by pointing `NXTLIN` at them.
    pub lines: Vec<Line>,
    pub directory: Directory,
}

impl Code {
    pub fn read(memory: &Memory) -> Self {
        let lines = chain(memory, PROGRAM);
        let mut directory = Directory { indexes: Vec::new(), end: lines.len() as u16 - 1 };
        for (index, line) in (0..directory.end).zip(&lines) {
            let length = directory.indexes.len().max(usize::from(line.place.number) + 1);
            directory.indexes.resize(length, index);
        }
        Self { lines, directory }
    }

    fn program(&self) -> &[Line] {
        &self.lines[..=self.directory.end()]
    }

    /// The index of the line at an address.
    pub fn index_at(&mut self, address: u16, memory: &Memory) -> usize {
        self.program().binary_search_by_key(&address, |line| line.address).unwrap_or_else(|_| {
            self.lines.truncate(self.directory.end() + 1);
            self.lines.extend(chain(memory, address));
            self.directory.end() + 1
        })
    }

    /// Catches up with a change to these bytes. Only a change within one body leaves the other lines as they are.
    pub fn forget(&mut self, changed: Range<u16>, memory: &Memory) {
        let index = self.program().partition_point(|line| line.address <= changed.start).saturating_sub(1);
        let line = &mut self.lines[index];
        if !line.is_end() && line.body_address() <= changed.start && changed.end <= line.place.next {
            line.cost = UNAFFORDABLE;
        } else {
            *self = Self::read(memory);
        }
    }

    pub fn resolve(&mut self, index: usize, memory: &Memory, variables: &mut Variables) {
        let line = &mut self.lines[index];
        if line.cost == UNAFFORDABLE {
            let parsed = parser::parse(line.body(memory));
            line.room = parsed.as_ref().map_or(0, room::statement);
            (line.action, line.cost) = match parsed {
                Ok(statement) => {
                    Resolver::new(variables, Some(line.body_address())).statement(&statement, &self.directory)
                }
                Err(_) => (Order::Stop(Cause::BadLine).into(), cost::LINE),
            };
        }
    }
}

/// The lines that follow one another from an address, and their end.
fn chain(memory: &Memory, mut address: u16) -> Vec<Line> {
    let mut lines = Vec::new();
    loop {
        let is_in_ram = (RAM..RAM + (RAM_BYTES - LINE_HEADER) as u16).contains(&address);
        let number = if is_in_ram { memory.word(address).swap_bytes() } else { NO_LINE };
        let next = address.saturating_add(LINE_HEADER as u16).saturating_add(memory.word(address.wrapping_add(2)));
        lines.push(Line {
            action: Action::Nothing,
            cost: UNAFFORDABLE,
            place: Place { number, next },
            address,
            room: 0,
        });
        if number >= NO_LINE {
            return lines;
        }
        address = next;
    }
}
