//! Counts the signs of each notation that a file shows.

use super::Notation;
use super::escapes::{BLOCKS, ZXTEXT2P_GREYS, braced_code, hex_code, look_up};
use super::scanner::Scanner;

#[derive(Default)]
pub struct Marks {
    pub zmakebas: usize,
    pub zxtext2p: usize,
    /// `\{n}`, which is zmakebas's and ours too.
    pub codes: usize,
    /// `[A]`.
    pub brackets: usize,
    pub lower_case_code: usize,
    pub lower_case_text: usize,
    /// The first line with a string such as "Hello".
    pub capitalised: Option<usize>,
}

impl Marks {
    /// Only the remark in a first line, where machine code is kept, may hold hexadecimal codes.
    pub fn count(&mut self, mut text: &str, index: usize) {
        let mut scanner = Scanner::default();
        while let Some(c) = text.chars().next() {
            let after = &text[c.len_utf8()..];
            let edit = scanner.is_in_literal().then(|| Notation::default().escape(c, text)).flatten();
            match (c, scanner.is_in_literal()) {
                ('a'..='z', false) => self.lower_case_code += 1,
                ('a'..='z', true) => self.lower_case_text += 1,
                ('A'..='Z', true)
                    if scanner == Scanner::Quoted && after.starts_with(|c: char| c.is_ascii_lowercase()) =>
                {
                    self.capitalised.get_or_insert(index);
                }
                ('`', true) => self.zmakebas += 1,
                ('%', true) => self.zxtext2p += 1,
                ('[', true) => self.brackets += 1,
                ('\\', true) if look_up(&BLOCKS, after).is_some() || after.starts_with('"') || after.len() < 2 => {}
                ('\\', true) if braced_code(after).is_some() => self.codes += 1,
                // p2txt's readable form has these two as well, and in zmakebas they are two characters each.
                ('\\', true) if after.starts_with(",,") || after.starts_with(";;") => {}
                ('\\', true) if after.starts_with("~~") => self.brackets += 1,
                ('\\', true) if look_up(&ZXTEXT2P_GREYS, after).is_some() => self.zxtext2p += 1,
                ('\\', true) if index == 0 && scanner == Scanner::Remark && hex_code(after).is_some() => {
                    self.zxtext2p += 1
                }
                ('\\', true) => self.zmakebas += 1,
                _ => {}
            }
            scanner.pass(c, text, edit.is_some());
            text = &text[edit.map_or(c.len_utf8(), |edit| edit.length)..];
        }
    }
}
