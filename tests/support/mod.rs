//! Ways to run the command as a user does.

#![allow(dead_code, reason = "each test crate uses a part of this")]

pub mod folder;
#[cfg(unix)]
pub mod pty;
