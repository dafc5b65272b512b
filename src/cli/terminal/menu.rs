//! A list to choose from.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::Style;
use crossterm::cursor::MoveTo;
use crossterm::event::{Event, KeyEventKind};
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};

use super::input::keys;
use super::tty::{Extras, Tty, signals};
use crate::common::keyboard::Key;

const HEARTBEAT: Duration = Duration::from_millis(250);
const HELP: &str = "Arrows and Enter, or a number, to choose. Q quits.";

/// Lets the user pick one of `items`, each a name and a description.
pub fn menu(items: &[(&str, &str)]) -> io::Result<Option<usize>> {
    let mut tty = Tty::open(Extras::default())?;
    let mut chosen = 0;
    draw(items, chosen)?;
    while signals::fatal().is_none() && !signals::take_interrupt() {
        let events = tty.events(HEARTBEAT)?;
        let mut stale = !events.is_empty();
        let mut suspend = signals::take_stop();
        for event in events {
            let Event::Key(event) = event else { continue };
            match keys::key(event).filter(|_| event.kind != KeyEventKind::Release) {
                Some(Key::Up | Key::Char('K')) => chosen = (chosen + items.len() - 1) % items.len(),
                Some(Key::Down | Key::Char('J')) => chosen = (chosen + 1) % items.len(),
                Some(Key::Enter) => return Ok(Some(chosen)),
                Some(Key::Escape | Key::Char('Q') | Key::Ctrl('c' | 'd')) => return Ok(None),
                Some(Key::Ctrl('z')) => suspend = true,
                Some(Key::Char(digit @ '1'..='9')) if usize::from(digit as u8 - b'1') < items.len() => {
                    return Ok(Some(usize::from(digit as u8 - b'1')));
                }
                _ => {}
            }
        }
        if suspend {
            tty.suspend()?;
            stale = true;
        }
        if stale && tty.is_taken() {
            draw(items, chosen)?;
        }
    }
    Ok(None)
}

fn draw(items: &[(&str, &str)], chosen: usize) -> io::Result<()> {
    let width = items.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    let mut out = Vec::new();
    let mut line = |row: usize, style: Style, text: &str| {
        queue!(out, MoveTo(2, row as u16))?;
        write!(out, "{style}{text}{style:#}")?;
        queue!(out, Clear(ClearType::UntilNewLine))
    };
    line(1, Style::new().bold(), "typein")?;
    for (index, (name, about)) in items.iter().enumerate() {
        let (mark, style) = if index == chosen { ('>', Style::new().invert()) } else { (' ', Style::new()) };
        line(3 + index, style, &format!("{mark} {}  {name:width$}  {about} ", index + 1))?;
    }
    line(4 + items.len(), Style::new().dimmed(), HELP)?;
    Tty::write(&out)
}
