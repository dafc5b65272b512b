//! From a place in a stored line back to the text that it was read from.

use super::clean;
use super::draft::trace;
use super::gather::Found;
use super::notation::Notation;
use crate::common::program::{Program, Span};

/// Only the rows of each line are kept. The rest is worked out again when a diagnostic needs it.
#[derive(Clone, Debug)]
pub struct SourceMap {
    /// The file, decoded, with `\n` at the end of each row.
    pub text: String,
    pub(super) notation: Notation,
    /// Every numbered line, in the order of the file.
    pub(super) found: Vec<Found>,
    /// For each line of the program, which of those it is.
    pub(super) stored: Vec<usize>,
}

impl SourceMap {
    /// For a program that has no text of its own, this is its clean listing.
    pub fn of(program: &Program) -> Self {
        let mut text = String::new();
        let found = program.lines.iter().map(|line| clean::write_line(&mut text, program.dialect, line)).collect();
        Self { text, notation: Notation::clean(program.dialect), found, stored: (0..program.lines.len()).collect() }
    }

    /// Each line number in the order of the file, and where it stands.
    pub fn numbers(&self) -> impl Iterator<Item = (u32, Span)> {
        self.found.iter().map(|line| (line.number, line.number_span.clone()))
    }

    /// All of the program's line at `index`, from its number on.
    pub fn line(&self, index: usize) -> Span {
        self.found[self.stored[index]].span()
    }

    pub fn number(&self, index: usize) -> Span {
        self.found[self.stored[index]].number_span.clone()
    }

    /// For each byte of the body of the program's line at `index`, the text that it came from.
    pub fn places(&self, index: usize) -> Places {
        let line = &self.found[self.stored[index]];
        let draft = self.notation.translate(&self.text, line);
        let origins = self.notation.tokenise(&draft.text).unwrap_or_default().origins;
        let origins = origins.into_iter().filter_map(|span| draft.origin(span)).collect();
        Places { origins, whole: line.span() }
    }
}

pub struct Places {
    origins: Vec<Span>,
    whole: Span,
}

impl Places {
    /// The text that a span of the body came from.
    pub fn of(&self, body: Span) -> Span {
        trace(&self.origins, body).unwrap_or(self.whole.clone())
    }
}
