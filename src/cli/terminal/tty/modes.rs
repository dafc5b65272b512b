//! The modes that the terminal is put in, and their undoing, even in a panic.

use std::io::{self, stdout};
use std::panic;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste, EnableFocusChange,
    EnableMouseCapture, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

/// What is to be undone. It is global because the panic hook needs it.
static ENTERED: Mutex<Option<Extras>> = Mutex::new(None);

/// Reports that only some programs need.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub key_releases: bool,
    pub mouse: bool,
}

pub fn enter(extras: Extras) -> io::Result<()> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        // The message would otherwise be written on the alternate screen, and vanish with it.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
    });
    terminal::enable_raw_mode()?;
    *entered() = Some(extras);
    execute!(stdout(), EnterAlternateScreen, cursor::Hide, DisableLineWrap)?;
    // The Windows console refuses some of these, and a terminal that lacks one ignores it, so none is asked about.
    let _ = execute!(stdout(), EnableBracketedPaste);
    if extras.key_releases {
        // A key's release is not reported once the window has lost the focus.
        let _ = execute!(stdout(), EnableFocusChange, PushKeyboardEnhancementFlags(KeyboardEnhancementFlags::all()));
    }
    if extras.mouse { capture_mouse() } else { Ok(()) }
}

pub fn capture_mouse() -> io::Result<()> {
    if let Some(extras) = entered().as_mut() {
        extras.mouse = true;
    }
    execute!(stdout(), EnableMouseCapture)
}

pub fn are_entered() -> bool {
    entered().is_some()
}

/// Every step is tried, whether or not the one before it worked.
pub fn restore() {
    let Some(extras) = entered().take() else { return };
    if extras.mouse {
        let _ = execute!(stdout(), DisableMouseCapture);
    }
    if extras.key_releases {
        let _ = execute!(stdout(), DisableFocusChange, PopKeyboardEnhancementFlags);
    }
    let _ = execute!(stdout(), DisableBracketedPaste);
    let _ = execute!(stdout(), EnableLineWrap, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

fn entered() -> MutexGuard<'static, Option<Extras>> {
    ENTERED.lock().unwrap_or_else(PoisonError::into_inner)
}
