//! Working out numbers.
//!
//! A node reads a variable or a constant below it for itself. Each has a small method of its own, so that the simple
//! ones save no registers.

use std::ops::RangeInclusive;

use super::{Halt, Interpreter, Outcome};
use crate::applesoft::cost;
use crate::applesoft::error::ErrorKind;
use crate::applesoft::keywords::Keyword;
use crate::applesoft::number::Number;
use crate::applesoft::syntax::Operator;
use crate::applesoft::tree::{Expr, Failure, Value};

impl Interpreter {
    /// The value with its extra bits, as a right operand has it.
    #[inline(always)]
    pub(super) fn number(&mut self, expr: &Expr) -> Outcome<Number> {
        match expr {
            Expr::Slot(slot) => Ok(self.variables.number(*slot)),
            _ => self.evaluate(expr),
        }
    }

    /// The value as it is stored, or as a left operand has it.
    #[inline(always)]
    pub(super) fn rounded(&mut self, expr: &Expr) -> Outcome<Number> {
        match expr {
            Expr::Slot(slot) => Ok(self.variables.number(*slot)),
            _ => self.evaluate(expr).and_then(|value| self.checked(value.rounded())),
        }
    }

    #[inline(never)]
    pub(super) fn evaluate(&mut self, expr: &Expr) -> Outcome<Number> {
        match expr {
            Expr::Slot(slot) => Ok(self.variables.number(*slot)),
            Expr::AddSlots(left, right) => self.sum(self.variables.number(*left), self.variables.number(*right)),
            Expr::SubtractSlots(left, right) => {
                self.sum(self.variables.number(*left), self.variables.number(*right).negated())
            }
            Expr::MultiplySlots(left, right) => {
                self.product(self.variables.number(*left), self.variables.number(*right))
            }
            Expr::Add(operands) => self.binary(operands, Self::sum),
            Expr::Subtract(operands) => self.binary(operands, |this, left, right| this.sum(left, right.negated())),
            Expr::Multiply(operands) => self.binary(operands, Self::product),
            Expr::Divide(operands) => self.binary(operands, |this, left, right| this.checked(left.over(right))),
            Expr::Power(operands) => self.binary(operands, |this, left, right| this.checked(left.power(right))),
            Expr::And(_) | Expr::Or(_) | Expr::Compare(..) | Expr::CompareTexts(..) => self.truth_value(expr),
            Expr::Chain(chain) => self.chain(&chain.0, &chain.1),
            Expr::Element(element) => self.element(element),
            Expr::Indexed { name, first, size, index } => {
                self.indexed(*name, *first, *size, self.variables.number(*index))
            }
            Expr::Negate(operand) => self.unary(operand, |_, value| Ok(value.negated())),
            Expr::Not(operand) => self.unary(operand, |_, value| Ok(value.is_zero().into())),
            Expr::Abs(operand) => self.unary(operand, |_, value| Ok(value.abs())),
            Expr::Int(operand) => self.unary(operand, |_, value| Ok(value.floor())),
            Expr::Integer(operand) => self.unary(operand, Self::integer),
            Expr::Function(keyword, argument) => self.function(*keyword, argument),
            Expr::OfText(keyword, argument) => self.function_of_text(*keyword, argument),
            Expr::Peek(site, address) => self.peek(address, *site),
            Expr::Scrn(point) => self.scrn(point),
            Expr::Fn { name, depth, argument } => self.call_function(*name, *depth, argument),
            Expr::Fail(failure) => self.never(failure),
        }
    }

    #[inline(never)]
    fn unary(&mut self, operand: &Expr, apply: impl Fn(&mut Self, Number) -> Outcome<Number>) -> Outcome<Number> {
        let value = self.number(operand)?;
        apply(self, value)
    }

    #[inline(never)]
    fn binary(
        &mut self,
        [left, right]: &[Expr; 2],
        apply: impl Fn(&mut Self, Number, Number) -> Outcome<Number>,
    ) -> Outcome<Number> {
        let left = self.rounded(left)?;
        let right = self.number(right)?;
        apply(self, left, right)
    }

    #[inline(always)]
    pub(super) fn sum(&mut self, left: Number, right: Number) -> Outcome<Number> {
        match left.short_sum(right) {
            Some(sum) => Ok(sum),
            None => self.long_sum(left, right),
        }
    }

    /// A sum, rounded.
    #[inline(always)]
    pub(super) fn stored_sum(&mut self, left: Number, right: Number) -> Outcome<Number> {
        match left.short_sum(right) {
            Some(sum) => Ok(sum),
            None => self.long_sum(left, right).and_then(|sum| self.checked(sum.rounded())),
        }
    }

    #[inline(never)]
    fn long_sum(&mut self, left: Number, right: Number) -> Outcome<Number> {
        self.checked(left.long_sum(right))
    }

    #[inline(always)]
    fn product(&mut self, left: Number, right: Number) -> Outcome<Number> {
        match left.short_product(right) {
            Some(product) => Ok(product),
            None => self.long_product(left, right),
        }
    }

    #[inline(never)]
    fn long_product(&mut self, left: Number, right: Number) -> Outcome<Number> {
        self.meter.spend(if right.is_short() { 0 } else { cost::LONG_PRODUCT });
        self.checked(left.long_product(right))
    }

    #[inline(never)]
    fn chain(&mut self, first: &Expr, links: &[(Operator, Expr)]) -> Outcome<Number> {
        links.iter().try_fold(self.number(first)?, |left, (operator, right)| {
            let left = self.checked(left.rounded())?;
            let right = self.number(right)?;
            self.checked(operator.apply(left, right))
        })
    }

    #[cold]
    #[inline(never)]
    pub(super) fn never<T>(&mut self, failure: &Failure) -> Outcome<T> {
        Err(self.fail_after(failure))
    }

    pub(super) fn fail_after(&mut self, failure: &Failure) -> Halt {
        let first = failure.first.iter().try_for_each(|value| match value {
            Value::Number(number) => self.number(number).map(drop),
            Value::Text(text) => self.text(text).map(drop),
        });
        first.err().unwrap_or_else(|| self.fail(failure.error.clone()))
    }

    /// A value as an integer variable holds it.
    #[inline]
    pub(super) fn integer(&mut self, value: Number) -> Outcome<Number> {
        if value.is_integer() { Ok(value) } else { self.odd_integer(value) }
    }

    #[inline(never)]
    fn odd_integer(&mut self, value: Number) -> Outcome<Number> {
        let value = self.checked(value.rounded())?;
        value
            .to_integer()
            .map(Number::from)
            .ok_or_else(|| self.out_of_range("an integer variable", -32767..=32767, value))
    }

    #[inline(always)]
    pub(super) fn byte(&mut self, expr: &Expr, user: Keyword) -> Outcome<u8> {
        self.byte_in(expr, 0..=u8::MAX, user)
    }

    #[inline(always)]
    pub(super) fn byte_in(&mut self, expr: &Expr, range: RangeInclusive<u8>, user: Keyword) -> Outcome<u8> {
        let (value, (least, most)) = (self.number(expr)?, range.into_inner());
        match value.whole_or_huge() {
            whole if usize::from(least) <= whole && whole <= most.into() => Ok(whole as u8),
            _ => self.odd_byte(value, least, most, user),
        }
    }

    /// A value with a fraction, or out of range.
    #[inline(never)]
    fn odd_byte(&mut self, value: Number, least: u8, most: u8, user: Keyword) -> Outcome<u8> {
        let byte = value.to_byte().filter(|byte| (least..=most).contains(byte));
        byte.ok_or_else(|| self.out_of_range(user.spelling(), least.into()..=most.into(), value))
    }

    #[inline]
    pub(super) fn address(&mut self, expr: &Expr, user: Keyword) -> Outcome<u16> {
        let value = self.number(expr)?;
        value.to_address().ok_or_else(|| self.out_of_range(user.spelling(), -65535..=65535, value))
    }

    #[cold]
    #[inline(never)]
    pub(super) fn out_of_range(&mut self, user: &str, range: RangeInclusive<i32>, value: Number) -> Halt {
        let (user, (least, most)) = (user.trim_end_matches('('), range.into_inner());
        self.fail(
            ErrorKind::IllegalQuantity
                .because(format!("{user} needs a number from {least} to {most} here, not {value}")),
        )
    }
}
