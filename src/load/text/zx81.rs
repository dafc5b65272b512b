//! The notations that other tools use for the ZX81's characters, turned into ours. `docs/listings.md` has the table.

use crate::zx81::keywords::Keyword;
use std::borrow::Cow;

use super::draft::{Draft, Edit};
use super::typography::straighten;
use super::words::starts_with;
use crate::zx81::charset::{INVERSE, QUOTE_IMAGE, encode};

const POUND: u8 = 12;

/// What follows the backslash for a block graphic, in both tools.
const BLOCKS: [(&str, u8); 15] = [
    ("' ", 1),
    (" '", 2),
    ("''", 3),
    (". ", 4),
    (": ", 5),
    (".'", 6),
    (":'", 7),
    ("::", 128),
    (".:", 129),
    (":.", 130),
    ("..", 131),
    ("':", 132),
    (" :", 133),
    ("'.", 134),
    (" .", 135),
];
const ZXTEXT2P_GREYS: [(&str, u8); 6] = [("##", 8), (",,", 9), ("~~", 10), ("@@", 136), (";;", 137), ("!!", 138)];
const ZMAKEBAS_GREYS: [(&str, u8); 6] = [("!:", 8), ("!.", 9), ("!'", 10), ("|:", 136), ("|.", 137), ("|'", 138)];

/// p2txt's readable form has brackets round the two inverse half greys.
const READABLE_GREYS: [(&str, u8); 2] = [("[,,]", 137), ("[~~]", 138)];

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

/// The signs of each notation that a file shows.
#[derive(Default)]
struct Marks {
    zmakebas: usize,
    zxtext2p: usize,
    /// `\{n}`, which is zmakebas's and ours too.
    codes: usize,
    /// `[A]`.
    brackets: usize,
    lower_case_code: usize,
    lower_case_text: usize,
    /// The first line with a string such as "Hello".
    capitalised: Option<usize>,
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
        let trimmed = look_up(&BLOCKS, &format!("{text} ")).filter(|_| text == "'" || !is_zmakebas);
        let text = match c {
            _ if trimmed.is_some() => code(trimmed?),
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

/// Whether `text` starts with a backslash and the rest of a graphic or a code.
pub fn starts_with_graphic(text: &str) -> bool {
    text.strip_prefix('\\').is_some_and(|text| {
        let mut sets = [&BLOCKS[..], &ZMAKEBAS_GREYS, &ZXTEXT2P_GREYS].into_iter();
        braced_code(text).is_some() || sets.any(|set| look_up(set, text).is_some())
    })
}

impl Marks {
    /// Only the remark in a first line, where machine code is kept, may hold hexadecimal codes.
    fn count(&mut self, mut text: &str, index: usize) {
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

/// Follows a line far enough to know its strings and its remark.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Scanner {
    /// Where a statement starts.
    #[default]
    Command,
    /// Within `THEN` or `REM`, with this many letters to come.
    Then(usize),
    Rem(usize),
    Code,
    Quoted,
    Remark,
}

impl Scanner {
    fn is_in_literal(self) -> bool {
        matches!(self, Self::Quoted | Self::Remark)
    }

    fn pass(&mut self, c: char, text: &str, is_escape: bool) {
        *self = match *self {
            Self::Then(1) => Self::Command,
            Self::Rem(1) => Self::Remark,
            Self::Then(left) => Self::Then(left - 1),
            Self::Rem(left) => Self::Rem(left - 1),
            Self::Command if c == ' ' => Self::Command,
            Self::Command if starts_with(text, "REM") => Self::Rem("EM".len()),
            Self::Code if starts_with(text, "THEN") => Self::Then("HEN".len()),
            Self::Command | Self::Code if c == '"' => Self::Quoted,
            Self::Quoted if c == '"' && !is_escape => Self::Code,
            Self::Command => Self::Code,
            unchanged => unchanged,
        };
    }
}

fn look_up(set: &[(&str, u8)], text: &str) -> Option<u8> {
    set.iter().find(|(form, _)| text.starts_with(form)).map(|&(_, code)| code)
}

/// `[A]`, which is ours already.
fn bracketed(text: &str) -> Option<&str> {
    let (at, close) = text.char_indices().nth(2)?;
    (close == ']').then(|| &text[..=at])
}

/// `{n}` in decimal, or in hexadecimal after `0x`, and its length.
fn braced_code(text: &str) -> Option<(usize, u8)> {
    let end = text.bytes().take("{0xFFF}".len()).position(|byte| byte == b'}')?;
    let digits = text[..end].strip_prefix('{')?;
    let number = match digits.strip_prefix("0x").or_else(|| digits.strip_prefix("0X")) {
        Some(digits) => u8::from_str_radix(digits, 16),
        None => digits.parse(),
    };
    Some((end + 1, number.ok()?))
}

/// Two hexadecimal digits, which p2txt writes only for the codes that are not a character.
fn hex_code(text: &str) -> Option<u8> {
    let digits = text.get(..2).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    u8::from_str_radix(digits, 16).ok()
}

fn is_invertible(c: char) -> bool {
    c.is_ascii_digit() || "\"$:?()><=+-*/;,.".contains(c)
}

fn inverse(c: char) -> Cow<'static, str> {
    match c {
        '#' => code(POUND + INVERSE),
        ' ' => code(INVERSE),
        _ => format!("[{}]", c.to_ascii_uppercase()).into(),
    }
}

fn code(code: u8) -> Cow<'static, str> {
    format!("\\{{{code}}}").into()
}
