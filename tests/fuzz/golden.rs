//! Any text is a golden file or is refused, and blessing changes only its screens.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| typein::fuzzing::golden(text));
