//! Recent values of the functions that sum a series. Programs that draw take the same angles again and again.

use super::{Number, SPARE, Undefined};

const INDEX_BITS: u32 = 13;

/// Each entry is an argument with its function's tag in the spare bits, and then the value. It is empty until needed.
#[derive(Default)]
pub struct Recent(Vec<[u64; 2]>);

impl Recent {
    /// `tag` tells this function from the others.
    pub fn apply(
        &mut self,
        tag: u8,
        function: fn(Number) -> Result<Number, Undefined>,
        argument: Number,
    ) -> Result<Number, Undefined> {
        const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;
        if self.0.is_empty() {
            self.0 = vec![[0; 2]; 1 << INDEX_BITS];
        }
        let key = argument.0.to_bits() & !SPARE | (u64::from(tag) + 1);
        let entry = &mut self.0[(key.wrapping_mul(SCATTER) >> (u64::BITS - INDEX_BITS)) as usize];
        if entry[0] != key {
            *entry = [key, function(argument)?.0.to_bits()];
        }
        Ok(Number(f64::from_bits(entry[1])))
    }
}
