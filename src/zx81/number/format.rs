//! From a number to the eight digits that `PRINT` and `STR$` give.

use std::ops::{Deref, RangeInclusive};

use super::{Number, Overflow};
use crate::zx81::charset::{LETTER_E, MINUS, PLUS, POINT, ZERO};

const SIGNIFICANT: u32 = 8;
/// The powers of ten that are written without an `E`.
const PLAIN_POWERS: RangeInclusive<i32> = -5..=12;
const LOG_2: Number = Number::new(0x7F, 0x1A20_9A85);

/// The character codes of a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digits {
    codes: [u8; 15],
    length: u8,
}

impl Deref for Digits {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.codes[..self.length.into()]
    }
}

impl Digits {
    fn push(&mut self, code: u8) {
        self.codes[usize::from(self.length)] = code;
        self.length += 1;
    }

    fn extend(&mut self, codes: &[u8]) {
        codes.iter().for_each(|&code| self.push(code));
    }

    fn push_whole(&mut self, mut whole: u32) {
        let start = usize::from(self.length);
        self.length += whole.checked_ilog10().unwrap_or(0) as u8 + 1;
        for code in self.codes[start..self.length.into()].iter_mut().rev() {
            *code = ZERO + (whole % 10) as u8;
            whole /= 10;
        }
    }

    /// Writes the first `whole` figures, made up with zeros, and any others after a point.
    fn push_split(&mut self, figures: &[u8], whole: usize) {
        (0..whole).for_each(|place| self.push(figures.get(place).copied().unwrap_or(ZERO)));
        if figures.len() > whole {
            self.push(POINT);
            self.extend(&figures[whole..]);
        }
    }
}

impl Number {
    #[inline]
    pub fn digits(self) -> Digits {
        let mut digits = Digits::default();
        if self.is_negative() {
            digits.push(MINUS);
        }
        let whole = self.0.abs() as u32;
        if f64::from(whole) == self.0.abs() && whole < 10_u32.pow(SIGNIFICANT) {
            digits.push_whole(whole);
        } else {
            self.abs().push_rounded(&mut digits);
        }
        digits
    }

    /// Writes any number above zero.
    pub(super) fn push_rounded(self, digits: &mut Digits) {
        // Scaling towards nine figures cannot overflow.
        let (figures, power) = self.figures().unwrap_or_default();
        match power {
            _ if !PLAIN_POWERS.contains(&power) => {
                digits.push_split(&figures, 1);
                digits.extend(&[LETTER_E, if power < 0 { MINUS } else { PLUS }]);
                digits.push_whole(power.unsigned_abs());
            }
            0.. => digits.push_split(&figures, power as usize + 1),
            // Only a number with no zero after its point gets one before it.
            -1 => {
                digits.extend(&[ZERO, POINT]);
                digits.extend(&figures);
            }
            _ => {
                digits.push(POINT);
                (power..-1).for_each(|_| digits.push(ZERO));
                digits.extend(&figures);
            }
        }
    }

    /// The significant figures without trailing zeros, and the power of ten of the first.
    ///
    /// The machine guesses the power from the exponent, scales to a whole number of eight to ten figures, and rounds
    /// that.
    fn figures(self) -> Result<(Digits, i32), Overflow> {
        let guess = Self(f64::from(self.exponent()) - 128.5).times(LOG_2)?.floor().0 as i32;
        let mut whole = self.scaled(SIGNIFICANT as i32 - guess)?.plus(Self::HALF)?.0 as u32;
        let extra = (whole.max(1).ilog10() + 1).saturating_sub(SIGNIFICANT);
        if extra > 0 {
            whole = (whole / 10_u32.pow(extra - 1) + 5) / 10;
        }
        let power = guess + (extra + whole.max(1).ilog10()) as i32 - SIGNIFICANT as i32;
        while whole > 0 && whole.is_multiple_of(10) {
            whole /= 10;
        }
        let mut figures = Digits::default();
        figures.push_whole(whole);
        Ok((figures, power))
    }
}
