//! Arithmetic on sign, exponent and mantissa: the plain statement of the rules, which the fast paths must match.

use super::{Calculation, MathError, Number};

/// The exponent of numbers from a half up to one.
pub const BIAS: i32 = 128;
const LARGEST_EXPONENT: i32 = 255;
/// What turns the machine's exponent into an `f64`'s.
const F64_BIAS: i32 = 894;
const MANTISSA_BITS: u32 = 40;
/// How many bits of an `f64`'s fraction lie below the 40.
pub const SPARE_BITS: u32 = 13;
pub const LEADING_BIT: u64 = 1 << (MANTISSA_BITS - 1);

#[derive(Clone, Copy, Debug)]
pub struct Parts {
    pub negative: bool,
    /// Zero for the number zero.
    pub exponent: i32,
    /// Forty bits, of which the last eight are the extra ones.
    pub mantissa: u64,
}

impl Parts {
    #[inline]
    pub const fn of(number: Number) -> Self {
        if number.0 == 0.0 {
            return Self { negative: false, exponent: 0, mantissa: 0 };
        }
        let bits = number.0.to_bits();
        Self {
            negative: number.0 < 0.0,
            exponent: (bits >> 52 & 0x7FF) as i32 - F64_BIAS,
            mantissa: bits >> SPARE_BITS & (LEADING_BIT - 1) | LEADING_BIT,
        }
    }

    /// The mantissa must have its leading bit set.
    #[inline]
    pub const fn join(self) -> Number {
        if self.exponent <= 0 {
            return Number::ZERO;
        }
        let fraction = (self.mantissa & (LEADING_BIT - 1)) << SPARE_BITS;
        Number(f64::from_bits((self.negative as u64) << 63 | ((self.exponent + F64_BIAS) as u64) << 52 | fraction))
    }

    /// Shifts the mantissa until its leading bit is set. One with nothing but extra bits counts as zero.
    #[inline]
    pub fn normalised(self) -> Calculation {
        if self.mantissa >> 8 == 0 {
            return Ok(Number::ZERO);
        }
        let zeros = self.mantissa.leading_zeros();
        let exponent = self.exponent + (u64::BITS - MANTISSA_BITS) as i32 - zeros as i32;
        let mantissa = self.mantissa << zeros >> (u64::BITS - MANTISSA_BITS);
        Ok(Self { exponent: in_range(exponent)?, mantissa, ..self }.join())
    }
}

fn in_range(exponent: i32) -> Result<i32, MathError> {
    if exponent > LARGEST_EXPONENT { Err(MathError::Overflow) } else { Ok(exponent) }
}

/// The smaller operand is cut to the larger's forty bits.
#[cold]
pub fn add(left: Number, right: Number) -> Calculation {
    let (large, small) = if left.abs() < right.abs() { (right, left) } else { (left, right) };
    let (large, small) = (Parts::of(large), Parts::of(small));
    let cut = small.mantissa.unbounded_shr(large.exponent.abs_diff(small.exponent));
    let mantissa = if large.negative == small.negative { large.mantissa + cut } else { large.mantissa - cut };
    Parts { mantissa, ..large }.normalised()
}

/// The product is cut to forty bits, and tested for overflow, before it is normalised.
#[cold]
pub fn multiply(left: Number, right: Number) -> Calculation {
    if left.is_zero() || right.is_zero() {
        return Ok(Number::ZERO);
    }
    let (left, right) = (Parts::of(left), Parts::of(right));
    let exponent = in_range(left.exponent + right.exponent - BIAS)?;
    let (mut mantissa, mut after_zero) = (0, false);
    for byte in right.mantissa.to_le_bytes().into_iter().take(5) {
        mantissa = (mantissa >> 8) + (left.mantissa >> 8) * u64::from(byte);
        // The ROM's short cut for a zero byte shifts one bit too far if the byte before was zero too.
        if byte == 0 && after_zero {
            mantissa >>= 1;
        }
        after_zero = byte == 0;
    }
    Parts { negative: left.negative != right.negative, exponent, mantissa }.normalised()
}

/// Both operands are already rounded. The quotient is cut to 34 bits before it is normalised.
#[cold]
pub fn divide(left: Number, right: Number) -> Calculation {
    if right.is_zero() {
        return Err(MathError::DivisionByZero);
    }
    if left.is_zero() {
        return Ok(Number::ZERO);
    }
    let (left, right) = (Parts::of(left), Parts::of(right));
    let exponent = in_range(left.exponent - right.exponent + BIAS + 1)?;
    let quotient = (u128::from(left.mantissa) << 33) / u128::from(right.mantissa);
    // The smallest exponent passes through zero on the way, and loses its sign there.
    let negative = left.negative != right.negative && exponent != 1;
    Parts { negative, exponent, mantissa: (quotient as u64) << 6 }.normalised()
}
