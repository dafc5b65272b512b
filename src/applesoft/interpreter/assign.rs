//! Finding variables and elements, and making them.

use super::{Halt, Interpreter, Outcome, Stale};
use crate::applesoft::cost;
use crate::applesoft::error::ErrorKind;
use crate::applesoft::name::Name;
use crate::applesoft::number::Number;
use crate::applesoft::tree::{Element, Numeric, Subscripts, Target};
use crate::applesoft::variables::{NoRoom, Slot};

/// An array that is used with no `DIM` runs from 0 to 10.
const IMPLIED_SIZE: u16 = 11;
/// The stack runs out before there are more.
const MOST_SUBSCRIPTS: usize = 96;

impl Interpreter {
    pub(super) fn create(&mut self, name: Name) -> Outcome {
        self.variables.create(name, &mut self.hardware).map_err(|NoRoom| self.no_room(&format!("the variable {name}")))
    }

    #[cold]
    pub(super) fn no_room(&mut self, what: &str) -> Halt {
        self.fail(ErrorKind::OutOfMemory.because(format!("memory has no room for {what}")))
    }

    /// Where a variable in a list is, making it if need be.
    pub(super) fn find(&mut self, target: &Target) -> Outcome<(Name, Slot)> {
        match target {
            Target::Simple(name) => self.create(*name).map(|()| (*name, Slot::of(*name))),
            Target::Element(element) => Ok((element.name, self.locate(element)?)),
            Target::Fail(failure) => self.never(failure),
        }
    }

    #[inline(always)]
    pub(super) fn locate(&mut self, element: &Element) -> Outcome<Slot> {
        match element.subscripts {
            Subscripts::Slot(slot, size) => self.locate_in_row(element, self.variables.number(slot), size),
            _ => self.locate_by_formula(element),
        }
    }

    #[inline(never)]
    fn locate_by_formula(&mut self, element: &Element) -> Outcome<Slot> {
        self.locate_here(element)
    }

    #[inline(always)]
    pub(super) fn locate_here(&mut self, element: &Element) -> Outcome<Slot> {
        if let Subscripts::Two(subscripts, sizes) = &element.subscripts {
            return self.locate_in_grid(element, subscripts, *sizes);
        }
        let (subscript, size) = match &element.subscripts {
            Subscripts::One(subscript, size) => (self.subscript_value(subscript)?, *size),
            Subscripts::Slot(slot, size) => (self.variables.number(*slot), *size),
            other => return self.locate_anywhere(element.name, other.formulas()),
        };
        self.locate_in_row(element, subscript, size)
    }

    /// A subscript is so often a sum such as `I+1` that one is read in place.
    #[inline(always)]
    fn subscript_value(&mut self, subscript: &Numeric) -> Outcome<Number> {
        match subscript {
            Numeric::AddSlots(left, right) => self.sum(self.variables.number(*left), self.variables.number(*right)),
            _ => self.number(subscript),
        }
    }

    #[inline(never)]
    pub(super) fn element(&mut self, element: &Element) -> Outcome<Number> {
        self.locate_here(element).map(|slot| self.variables.number(slot))
    }

    #[inline(always)]
    pub(super) fn indexed(&mut self, name: Name, first: Slot, size: u16, subscript: Number) -> Outcome<Number> {
        match subscript.whole_or_huge() {
            index if index < size.into() => Ok(self.variables.number(first.plus(index))),
            _ => self.odd_element(name, subscript),
        }
    }

    #[inline(never)]
    fn odd_element(&mut self, name: Name, subscript: Number) -> Outcome<Number> {
        self.locate_odd(name, subscript).map(|slot| self.variables.number(slot))
    }

    #[inline(always)]
    fn locate_in_row(&mut self, element: &Element, subscript: Number, size: u16) -> Outcome<Slot> {
        match subscript.whole_or_huge() {
            index if index < size.into() => Ok(element.first.plus(index)),
            _ => self.locate_odd(element.name, subscript),
        }
    }

    /// A subscript with a fraction, or out of range.
    #[inline(never)]
    fn locate_odd(&mut self, name: Name, subscript: Number) -> Outcome<Slot> {
        let subscript = self.subscript(subscript)?;
        self.look_up(name, &[subscript])
    }

    #[inline(always)]
    fn locate_in_grid(
        &mut self,
        element: &Element,
        [row, column]: &[Numeric; 2],
        [rows, columns]: [u16; 2],
    ) -> Outcome<Slot> {
        let row = self.subscript_value(row).and_then(|row| self.subscript(row))?;
        let column = self.subscript_value(column).and_then(|column| self.subscript(column))?;
        if row < rows && column < columns {
            return Ok(element.first.plus(usize::from(column) * usize::from(rows) + usize::from(row)));
        }
        self.look_up(element.name, &[row, column])
    }

    #[inline(never)]
    fn locate_anywhere(&mut self, name: Name, subscripts: &[Numeric]) -> Outcome<Slot> {
        let mut values = [0; MOST_SUBSCRIPTS];
        for (value, subscript) in values.iter_mut().zip(subscripts) {
            *value = self.number(subscript).and_then(|subscript| self.subscript(subscript))?;
        }
        self.look_up(name, &values[..subscripts.len().min(values.len())])
    }

    #[inline]
    pub(super) fn subscript(&mut self, value: Number) -> Outcome<u16> {
        match value.whole_or_huge() {
            whole @ ..=0x7FFF => Ok(whole as u16),
            _ => self.odd_subscript(value),
        }
    }

    #[inline(never)]
    fn odd_subscript(&mut self, value: Number) -> Outcome<u16> {
        value.to_subscript().ok_or_else(|| self.out_of_range("a subscript", 0..=32767, value))
    }

    pub(super) fn look_up(&mut self, name: Name, subscripts: &[u16]) -> Outcome<Slot> {
        let Some(array) = self.variables.array(name) else {
            self.make_array(name, vec![IMPLIED_SIZE; subscripts.len()])?;
            // The statements that use it can now be resolved to where it lies.
            self.make_stale(Stale::Trees);
            return self.look_up(name, subscripts);
        };
        let offset = subscripts.iter().zip(&array.sizes).rev().try_fold(0, |offset: usize, (&subscript, &size)| {
            (subscript < size).then(|| offset.wrapping_mul(size.into()).wrapping_add(subscript.into()))
        });
        if let Some(offset) = offset.filter(|_| subscripts.len() == array.sizes.len()) {
            return Ok(array.first.plus(offset));
        }
        let (used, last) =
            (listed(subscripts.iter().copied()), listed(array.sizes.iter().map(|size| size.saturating_sub(1))));
        Err(self.fail(
            ErrorKind::BadSubscript.because(format!("there is no {name}({used}): the array ends at {name}({last})")),
        ))
    }

    pub(super) fn dimension(&mut self, target: &Target) -> Outcome {
        let Target::Element(Element { name, subscripts, .. }) = target else { return self.find(target).map(drop) };
        let lasts = match subscripts {
            Subscripts::Slot(slot, _) => &[Numeric::Slot(*slot)],
            other => other.formulas(),
        };
        let sizes = lasts.iter().map(|last| Ok(self.number(last).and_then(|last| self.subscript(last))? + 1));
        let sizes = sizes.collect::<Outcome<_>>()?;
        if self.variables.array(*name).is_some() {
            let explanation =
                format!("the array {name} is already there, from a DIM or from being used before this one");
            return Err(self.fail(ErrorKind::RedimensionedArray.because(explanation)));
        }
        self.make_array(*name, sizes)
    }

    fn make_array(&mut self, name: Name, sizes: Vec<u16>) -> Outcome {
        let what = format!("the array {name}({})", listed(sizes.iter().map(|size| size - 1)));
        let bytes = self.variables.dimension(name, sizes, &mut self.hardware).map_err(|NoRoom| self.no_room(&what))?;
        self.meter.spend(cost::CLEARED_BYTE * bytes as u32);
        Ok(())
    }
}

fn listed(numbers: impl Iterator<Item = u16>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}
