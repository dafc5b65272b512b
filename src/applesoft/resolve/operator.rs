//! Resolving operators: checking types, choosing nodes, and working out what is constant.

use super::expression::Typed;
use super::{Resolver, depth};
use crate::applesoft::syntax::{self, ExprKind, Operator};
use crate::applesoft::tree::{Expr, TextExpr};
use crate::common::program::Span;

/// A longer row of operators stays a list, so that the tree is never deep.
const MOST_NESTED_LINKS: usize = 8;

impl Resolver<'_> {
    pub fn chain(&mut self, first: &syntax::Expr, links: &[(Operator, syntax::Expr)], depth: u16) -> Typed {
        let mut left = self.operand(first, depth);
        let mut span = first.span.clone();
        for (index, (operator, right)) in links.iter().enumerate() {
            left = match left {
                Typed::Fails(_) => break,
                Typed::Text(text) => self.text_link(text, &span, *operator, right, depth),
                number if index < MOST_NESTED_LINKS => self.number_link(number, &span, *operator, right, depth),
                number => self.listed_link(number, &span, *operator, right, depth),
            };
            span.end = right.span.end;
        }
        left
    }

    fn number_link(&mut self, left: Typed, span: &Span, operator: Operator, right: &syntax::Expr, depth: u16) -> Typed {
        let typed = self.typed(right, depth + depth::OPERAND);
        if let (Typed::Constant(left), Typed::Constant(right)) = (&left, &typed)
            && let Ok(value) = left.rounded().and_then(|left| operator.apply(left, *right))
        {
            return Typed::Constant(value);
        }
        let (left, right) = (self.as_rounded(left, span), self.as_number(typed, &right.span));
        Typed::Number(match (operator, &left, &right) {
            (Operator::Add, &Expr::Slot(left), &Expr::Slot(right)) => Expr::AddSlots(left, right),
            (Operator::Subtract, &Expr::Slot(left), &Expr::Slot(right)) => Expr::SubtractSlots(left, right),
            (Operator::Multiply, &Expr::Slot(left), &Expr::Slot(right)) => Expr::MultiplySlots(left, right),
            _ => node(operator, Box::new([left, right])),
        })
    }

    fn listed_link(&mut self, left: Typed, span: &Span, operator: Operator, right: &syntax::Expr, depth: u16) -> Typed {
        let mut chain = match self.as_rounded(left, span) {
            Expr::Chain(chain) => chain,
            first => Box::new((first, Vec::new())),
        };
        chain.1.push((operator, self.number(right, depth + depth::OPERAND)));
        Typed::Number(Expr::Chain(chain))
    }

    fn text_link(
        &mut self,
        left: TextExpr,
        span: &Span,
        operator: Operator,
        right: &syntax::Expr,
        depth: u16,
    ) -> Typed {
        match operator {
            Operator::Add => {
                let mut parts = match left {
                    TextExpr::Join(parts) => parts,
                    first => Box::new((first, Vec::new())),
                };
                parts.1.push(self.joined(right, depth + depth::JOINED));
                Typed::Text(TextExpr::Join(parts))
            }
            Operator::Compare(relation) => {
                Typed::Number(Expr::CompareTexts(relation, Box::new([left, self.text(right, depth + depth::OPERAND)])))
            }
            _ => Typed::Number(self.as_number(Typed::Text(left), span)),
        }
    }

    /// After a string, `+` takes the very next operand whatever follows it. So `A$+1/0` never divides.
    fn joined(&mut self, right: &syntax::Expr, depth: u16) -> TextExpr {
        let next = if let ExprKind::Chain(first, _) = &right.kind { first } else { right };
        let typed = self.operand(next, depth);
        let text = self.as_text(typed, &next.span);
        if next.span == right.span {
            return text;
        }
        let number = self.as_number(Typed::Text(text), &next.span);
        self.as_text(Typed::Number(number), &right.span)
    }
}

fn node(operator: Operator, operands: Box<[Expr; 2]>) -> Expr {
    match operator {
        Operator::Add => Expr::Add(operands),
        Operator::Subtract => Expr::Subtract(operands),
        Operator::Multiply => Expr::Multiply(operands),
        Operator::Divide => Expr::Divide(operands),
        Operator::Power => Expr::Power(operands),
        Operator::And => Expr::And(operands),
        Operator::Or => Expr::Or(operands),
        Operator::Compare(relation) => Expr::Compare(relation, operands),
    }
}
