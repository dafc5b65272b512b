//! Turns the terminal's events into what a person's hands do at the machine.

mod fingers;
pub mod keys;
mod paddles;

use std::time::Instant;

use crossterm::event::{Event, KeyEvent, KeyEventKind, KeyModifiers};
use fingers::{Fingers, Touch};
pub use paddles::Paddles;

use super::draw::Area;
use crate::common::dialect::Dialect;
use crate::common::keyboard::Hands;

/// What the program is doing as a key arrives, which decides what the key means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Running,
    /// In a wait that a key cuts short.
    Pausing,
    /// Stopped until there is a key.
    Waiting,
    /// The same, with a cursor showing.
    Editing,
}

pub struct Input {
    dialect: Dialect,
    fingers: Fingers,
    pub paddles: Paddles,
}

impl Input {
    pub fn new(dialect: Dialect, hands: &Hands) -> Self {
        Self { dialect, fingers: Fingers::Guessed(None), paddles: Paddles::after(hands.reads) }
    }

    /// Brings the hands up to date with the passing of time.
    pub fn update(&mut self, hands: &mut Hands, now: Instant) {
        hands.held = self.fingers.held(now);
        self.paddles.update(hands, now);
    }

    pub fn is_holding(&self) -> bool {
        self.fingers.held(Instant::now()).is_some()
    }

    /// For when releases may have gone unseen.
    pub fn let_go(&mut self) {
        self.fingers.release_all();
    }

    /// Says whether a key went down. `screen` is where the machine's screen is in the window.
    pub fn obey(&mut self, event: Event, activity: Activity, screen: Option<Area>, hands: &mut Hands) -> bool {
        match (event, screen) {
            (Event::Key(event), _) => return self.obey_key(event, activity, hands),
            (Event::Paste(text), _) => {
                keys::pasted(&text).into_iter().for_each(|key| hands.strike(key));
                return true;
            }
            (Event::Mouse(event), Some(screen)) => paddles::follow_mouse(event, screen, hands),
            (Event::FocusLost, _) => self.let_go(),
            _ => {}
        }
        false
    }

    fn obey_key(&mut self, event: KeyEvent, activity: Activity, hands: &mut Hands) -> bool {
        let now = Instant::now();
        let steers = self.dialect == Dialect::Zx81 && !event.modifiers.contains(KeyModifiers::SHIFT);
        let typed = keys::key(event);
        let polled = if steers { typed.map(keys::zx81_steering) } else { typed };
        if event.kind == KeyEventKind::Release {
            self.fingers.release(polled);
            return false;
        }
        let (Some(typed), Some(polled)) = (typed, polled) else { return false };
        match (activity, self.fingers.press(polled, event.kind, now)) {
            (Activity::Editing, _) => hands.strike(typed),
            (Activity::Waiting, _) => hands.strike(polled),
            _ if self.paddles.take_key(typed, hands, now) => {}
            (_, Touch::Repeat) => hands.repeat(polled),
            (Activity::Pausing, Touch::Fresh) => hands.nudge(polled),
            (Activity::Running, Touch::Fresh) => hands.strike(polled),
        }
        true
    }
}
