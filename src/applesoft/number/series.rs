//! Polynomials by Horner's rule, with every product and sum cut as the machine cuts it.

use super::arithmetic::has_zero_pair;
use super::exact::{BIAS, Parts};
use super::{Calculation, Number};

/// The coefficients run from the highest power down.
#[inline(always)]
pub fn series<const N: usize>(x: Number, coefficients: &[Number; N]) -> Calculation {
    let x = x.rounded()?;
    in_fixed_point(x, coefficients).map_or_else(|| step_by_step(x, coefficients), Ok)
}

/// A series in odd powers only.
#[inline(always)]
pub fn odd_series<const N: usize>(x: Number, coefficients: &[Number; N]) -> Calculation {
    let x = x.rounded()?;
    x.long_product(series(x.long_product(x)?, coefficients)?)
}

#[cold]
pub(super) fn step_by_step(x: Number, coefficients: &[Number]) -> Calculation {
    let first = coefficients[1].plus(coefficients[0].times(x)?)?;
    coefficients[2..].iter().try_fold(first, |sum, coefficient| coefficient.plus(x.times(sum)?))
}

/// While each coefficient outweighs the product that is added to it, that product is cut to the coefficient's last
/// bit. So the sum can stay an integer in those units, and need never be normalised. Gives up on anything else.
#[inline(always)]
pub(super) fn in_fixed_point<const N: usize>(x: Number, coefficients: &[Number; N]) -> Option<Number> {
    let x = Parts::of(x);
    if x.negative || x.exponent == 0 || has_zero_pair(x.mantissa) {
        return None;
    }
    let mut sum = Parts::of(coefficients[0]);
    for &coefficient in &coefficients[1..] {
        let term = Parts::of(coefficient);
        let gap = term.exponent - sum.exponent - (x.exponent - BIAS);
        let zeros = sum.mantissa.leading_zeros();
        let carried = i32::from(sum.mantissa >> 40 != 0);
        if gap < carried || has_zero_pair(sum.mantissa << zeros >> 24) {
            return None;
        }
        let product = ((u128::from(x.mantissa << 24) * u128::from(sum.mantissa)) >> 64) as u64;
        let cut = product >> gap.min(63);
        let mantissa = if term.negative == sum.negative {
            // A carry pushes the last bit out.
            let total = term.mantissa + cut;
            total & !(total >> 40)
        } else {
            term.mantissa.checked_sub(cut).filter(|&rest| rest >> 32 != 0)?
        };
        sum = Parts { mantissa, ..term };
    }
    sum.normalised().ok()
}
