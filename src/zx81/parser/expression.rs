//! The grammar of expressions.

use chumsky::pratt::{infix, left, prefix};
use chumsky::prelude::*;

use super::mismatch::Wanted;
use super::{Context, Rule, keyword, span_of};
use crate::zx81::keywords::Keyword;
use crate::zx81::lexer::{self, Token};
use crate::zx81::syntax::{Argument, Bracket, Expr, ExprKind, Operator, Relation, Variable};

// How tightly each operator binds. All associate to the left, even `**`.
const OR: u16 = 1;
const AND: u16 = 2;
const NOT: u16 = 3;
const COMPARISON: u16 = 4;
const SUM: u16 = 5;
const PRODUCT: u16 = 6;
const NEGATION: u16 = 7;
const POWER: u16 = 8;
const FUNCTION: u16 = 9;

/// The operator that a token is between two operands, and how tightly it binds.
pub fn as_infix(token: Token) -> Option<(Operator, u16)> {
    let compare = |relation| (Operator::Compare(relation), COMPARISON);
    Some(match token {
        Token::Keyword(Keyword::Or) => (Operator::Or, OR),
        Token::Keyword(Keyword::And) => (Operator::And, AND),
        Token::Equals => compare(Relation::Equal),
        Token::Less => compare(Relation::Less),
        Token::Greater => compare(Relation::Greater),
        Token::Keyword(Keyword::Unequal) => compare(Relation::Unequal),
        Token::Keyword(Keyword::AtMost) => compare(Relation::AtMost),
        Token::Keyword(Keyword::AtLeast) => compare(Relation::AtLeast),
        Token::Plus => (Operator::Add, SUM),
        Token::Minus => (Operator::Subtract, SUM),
        Token::Star => (Operator::Multiply, PRODUCT),
        Token::Slash => (Operator::Divide, PRODUCT),
        Token::Keyword(Keyword::Power) => (Operator::Power, POWER),
        _ => return None,
    })
}

/// How tightly a token binds before an operand. There is no unary plus.
pub fn as_prefix(token: Token) -> Option<u16> {
    match token {
        Token::Minus => Some(NEGATION),
        Token::Keyword(Keyword::Not) => Some(NOT),
        Token::Keyword(keyword) if keyword.is_function() => Some(FUNCTION),
        _ => None,
    }
}

pub fn expression() -> Rule<Expr> {
    let before = |level| {
        let operator = select! { token if as_prefix(token) == Some(level) => token };
        prefix(level, operator, |token, operand, context: &mut Context| match token {
            Token::Keyword(function) => node(ExprKind::Function(function, Box::new(operand)), context),
            _ => node(ExprKind::Negate(Box::new(operand)), context),
        })
    };
    let between = |level| {
        let operator = chumsky::primitive::select(move |token, _| as_infix(token).filter(|found| found.1 == level));
        infix(left(level), operator, |first, (operator, _), second, context: &mut Context| {
            node(ExprKind::Binary(operator, Box::new(first), Box::new(second)), context)
        })
    };
    recursive(|expression| {
        let prefixes = Vec::from([FUNCTION, NEGATION, NOT].map(before));
        let infixes = Vec::from([SUM, PRODUCT, COMPARISON, AND, OR, POWER].map(between));
        operand(expression.boxed()).pratt((prefixes, infixes))
    })
    .boxed()
}

fn node(kind: ExprKind, context: &mut Context) -> Expr {
    Expr { kind, span: span_of(context) }
}

fn operand(expression: Rule<Expr>) -> Rule<Expr> {
    let simple = select! {
        Token::Number(value) => ExprKind::Number(value),
        Token::Keyword(name @ (Keyword::Rnd | Keyword::Pi | Keyword::Inkey)) => ExprKind::Nullary(name),
    };
    let string = just(Token::String).map_with(|_, context: &mut Context| {
        let quoted = span_of(context);
        ExprKind::String(context.state().body[quoted.start + 1..quoted.end - 1].to_vec())
    });
    let bracketed = expression.clone().delimited_by(just(Token::Open), close()).map(Box::new).map(ExprKind::Bracketed);
    let sliced = choice((simple, string, bracketed)).map_with(node).then(brackets(expression.clone())).map_with(
        |(whole, slices), context| match slices.is_empty() {
            true => whole,
            false => node(ExprKind::Sliced(Box::new(whole), slices), context),
        },
    );
    variable(expression).map(ExprKind::Variable).map_with(node).or(sliced).labelled(Wanted("a value")).boxed()
}

pub fn variable(expression: Rule<Expr>) -> Rule<Variable> {
    let name = just(Token::Name).labelled(Wanted("a variable")).map_with(|_, context: &mut Context| {
        let span = span_of(context);
        lexer::name(&context.state().body[span])
    });
    let variable = name.then(brackets(expression));
    variable.map_with(|(name, brackets), context| Variable { name, brackets, span: span_of(context) }).boxed()
}

fn brackets(expression: Rule<Expr>) -> Rule<Vec<Bracket>> {
    let end = keyword(Keyword::To).ignore_then(expression.clone().or_not());
    let argument = expression.or_not().then(end.or_not()).map(|parts| match parts {
        (Some(index), None) => Argument::Index(index),
        (from, to) => Argument::Range(from, to.flatten()),
    });
    let arguments = argument.separated_by(just(Token::Comma)).collect().boxed();
    let bracket = arguments.delimited_by(just(Token::Open), close());
    bracket.map_with(|arguments, context| Bracket { arguments, span: span_of(context) }).repeated().collect().boxed()
}

fn close() -> Rule<Token> {
    just(Token::Close).labelled(Wanted("a closing bracket")).boxed()
}
