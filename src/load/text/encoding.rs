//! From bytes to text with `\n` at the end of each row.

use std::borrow::Cow;

use encoding_rs::{Encoding, MACINTOSH, UTF_16BE, UTF_16LE, WINDOWS_1252};

const CTRL_Z: char = '\x1A';

/// The characters of code page 437 that DOS tools write for a ZX81's graphics.
const DOS_GRAPHICS: [(u8, char); 7] =
    [(0x9C, '£'), (0xB1, '▒'), (0xDB, '█'), (0xDC, '▄'), (0xDD, '▌'), (0xDE, '▐'), (0xDF, '▀')];

/// The curly double quotes of Mac Roman.
const MAC_QUOTES: [u8; 2] = [0xD2, 0xD3];

/// Whether zeros in these bytes are halves of characters, and not a sign of a saved program.
pub fn is_wide(bytes: &[u8]) -> bool {
    wide_encoding(bytes).is_some()
}

/// Gives `None` for bytes that are not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = match wide_encoding(bytes) {
        Some(encoding) => encoding.decode(bytes).0,
        None => decode_narrow(without_padding(bytes)),
    };
    let text = without_end_mark(text.trim_start_matches('\u{FEFF}'));
    if text.contains('\0') {
        return None;
    }
    let text = without_colours(text);
    if !text.contains('\r') {
        return Some(text);
    }
    Some(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// UTF-16 is known by its byte-order mark, or else by the zero half of each ASCII character.
fn wide_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    const SAMPLE: usize = 256;
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return [UTF_16LE, UTF_16BE].contains(&encoding).then_some(encoding);
    }
    let pairs = || bytes.chunks_exact(2).take(SAMPLE);
    let is_mostly_ascii = |low: usize| {
        let ascii = pairs().filter(|pair| pair[1 - low] == 0 && matches!(pair[low], b'\t'..=b'~')).count();
        ascii > 2 && 2 * ascii > pairs().len()
    };
    [UTF_16LE, UTF_16BE].into_iter().enumerate().find(|&(low, _)| is_mostly_ascii(low)).map(|(_, encoding)| encoding)
}

fn decode_narrow(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let high = || bytes.iter().copied().filter(|byte| !byte.is_ascii());
    let dos_graphic = |byte| DOS_GRAPHICS.iter().find(|&&(code, _)| code == byte).map(|&(_, graphic)| graphic);
    let is_damaged_utf8 = || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    if 2 * high().count() > bytes.len() && !bytes.iter().any(u8::is_ascii_digit) {
        bytes.iter().map(|byte| char::from(byte & 0x7F)).collect()
    } else if high().all(|byte| dos_graphic(byte).is_some()) {
        bytes.iter().map(|&byte| dos_graphic(byte).unwrap_or(byte.into())).collect()
    } else if MAC_QUOTES.iter().all(|quote| bytes.contains(quote)) {
        MACINTOSH.decode_without_bom_handling(bytes).0
    } else if is_damaged_utf8() {
        // Parts of the file were pasted from different places, so each is read in its own encoding.
        let latin = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
        bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), latin(chunk.invalid())]).collect::<String>().into()
    } else {
        WINDOWS_1252.decode_without_bom_handling(bytes).0
    }
}

/// Drops the sequences that set colours, which text saved from a terminal may have.
fn without_colours(text: &str) -> String {
    const INTRODUCER: &str = "\x1B[";
    let mut parts = text.split(INTRODUCER);
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => plain.push_str(rest),
            None => plain.extend([INTRODUCER, part]),
        }
    }
    plain
}

fn without_padding(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0 && char::from(byte) != CTRL_Z).map_or(0, |last| last + 1)]
}

/// Ctrl-Z ended a file under CP/M and DOS. Elsewhere it may be part of a string.
fn without_end_mark(text: &str) -> &str {
    let content = text.trim_end_matches([CTRL_Z, '\0', '\r', '\n', ' ']);
    text[content.len()..].find([CTRL_Z, '\0']).map_or(text, |mark| &text[..content.len() + mark])
}
