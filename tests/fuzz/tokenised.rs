//! Any bytes are tokenised Applesoft or are refused, and what loads can be checked, listed and run.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| typein::fuzzing::tokenised(bytes));
