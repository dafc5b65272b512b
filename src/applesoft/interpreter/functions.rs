//! The functions of numbers, built in and defined.

use std::sync::Arc;

use super::{Interpreter, Outcome, Why};
use crate::applesoft::error::ErrorKind;
use crate::applesoft::hardware::address::{ARRAYS_END, RANDOM_SEED, STRINGS_START};
use crate::applesoft::keywords::Keyword;
use crate::applesoft::name::Name;
use crate::applesoft::number::Number;
use crate::applesoft::tree::{Formula, Numeric, Value};
use crate::applesoft::variables::{Definition, Slot};
use crate::applesoft::{lexer, parser, resolve};

/// The generator at power-on. The ROM copies only four of its five bytes.
const FIRST_SEED: Number = Number::from_bytes([0x80, 0x4F, 0xC7, 0x52, 0]);

impl Interpreter {
    #[inline(never)]
    pub(super) fn function(&mut self, keyword: Keyword, argument: &Numeric) -> Outcome<Number> {
        if keyword == Keyword::Pdl {
            let paddle = self.byte(argument, keyword)?;
            return Ok(self.hardware.paddle(paddle).into());
        }
        let value = self.number(argument)?;
        let result = match keyword {
            Keyword::Sgn => Ok(value.sign()),
            Keyword::Sqr => value.sqr(),
            Keyword::Log => value.log(),
            Keyword::Exp => value.exp(),
            Keyword::Cos => value.cos(),
            Keyword::Sin => value.sin(),
            Keyword::Tan => value.tan(),
            Keyword::Atn => value.atn(),
            Keyword::Rnd => return self.random(value),
            Keyword::Usr => return self.usr(value),
            Keyword::Fre => Ok(self.free_memory()),
            // Only `POS` is left: the others have nodes of their own.
            _ => Ok(self.hardware.column().into()),
        };
        self.checked(result)
    }

    /// Sets the generator as at power-on, and then as `RND(-seed)` would.
    pub fn seed(&mut self, seed: Option<u16>) {
        let state = Number::from(seed.unwrap_or(0)).negated().random(FIRST_SEED).unwrap_or(FIRST_SEED);
        self.hardware.store(RANDOM_SEED, &state.to_bytes());
    }

    fn random(&mut self, argument: Number) -> Outcome<Number> {
        let seed = Number::from_bytes(self.hardware.chunk(RANDOM_SEED));
        let value = self.checked(argument.random(seed))?;
        self.hardware.store(RANDOM_SEED, &value.to_bytes());
        Ok(value)
    }

    /// `FRE` gives a signed number, so more than 32767 bytes look negative.
    pub(super) fn free_memory(&mut self) -> Number {
        self.variables.heap.collect(&mut self.hardware);
        self.call_scheduler();
        self.hardware.word(STRINGS_START).wrapping_sub(self.hardware.word(ARRAYS_END)).cast_signed().into()
    }

    pub(super) fn define(&mut self, definition: Definition) -> Outcome {
        self.create(definition.name)?;
        self.refuse_direct(Keyword::Def)?;
        self.create(definition.parameter)?;
        self.variables.define(definition);
        self.formulas.retain(|&(name, ..)| name != definition.name);
        Ok(())
    }

    /// The parameter is an ordinary variable, lent for the call. An error in the formula leaves the argument in it.
    #[inline(never)]
    pub(super) fn call_function(&mut self, name: Name, depth: u8, argument: &Numeric) -> Outcome<Number> {
        let argument = self.rounded(argument)?;
        let (parameter, formula) = match self.formulas.iter().find(|&&(known, ..)| known == name) {
            Some((_, parameter, formula)) => (Slot::of(*parameter), Arc::clone(formula)),
            None => self.first_use(name)?,
        };
        let (lent, pointer) = (self.variables.number(parameter), self.stack.pointer);
        self.variables.set_number(parameter, argument);
        self.stack.pointer = pointer.saturating_sub(depth);
        let value = self.formula_number(&formula);
        self.stack.pointer = pointer;
        if value.is_ok() || matches!(self.why, Some(Why::Suspended(_))) {
            self.variables.set_number(parameter, lent);
        }
        let value = value?;
        if !matches!(lexer::first_byte(self.hardware.bytes(formula.end, u8::MAX.into())), Some(0 | b':')) {
            return Err(self.fail(ErrorKind::Syntax.because(format!("something follows the formula of {name}"))));
        }
        Ok(value)
    }

    #[cold]
    fn first_use(&mut self, name: Name) -> Outcome<(Slot, Arc<Formula>)> {
        self.create(name)?;
        let Some(definition) = self.variables.definition(name) else {
            return Err(self.fail(ErrorKind::UndefinedFunction.because(format!("no DEF for {name} has been run"))));
        };
        let formula = Arc::new(self.formula_at(definition.formula));
        self.formulas.push((name, definition.parameter, Arc::clone(&formula)));
        Ok((Slot::of(definition.parameter), formula))
    }

    /// The expression whose text begins at an address.
    pub(super) fn formula_at(&mut self, address: u16) -> Formula {
        let ram = self.hardware.ram();
        let address = address.min(ram.len() as u16);
        let text = &ram[address.into()..];
        resolve::formula(&parser::parse_formula(&text[..lexer::to_colon(text)]), ram, address, &mut self.variables)
    }

    pub(super) fn formula_number(&mut self, formula: &Formula) -> Outcome<Number> {
        if formula.stack_needed > self.stack.pointer.into() {
            return Err(
                self.fail(ErrorKind::OutOfMemory.because("the stack is full: functions call each other too deeply"))
            );
        }
        // No break can get into an expression, and functions that each call others many times could take years.
        if self.meter.is_exhausted() {
            return Err(self.fail(
                ErrorKind::Unsupported
                    .because("the functions in this one statement would run for more than a quarter of an hour"),
            ));
        }
        self.meter.spend(formula.cycles);
        match &formula.value {
            Value::Number(number) => self.number(number),
            Value::Text(text) => {
                self.text(text)?;
                Err(self.fail(ErrorKind::TypeMismatch.because("a formula gives a string where a number is needed")))
            }
        }
    }
}
