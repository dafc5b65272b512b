//! The terminal itself: taking it over, hearing from it, and giving it back whatever happens.

#[cfg_attr(not(unix), path = "windows/line.rs")]
mod line;
mod modes;
mod probe;
#[cfg_attr(not(unix), path = "windows/signals.rs")]
pub mod signals;

use std::cell::RefCell;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
use crossterm::terminal;
use line::Line;
pub use modes::Extras;

use super::draw::{Protocol, Size};

/// The longest that a caller should sleep, since a signal that comes just before a sleep does not end it.
pub const HEARTBEAT: Duration = Duration::from_millis(125);
/// What a terminal that does not know its size is taken to be.
const CLASSIC: Size = Size { columns: 80, rows: 24 };
/// Keeps the canvas small, whatever size a terminal claims.
const LARGEST_SIDE: u16 = 1000;
/// crossterm does not look at all when given no time, and spins for any part of a millisecond that it is given.
const GLANCE: Duration = Duration::from_micros(25);
/// A flood of input must not keep signals and frames waiting.
const LONGEST_READ: Duration = Duration::from_millis(50);

thread_local! {
    /// Keys that came along with something else: a choice from the menu, or an answer from the terminal.
    static UNREAD: RefCell<Vec<Event>> = const { RefCell::new(Vec::new()) };
}

/// The terminal in raw mode and on its alternate screen, until this is dropped.
pub struct Tty {
    line: Line,
    extras: Extras,
    replies: probe::LateReplies,
    _signals: signals::Claim,
}

impl Tty {
    pub fn open(extras: Extras) -> io::Result<Self> {
        let _signals = signals::Claim::new()?;
        let mut tty = Self { line: Line::open()?, extras, replies: Default::default(), _signals };
        tty.take_over()?;
        // crossterm hears of resizing only from its first poll on, so that must come before the size is read.
        event::poll(GLANCE)?;
        Ok(tty)
    }

    pub fn size() -> Size {
        match terminal::size() {
            Ok((columns @ 1.., rows @ 1..)) => {
                Size { columns: columns.min(LARGEST_SIDE).into(), rows: rows.min(LARGEST_SIDE).into() }
            }
            _ => CLASSIC,
        }
    }

    /// One write for a whole frame, so that none of it shows early.
    pub fn write(bytes: &[u8]) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes)?;
        stdout.flush()
    }

    /// Sleeps until there are events, a signal comes or the time is up. Fails if the terminal has gone.
    pub fn events(&mut self, timeout: Duration) -> io::Result<Vec<Event>> {
        let mut events = UNREAD.take();
        self.line.wait(if events.is_empty() { timeout } else { Duration::ZERO })?;
        let start = Instant::now();
        while start.elapsed() < LONGEST_READ && event::poll(GLANCE)? {
            let event = event::read()?;
            if !self.replies.swallow(&event) {
                events.push(event);
            }
        }
        if signals::take_continued() && signals::fatal().is_none() {
            // A shell may have changed anything while the process was stopped.
            self.give_back();
            self.take_over()?;
            events.push(Event::Resize(0, 0));
        }
        Ok(events)
    }

    /// Keeps events for the next call of `events`, even on another `Tty`.
    pub fn put_back(events: impl IntoIterator<Item = Event>) {
        UNREAD.with_borrow_mut(|unread| unread.extend(events));
    }

    /// Mouse reports stop the user selecting text, so they are asked for only when wanted.
    pub fn capture_mouse(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.extras.mouse, true) { Ok(()) } else { modes::capture_mouse() }
    }

    /// How the terminal can show pixels, if it can.
    pub fn pixel_protocol(&mut self) -> io::Result<Option<Protocol>> {
        let mut typed = self.events(Duration::ZERO)?;
        let protocol = probe::pixel_protocol(&mut self.line, &mut typed);
        Self::put_back(typed);
        protocol
    }

    /// Stops as Ctrl-Z does, and returns after `fg`. The window is then blank.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.give_back();
        signals::suspend()?;
        // A job that is killed while stopped wakes in the background, where it may not touch the terminal.
        if signals::fatal().is_none() { self.take_over() } else { Ok(()) }
    }

    pub fn is_taken(&self) -> bool {
        modes::are_entered()
    }

    /// Restores the terminal, but goes on catching signals.
    pub fn give_back(&mut self) {
        modes::restore();
    }

    fn take_over(&mut self) -> io::Result<()> {
        modes::enter(self.extras)?;
        self.line.never_block()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.give_back();
    }
}
