//! Beats Truffles with nothing but the screen and the keyboard.
//!
//!     cargo run --example truffles_bot

use std::error::Error;

use typein::{Listing, Machine, Screen, Status};

const TRUFFLES: &str = include_str!("../programs/truffles.bas");
/// Far more statements than one turn takes.
const STEPS_PER_TURN: u64 = 10_000;

fn main() -> Result<(), Box<dyn Error>> {
    let listing = Listing::load(TRUFFLES)?;
    // Some boxes are lost before the first move, since the game never slips. Deal until one is not.
    for seed in 1..=u16::MAX {
        if let Some(last_screen) = play(Machine::with_seed(&listing, seed)?)? {
            print!("{last_screen}");
            return Ok(());
        }
    }
    Err("no box could be won".into())
}

/// Plays to the end and gives the last screen, or resigns.
fn play(mut machine: Machine) -> Result<Option<Screen>, Box<dyn Error>> {
    loop {
        match machine.run(STEPS_PER_TURN) {
            Status::WantsKey => {}
            Status::Ended => return Ok(Some(machine.screen())),
            Status::Failed(error) => return Err(error.into()),
            _ => return Err("the game never asked for a move".into()),
        }
        let screen = machine.screen();
        let left = number_after("ARE", &screen).ok_or("the screen does not count the truffles")?;
        let most = number_after("OR", &screen).ok_or("the screen does not offer a move")?;

        // From a multiple of most + 1, whatever the game takes, we can leave another, and 0 is the last of them.
        let bite = left % (most + 1);
        if bite == 0 {
            println!("{left} truffles, up to {most} a turn: hopeless. Another box, please.");
            return Ok(None);
        }
        println!("{left} truffles, up to {most} a turn: I take {bite}.");
        machine.type_text(&bite.to_string());
    }
}

/// The number that follows a word, as in `THERE ARE 19 TRUFFLES`.
fn number_after(word: &str, screen: &Screen) -> Option<u32> {
    screen.to_string().split_whitespace().skip_while(|&seen| seen != word).nth(1)?.parse().ok()
}
