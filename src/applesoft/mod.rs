//! The applesoft dialect and its machine.

mod dos;
mod hardware;
pub mod keywords;
pub mod lexer;
mod machine_code;
pub mod name;
pub mod number;
pub mod parser;
pub mod syntax;
pub mod text;

use crate::common::computer::{Computer, Setup};

pub fn switch_on(_setup: Setup) -> Box<dyn Computer> {
    todo!()
}
