//! The line editor on a terminal.

use std::io;

use rustyline::config::{Behavior, Config};
use rustyline::error::ReadlineError;
use rustyline::{
    Cmd, ConditionalEventHandler, DefaultEditor, Event, EventContext, EventHandler, KeyEvent, Movement, RepeatCount,
};

const HISTORY_LINES: usize = 1_000;

pub enum Input {
    /// One line, or several if they were pasted.
    Text(String),
    /// Ctrl-C on an empty line.
    Interrupt,
    End,
}

/// Text that the editor starts with, on either side of the cursor.
#[derive(Default)]
pub struct Draft {
    pub before: String,
    pub after: String,
}

impl Draft {
    pub fn new(text: &str, cursor: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(cursor));
        Self { before: before.to_owned(), after: after.to_owned() }
    }
}

pub struct Editor(DefaultEditor);

impl Editor {
    pub fn new() -> io::Result<Self> {
        // Standard input may have brought the listing, so the keys come from the terminal itself.
        let config = Config::builder().behavior(Behavior::PreferTerm).max_history_size(HISTORY_LINES);
        let mut editor =
            config.and_then(|config| DefaultEditor::with_config(config.build())).map_err(io::Error::other)?;
        editor.bind_sequence(KeyEvent::ctrl('C'), EventHandler::Conditional(Box::new(ClearLine)));
        editor.bind_sequence(KeyEvent::from('\t'), Cmd::Insert(1, " ".to_owned()));
        Ok(Self(editor))
    }

    pub fn read(&mut self, prompt: &str, draft: &Draft) -> Input {
        loop {
            return match self.0.readline_with_initial(prompt, (&draft.before, &draft.after)) {
                Ok(text) => Input::Text(text),
                Err(ReadlineError::Interrupted) => Input::Interrupt,
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
                // Whether by Ctrl-D or because the terminal has gone, it is time to keep the work and leave.
                Err(_) => Input::End,
            };
        }
    }

    pub fn remember(&mut self, line: &str) {
        // History is in memory, where adding to it cannot fail.
        let _ = self.0.add_history_entry(line);
    }
}

/// Ctrl-C throws away a line that has been begun, and only on an empty one counts towards leaving.
struct ClearLine;

impl ConditionalEventHandler for ClearLine {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext<'_>) -> Option<Cmd> {
        (!context.line().is_empty()).then_some(Cmd::Kill(Movement::WholeBuffer))
    }
}
