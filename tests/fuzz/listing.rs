//! Any bytes load or are refused, and what loads can be checked and listed.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| typein::fuzzing::listing(bytes));
