//! From the syntax tree to the tree that is run.

mod command;
mod expression;

use super::tree::Numeric;
use super::variables::Variables;

pub struct Resolver<'a> {
    variables: &'a mut Variables,
    /// Where the text lies, if it is part of the program.
    address: Option<u16>,
    /// Something has been met that may have to wait.
    may_wait: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(variables: &'a mut Variables, address: Option<u16>) -> Self {
        Self { variables, address, may_wait: false }
    }
}

/// The one subscript, or else all of them back.
fn only(indexes: Box<[Numeric]>) -> Result<Numeric, Box<[Numeric]>> {
    let [index] = *Box::<[Numeric; 1]>::try_from(indexes)?;
    Ok(index)
}
