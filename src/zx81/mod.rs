//! The zx81 dialect and its machine.

pub mod charset;
mod hardware;
pub mod image;
pub mod keywords;
mod lexer;
pub mod number;
pub mod parser;
pub mod syntax;
pub mod text;

use crate::common::computer::{Computer, Setup};

pub fn switch_on(_setup: Setup) -> Box<dyn Computer> {
    todo!()
}
