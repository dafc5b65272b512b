//! Splits a line into words as a reader would, in whichever BASIC it is.

use logos::Logos;

use crate::load::text::words;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r"\s+")]
pub enum Token<'a> {
    #[regex(r"[A-Za-z][A-Za-z0-9]*\$?")]
    Word(&'a str),
    #[regex(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")]
    Number(&'a str),
    /// A string with its quotes, or all that follows `REM`.
    #[regex(r#"["“”][^"“”]*["“”]?"#)]
    Text(&'a str),
    #[token("**")]
    Power,
    #[regex(r#"[!#-/:-@\[-`{-~]"#, |lexer| lexer.slice().chars().next())]
    Sign(char),
}

impl Token<'_> {
    pub fn is(self, word: &str) -> bool {
        matches!(self, Self::Word(own) if own.eq_ignore_ascii_case(word))
    }

    pub fn is_among(self, words: &[&str]) -> bool {
        matches!(self, Self::Word(own) if words::is_among(words, own))
    }

    pub fn is_operand(self) -> bool {
        matches!(self, Self::Word(_) | Self::Number(_) | Self::Text(_)) && !self.is_among(&words::JOINERS)
    }

    pub fn whole_number(self) -> Option<u32> {
        if let Self::Number(digits) = self { digits.parse().ok() } else { None }
    }
}

/// Stops at a remark or at data, which may hold anything.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(16);
    let mut lexer = Token::lexer(text);
    while let Some(token) = lexer.next() {
        let starts_statement = tokens.last().is_none_or(|last: &Token| *last == Token::Sign(':') || last.is("THEN"));
        match token {
            Ok(Token::Word(word)) if starts_statement && words::starts_with(word, "REM") => {
                tokens.extend([Token::Word("REM"), Token::Text(&text[lexer.span().start + "REM".len()..])]);
                break;
            }
            Ok(Token::Word(word)) if starts_statement && words::starts_with(word, "DATA") => {
                tokens.push(Token::Word("DATA"));
                break;
            }
            _ => tokens.extend(token),
        }
    }
    tokens
}

/// The statements of a line. What follows `THEN` is one of its own.
pub fn statements<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.split(|token| *token == Token::Sign(':') || token.is("THEN"))
}
