//! Finds a typist's mistakes without running, and shows them and run-time errors against the source.

mod render;

pub use render::Format;

use crate::common::computer::Fault;
use crate::load::{Diagnostic, Listing};
use render::Reporter;

/// Diagnostics about a listing as text. `name` is what to call its file.
pub fn render(listing: &Listing, name: &str, diagnostics: &[Diagnostic], format: Format) -> String {
    if diagnostics.is_empty() {
        return String::new();
    }
    Reporter::new(name, &listing.source_map().text).render(diagnostics, format)
}

/// An error that stopped the listing's program, with its line of the source.
pub fn render_fault(listing: &Listing, name: &str, fault: &Fault) -> String {
    let map = listing.source_map();
    let mut error = Diagnostic::error(fault.to_string());
    if let Some(index) = listing.program.lines.iter().position(|line| Some(line.number) == fault.line) {
        error = error.at(fault.span.clone().map_or_else(|| map.line(index), |span| map.places(index).of(span)));
    }
    Reporter::new(name, &map.text).render(&[error], Format::Full)
}
