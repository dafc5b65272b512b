//! The loops and calls in progress, placed as they are on the processor's one page of stack.

use std::ops::Range;

use crate::applesoft::number::Number;
use crate::applesoft::variables::Slot;

const PAGE: usize = 256;
const EMPTY: u8 = 0xF8;
const LOOP_BYTES: u8 = 18;
const CALL_BYTES: u8 = 7;
/// The pointers at which a loop or a call may not be begun. Below them the ROM's test runs round the page, and passes.
const NO_ROOM_FOR_LOOP: Range<u8> = 2..74;
const NO_ROOM_FOR_CALL: Range<u8> = 4..64;

#[derive(Clone, Copy)]
pub struct Loop {
    pub counter: Slot,
    pub body: u32,
    pub limit: Number,
    pub step: Number,
}

#[derive(Clone, Copy)]
enum Frame {
    Loop(Loop),
    Call {
        back: u32,
    },
    /// The bottom, or what the ROM was in the middle of when `ONERR` took over. No search gets past it.
    Debris,
}

pub struct Stack {
    /// Each frame is kept at the value that the pointer has while the frame is on top.
    frames: [Frame; PAGE],
    /// The processor's own stack pointer between statements. It counts down.
    pub pointer: u8,
}

impl Stack {
    pub fn new() -> Self {
        Self { frames: [Frame::Debris; PAGE], pointer: EMPTY }
    }

    pub fn clear(&mut self) {
        self.pointer = EMPTY;
        self.push(0, Frame::Debris);
    }

    #[inline]
    fn push(&mut self, bytes: u8, frame: Frame) {
        self.pointer = self.pointer.wrapping_sub(bytes);
        self.frames[usize::from(self.pointer)] = frame;
    }

    #[inline]
    pub fn has_room_for_loop(&self) -> bool {
        !NO_ROOM_FOR_LOOP.contains(&self.pointer)
    }

    /// Whether a loop begun now would lie across the end of the page, where `NEXT` cannot read its way back.
    #[inline]
    pub fn would_split_loop(&self) -> bool {
        self.pointer < LOOP_BYTES
    }

    #[inline]
    pub fn push_loop(&mut self, frame: Loop) {
        self.push(LOOP_BYTES, Frame::Loop(frame));
    }

    /// False if there is no room.
    #[inline]
    pub fn push_call(&mut self, back: usize) -> bool {
        let fits = !NO_ROOM_FOR_CALL.contains(&self.pointer);
        if fits {
            self.push(CALL_BYTES, Frame::Call { back: back as u32 });
        }
        fits
    }

    pub fn push_debris(&mut self, bytes: u8) {
        if bytes > 0 {
            self.push(bytes, Frame::Debris);
        }
    }

    /// The innermost loop, if it is on top.
    #[inline]
    pub fn top_loop(&self) -> Option<&Loop> {
        self.loop_at(self.pointer)
    }

    #[inline]
    fn loop_at(&self, pointer: u8) -> Option<&Loop> {
        if let Frame::Loop(frame) = &self.frames[usize::from(pointer)] { Some(frame) } else { None }
    }

    /// Drops the loops inside the one on this counter, if that is open in the current subroutine.
    #[inline]
    pub fn uncover_loop(&mut self, counter: Slot) -> bool {
        let mut pointer = self.pointer;
        while let Some(frame) = self.loop_at(pointer) {
            if frame.counter == counter {
                self.pointer = pointer;
                return true;
            }
            pointer = pointer.wrapping_add(LOOP_BYTES);
        }
        false
    }

    /// A loop must be on top.
    #[inline]
    pub fn pop_loop(&mut self) {
        self.pointer = self.pointer.wrapping_add(LOOP_BYTES);
    }

    /// Where the current subroutine was called from. The loops inside it are dropped even if there is none.
    #[inline]
    pub fn pop_call(&mut self) -> Option<usize> {
        loop {
            match self.frames[usize::from(self.pointer)] {
                Frame::Loop(_) => self.pop_loop(),
                Frame::Debris => return None,
                Frame::Call { back } => {
                    self.pointer = self.pointer.wrapping_add(CALL_BYTES);
                    return Some(back as usize);
                }
            }
        }
    }

    /// Sets the pointer, as `RESUME` and the routines that mend the stack do.
    pub fn unwind_to(&mut self, pointer: u8) {
        self.pointer = pointer;
    }

    /// The outermost comes first.
    pub fn loops(&self) -> impl Iterator<Item = &Loop> {
        let mut pointer = Some(self.pointer);
        let frames = std::iter::from_fn(|| {
            let frame = &self.frames[usize::from(pointer?)];
            pointer = match frame {
                Frame::Loop(_) => pointer?.checked_add(LOOP_BYTES),
                Frame::Call { .. } => pointer?.checked_add(CALL_BYTES),
                Frame::Debris => None,
            };
            Some(frame)
        });
        let loops: Vec<_> =
            frames.filter_map(|frame| if let Frame::Loop(frame) = frame { Some(frame) } else { None }).collect();
        loops.into_iter().rev()
    }

    /// The statements that the frames lead back to.
    pub fn statements(&mut self) -> impl Iterator<Item = &mut u32> {
        self.frames.iter_mut().filter_map(|frame| match frame {
            Frame::Loop(Loop { body: statement, .. }) | Frame::Call { back: statement } => Some(statement),
            Frame::Debris => None,
        })
    }
}
