//! What the real machine spends, in processor cycles. The hardware adds the cost of printing and drawing itself.
//!
//! The figures are fitted to timings of the ROM. It reads every literal afresh, and searches for variables and lines
//! from the start, so a statement's cost depends on how it is spelt and on where its variables stand.

use super::keywords::Keyword;
use super::name::Kind;
use super::number::Number;
use super::outline::{Place, Role};
use super::syntax::{Arguments, Command, Expr, ExprKind, Operator, PrintItem, Statement, Variable};
use super::variables::Variables;

const STATEMENT: u32 = 130;
const NEW_LINE: u32 = 45;
/// Stepping over a byte on the way to a colon or the end of the line.
const SKIPPED_BYTE: u32 = 19;
const PASSED_LINE: u32 = 55;
const LINE_NUMBER_DIGIT: u32 = 105;
const PASSED_VARIABLE: u32 = 34;
const PASSED_ARRAY: u32 = 45;
const NAME_CHARACTER: u32 = 45;
const EXPRESSION: u32 = 190;
const LITERAL: u32 = 150;
const FIRST_DIGIT: u32 = 560;
const DIGIT: u32 = 1080;
/// Each place after the point is a division by ten.
const DECIMAL_PLACE: u32 = 2650;
const POWER_OF_TEN: u32 = 450;
const CONVERSION_TO_WHOLE: u32 = 530;

/// Beyond a product of short numbers, for one whose right operand has no zero bytes to skip.
pub const LONG_PRODUCT: u32 = 1050;
/// A step of a loop, which one `NEXT` may take for several.
pub const LOOP_STEP: u32 = 860;
pub const COPIED_CHARACTER: u32 = 18;
pub const CLEARED_BYTE: u32 = 11;
pub const WAIT_ROUND: u32 = 15;

pub fn jump(digits: usize, rest_of_line: usize, lines_passed: usize) -> u32 {
    150 + LINE_NUMBER_DIGIT * digits as u32 + skip(rest_of_line) + PASSED_LINE * lines_passed as u32
}

pub fn skip(bytes: usize) -> u32 {
    50 + SKIPPED_BYTE * bytes as u32
}

/// The collector looks through every string variable once for each string that it moves.
pub fn collection(live: usize, elements: usize) -> u64 {
    (live as u64 + 1) * (700 + 65 * elements as u64)
}

/// Turning a number into digits, which takes a multiplication for each that it has fewer than nine.
#[inline]
pub fn writing(number: Number) -> u32 {
    const ONE: i32 = 1023;
    let tens = ((number.abs().to_f64().to_bits() >> 52) as i32 - ONE) * 3 / 10;
    match tens {
        _ if number.is_zero() => 150,
        ..0 => 6000 + 620 * tens.unsigned_abs(),
        0..9 => 3300 + 620 * (8 - tens).unsigned_abs(),
        _ => 3300 + DECIMAL_PLACE * (tens - 8).unsigned_abs(),
    }
}

/// Turning text into a number.
pub fn reading(text: &[u8]) -> u32 {
    let mut parts = text.splitn(2, |&byte| byte == b'E');
    let (mantissa, exponent) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let digits = |text: &[u8]| text.iter().filter(|byte| byte.is_ascii_digit()).count() as u32;
    let leading = mantissa.iter().position(|byte| matches!(byte, b'1'..=b'9')).unwrap_or(mantissa.len());
    let places = mantissa.iter().position(|&byte| byte == b'.').map_or(0, |point| digits(&mantissa[point..]));
    let power = exponent
        .iter()
        .filter_map(|&byte| char::from(byte).to_digit(10))
        .fold(0, |power, digit| (power * 10 + digit).min(40));
    let negative = matches!(exponent.first(), Some(&sign) if sign == b'-' || sign == Keyword::Minus.byte());
    let later_digits = digits(&mantissa[leading..]).saturating_sub(1);
    let scaling = DECIMAL_PLACE * places + power * if negative { DECIMAL_PLACE } else { POWER_OF_TEN };
    LITERAL + FIRST_DIGIT * (digits(mantissa) - later_digits) + DIGIT * later_digits + scaling
}

/// All that a statement costs whatever its values are. `text` starts at its line's body.
pub fn statement(statement: &Statement, text: &[u8], place: &Place, variables: &Variables) -> u32 {
    let start = match place.role {
        Role::Consequence => STATEMENT / 2,
        _ if place.begins_line() => STATEMENT + NEW_LINE,
        _ => STATEMENT,
    };
    start + Estimate { text, variables }.command(&statement.command, statement.span.len())
}

/// One use of a function.
pub fn formula(formula: &Expr, text: &[u8], variables: &Variables) -> u32 {
    Estimate { text, variables }.expression(formula)
}

struct Estimate<'a> {
    text: &'a [u8],
    variables: &'a Variables,
}

impl Estimate<'_> {
    fn command(&self, command: &Command, length: usize) -> u32 {
        match command {
            Command::Simple(Keyword::Rem | Keyword::Data, _) => skip(length),
            Command::Simple(Keyword::Return, _) => 250,
            Command::Simple(_, arguments) => 60 + self.wholes(arguments),
            Command::Let(variable, value) if variable.name.kind == Kind::Integer => {
                650 + self.variable(variable) + self.expression(value)
            }
            Command::Let(variable, value) => 200 + self.variable(variable) + self.expression(value),
            Command::Print(items) => 20 + items.iter().map(|item| self.print_item(item)).sum::<u32>(),
            Command::If(test, _) => 90 + self.expression(test),
            Command::For { counter, first, limit, step } => {
                let bounds = [first, limit].into_iter().chain(step).map(|bound| self.expression(bound));
                800 + skip(length / 2) + self.variable(counter) + bounds.sum::<u32>()
            }
            Command::Next(counters) => {
                LOOP_STEP + counters.first().into_iter().flatten().map(|counter| self.variable(counter)).sum::<u32>()
            }
            Command::Dim(variables)
            | Command::Read(variables)
            | Command::Get(variables)
            | Command::Input { variables, .. } => {
                variables.iter().flatten().map(|variable| 800 + self.variable(variable)).sum()
            }
            Command::Gosub(_) => 100,
            Command::On { selector, targets, .. } => self.wholes([selector]) + 200 * targets.len() as u32,
            Command::Def { .. } => 900 + skip(length),
            Command::Hplot { start, path } => self.wholes(start.iter().chain(path).flatten()),
            Command::Draw { shape, at, .. } => self.wholes(at.iter().flatten().chain([shape])),
            _ => 0,
        }
    }

    fn print_item(&self, item: &PrintItem) -> u32 {
        match item {
            PrintItem::Value(value) => 190 + self.expression(value),
            PrintItem::Tab(argument) | PrintItem::Spc(argument) => 80 + self.wholes(&argument.values),
            PrintItem::Comma | PrintItem::Semicolon => 60,
        }
    }

    /// Expressions that are then turned into a byte, an address or a subscript.
    fn wholes<'e>(&self, values: impl IntoIterator<Item = &'e Expr>) -> u32 {
        values.into_iter().map(|value| CONVERSION_TO_WHOLE + self.expression(value)).sum()
    }

    fn variable(&self, variable: &Variable) -> u32 {
        let name = 170 + NAME_CHARACTER * variable.span.len() as u32;
        let Some(Arguments { values, .. }) = &variable.subscripts else {
            return name + PASSED_VARIABLE * self.variables.position(variable.name) as u32;
        };
        name + 100
            + PASSED_ARRAY * self.variables.array_position(variable.name) as u32
            + 880 * values.len() as u32
            + self.wholes(values)
    }

    fn expression(&self, expression: &Expr) -> u32 {
        EXPRESSION + self.operand(expression)
    }

    fn operand(&self, operand: &Expr) -> u32 {
        match &operand.kind {
            ExprKind::Number(_) => reading(&self.text[operand.span.clone()]),
            ExprKind::String(characters) => 230 + 22 * characters.len() as u32,
            ExprKind::Variable(variable) if variable.name.kind == Kind::Integer => 400 + self.variable(variable),
            ExprKind::Variable(variable) => 130 + self.variable(variable),
            ExprKind::Bracketed(inner) => 160 + inner.values.iter().map(|value| self.expression(value)).sum::<u32>(),
            ExprKind::Function(keyword, arguments) => {
                function(*keyword)
                    + arguments
                        .values
                        .split_first()
                        .map_or(0, |(first, rest)| self.expression(first) + self.wholes(rest))
            }
            ExprKind::Fn(name, arguments) => {
                let argument = arguments.values.iter().map(|value| self.expression(value)).sum::<u32>();
                900 + PASSED_VARIABLE * self.variables.position(*name) as u32 + argument
            }
            ExprKind::Negate(operand) => 260 + self.expression(operand),
            ExprKind::Not(operand) => 500 + self.expression(operand),
            ExprKind::Chain(first, links) => {
                self.operand(first)
                    + links.iter().map(|(op, right)| operator(*op) + self.expression(right)).sum::<u32>()
            }
            ExprKind::Missing | ExprKind::TooDeep => 0,
        }
    }
}

fn operator(operator: Operator) -> u32 {
    match operator {
        Operator::Add | Operator::Subtract => 470,
        Operator::Multiply => 1300,
        Operator::Divide => 2600,
        Operator::Power => 48_000,
        Operator::And | Operator::Or => 600,
        Operator::Compare(_) => 680,
    }
}

fn function(keyword: Keyword) -> u32 {
    match keyword {
        Keyword::Sgn => 580,
        Keyword::Int => 1030,
        Keyword::Sqr => 48_000,
        Keyword::Rnd => 3700,
        Keyword::Log => 21_000,
        Keyword::Exp => 24_500,
        Keyword::Cos | Keyword::Sin => 25_000,
        Keyword::Tan => 50_000,
        Keyword::Atn => 40_000,
        Keyword::Peek | Keyword::Pdl | Keyword::Scrn => 1000,
        Keyword::Len | Keyword::Asc | Keyword::Pos | Keyword::Fre => 700,
        Keyword::Chr | Keyword::Str | Keyword::Left | Keyword::Right | Keyword::Mid => 900,
        _ => 270,
    }
}
