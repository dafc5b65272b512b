//! The loops and calls in progress, sized as they are on the processor's one page of stack.

use crate::applesoft::number::Number;
use crate::applesoft::variables::Slot;

const EMPTY: u8 = 0xF8;
const LOOP_BYTES: u8 = 18;
const CALL_BYTES: u8 = 7;
/// The lowest pointer at which a loop or a call may be begun.
const LOOP_FLOOR: u8 = 74;
const CALL_FLOOR: u8 = 64;

#[derive(Clone, Copy)]
pub struct Loop {
    pub counter: Slot,
    pub body: usize,
    pub limit: Number,
    pub step: Number,
}

#[derive(Clone, Copy)]
enum Frame {
    Loop(Loop),
    Call {
        back: usize,
    },
    /// What the ROM was in the middle of when `ONERR` took over. No search gets past it.
    Debris(u8),
}

pub struct Stack {
    frames: Vec<Frame>,
    /// The processor's own stack pointer between statements. It counts down.
    pub pointer: u8,
}

impl Stack {
    pub fn new() -> Self {
        Self { frames: Vec::new(), pointer: EMPTY }
    }

    pub fn clear(&mut self) {
        self.frames.clear();
        self.pointer = EMPTY;
    }

    #[inline]
    pub fn has_room_for_loop(&self) -> bool {
        self.pointer >= LOOP_FLOOR
    }

    #[inline]
    pub fn push_loop(&mut self, frame: Loop) {
        self.pointer = self.pointer.wrapping_sub(LOOP_BYTES);
        self.frames.push(Frame::Loop(frame));
    }

    /// False if there is no room.
    #[inline]
    pub fn push_call(&mut self, back: usize) -> bool {
        let fits = self.pointer >= CALL_FLOOR;
        if fits {
            self.pointer -= CALL_BYTES;
            self.frames.push(Frame::Call { back });
        }
        fits
    }

    /// Enough debris runs the pointer round the page, over all that was there.
    pub fn push_debris(&mut self, bytes: u8) {
        if bytes > self.pointer {
            self.frames.clear();
        }
        if bytes > 0 {
            self.pointer = self.pointer.wrapping_sub(bytes);
            self.frames.push(Frame::Debris(bytes));
        }
    }

    /// The innermost loop, if it is on top and is on this counter or none is named.
    #[inline]
    pub fn innermost(&self, counter: Option<Slot>) -> Option<&Loop> {
        match self.frames.last() {
            Some(Frame::Loop(frame)) if counter.is_none_or(|counter| counter == frame.counter) => Some(frame),
            _ => None,
        }
    }

    /// Drops the loops inside the one on this counter, if that is open in the current subroutine.
    #[inline]
    pub fn uncover_loop(&mut self, counter: Slot) -> bool {
        let mut loops =
            self.frames.iter().rev().map_while(|frame| if let Frame::Loop(frame) = frame { Some(frame) } else { None });
        let Some(inside) = loops.position(|frame| frame.counter == counter) else { return false };
        (0..inside).for_each(|_| self.pop_loop());
        true
    }

    /// A loop must be on top.
    #[inline]
    pub fn pop_loop(&mut self) {
        self.frames.pop();
        self.pointer = self.pointer.wrapping_add(LOOP_BYTES);
    }

    /// Where the current subroutine was called from. The loops inside it are dropped even if there is none.
    #[inline]
    pub fn pop_call(&mut self) -> Option<usize> {
        loop {
            match *self.frames.last()? {
                Frame::Loop(_) => self.pop_loop(),
                Frame::Debris(_) => return None,
                Frame::Call { back } => {
                    self.frames.pop();
                    self.pointer = self.pointer.wrapping_add(CALL_BYTES);
                    return Some(back);
                }
            }
        }
    }

    /// Sets the pointer, as `RESUME` and the routines that mend the stack do.
    pub fn unwind_to(&mut self, pointer: u8) {
        while self.pointer < pointer {
            self.pointer = match self.frames.pop() {
                Some(Frame::Loop(_)) => self.pointer.saturating_add(LOOP_BYTES),
                Some(Frame::Call { .. }) => self.pointer.saturating_add(CALL_BYTES),
                Some(Frame::Debris(bytes)) => self.pointer.saturating_add(bytes),
                None => pointer,
            };
        }
        self.push_debris(self.pointer - pointer);
    }

    /// The outermost comes first.
    pub fn loops(&self) -> impl Iterator<Item = &Loop> {
        self.frames.iter().filter_map(|frame| if let Frame::Loop(frame) = frame { Some(frame) } else { None })
    }

    /// The statements that the frames lead back to.
    pub fn statements(&mut self) -> impl Iterator<Item = &mut usize> {
        self.frames.iter_mut().filter_map(|frame| match frame {
            Frame::Loop(Loop { body: statement, .. }) | Frame::Call { back: statement } => Some(statement),
            Frame::Debris(_) => None,
        })
    }
}
