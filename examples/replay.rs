//! Replays a key script through a listing and prints the screens, as `typein run --dump` does.
//!
//!     cargo run --example replay
//!     cargo run --example replay -- examples/zx81/spell.bas 'HOCUS{enter}'

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use typein::{Listing, Machine, Script};

/// With no arguments: look at a box of truffles, take one, and look again.
const DEMO_LISTING: &str = include_str!("../programs/truffles.bas");
const DEMO_KEYS: &str = "{snap}1";

const SEED: u16 = 1982;
/// Stops a program that would never end.
const MAX_STEPS: u64 = 1_000_000;

fn replay(arguments: &[String]) -> Result<String, Box<dyn Error>> {
    let (listing, keys) = match arguments {
        [] => (Listing::load(DEMO_LISTING)?, DEMO_KEYS),
        [path, keys] => (Listing::load(fs::read(path).map_err(|why| format!("{path}: {why}"))?)?, keys.as_str()),
        _ => return Err("give a listing and a key script, or neither".into()),
    };
    let script = Script::parse(keys, listing.dialect())?;
    Ok(Machine::with_seed(&listing, SEED)?.replay(&script, MAX_STEPS))
}

fn main() -> ExitCode {
    match replay(&env::args().skip(1).collect::<Vec<_>>()) {
        Ok(dumps) => {
            print!("{dumps}");
            ExitCode::SUCCESS
        }
        Err(why) => {
            eprintln!("replay: {why}");
            ExitCode::FAILURE
        }
    }
}
