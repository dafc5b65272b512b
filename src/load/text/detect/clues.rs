//! What one line says about whether it is Applesoft or ZX81 BASIC.

use std::ops::RangeInclusive;

use super::lexer::Token::{self, Number, Power, Sign, Text, Word};
use super::lexer::statements;
use crate::load::text::words::{self, JOINERS, SHARED_COMMANDS, SHARED_FUNCTIONS, ZX81_COMMANDS, ZX81_FUNCTIONS};
use crate::load::text::zx81::starts_with_graphic;

/// The ZX81's system variables, and a remark in its first line.
const ZX81_ADDRESSES: RangeInclusive<u32> = 16384..=16600;

/// Whether a line holds something that only that dialect would take, or that the other would plainly misread.
#[derive(Default)]
pub struct Clues {
    pub applesoft: bool,
    pub zx81: bool,
}

/// Counts of what both dialects take, but one's listings seldom have.
#[derive(Default)]
pub struct Leanings {
    applesoft: usize,
    zx81: usize,
    lets: usize,
}

impl Leanings {
    /// This is asked only when no line needs Applesoft, so each has one statement and each assignment has its `LET`.
    pub fn favour_zx81(&self) -> bool {
        self.zx81 + usize::from(self.lets > 0) > self.applesoft
    }

    /// Whether nothing tells but a `LET` or two.
    pub fn are_slight(&self) -> bool {
        self.zx81 == 0 && self.lets <= 2
    }
}

impl Clues {
    pub fn of(tokens: &[Token], leanings: &mut Leanings) -> Self {
        let mut clues = Self { applesoft: tokens.contains(&Sign(':')), zx81: false };
        clues.applesoft |= tokens.first().is_some_and(|first| first.is("IF")) && !has_then(tokens);
        let is_remark = |index: usize| index > 0 && tokens[index - 1].is("REM");
        let mut depth = 0_i32;
        for (index, &token) in tokens.iter().enumerate() {
            let next = tokens.get(index + 1).copied();
            match token {
                Word(word) if word.len() > 1 => clues.read_word(token, next, depth > 0, leanings),
                Text(text) if is_remark(index) => clues.zx81 |= has_graphics(text) && !text.contains('£'),
                Text(text) => clues.read_string(text, next, leanings),
                Number(_) => leanings.zx81 += usize::from(index > 0 && is_zx81_address(tokens[index - 1], token)),
                Power => clues.zx81 = true,
                Sign('(') => depth += 1,
                Sign(')') => depth -= 1,
                Sign('%' | '?' | '&') => clues.applesoft = true,
                Sign('^') => leanings.applesoft += 1,
                _ => {}
            }
        }
        statements(tokens).for_each(|statement| clues.read_statement(statement, leanings));
        // An escaped quote puts the rest of the line out of step, so nothing else in it can be trusted.
        if tokens.iter().any(|token| matches!(token, Text(text) if has_escaped_quote(text))) && clues.zx81 {
            clues.applesoft = false;
        }
        clues
    }

    fn read_statement(&mut self, statement: &[Token], leanings: &mut Leanings) {
        let [first, rest @ ..] = statement else { return };
        let is_jump = first.is_among(&["GOTO", "GOSUB"]);
        let is_assigned = matches!(rest, [Sign('='), ..]);
        match (*first, rest) {
            (Number(_), _) => self.applesoft = true,
            _ if is_assigned => self.applesoft = true,
            _ if first.is_among(&ZX81_COMMANDS) => self.zx81 = true,
            (_, []) if is_jump => {}
            (_, [Number(line)]) if is_jump => leanings.zx81 += usize::from(line.contains('.')),
            _ if is_jump => self.zx81 = true,
            _ if first.is("PRINT") => self.zx81 |= rest.iter().any(|item| item.is("AT")) || chooses_string(statement),
            (_, [Text(_)]) if first.is("SAVE") || first.is("LOAD") => leanings.zx81 += 1,
            (_, [Word(name)]) if first.is("NEXT") => self.applesoft |= name.len() > 1,
            _ if first.is("NEXT") => self.applesoft = true,
            (_, [Word(name), ..]) if first.is("FOR") => self.applesoft |= name.len() > 1,
            (_, [Text(_), ..] | [Word(_), Sign(','), ..]) if first.is("INPUT") => self.applesoft = true,
            _ if first.is("DIM") => self.applesoft |= rest.windows(2).any(|pair| pair == [Sign(')'), Sign(',')]),
            (_, [Sign('-'), ..]) if first.is("POKE") => leanings.applesoft += 1,
            // With no `GR`, which would have decided the matter.
            _ if first.is("PLOT") => leanings.zx81 += 1,
            _ if first.is("LET") => leanings.lets += 1,
            (Word(word), _) if !SHARED_COMMANDS.iter().any(|command| words::starts_with(word, command)) => {
                self.applesoft |= words::leading_command(word).is_some() || rest.contains(&Sign('='));
            }
            _ => {}
        }
    }

    fn read_word(&mut self, token: Token, next: Option<Token>, is_in_brackets: bool, leanings: &mut Leanings) {
        let Word(word) = token else { return };
        let has_bracket = next == Some(Sign('('));
        let has_operand = next.is_some_and(Token::is_operand);
        if token.is_among(&SHARED_FUNCTIONS) {
            self.zx81 |= has_operand || next == Some(Sign('-'));
        } else if token.is_among(&ZX81_FUNCTIONS) {
            self.zx81 |= has_operand;
            leanings.zx81 += 1;
        } else if token.is("RND") {
            self.applesoft |= has_bracket;
            self.zx81 |= !has_bracket;
        } else if token.is("INKEY$") || token.is("TO") && is_in_brackets {
            self.zx81 = true;
        } else if token.is("PI") {
            leanings.zx81 += 1;
        } else if word.ends_with('$') {
            // A ZX81's strings have one letter, but a command may have run on into it.
            self.applesoft |= word.len() > "A$".len() && words::leading_command(word).is_none();
        } else if has_bracket && !token.is_among(&JOINERS) && words::leading_command(word).is_none() {
            self.applesoft = true;
        }
    }

    fn read_string(&mut self, text: &str, next: Option<Token>, leanings: &mut Leanings) {
        self.zx81 |= has_graphics(text);
        let bytes = text.as_bytes();
        let is_escaped = |at: usize| text.get(at..).is_some_and(starts_with_graphic);
        let has_inverses =
            bytes.windows(4).any(|run| matches!(run, [b'[', _, b']', b'['] | [b'%', b'A'..=b'Z', b'%', _]));
        let has_one_inverse = bytes.windows(3).any(|run| matches!(run, [b'[', _, b']']));
        if has_inverses || (0..text.len()).any(is_escaped) {
            leanings.zx81 += 2;
        } else if text.contains(['!', '\'', '&', '@', '#', '_']) || text.contains('[') && !has_one_inverse {
            leanings.applesoft += 2;
        } else if text.contains(['[', '\\', '`']) || matches!(next, Some(Text(_) | Sign('('))) {
            leanings.zx81 += 1;
        }
    }
}

/// `"S" AND N>1`, where the string is not one side of a comparison.
fn chooses_string(tokens: &[Token]) -> bool {
    tokens.windows(3).any(|run| matches!(*run, [Sign(';' | ',' | '(') | Word(_), Text(_), and] if and.is("AND")))
}

fn has_then(tokens: &[Token]) -> bool {
    let holds_then = |word: &str| word.as_bytes().windows(4).any(|part| part.eq_ignore_ascii_case(b"THEN"));
    tokens.iter().any(|token| matches!(token, Word(word) if holds_then(word)))
}

fn is_zx81_address(before: Token, number: Token) -> bool {
    before != Sign('-') && number.whole_number().is_some_and(|address| ZX81_ADDRESSES.contains(&address))
}

/// Characters that an Apple lacks and a ZX81 has.
fn has_graphics(text: &str) -> bool {
    text.contains("\\{") || !text.is_ascii() && text.contains(|c| matches!(c, '£' | '▀'..='▟' | '🮎'..='🮒'))
}

fn has_escaped_quote(text: &str) -> bool {
    ["\\\"", "%\"", "[\""].iter().any(|escape| text.ends_with(escape))
}
