//! The shapes of characters, for pictures and for ZX81 programs that read them to print large letters.

use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};

/// Eight rows from the top, the leftmost dot in bit 7.
pub fn shape(glyph: char) -> [u8; 8] {
    BASIC_FONTS.get(glyph).or_else(|| LATIN_FONTS.get(glyph)).unwrap_or_default().map(u8::reverse_bits)
}
