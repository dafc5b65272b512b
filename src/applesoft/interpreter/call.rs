//! `CALL`, `USR` and `&`.

use super::{Interpreter, Outcome};
use crate::applesoft::error::ErrorKind;
use crate::applesoft::hardware::address::{AMPERSAND_JUMP, ERROR_STACK};
use crate::applesoft::keywords::Keyword;
use crate::applesoft::number::Number;
use crate::applesoft::tree::Expr;

const MEND_STACK: u16 = 0xF328;

impl Interpreter {
    pub(super) fn call(&mut self, address: Option<&Expr>, rest: u16) -> Outcome {
        let address = address.map_or(Ok(AMPERSAND_JUMP), |address| self.address(address, Keyword::Call))?;
        self.publish_position(rest);
        if address == MEND_STACK {
            self.stack.unwind_to(self.hardware.byte(ERROR_STACK));
            return Ok(());
        }
        Err(self.fail(ErrorKind::Unsupported.because(format!("the machine code at {address} cannot be run"))))
    }

    pub(super) fn usr(&mut self, _argument: Number) -> Outcome<Number> {
        Err(self.fail(ErrorKind::Unsupported.because("the machine code behind USR cannot be run")))
    }
}
