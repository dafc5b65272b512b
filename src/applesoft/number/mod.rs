//! The machine's numbers: 32 bits of mantissa when stored, and 8 more while being worked on.
//!
//! Either kind fits in an `f64` with room to spare. The extra bits are rounded away when a value is stored or becomes
//! a left operand; a right operand keeps them. So `A*B+C` and `C+A*B` can differ.

mod arithmetic;
mod decimal;
mod exact;
mod functions;
mod series;
#[cfg(test)]
mod tests;

pub use decimal::Digits;
pub use exact::Parts;

/// The bits of an `f64` below a stored mantissa.
const BELOW_STORED: u64 = (1 << 21) - 1;
/// The least magnitude that overflows.
const TOO_LARGE: f64 = (1_u128 << 127) as f64;
/// Adding this leaves a small number's nearest integer in the low bits of the sum.
const INTEGER_SHIFTER: f64 = (3_u64 << 51) as f64;

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Number(f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MathError {
    Overflow,
    DivisionByZero,
    /// The logarithm of zero or less, or a root of a negative number.
    Undefined,
}

pub type Calculation = Result<Number, MathError>;

impl Number {
    pub const ZERO: Self = Self(0.0);
    pub const ONE: Self = Self(1.0);
    /// How many bytes one takes in memory.
    pub const BYTES: usize = 5;

    /// From the form in memory: an exponent, then a mantissa with the sign in place of its leading 1.
    pub const fn from_bytes([exponent, a, b, c, d]: [u8; Self::BYTES]) -> Self {
        let mantissa = (u32::from_be_bytes([a | 0x80, b, c, d]) as u64) << 8;
        Parts { negative: a >= 0x80, exponent: exponent as i32, mantissa }.join()
    }

    /// The form in memory of a number that is already rounded.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let Parts { negative, exponent, mantissa } = Parts::of(self);
        let [_, _, _, a, b, c, d, _] = mantissa.to_be_bytes();
        [exponent as u8, a & 0x7F | u8::from(negative) << 7, b, c, d]
    }

    /// Undoes `to_f64`. Any other `f64` may be more precise than the machine can be.
    #[inline]
    pub const fn from_held(value: f64) -> Self {
        Self(value)
    }

    #[inline]
    pub const fn to_f64(self) -> f64 {
        self.0
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.0 == 0.0
    }

    #[inline]
    pub fn is_negative(self) -> bool {
        self.0 < 0.0
    }

    /// Drops the extra bits, half away from zero.
    #[inline]
    pub fn rounded(self) -> Calculation {
        let bits = (self.0.to_bits() + BELOW_STORED.div_ceil(2)) & !BELOW_STORED;
        if bits << 1 < TOO_LARGE.to_bits() << 1 { Ok(Self(f64::from_bits(bits))) } else { Err(MathError::Overflow) }
    }

    /// `FOR` packs the sign into its limit before rounding it, so a carry out of the mantissa lands in the sign.
    #[inline]
    pub fn rounded_as_limit(self) -> Calculation {
        let rounded = self.rounded()?;
        let carried = rounded.0.to_bits() >> 52 != self.0.to_bits() >> 52;
        Ok(if carried && self.0 > 0.0 { Self(rounded.0 / -2.0) } else { rounded })
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self(-self.0)
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline]
    pub fn sign(self) -> Self {
        Self::from(i32::from(self.0 > 0.0) - i32::from(self.0 < 0.0))
    }

    /// `INT`. From 2^31 up a number is left as it is, extra bits and all.
    #[inline]
    pub fn floor(self) -> Self {
        if self.0.abs() >= f64::from(1_u32 << 31) {
            return self;
        }
        let nearest = (self.0 + INTEGER_SHIFTER) - INTEGER_SHIFTER;
        Self(nearest - f64::from(u8::from(nearest > self.0)))
    }

    /// The value if it is a whole number from 0 up, and otherwise something larger than any subscript.
    #[inline]
    pub fn whole_or_huge(self) -> usize {
        let shifted = self.0 + INTEGER_SHIFTER;
        let whole = shifted.to_bits().wrapping_sub(INTEGER_SHIFTER.to_bits());
        if shifted - INTEGER_SHIFTER == self.0 { usize::try_from(whole).unwrap_or(usize::MAX) } else { usize::MAX }
    }

    /// Whether an integer variable takes it just as it is.
    #[inline]
    pub fn is_integer(self) -> bool {
        self.abs().whole_or_huge() < 32768
    }

    /// As an integer variable takes it. The ROM's own -32768 is a byte short, so it lets a near miss by instead.
    #[inline]
    pub fn to_integer(self) -> Option<i16> {
        const NEAR_MISS: Number = Number::from_bytes([0x90, 0x80, 0x00, 0x00, 0x20]);
        (self.0.abs() < 32768.0 || NEAR_MISS.compare(self).is_eq()).then(|| self.low_word() as i16)
    }

    #[inline]
    pub fn to_subscript(self) -> Option<u16> {
        (0.0..32768.0).contains(&self.0).then_some(self.0 as u16)
    }

    #[inline]
    pub fn to_byte(self) -> Option<u8> {
        (0.0..256.0).contains(&self.0).then_some(self.0 as u8)
    }

    /// Negative addresses count down from 65536.
    #[inline]
    pub fn to_address(self) -> Option<u16> {
        (self.0.abs() < 65536.0).then(|| self.low_word())
    }

    #[inline]
    fn low_word(self) -> u16 {
        (self.floor().0 + INTEGER_SHIFTER).to_bits() as u16
    }
}

macro_rules! from_whole {
    ($($whole:ty),*) => {$(
        impl From<$whole> for Number {
            #[inline]
            fn from(whole: $whole) -> Self {
                Self(f64::from(whole))
            }
        }
    )*};
}

from_whole!(bool, u8, i16, u16, i32);
