//! Jumps, subroutines and loops.

use super::stack::Loop;
use super::{Halt, Interpreter, Outcome};
use crate::applesoft::cost;
use crate::applesoft::error::{Error, ErrorKind};
use crate::applesoft::keywords::Keyword;
use crate::applesoft::name::Kind;
use crate::applesoft::number::Number;
use crate::applesoft::tree::{self, Branch, Expr, Target};
use crate::applesoft::variables::Slot;
use crate::common::computer::Countdown;

impl Interpreter {
    pub fn countdowns(&self) -> Vec<Countdown> {
        let countdown = |&Loop { counter, body, limit, step }: &Loop| {
            Countdown::new(body, [self.variables.number(counter), limit, step].map(Number::to_f64))
        };
        self.stack.loops().map(countdown).collect()
    }

    #[inline(always)]
    pub(super) fn take(&mut self, branch: Branch) -> usize {
        self.meter.spend(branch.cycles);
        branch.to as usize
    }

    #[inline]
    pub(super) fn gosub(&mut self, branch: Branch, back: usize) -> Outcome<usize> {
        if self.stack.push_call(back) { Ok(self.take(branch)) } else { Err(self.stack_full("GOSUB")) }
    }

    #[inline]
    pub(super) fn leave_subroutine(&mut self) -> Outcome<usize> {
        self.stack
            .pop_call()
            .ok_or_else(|| self.unmatched(ErrorKind::ReturnWithoutGosub, "no GOSUB is waiting to be returned to"))
    }

    /// A selector of 0, or past the list, goes on to the next statement.
    pub(super) fn on(
        &mut self,
        selector: &Expr,
        calls: bool,
        targets: &[Result<Branch, Error>],
        otherwise: Option<&Error>,
        next: usize,
    ) -> Outcome<usize> {
        let selector = self.byte(selector, Keyword::On)?;
        match (usize::from(selector).checked_sub(1).and_then(|index| targets.get(index)), otherwise) {
            (Some(Ok(branch)), _) if calls => self.gosub(*branch, next),
            (Some(Ok(branch)), _) => Ok(self.take(*branch)),
            (Some(Err(error)), _) | (None, Some(error)) => Err(self.fail(error.clone())),
            (None, None) => Ok(next),
        }
    }

    /// The limit is tested only at `NEXT`, so the body always runs once. A loop already on this counter is dropped.
    #[inline(never)]
    pub(super) fn begin_loop(&mut self, header: &tree::Loop, body: usize) -> Outcome {
        let first = self.rounded(&header.first)?;
        self.variables.set_number(header.counter, first);
        if self.stack.uncover_loop(header.counter) {
            self.stack.pop_loop();
        }
        if !self.stack.has_room_for_loop() {
            return Err(self.stack_full("FOR"));
        }
        let limit = self.number(&header.limit)?;
        let limit = self.checked(limit.rounded_as_limit())?;
        let step = self.rounded(&header.step)?;
        self.stack.push_loop(Loop { counter: header.counter, body, limit, step });
        Ok(())
    }

    /// `NEXT`. Gives the loop's body, unless it is over.
    #[inline(always)]
    pub(super) fn step_loop(&mut self, counter: Option<Slot>) -> Outcome<Option<usize>> {
        let Loop { counter, body, limit, step } = match self.stack.innermost(counter) {
            Some(innermost) => *innermost,
            None => self.outer_loop(counter)?,
        };
        let value = self.variables.number(counter);
        let value = match value.short_sum(step) {
            Some(sum) => sum,
            None => self.checked(value.long_sum(step).and_then(Number::rounded))?,
        };
        self.variables.set_number(counter, value);
        let over = if step > Number::ZERO {
            value > limit
        } else if step.is_negative() {
            value < limit
        } else {
            value == limit
        };
        if over {
            self.stack.pop_loop();
            return Ok(None);
        }
        Ok(Some(body))
    }

    #[cold]
    fn outer_loop(&mut self, counter: Option<Slot>) -> Outcome<Loop> {
        let found = counter.is_some_and(|counter| self.stack.uncover_loop(counter));
        self.stack.innermost(counter).copied().filter(|_| found).ok_or_else(|| self.no_loop())
    }

    pub(super) fn step_loops(&mut self, counters: &[Target]) -> Outcome<Option<usize>> {
        for counter in counters {
            let (name, slot) = self.find(counter)?;
            if name.kind != Kind::Real {
                return Err(self.no_loop());
            }
            if let Some(body) = self.step_loop(Some(slot))? {
                return Ok(Some(body));
            }
            self.meter.spend(cost::LOOP_STEP);
        }
        Ok(None)
    }

    fn no_loop(&mut self) -> Halt {
        self.unmatched(ErrorKind::NextWithoutFor, "no FOR loop for this NEXT is open in the current subroutine")
    }

    #[cold]
    fn unmatched(&mut self, kind: ErrorKind, explanation: &str) -> Halt {
        self.fail(kind.because(explanation))
    }

    #[cold]
    fn stack_full(&mut self, statement: &str) -> Halt {
        let explanation = format!("the stack has no room for another {statement}: it holds about 10 loops or 24 calls");
        self.fail(ErrorKind::OutOfMemory.because(explanation).leaving(4))
    }
}
