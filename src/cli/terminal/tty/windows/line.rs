//! The console, which crossterm can wait on by itself.

use std::io;
use std::time::Duration;

pub struct Line;

impl Line {
    /// The console gives events, not the bytes that a terminal answers with.
    pub const CARRIES_ANSWERS: bool = false;

    pub fn open() -> io::Result<Self> {
        Ok(Self)
    }

    /// The console gives whole events, so no read waits for the rest of one.
    pub fn never_block(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn wait(&self, timeout: Duration) -> io::Result<()> {
        crossterm::event::poll(timeout).map(drop)
    }

    pub fn read(&mut self, _bytes: &mut Vec<u8>) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
