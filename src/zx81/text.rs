//! Between the text of a line and the bytes that the machine stores.

use crate::common::program::{Refusal, Tokenised};

/// Takes the text after the line number. It fails only on what cannot be stored, never on syntax.
pub fn tokenise(_text: &str) -> Result<Tokenised, Refusal> {
    todo!()
}

/// A stored body as clean text, which `tokenise` turns into the same bytes again.
pub fn spell(_body: &[u8]) -> String {
    todo!()
}
