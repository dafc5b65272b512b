//! The steps and cycles that may be spent before the scheduler looks again, in one word so that one test guards both.

use crate::applesoft::tree::Charge;

/// The most of either that is granted at once. It leaves room in each half for an overdraft.
const MOST: u64 = 1 << 28;
const OVERDRAWN: u64 = 1 << 63 | 1 << 31;

#[derive(Default)]
pub struct Meter {
    granted: u64,
    left: u64,
}

impl Meter {
    pub fn new(steps: u64, cycles: u64) -> Self {
        Self::for_only(Charge(steps.min(MOST) << 32 | cycles.min(MOST)))
    }

    pub fn for_only(Charge(granted): Charge) -> Self {
        Self { granted, left: granted }
    }

    /// Pays for a statement, if there is enough left.
    #[inline]
    pub fn pay(&mut self, Charge(charge): Charge) -> bool {
        let left = self.left.wrapping_sub(charge);
        if left & OVERDRAWN != 0 {
            return false;
        }
        self.left = left;
        true
    }

    /// Pays for what could not be foreseen, even if that is more than is left.
    #[inline]
    pub fn spend(&mut self, cycles: u32) {
        self.left = self.left.wrapping_sub(cycles.into());
    }

    /// Whether one statement has overdrawn by a quarter of an hour or more.
    #[inline]
    pub fn is_exhausted(&self) -> bool {
        (self.left as i32) < -(1 << 30)
    }

    /// Gives up cycles that the hardware has counted for itself.
    #[inline]
    pub fn forfeit(&mut self, cycles: u64) {
        let cycles = cycles.min(MOST);
        self.left = self.left.wrapping_sub(cycles);
        self.granted = self.granted.wrapping_sub(cycles);
    }

    /// The steps and cycles spent since this was last asked.
    pub fn take_used(&mut self) -> (u64, u64) {
        let used = std::mem::replace(&mut self.granted, self.left).wrapping_sub(self.left);
        (used >> 32, used & u64::from(u32::MAX))
    }
}
