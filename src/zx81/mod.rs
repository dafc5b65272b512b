//! The zx81 dialect and its machine.

pub mod text;

use crate::common::computer::{Computer, Setup};

pub fn switch_on(_setup: Setup) -> Box<dyn Computer> {
    todo!()
}
