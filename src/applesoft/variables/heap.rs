//! Strings. Their characters lie in the program, or in a heap that grows down from `HIMEM:`, as on the machine.

use std::cmp::Reverse;

use super::{NoRoom, Slot};
use crate::applesoft::cost;
use crate::applesoft::hardware::Hardware;
use crate::applesoft::hardware::address::{ARRAYS_END, HIMEM, STRINGS_START};
use crate::applesoft::name::NAMES;

/// How many strings that belong to no variable the machine can keep track of at once.
const MOST_TEMPORARIES: u8 = 3;

/// Where a string's characters are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Text {
    pub address: u16,
    pub length: u8,
    /// It belongs to no variable, and must be released once used.
    pub temporary: bool,
}

impl Text {
    #[inline]
    pub fn bytes(self, hardware: &Hardware) -> &[u8] {
        hardware.bytes(self.address, self.length.into())
    }
}

pub struct Heap {
    /// The simple variables by name, then the elements of arrays.
    variables: Vec<Text>,
    /// Operands that wait while something else is worked out, and that a collection must therefore keep.
    held: Vec<Text>,
    temporaries: u8,
}

impl Heap {
    pub fn new() -> Self {
        Self { variables: vec![Text::default(); NAMES], held: Vec::new(), temporaries: 0 }
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Text {
        self.variables.get(usize::from(slot.0)).copied().unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, text: Text) {
        if let Some(variable) = self.variables.get_mut(usize::from(slot.0)) {
            *variable = Text { temporary: false, ..text };
        }
    }

    pub(super) fn add_elements(&mut self, count: usize) -> Slot {
        let first = self.variables.len();
        self.variables.resize(first + count, Text::default());
        Slot(first as u16)
    }

    pub(super) fn forget_variables(&mut self) {
        self.variables.truncate(NAMES);
        self.variables.fill(Text::default());
    }

    pub fn forget_temporaries(&mut self) {
        self.temporaries = 0;
    }

    #[inline]
    pub fn hold(&mut self, text: Text) {
        self.held.push(text);
    }

    /// The string last held, wherever it is now.
    #[inline]
    pub fn unhold(&mut self) -> Text {
        self.held.pop().unwrap_or_default()
    }

    /// A string that belongs to no variable, unless there are too many.
    #[inline]
    pub fn temporary(&mut self, address: u16, length: u8) -> Option<Text> {
        (self.temporaries < MOST_TEMPORARIES).then(|| {
            self.temporaries += 1;
            Text { address, length, temporary: true }
        })
    }

    /// A temporary has passed to a variable.
    #[inline]
    pub fn adopt(&mut self, text: Text) {
        self.temporaries = self.temporaries.saturating_sub(text.temporary.into());
    }

    /// A string has been used. A temporary gives its room back if nothing newer lies below it.
    #[inline]
    pub fn release(&mut self, text: Text, hardware: &mut Hardware) {
        self.adopt(text);
        if text.temporary && text.address == hardware.word(STRINGS_START) {
            hardware.set_word(STRINGS_START, text.address.wrapping_add(text.length.into()));
        }
    }

    /// Room for a new string. Making it may move the `operands`.
    #[inline]
    pub fn allocate<const N: usize>(
        &mut self,
        length: u8,
        operands: [Text; N],
        hardware: &mut Hardware,
    ) -> Result<(u16, [Text; N]), NoRoom> {
        match take_room(length, hardware) {
            Ok(address) => Ok((address, operands)),
            Err(NoRoom) => self.collect_and_allocate(length, operands, hardware),
        }
    }

    #[cold]
    fn collect_and_allocate<const N: usize>(
        &mut self,
        length: u8,
        operands: [Text; N],
        hardware: &mut Hardware,
    ) -> Result<(u16, [Text; N]), NoRoom> {
        self.held.extend(operands.into_iter().rev());
        self.collect(hardware);
        let operands = operands.map(|_| self.unhold());
        Ok((take_room(length, hardware)?, operands))
    }

    /// Gives each string that shares its characters with the program a copy of its own.
    pub fn take_in_literals(&mut self, hardware: &mut Hardware) -> Result<(), NoRoom> {
        self.collect(hardware);
        let heap = hardware.word(ARRAYS_END);
        for text in self.variables.iter_mut().filter(|text| text.length > 0 && !text.temporary && text.address < heap) {
            let address = take_room(text.length, hardware)?;
            hardware.copy(text.address, address, text.length.into());
            text.address = address;
        }
        Ok(())
    }

    /// Packs the strings in use against `HIMEM:`, keeping their order. The ROM stops when it gets down to a
    /// temporary, which is left where it is in the room just freed.
    pub fn collect(&mut self, hardware: &mut Hardware) {
        let heap = hardware.word(ARRAYS_END)..hardware.word(HIMEM);
        let elements = self.variables.len() - NAMES;
        let all = self.variables.iter_mut().chain(&mut self.held);
        let mut live: Vec<_> = all.filter(|text| text.length > 0 && heap.contains(&text.address)).collect();
        live.sort_unstable_by_key(|text| Reverse(text.address));
        hardware.cycles += cost::collection(live.len(), elements);
        let (mut bottom, mut last_moved) = (heap.end, None);
        for text in live {
            // A held operand may be a variable's own string.
            if last_moved.replace(text.address) != Some(text.address) {
                bottom = bottom.saturating_sub(text.length.into());
                hardware.copy(text.address, bottom, text.length.into());
            }
            text.address = bottom;
        }
        hardware.set_word(STRINGS_START, bottom);
    }
}

#[inline]
fn take_room(length: u8, hardware: &mut Hardware) -> Result<u16, NoRoom> {
    let bottom = hardware.word(STRINGS_START).checked_sub(length.into());
    let address = bottom.filter(|&address| address >= hardware.word(ARRAYS_END)).ok_or(NoRoom)?;
    hardware.set_word(STRINGS_START, address);
    Ok(address)
}
