//! The machine round the interpreter.

pub mod map;
