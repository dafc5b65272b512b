//! A person at the controls, turned into cues each time the program looks.

use std::collections::VecDeque;

use super::controls::Controls;
use super::{BUTTONS, Cue, Key, PADDLES, Site};
use crate::common::dialect::Dialect;

pub struct Hands {
    dialect: Dialect,
    /// Keys that the program has not seen yet.
    typed: VecDeque<Key>,
    /// The first of `typed` was typed ahead, so it waits to be asked for and cannot be lost in a loop that drains keys.
    typed_ahead: bool,
    /// The key that a finger is on.
    pub held: Option<Key>,
    pub paddles: [u8; PADDLES],
    pub buttons: [bool; BUTTONS],
    /// The user wants a `{snap}` at the next read.
    pub snap: bool,
    /// How many reads of the keyboard have found no key, which is how a front end knows a program is only waiting.
    pub empty_reads: u64,
    /// How many reads of a paddle or a button there have been.
    pub paddle_reads: u64,
    /// The cues so far, if the sitting is being recorded.
    pub log: Option<Vec<Cue>>,
}

impl Hands {
    pub(super) fn new(dialect: Dialect) -> Self {
        let Controls { paddles, buttons, .. } = Controls::new(dialect);
        Self {
            dialect,
            typed: VecDeque::new(),
            typed_ahead: false,
            held: None,
            paddles,
            buttons,
            snap: false,
            empty_reads: 0,
            paddle_reads: 0,
            log: None,
        }
    }

    /// A key was struck. However briefly, the program will see it.
    pub fn strike(&mut self, key: Key) {
        if key.exists_on(self.dialect) {
            self.typed.push_back(key);
        }
    }

    pub fn has_keys_waiting(&self) -> bool {
        !self.typed.is_empty()
    }

    /// Takes back the keys that no program has seen, for the prompt to have.
    pub fn take_typed(&mut self) -> VecDeque<Key> {
        self.typed_ahead = false;
        std::mem::take(&mut self.typed)
    }

    /// Cues for one read: of the keyboard by `site`, or else of a paddle or a button.
    pub(super) fn cue_read(&mut self, controls: &Controls, site: Option<Site>, cues: &mut VecDeque<Cue>) {
        self.cue_snap(cues);
        match site {
            Some(site) => {
                let change = self.key_change(controls, site);
                self.empty_reads += u64::from(change.is_none() && controls.down.is_none());
                change.into_iter().for_each(|cue| self.emit(cue, cues));
            }
            None => self.cue_paddles(controls, cues),
        }
        self.emit(Cue::WaitPolls(1), cues);
    }

    /// Cues for `INPUT`, `GET` or an endless `PAUSE`.
    pub(super) fn cue_typing(&mut self, cues: &mut VecDeque<Cue>) {
        self.cue_snap(cues);
        if let Some(key) = self.next_typed() {
            self.emit(Cue::Key(key), cues);
        }
    }

    /// A tap lasts until every site in the loop has seen it once, so a slow loop neither misses it nor sees it twice.
    fn key_change(&mut self, controls: &Controls, site: Site) -> Option<Cue> {
        let looped = controls.has_seen(site);
        let waiting = self.has_keys_waiting();
        match controls.down {
            // A program that never clears the strobe still sees each new key.
            Some(_) if controls.latches() => looped.then(|| self.next_typed().map(Cue::Press)).flatten(),
            Some(_) if controls.is_stale() && waiting && !self.typed_ahead => self.next_typed().map(Cue::Press),
            Some(key) if self.held == Some(key) && !waiting => None,
            Some(_) => (looped || controls.is_stale()).then_some(Cue::Release),
            None if waiting => (looped || !self.typed_ahead).then(|| self.next_typed().map(Cue::Press)).flatten(),
            None if controls.latches() => None,
            None => self.held.filter(|key| key.exists_on(self.dialect)).map(Cue::Press),
        }
    }

    fn next_typed(&mut self) -> Option<Key> {
        let key = self.typed.pop_front();
        self.typed_ahead = self.has_keys_waiting();
        key
    }

    fn cue_paddles(&mut self, controls: &Controls, cues: &mut VecDeque<Cue>) {
        self.paddle_reads += 1;
        for (number, position) in self.paddles.into_iter().enumerate() {
            if position != controls.paddles[number] {
                self.emit(Cue::Paddle { number, position }, cues);
            }
        }
        for (number, down) in self.buttons.into_iter().enumerate() {
            if down != controls.buttons[number] {
                self.emit(Cue::Button { number, down }, cues);
            }
        }
    }

    fn cue_snap(&mut self, cues: &mut VecDeque<Cue>) {
        if std::mem::take(&mut self.snap) {
            self.emit(Cue::Snap, cues);
        }
    }

    fn emit(&mut self, cue: Cue, cues: &mut VecDeque<Cue>) {
        cues.push_back(cue);
        let Some(log) = &mut self.log else { return };
        match (log.last_mut(), cue) {
            (Some(Cue::WaitPolls(total)), Cue::WaitPolls(more)) => *total += more,
            _ => log.push(cue),
        }
    }
}
