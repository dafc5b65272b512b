//! Asks the terminal whether it can show pixels. crossterm throws such answers away, so they are read here.

use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{env, io};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal;

use super::Tty;
use super::line::Line;
use crate::cli::terminal::draw::Protocol;

const PATIENCE: Duration = Duration::from_millis(400);
/// Offers a picture of one pixel, which is not shown.
const ASK_KITTY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
const ASK_CELL_SIZE: &str = "\x1b[16t";
/// Nearly every terminal answers this, so it goes last and its answer ends the wait.
const ASK_ATTRIBUTES: &str = "\x1b[c";
const SIXEL_ATTRIBUTE: usize = 4;
/// The keys whose sequences end in `A` to `D`.
const ARROWS: [KeyCode; 4] = [KeyCode::Up, KeyCode::Down, KeyCode::Right, KeyCode::Left];
/// Small, so that a picture on a terminal that will not tell stays inside its area.
const USUAL_CELL: (usize, usize) = (8, 16);
const LARGEST_CELL: (usize, usize) = (64, 128);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Answers {
    kitty: bool,
    sixel: bool,
    /// Width and height in pixels.
    cell: Option<(usize, usize)>,
    complete: bool,
}

/// Asks at most once. Keys that are typed meanwhile are added to `keys`.
pub fn pixel_protocol(line: &mut Line, keys: &mut Vec<Event>) -> io::Result<Option<Protocol>> {
    static ANSWERS: OnceLock<Answers> = OnceLock::new();
    let answers = match (env::var("TYPEIN_GRAPHICS").as_deref(), ANSWERS.get()) {
        (Ok("cells"), _) => Answers::default(),
        (Ok("kitty"), _) => Answers { kitty: true, ..Answers::default() },
        (Ok("sixel"), _) => Answers { sixel: true, ..Answers::default() },
        _ if !Line::CARRIES_ANSWERS => Answers::default(),
        (_, Some(&answers)) => answers,
        (_, None) => {
            let answers = ask(line, keys)?;
            *ANSWERS.get_or_init(|| answers)
        }
    };
    // The window's own figures come first, because they follow a change of font.
    let measured = terminal::window_size().ok().and_then(|size| {
        Some((size.width.checked_div(size.columns)?.into(), size.height.checked_div(size.rows)?.into()))
    });
    let likely = |&(width, height): &(usize, usize)| {
        (2..=LARGEST_CELL.0).contains(&width) && (6..=LARGEST_CELL.1).contains(&height)
    };
    let (cell_width, cell_height) = measured.into_iter().chain(answers.cell).find(likely).unwrap_or(USUAL_CELL);
    Ok(match answers {
        Answers { kitty: true, .. } => Some(Protocol::Kitty),
        Answers { sixel: true, .. } => Some(Protocol::Sixel { cell_width, cell_height }),
        _ => None,
    })
}

fn ask(line: &mut Line, keys: &mut Vec<Event>) -> io::Result<Answers> {
    // tmux and screen would take kitty's question for a new title.
    let multiplexed = ["TMUX", "STY"].iter().any(|name| env::var_os(name).is_some())
        || env::var("TERM").is_ok_and(|term| term.starts_with("tmux") || term.starts_with("screen"));
    Tty::write([if multiplexed { "" } else { ASK_KITTY }, ASK_CELL_SIZE, ASK_ATTRIBUTES].concat().as_bytes())?;
    let (start, mut heard) = (Instant::now(), Vec::new());
    loop {
        line.wait(PATIENCE.saturating_sub(start.elapsed()))?;
        line.read(&mut heard)?;
        let (answers, typed) = sort(&String::from_utf8_lossy(&heard));
        if answers.complete || start.elapsed() >= PATIENCE {
            keys.extend(typed.into_iter().map(Event::Key));
            return Ok(answers);
        }
    }
}

/// Tells the answers from the keys that came among them.
fn sort(mut heard: &str) -> (Answers, Vec<KeyEvent>) {
    let (mut answers, mut keys) = (Answers::default(), Vec::new());
    while let Some(first) = heard.chars().next() {
        if let Some(rest) = heard.strip_prefix("\x1b_") {
            let reply;
            (reply, heard) = rest.split_once("\x1b\\").unwrap_or((rest, ""));
            answers.kitty |= reply.ends_with(";OK");
        } else if let Some(rest) = heard.strip_prefix("\x1b[").or_else(|| heard.strip_prefix("\x1bO")) {
            let Some(end) = rest.find(|character| ('@'..='~').contains(&character)) else { break };
            let numbers: Vec<usize> = rest[..end].split(['?', ';']).filter_map(|number| number.parse().ok()).collect();
            match (rest.as_bytes()[end], &numbers[..]) {
                // The first number is the class of terminal, and the rest are what it can do.
                (b'c', [_, abilities @ ..]) => {
                    (answers.sixel, answers.complete) = (abilities.contains(&SIXEL_ATTRIBUTE), true)
                }
                (b't', &[6, height, width]) => answers.cell = Some((width, height)),
                (arrow @ b'A'..=b'D', _) => keys.push(ARROWS[usize::from(arrow - b'A')].into()),
                _ => {}
            }
            heard = &rest[end + 1..];
        } else {
            keys.push(match first {
                '\t' => KeyCode::Tab.into(),
                '\x7f' => KeyCode::Backspace.into(),
                '\x01'..='\x1a' => KeyEvent::new(KeyCode::Char(char::from(first as u8 | 0x60)), KeyModifiers::CONTROL),
                _ => KeyCode::Char(first).into(),
            });
            heard = &heard[first.len_utf8()..];
        }
    }
    (answers, keys)
}

/// Keeps an answer from kitty that comes after the wait from being typed. crossterm reads it as keys, from Alt-_ to
/// Alt-\, and drops the other answers by itself.
#[derive(Default)]
pub struct LateReplies {
    began: Option<Instant>,
}

impl LateReplies {
    pub fn swallow(&mut self, event: &Event) -> bool {
        let Event::Key(KeyEvent { code: KeyCode::Char(character), modifiers, .. }) = *event else { return false };
        let inside = self.began.is_some_and(|began| began.elapsed() < PATIENCE);
        match character {
            '_' if modifiers == KeyModifiers::ALT => self.began = Some(Instant::now()),
            '\\' if modifiers == KeyModifiers::ALT => self.began = None,
            _ => return inside,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_among_the_answers_are_kept() {
        let (answers, keys) = sort("a\x1b_Gi=31;OK\x1b\\\x1b[D\x1b[6;20;10t\x03\x1b[?62;4;22c£");
        assert_eq!(answers, Answers { kitty: true, sixel: true, cell: Some((10, 20)), complete: true });
        let control_c = KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL);
        assert_eq!(keys, [KeyCode::Char('a').into(), KeyCode::Left.into(), control_c, KeyCode::Char('£').into()]);
    }

    #[test]
    fn a_refusal_or_half_an_answer_promises_nothing() {
        assert_eq!(
            sort("\x1b_Gi=31;ENOTSUP\x1b\\\x1b[?4;6c"),
            (Answers { complete: true, ..Answers::default() }, vec![])
        );
        assert_eq!(sort("\x1b[?62;4"), (Answers::default(), vec![]));
    }
}
