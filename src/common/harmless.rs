//! Makes other people's text safe to show on a terminal.

const FIRST_CONTROL_PICTURE: u32 = 0x2400;

/// The text with a visible stand-in for each control character, line ends included.
pub fn harmless(text: &str) -> String {
    text.chars().map(stand_in).collect()
}

fn stand_in(character: char) -> char {
    match character {
        '\0'..='\x1f' => char::from_u32(FIRST_CONTROL_PICTURE + u32::from(character)).unwrap_or('?'),
        '\x7f' => '␡',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
