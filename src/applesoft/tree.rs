//! The tree that is run: names are slots, jumps are indexes, and each expression is known to be a number or a string.
//!
//! The commonest shapes have nodes of their own, since reaching a node costs more than the arithmetic in it.

use super::error::Error;
use super::keywords::Keyword;
use super::name::Name;
use super::syntax::{Operator, Relation};
use super::variables::{Definition, Slot};

pub struct Statement {
    pub action: Action,
    /// What it takes from the budget.
    pub charge: Charge,
    /// The lowest that the machine's stack pointer may be for its expressions to fit.
    pub stack_needed: u16,
}

impl Statement {
    /// Stands for a statement that has not been reached yet. No stack has room for it, so it is never run.
    pub const UNRESOLVED: Self =
        Self { action: Action::Nothing, charge: Charge::new(false, 0), stack_needed: u16::MAX };
}

/// Steps in the high half and cycles in the low, so that one subtraction pays both.
#[derive(Clone, Copy, Debug)]
pub struct Charge(pub u64);

impl Charge {
    pub const fn new(is_step: bool, cycles: u32) -> Self {
        Self((is_step as u64) << 32 | cycles as u64)
    }
}

#[repr(u8)]
pub enum Action {
    Nothing,
    Set(Slot, Numeric),
    /// The first is set to the sum of the others.
    SetSum(Slot, Slot, Slot),
    SetElement(Element, Numeric),
    SetText(Slot, Textual),
    SetTextElement(Element, Textual),
    If {
        test: Numeric,
        then: Jump,
        otherwise: Jump,
    },
    IfCompare {
        relation: Relation,
        left: Numeric,
        right: Numeric,
        then: Jump,
        otherwise: Jump,
    },
    Goto(Jump),
    Gosub(Jump),
    Return,
    For(Box<Loop>),
    Next(Option<Slot>),
    Other(Box<Order>),
}

/// The statements whose own work outweighs that of reaching them.
pub enum Order {
    /// A keyword and its numeric arguments.
    Simple(Keyword, Box<[Numeric]>),
    Print {
        items: Box<[PrintItem]>,
        ends_line: bool,
    },
    On {
        selector: Numeric,
        calls: bool,
        targets: Box<[Result<Jump, Error>]>,
        otherwise: Option<Error>,
    },
    /// An `IF` whose line is missing.
    FailIf {
        test: Numeric,
        error: Error,
        otherwise: Jump,
    },
    Next(Box<[Target]>),
    Dim(Box<[Target]>),
    Read(Source, Box<[Target]>),
    Def(Definition),
    OnErr {
        handler: u16,
        then: Jump,
    },
    Run(Option<u16>),
    Hplot {
        start: Option<[Numeric; 2]>,
        path: Box<[[Numeric; 2]]>,
    },
    Draw {
        keyword: Keyword,
        shape: Numeric,
        at: Option<[Numeric; 2]>,
    },
    List {
        first: u16,
        last: u16,
    },
    Del {
        first: u16,
        last: u16,
    },
    /// `CALL`, or `&` with no address. The routine may read the rest of the statement, which starts at `rest`.
    Call {
        address: Option<Numeric>,
        rest: u16,
    },
    /// The statement's work is done before the machine finds what follows it.
    ThenFail(Action, Error),
    Fail(Failure),
}

#[derive(Clone, Copy)]
pub struct Jump {
    pub to: u32,
    /// What finding the line, or skipping the rest of this one, costs.
    pub cycles: u32,
}

pub struct Loop {
    pub counter: Slot,
    pub first: Numeric,
    pub limit: Numeric,
    pub step: Numeric,
}

pub enum PrintItem {
    Value(Value),
    Tab(Numeric),
    Spc(Numeric),
    Comma,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Data,
    Key,
    /// With the address and length of the prompt.
    Line(Option<(u16, u8)>),
}

/// A variable in a list.
pub enum Target {
    Simple(Name),
    Element(Element),
    Fail(Failure),
}

pub enum Value {
    Number(Numeric),
    Text(Textual),
}

/// An error that strikes after the operands before it have been worked out.
pub struct Failure {
    pub first: Vec<Value>,
    pub error: Error,
}

/// An element of an array. If the array had been made when this was resolved, the node knows where it lies.
pub struct Element {
    pub name: Name,
    pub first: Slot,
    pub subscripts: Subscripts,
}

pub enum Subscripts {
    /// One subscript that is a variable or a constant, and the array's size.
    Slot(Slot, u16),
    One(Box<Numeric>, u16),
    Two(Box<[Numeric; 2]>, [u16; 2]),
    Any(Box<[Numeric]>),
}

impl Subscripts {
    /// All but a lone slot.
    pub fn formulas(&self) -> &[Numeric] {
        match self {
            Self::Slot(..) => &[],
            Self::One(only, _) => std::slice::from_ref(only),
            Self::Two(both, _) => &both[..],
            Self::Any(all) => all,
        }
    }
}

pub type Pair = Box<[Numeric; 2]>;

/// A constant that stands where the machine would round it has been rounded already, and one that is compared has no
/// extra bits.
#[repr(u8)]
pub enum Numeric {
    /// A variable or a constant.
    Slot(Slot),
    AddSlots(Slot, Slot),
    SubtractSlots(Slot, Slot),
    MultiplySlots(Slot, Slot),
    Add(Pair),
    Subtract(Pair),
    Multiply(Pair),
    Divide(Pair),
    Power(Pair),
    And(Pair),
    Or(Pair),
    Compare(Relation, Pair),
    CompareTexts(Relation, Box<[Textual; 2]>),
    /// Too many operators in a row to nest.
    Chain(Box<(Numeric, Vec<(Operator, Numeric)>)>),
    Element(Box<Element>),
    /// An element whose one subscript is a variable or a constant.
    Indexed {
        name: Name,
        first: Slot,
        size: u16,
        index: Slot,
    },
    Negate(Box<Numeric>),
    Not(Box<Numeric>),
    Abs(Box<Numeric>),
    Int(Box<Numeric>),
    /// The value as an integer variable takes it.
    Integer(Box<Numeric>),
    Function(Keyword, Box<Numeric>),
    /// `LEN`, `ASC` or `VAL`, or `FRE`, `POS` or `IF` given a string.
    OfText(Keyword, Box<Textual>),
    /// With the address of the text after it, which tells one poll of the keyboard from another.
    Peek(u16, Box<Numeric>),
    Scrn(Pair),
    /// `depth` is how many bytes the machine has on its stack as the formula begins.
    Fn {
        name: Name,
        depth: u8,
        argument: Box<Numeric>,
    },
    Fail(Box<Failure>),
}

#[repr(u8)]
pub enum Textual {
    Slot(Slot),
    Literal {
        address: u16,
        length: u8,
    },
    /// A literal typed at the prompt, which is copied since the next line typed will overwrite it.
    Typed {
        address: u16,
        length: u8,
    },
    Element(Box<Element>),
    Join(Box<(Textual, Vec<Textual>)>),
    Left(Box<(Textual, Numeric)>),
    Right(Box<(Textual, Numeric)>),
    Mid(Box<(Textual, Numeric, Numeric)>),
    Chr(Box<Numeric>),
    Str(Box<Numeric>),
    Fail(Box<Failure>),
}

/// An expression that stands apart from any statement: a function's formula, or what machine code asks for.
pub struct Formula {
    pub value: Value,
    pub cycles: u32,
    pub stack_needed: u16,
    /// The address of the text after it.
    pub end: u16,
}
