//! Applesoft BASIC and the Apple II Plus.
//!
//! A line goes from `text` to stored bytes, through `lexer` and `parser` to `syntax`, and through `resolve` to the
//! `tree` that the `interpreter` walks.

mod computer;
mod cost;
mod dos;
mod error;
mod hardware;
mod interpreter;
pub mod keywords;
pub mod lexer;
mod machine_code;
pub mod name;
pub mod number;
mod outline;
pub mod parser;
mod program;
mod resolve;
pub mod syntax;
#[cfg(test)]
mod tests;
pub mod text;
mod tree;
mod variables;

use crate::common::computer::{Computer, Setup};

pub fn switch_on(setup: Setup) -> Box<dyn Computer> {
    Box::new(computer::Apple::new(setup))
}
