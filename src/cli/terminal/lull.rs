//! Tells a program that only polls, waiting for its user, from one that is at work.

use std::collections::VecDeque;

use crate::common::screen::Screen;

/// A loop that runs more statements than this for each look at the controls is doing something else as well.
const STEPS_PER_READ: u64 = 8;
/// How many statements or reads are enough to judge by.
const SAMPLE: u64 = 32;
/// A waiting program may blink its prompt, so a screen that is one of the last few is no news.
const SCREENS_REMEMBERED: usize = 4;

/// Running totals.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub steps: u64,
    /// Reads of the controls that found nothing new.
    pub idle_reads: u64,
}

pub struct Lull {
    sample_start: Effort,
    screens: VecDeque<Screen>,
    /// The sample so far has shown something new.
    news: bool,
    idle: bool,
}

impl Lull {
    pub fn new(effort: Effort) -> Self {
        Self { sample_start: effort, screens: VecDeque::new(), news: false, idle: false }
    }

    pub fn is_idle(&self) -> bool {
        self.idle
    }

    /// The user did something, so the program may have work again.
    pub fn wake(&mut self) {
        (self.news, self.idle) = (true, false);
    }

    pub fn observe(&mut self, effort: Effort, screen: &Screen) {
        if !self.screens.contains(screen) {
            self.screens.truncate(SCREENS_REMEMBERED - 1);
            self.screens.push_front(screen.clone());
            self.wake();
        }
        let steps = effort.steps.saturating_sub(self.sample_start.steps);
        let reads = effort.idle_reads - self.sample_start.idle_reads;
        if steps.max(reads) >= SAMPLE {
            self.idle = !self.news && steps <= reads * STEPS_PER_READ;
            (self.sample_start, self.news) = (effort, false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::dialect::Dialect;

    /// Whether a loop that takes `steps` for each poll, and shows these characters by turns, ends up idle.
    fn is_idle(steps: u64, glyphs: &str) -> bool {
        let mut lull = Lull::new(Effort::default());
        let mut screen = Screen::blank(Dialect::Zx81, 32);
        for (round, glyph) in (1..=100).zip(glyphs.chars().cycle()) {
            screen.cells[0].glyph = glyph;
            lull.observe(Effort { steps: round * steps, idle_reads: round }, &screen);
        }
        lull.is_idle()
    }

    #[test]
    fn a_tight_polling_loop_is_idle_even_if_it_blinks_or_is_machine_code() {
        assert!(is_idle(3, " ") && is_idle(5, " ?") && is_idle(0, " "));
    }

    #[test]
    fn a_loop_that_computes_or_draws_is_not() {
        assert!(!is_idle(50, " ") && !is_idle(3, "0123456789"));
    }
}
