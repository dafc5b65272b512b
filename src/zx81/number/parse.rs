//! From digits to a number, with the machine's rounding at every step.

use super::{Number, Overflow};
use crate::zx81::charset::{LETTER_E, MINUS, PLUS, POINT, SPACE, ZERO, is_digit};

/// Reads a numeral, in which spaces count for nothing and every part may be empty: `.` and `1E` are numbers.
struct Reader<'a> {
    codes: &'a [u8],
    /// Just past the last code that was part of the numeral.
    end: usize,
}

impl Reader<'_> {
    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let (offset, &code) = self.codes[self.end..].iter().enumerate().find(|(_, code)| **code != SPACE)?;
        wanted(code).then(|| {
            self.end += offset + 1;
            code
        })
    }

    fn take(&mut self, wanted: u8) -> bool {
        self.take_if(|code| code == wanted).is_some()
    }

    fn digit(&mut self) -> Option<Number> {
        self.take_if(is_digit).map(|code| Number::from(code - ZERO))
    }

    fn skip_digits(&mut self) {
        while self.digit().is_some() {}
    }

    /// Takes the sign of an exponent, if there is one. True for a minus.
    fn sign(&mut self) -> bool {
        self.take_if(|code| code == PLUS || code == MINUS) == Some(MINUS)
    }

    fn whole(&mut self) -> Result<Number, Overflow> {
        let mut value = Number::ZERO;
        while let Some(digit) = self.digit() {
            value = digit.plus(value.times(Number::TEN)?)?;
        }
        Ok(value)
    }
}

/// How many of the codes make up the numeral that they start with.
pub fn numeral_length(codes: &[u8]) -> usize {
    let mut reader = Reader { codes, end: 0 };
    reader.skip_digits();
    if reader.take(POINT) {
        reader.skip_digits();
    }
    if reader.take(LETTER_E) {
        reader.sign();
        reader.skip_digits();
    }
    reader.end
}

impl Number {
    /// The value of the numeral that the codes start with.
    pub fn parse(codes: &[u8]) -> Result<Self, Overflow> {
        let mut reader = Reader { codes, end: 0 };
        let mut value = reader.whole()?;
        if reader.take(POINT) {
            let mut place = Self::ONE;
            while let Some(digit) = reader.digit() {
                place = place.over(Self::TEN)?;
                value = value.plus(digit.times(place)?)?;
            }
        }
        if !reader.take(LETTER_E) {
            return Ok(value);
        }
        let negative = reader.sign();
        let power = reader.whole()?.0 as i32;
        value.scaled(if negative { -power } else { power })
    }

    /// The value of codes that are one numeral and nothing more.
    pub fn parse_all(codes: &[u8]) -> Option<Self> {
        let starts_well = codes.first().is_some_and(|&first| is_digit(first) || first == POINT);
        if starts_well && numeral_length(codes) == codes.len() { Self::parse(codes).ok() } else { None }
    }

    /// Multiplies by a power of ten, seven places at a time and then one.
    pub(super) fn scaled(mut self, power: i32) -> Result<Self, Overflow> {
        const STRIDE: u32 = 7;
        let mut places = power.unsigned_abs();
        while places > 0 && !self.is_zero() {
            let (factor, taken) = if places >= STRIDE { (Self(1e7), STRIDE) } else { (Self::TEN, 1) };
            self = if power < 0 { self.over(factor) } else { self.times(factor) }?;
            places -= taken;
        }
        Ok(self)
    }
}
