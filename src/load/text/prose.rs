//! Tells a program line from a title or a sentence that happens to start with a number.

use super::rows::{Kind, Row};
use super::typography::{is_blank, is_quote};
use super::words;

/// Whether the text after a line number is plainly BASIC. A line with a typo may not be.
pub fn is_statement(text: &str) -> bool {
    let text = text.trim_start_matches(|c| is_blank(c) || c == ':');
    match words::leading_command(text) {
        Some("REM" | "DATA" | "?" | "&") => true,
        Some(_) => text.contains('=') || !is_sentence(text),
        None if text.starts_with("\\{") => true,
        None => text.starts_with(|c: char| c.is_ascii_alphabetic()) && has_code_marks(text) && !is_sentence(text),
    }
}

/// Whether text with no line number starts with a whole command, of those that belong in a program.
pub fn is_bare_statement(text: &str) -> bool {
    const GIVEN_AT_THE_PROMPT: [&str; 4] = ["RUN", "LIST", "SAVE", "LOAD"];
    let word = text.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    words::is_keyword(word)
        && !words::is_among(&GIVEN_AT_THE_PROMPT, word)
        && words::leading_command(word).is_some()
        && is_statement(text)
}

pub fn is_program_line(row: &Row) -> bool {
    row.kind == Kind::Numbered && is_statement(row.rest())
}

pub fn starts_with_command(row: &Row) -> bool {
    is_program_line(row) && words::leading_command(row.rest()).is_some()
}

pub fn has_code_marks(text: &str) -> bool {
    text.contains(|c| c == '=' || is_quote(c))
}

/// Two words in a row that BASIC does not know, before any string.
fn is_sentence(text: &str) -> bool {
    let is_plain = |word: &str| {
        let word = word.trim_end_matches([',', '.', ':', '!', '?']);
        word.len() > 1 && word.chars().all(char::is_alphabetic) && !words::is_keyword(word)
    };
    let mut after_plain = false;
    let code = text.split(|c| c == ':' || is_quote(c)).next().unwrap_or(text);
    code.split(is_blank).map(is_plain).any(|plain| std::mem::replace(&mut after_plain, plain) && plain)
}

/// Judges numbered rows beside the first and last that are plainly BASIC.
pub struct Judge<'a> {
    rows: &'a [Row<'a>],
    bounds: Option<(usize, usize)>,
}

impl<'a> Judge<'a> {
    pub fn new(rows: &'a [Row<'a>]) -> Self {
        Self { rows, bounds: rows.iter().position(is_program_line).zip(rows.iter().rposition(is_program_line)) }
    }

    /// A mistyped line must stay in the program, so prose has to stand out from the listing in some other way too.
    pub fn is_prose(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let text = row.rest();
        let Some((first, last)) = self.bounds else { return starts_in_lower_case(text) && is_sentence(text) };
        let model = self.rows[first].rest();
        let looks_different = starts_in_lower_case(text) && !starts_in_lower_case(model)
            || !text.starts_with(is_blank) && model.starts_with(is_blank);
        let is_alone = || {
            let neighbours = [index.checked_sub(1), Some(index + 1)];
            !neighbours.into_iter().flatten().filter_map(|at| self.rows.get(at)).any(is_program_line)
        };
        if text.chars().all(is_blank) || row.prompted {
            false
        } else if (first..=last).contains(&index) {
            let follows_text = index > 0 && self.rows[index - 1].kind != Kind::Numbered;
            (looks_different || follows_text && is_alone()) && is_sentence(text)
        } else {
            let is_out_of_order = if index < first {
                row.number() >= self.rows[first].number()
            } else {
                row.number() <= self.rows[last].number()
            };
            let has_no_code = is_sentence(text) || !text.contains(char::is_alphabetic);
            looks_different || is_out_of_order || has_no_code && is_alone()
        }
    }
}

/// Whether the first word has any lower case.
fn starts_in_lower_case(text: &str) -> bool {
    text.chars().skip_while(|c| !c.is_alphabetic()).take_while(|c| c.is_alphabetic()).any(char::is_lowercase)
}
