//! The notations that other tools use for the ZX81's characters, turned into ours. `docs/listings.md` has the table.

mod escapes;
mod marks;
mod scanner;

use std::borrow::Cow;

pub use escapes::starts_with_graphic;
use escapes::{
    BLOCKS, POUND, READABLE_GREYS, ZMAKEBAS_GREYS, ZXTEXT2P_GREYS, braced_code, bracketed, code, hex_code, inverse,
    is_invertible, look_up,
};
use marks::Marks;
use scanner::Scanner;

use super::draft::{Draft, Edit};
use super::typography::straighten;
use crate::zx81::charset::{INVERSE, QUOTE_IMAGE, encode};
use crate::zx81::keywords::Keyword;

/// What the file as a whole says about the marks on which the tools disagree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    tool: Option<Tool>,
    lower_case_is_inverse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tool {
    Zxtext2p,
    Zmakebas,
}

impl Notation {
    /// Also gives the index of a line whose lower case is taken for inverse video but looks like ordinary writing.
    pub fn of(lines: impl Iterator<Item = impl AsRef<str>>) -> (Self, Option<usize>) {
        let mut marks = Marks::default();
        for (index, line) in lines.enumerate() {
            if !is_plain(line.as_ref()) {
                marks.count(line.as_ref(), index);
            }
        }
        let has_own_inverses = marks.zxtext2p + marks.brackets > 0;
        let shows_zmakebas = marks.zmakebas > marks.zxtext2p || marks.codes > 0 && !has_own_inverses;
        let lower_case_is_inverse = shows_zmakebas || marks.lower_case_code == 0 && !has_own_inverses;
        let tool = if shows_zmakebas || lower_case_is_inverse && marks.lower_case_text > 0 {
            Some(Tool::Zmakebas)
        } else {
            (marks.zxtext2p > 0).then_some(Tool::Zxtext2p)
        };
        (Self { tool, lower_case_is_inverse }, marks.capitalised.filter(|_| lower_case_is_inverse && !shows_zmakebas))
    }

    /// `VAL "SQR 2"` can only mean the keyword. In our own notation `VAL "PI*2"` is letters, and so has a variable.
    pub fn spells_keywords_in_val(self, line: &str) -> bool {
        let is_function = |word: &str| {
            Keyword::ALL.iter().any(|keyword| keyword.is_function() && keyword.spelling().eq_ignore_ascii_case(word))
        };
        let calls_function = |after: &str| {
            let string = after.trim_start().strip_prefix('"').and_then(|string| string.split('"').next());
            string.is_some_and(|string| string.split(|c: char| !c.is_ascii_alphabetic() && c != '$').any(is_function))
        };
        self.tool.is_some() || line.to_ascii_uppercase().split("VAL").skip(1).any(calls_function)
    }

    pub fn translate(self, draft: &Draft) -> Draft {
        let mut scanner = Scanner::default();
        straighten(draft, "\"\"").rewrite(|c, rest| {
            let edit = scanner.is_in_literal().then(|| self.escape(c, rest)).flatten();
            let edit = edit.or_else(|| stand_in(c).filter(|_| scanner == Scanner::Remark));
            scanner.pass(c, rest, edit.is_some());
            edit
        })
    }

    fn escape(self, c: char, text: &str) -> Option<Edit> {
        let after = &text[c.len_utf8()..];
        let (length, text) = match c {
            '\\' => self.after_backslash(after)?,
            '%' => after.chars().next().map(|c| (c.len_utf8(), inverse(c)))?,
            '[' => match look_up(&READABLE_GREYS, text) {
                Some(grey) => ("~~]".len(), code(grey)),
                None => bracketed(text).map(|whole| (whole.len() - 1, whole.to_owned().into()))?,
            },
            '`' => (0, code(QUOTE_IMAGE)),
            '#' if self.tool == Some(Tool::Zxtext2p) => (0, code(POUND)),
            'a'..='z' if self.lower_case_is_inverse => (0, inverse(c)),
            _ => return None,
        };
        Some(Edit { length: c.len_utf8() + length, text })
    }

    fn after_backslash(self, text: &str) -> Option<(usize, Cow<'static, str>)> {
        let is_zmakebas = self.tool == Some(Tool::Zmakebas);
        if let Some(graphic) = [&BLOCKS[..], &ZMAKEBAS_GREYS, &ZXTEXT2P_GREYS].iter().find_map(|set| look_up(set, text))
        {
            return Some((2, code(graphic)));
        }
        if let Some((length, number)) = braced_code(text) {
            return Some((length, code(number)));
        }
        if let Some(number) = hex_code(text).filter(|_| !is_zmakebas) {
            return Some((2, code(number)));
        }
        let c = text.chars().next()?;
        // The space that ends a graphic at the end of a remark is easily lost.
        if let Some(graphic) = look_up(&BLOCKS, &format!("{text} ")).filter(|_| text == "'" || !is_zmakebas) {
            return Some((1, code(graphic)));
        }
        let text = match c {
            '"' if !is_zmakebas => code(QUOTE_IMAGE),
            '\\' => code(POUND),
            '@' => code(POUND + INVERSE),
            _ if is_invertible(c) => inverse(c),
            _ => return None,
        };
        Some((1, text))
    }
}

/// What a remark gets for a character that the machine lacks. The tools' own marks may stand for machine code.
fn stand_in(c: char) -> Option<Edit> {
    (encode(c).is_none() && !"\\%[]#".contains(c)).then(|| Edit { length: c.len_utf8(), text: "?".into() })
}

/// Whether a line has nothing that any notation gives a meaning to.
pub fn is_plain(text: &str) -> bool {
    !text.bytes().any(|byte| matches!(byte, b'\\' | b'%' | b'[' | b'`' | b'#' | b'a'..=b'z'))
}
