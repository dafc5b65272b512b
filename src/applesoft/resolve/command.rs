//! Resolving statements.

use super::{Resolver, depth};
use crate::applesoft::cost;
use crate::applesoft::error::{Error, ErrorKind};
use crate::applesoft::keywords::Keyword;
use crate::applesoft::name::Kind;
use crate::applesoft::number::Number;
use crate::applesoft::outline::Outline;
use crate::applesoft::syntax::{self, Arguments, Command, Consequence, Variable};
use crate::applesoft::tree::{Action, Failure, Jump, Loop, Numeric, Order, PrintItem, Source, Target, Value};
use crate::applesoft::variables::{Definition, Slot};

/// A `GOSUB` to a missing line fails with its frame already on the stack.
const FAILED_GOSUB_DEBRIS: u8 = 9;

impl From<Order> for Action {
    fn from(order: Order) -> Self {
        Self::Other(Box::new(order))
    }
}

impl From<Error> for Action {
    fn from(error: Error) -> Self {
        Order::Fail(Failure { first: Vec::new(), error }).into()
    }
}

impl Resolver<'_> {
    pub fn action(&mut self, statement: &syntax::Statement, outline: &Outline, index: usize) -> Action {
        match &statement.command {
            Command::If(test, consequence) => self.condition(test, consequence, outline, index),
            Command::Goto(target) => self.jump(target, outline, index).map_or_else(Action::from, Action::Goto),
            Command::Gosub(target) => self
                .jump(target, outline, index)
                .map_or_else(|error| error.leaving(FAILED_GOSUB_DEBRIS).into(), Action::Gosub),
            Command::On { selector, calls, targets } => {
                // The machine reads every number up to the one that it wants, so none after a bad one is reached.
                let readable = targets.iter().take_while(|target| target.line.is_some());
                let targets = readable.map(|target| self.jump(target, outline, index)).collect();
                let otherwise = self.syntax_error.map(|_| self.syntax_error());
                Order::On { selector: self.number(selector, depth::ARGUMENT), calls: *calls, targets, otherwise }.into()
            }
            Command::OnErr(syntax::Target { line: Some(handler), .. }) => {
                Order::OnErr { handler: *handler, then: skip_line(outline, index) }.into()
            }
            Command::Simple(Keyword::Call, address) => {
                let rest = self.address(address[0].span.end);
                Order::Call { address: Some(self.number(&address[0], depth::ARGUMENT)), rest }.into()
            }
            Command::Simple(Keyword::Ampersand, _) => {
                let sign = self.text[statement.span.clone()].iter().take_while(|&&byte| byte == b' ').count();
                Order::Call { address: None, rest: self.address(statement.span.start + sign + 1) }.into()
            }
            Command::Def { function, parameter, body } => self.definition(function, parameter, body),
            command if self.syntax_error.is_some() => {
                Order::ThenFail(self.in_line(command), self.syntax_error().leaving(0)).into()
            }
            command => self.in_line(command),
        }
    }

    /// The statements that go on to the next, if nothing is wrong with what follows them.
    fn in_line(&mut self, command: &Command) -> Action {
        match command {
            Command::Empty | Command::Simple(Keyword::Rem | Keyword::Data, _) => Action::Nothing,
            Command::Simple(Keyword::Return, _) => Action::Return,
            Command::Simple(keyword, arguments) => {
                let depth = if arguments.len() > 1 { depth::COORDINATE } else { depth::ARGUMENT };
                Order::Simple(*keyword, arguments.iter().map(|argument| self.number(argument, depth)).collect()).into()
            }
            Command::Let(variable, value) => self.assignment(variable, value),
            Command::Print(items) => self.print(items).into(),
            Command::For { counter, first, limit, step } => self.looping(counter, first, limit, step.as_ref()),
            Command::Next(counters) => match &counters[..] {
                [] => Action::Next(None),
                [Some(Variable { name, subscripts: None, .. })] if name.kind == Kind::Real => {
                    Action::Next(Some(Slot::of(*name)))
                }
                _ => Order::Next(self.targets(counters)).into(),
            },
            Command::Dim(variables) => Order::Dim(self.targets(variables)).into(),
            Command::Read(variables) => Order::Read(Source::Data, self.targets(variables)).into(),
            Command::Get(variables) => Order::Read(Source::Key, self.targets(variables)).into(),
            Command::Input { prompt, variables } => {
                let prompt =
                    prompt.as_ref().map(|text| (self.address(text.start), text.len().min(u8::MAX.into()) as u8));
                Order::Read(Source::Line(prompt), self.targets(variables)).into()
            }
            Command::Run(None) => Order::Run(None).into(),
            Command::Run(Some(syntax::Target { line: Some(line), .. })) => Order::Run(Some(*line)).into(),
            Command::Hplot { start, path } => {
                let start = start.as_ref().map(|point| self.point(point));
                Order::Hplot { start, path: path.iter().map(|point| self.point(point)).collect() }.into()
            }
            Command::Draw { keyword, shape, at } => {
                let shape = self.number(shape, depth::COORDINATE);
                Order::Draw { keyword: *keyword, shape, at: at.as_ref().map(|point| self.point(point)) }.into()
            }
            &Command::List { first, last } => Order::List { first, last }.into(),
            &Command::Del { first, last } => Order::Del { first, last }.into(),
            _ => self.syntax_error().into(),
        }
    }

    fn jump(&self, target: &syntax::Target, outline: &Outline, index: usize) -> Result<Jump, Error> {
        let line = target.line.ok_or_else(|| self.syntax_error())?;
        let (to, passed) = outline.find_line(line, index).ok_or_else(|| {
            let hint = if target.span.is_empty() { ", which is where a jump with no number goes" } else { "" };
            self.error(ErrorKind::UndefinedStatement, format!("there is no line {line}{hint}"), &target.span)
        })?;
        Ok(Jump { to: to as u32, cycles: cost::jump(target.span.len(), rest_of_line(outline, index), passed) })
    }

    fn condition(&mut self, test: &syntax::Expr, consequence: &Consequence, outline: &Outline, index: usize) -> Action {
        let test = match self.value(test, depth::CONDITION) {
            Value::Number(test) => test,
            Value::Text(text) => Numeric::OfText(Keyword::If, Box::new(text)),
        };
        let otherwise = skip_line(outline, index);
        let then = match consequence {
            Consequence::Statements => Ok(Jump { to: index as u32 + 1, cycles: 0 }),
            Consequence::Jump(target) => self.jump(target, outline, index),
            Consequence::Missing => {
                return Order::Fail(Failure { first: vec![Value::Number(test)], error: self.syntax_error() }).into();
            }
        };
        match (test, then) {
            (test, Err(error)) => Order::FailIf { test, error, otherwise }.into(),
            (Numeric::Compare(relation, operands), Ok(then)) => {
                let [left, right] = *operands;
                Action::IfCompare { relation, left, right, then, otherwise }
            }
            (test, Ok(then)) => Action::If { test, then, otherwise },
        }
    }

    fn assignment(&mut self, variable: &Variable, value: &syntax::Expr) -> Action {
        let (name, slot) = (variable.name, Slot::of(variable.name));
        let element = match variable.subscripts.as_ref().map(|subscripts| self.element(name, subscripts, 0)).transpose()
        {
            Ok(element) => element,
            Err(failure) => return Order::Fail(failure).into(),
        };
        if name.kind == Kind::String {
            let value = self.text(value, depth::ASSIGNED);
            return match element {
                Some(element) => Action::SetTextElement(element, value),
                None => Action::SetText(slot, value),
            };
        }
        let value = self.rounded(value, depth::ASSIGNED);
        let value = if name.kind == Kind::Integer { Numeric::Integer(Box::new(value)) } else { value };
        match element {
            Some(element) => Action::SetElement(element, value),
            None => match value {
                Numeric::AddSlots(left, right) => Action::SetSum(slot, left, right),
                value => Action::Set(slot, value),
            },
        }
    }

    fn looping(
        &mut self,
        counter: &Variable,
        first: &syntax::Expr,
        limit: &syntax::Expr,
        step: Option<&syntax::Expr>,
    ) -> Action {
        if counter.name.kind == Kind::String {
            let error = self.error(ErrorKind::TypeMismatch, "a loop cannot count with a string", &counter.span);
            return Order::ThenFail(self.assignment(counter, first), error).into();
        }
        let (first, limit) = (self.rounded(first, depth::LOOP_BOUND), self.number(limit, depth::LOOP_BOUND));
        let step = match step {
            Some(step) => self.rounded(step, depth::LOOP_BOUND),
            None => self.constant(Number::ONE),
        };
        Action::For(Box::new(Loop { counter: Slot::of(counter.name), first, limit, step }))
    }

    fn print(&mut self, syntax: &[syntax::PrintItem]) -> Order {
        let items = syntax.iter().filter_map(|item| match item {
            syntax::PrintItem::Value(value) => Some(PrintItem::Value(self.printed(value))),
            syntax::PrintItem::Tab(column) => Some(PrintItem::Tab(self.spacing(column))),
            syntax::PrintItem::Spc(count) => Some(PrintItem::Spc(self.spacing(count))),
            syntax::PrintItem::Comma => Some(PrintItem::Comma),
            syntax::PrintItem::Semicolon => None,
        });
        Order::Print {
            items: items.collect(),
            ends_line: matches!(syntax.last(), None | Some(syntax::PrintItem::Value(_))),
        }
    }

    /// Digits are put together at the bottom of the stack's page, so a stack that has come down that far is wrecked.
    fn printed(&mut self, value: &syntax::Expr) -> Value {
        match self.value(value, depth::PRINTED) {
            number @ Value::Number(_) if u16::from(self.stack) < depth::RESERVE => {
                let explanation =
                    "errors caught by ONERR with no RESUME have filled the stack, and a real Apple crashes here";
                let error = ErrorKind::Unsupported.because(explanation);
                Value::Number(Numeric::Fail(Box::new(Failure { first: vec![number], error })))
            }
            value => value,
        }
    }

    fn spacing(&mut self, argument: &Arguments) -> Numeric {
        match argument.closed {
            true => self.number(&argument.values[0], depth::TAB),
            false => Numeric::Fail(Box::new(self.unclosed(argument, depth::TAB))),
        }
    }

    /// Whatever follows the last variable is found while the list is still being read.
    fn targets(&mut self, variables: &[Option<Variable>]) -> Box<[Target]> {
        let mut targets: Vec<_> = variables
            .iter()
            .flatten()
            .map(|variable| match &variable.subscripts {
                Some(subscripts) => {
                    self.element(variable.name, subscripts, 0).map_or_else(Target::Fail, Target::Element)
                }
                None => Target::Simple(variable.name),
            })
            .collect();
        targets
            .extend(self.syntax_error.map(|_| Target::Fail(Failure { first: Vec::new(), error: self.syntax_error() })));
        targets.into()
    }

    fn point(&mut self, point: &syntax::Point) -> [Numeric; 2] {
        point.each_ref().map(|coordinate| self.number(coordinate, depth::COORDINATE))
    }

    /// The formula is not looked at until the function is used.
    fn definition(&self, function: &Variable, parameter: &Variable, body: &syntax::Expr) -> Action {
        match [function, parameter].into_iter().find(|variable| variable.name.kind == Kind::String) {
            Some(string) => {
                self.error(ErrorKind::TypeMismatch, "a function takes a number and gives one", &string.span).into()
            }
            None => Order::Def(Definition {
                name: function.name,
                parameter: parameter.name,
                formula: self.address(body.span.start),
            })
            .into(),
        }
    }
}

fn skip_line(outline: &Outline, index: usize) -> Jump {
    Jump { to: outline.next_line(index) as u32, cycles: cost::skip(rest_of_line(outline, index)) }
}

/// How many bytes of the line follow a statement.
fn rest_of_line(outline: &Outline, index: usize) -> usize {
    (outline.places[index].text.end..outline.places[outline.next_line(index) - 1].text.end).len()
}
