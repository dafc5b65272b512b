//! Undoes what word processors, web pages and typesetters do to a listing.

use super::draft::{Draft, Edit};

/// Characters that stand for plain ones in either dialect. Double quotes have their own rule.
const LOOKALIKES: [(&str, &str); 12] = [
    ("‘’‚‛′´", "'"),
    ("‐‑‒–—―−", "-"),
    ("…", "..."),
    ("×∗", "*"),
    ("÷⁄", "/"),
    ("↑ˆ", "^"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "<>"),
    ("Ø∅", "0"),
    ("ﬁ", "fi"),
    ("ﬂ", "fl"),
];

/// Letters with their accents taken off. A British Apple showed `#` as `£`.
const PLAIN_LETTERS: [(&str, &str); 2] = [
    (
        "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöøùúûüýÿß",
        "AAAAAACEEEEIIIINOOOOOUUUUYaaaaaaceeeeiiiinoooooouuuuyys",
    ),
    ("£", "#"),
];
const COMBINING_ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36F}';

/// The full-width forms of East Asian text, which follow the order of ASCII from `!`.
const FULL_WIDTH: std::ops::RangeInclusive<char> = '！'..='～';

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

pub fn nearest_ascii(c: char) -> &'static str {
    let plain = PLAIN_LETTERS
        .iter()
        .find_map(|(forms, plain)| forms.chars().position(|form| form == c).map(|at| &plain[at..=at]));
    plain.unwrap_or(if COMBINING_ACCENTS.contains(&c) { "" } else { "?" })
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '‟' | '″' | '＂')
}

/// `inner_quote` is what the dialect writes for a quotation within a string, which must not end the string.
pub fn straighten(draft: &Draft, inner_quote: &'static str) -> Draft {
    let mut quotes = Quotes::Outside;
    draft.rewrite(|c, rest| {
        let text = match c {
            _ if is_quote(c) => {
                let before = quotes;
                quotes = quotes.after(c, &rest[c.len_utf8()..]);
                if [before, quotes].contains(&Quotes::Inner) { inner_quote } else { "\"" }.into()
            }
            '\t' => " ".into(),
            _ if c.is_ascii() => return None,
            _ if is_invisible(c) => "".into(),
            _ if c.is_whitespace() => " ".into(),
            _ if FULL_WIDTH.contains(&c) => {
                char::from(b'!' + (u32::from(c) - u32::from(*FULL_WIDTH.start())) as u8).to_string().into()
            }
            _ => LOOKALIKES.iter().find(|(forms, _)| forms.contains(c))?.1.into(),
        };
        Some(Edit { length: c.len_utf8(), text })
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quotes {
    Outside,
    Straight,
    Curly,
    /// Between `“` and `”`, within a string that has straight quotes.
    Inner,
}

impl Quotes {
    fn after(self, quote: char, rest: &str) -> Self {
        let closes_within_string = || {
            let mut later = rest.chars().filter(|&c| is_quote(c));
            later.next() == Some('”') && matches!(later.next(), Some('"' | '“'))
        };
        match self {
            Self::Outside if quote == '"' => Self::Straight,
            Self::Outside => Self::Curly,
            Self::Straight if quote == '“' && closes_within_string() => Self::Inner,
            Self::Straight | Self::Curly => Self::Outside,
            Self::Inner => Self::Straight,
        }
    }
}
