//! Signals. While a screen shows they are only noted, so that its loop can restore the terminal first.

use std::io::{self, IsTerminal, stdin, stdout};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::{process, thread};

use crossterm::event::DisableBracketedPaste;
use crossterm::{cursor, execute};
use rustix::process::{Signal, kill_current_process_group};
use rustix::termios::{self, OptionalActions};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::{flag, low_level};

const FATAL: [i32; 3] = [SIGHUP, SIGQUIT, SIGTERM];

type Farewell = Box<dyn FnOnce() + Send>;

#[derive(Default)]
struct Flags {
    /// No screen is showing, so each signal has its usual effect.
    unclaimed: Arc<AtomicBool>,
    fatal: Arc<AtomicUsize>,
    interrupt: Arc<AtomicBool>,
    stop: Arc<AtomicBool>,
    continued: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| Flags { unclaimed: Arc::new(true.into()), ..Flags::default() });
static FAREWELL: Mutex<Option<Farewell>> = Mutex::new(None);

/// While one lives, signals wait to be asked for.
pub struct Claim;

impl Claim {
    pub fn new() -> io::Result<Self> {
        listen()?;
        // What came before is stale, such as the `fg` after a Ctrl-Z at the prompt.
        for flag in [&FLAGS.interrupt, &FLAGS.stop, &FLAGS.continued] {
            flag.store(false, SeqCst);
        }
        FLAGS.unclaimed.store(false, SeqCst);
        Ok(Self)
    }
}

impl Drop for Claim {
    /// After a fatal signal the claim stands, so that a second cannot end the process while it saves the user's work.
    fn drop(&mut self) {
        FLAGS.unclaimed.store(fatal().is_none(), SeqCst);
    }
}

/// The signal that has asked the process to end, if one has.
pub fn fatal() -> Option<u8> {
    u8::try_from(FLAGS.fatal.load(SeqCst)).ok().filter(|&signal| signal != 0)
}

/// Acts as if SIGHUP had come, as it soon will from a terminal that has gone, and gives its number.
pub fn hang_up() -> u8 {
    FLAGS.fatal.store(SIGHUP as usize, SeqCst);
    SIGHUP as u8
}

pub fn take_interrupt() -> bool {
    FLAGS.interrupt.swap(false, SeqCst)
}

pub fn take_stop() -> bool {
    FLAGS.stop.swap(false, SeqCst)
}

pub fn take_continued() -> bool {
    FLAGS.continued.swap(false, SeqCst)
}

/// Stops the whole job, as the terminal would have if it were not in raw mode, until it is continued.
pub fn suspend() -> io::Result<()> {
    kill_current_process_group(Signal::TSTP)?;
    low_level::raise(SIGSTOP)?;
    take_stop();
    take_continued();
    Ok(())
}

/// Has another thread call `save` if a fatal signal comes while no screen is showing. The terminal then gets back the
/// modes that it has now, and the process exits. A later call replaces an earlier one.
pub fn on_termination(save: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let modes = termios::tcgetattr(stdin()).ok();
    *farewell() = Some(Box::new(move || {
        if let Some(modes) = modes {
            let _ = termios::tcsetattr(stdin(), OptionalActions::Now, &modes);
        }
        save();
        if stdout().is_terminal() {
            let _ = execute!(stdout(), DisableBracketedPaste, cursor::Show);
        }
    }));
    listen()
}

fn farewell() -> MutexGuard<'static, Option<Farewell>> {
    FAREWELL.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listen() -> io::Result<()> {
    static LISTENING: OnceLock<()> = OnceLock::new();
    if LISTENING.set(()).is_err() {
        return Ok(());
    }
    flag::register(SIGCONT, FLAGS.continued.clone())?;
    flag::register(SIGTSTP, FLAGS.stop.clone())?;
    flag::register_conditional_default(SIGTSTP, FLAGS.unclaimed.clone())?;
    flag::register(SIGINT, FLAGS.interrupt.clone())?;
    for signal in FATAL {
        flag::register_usize(signal, FLAGS.fatal.clone(), signal as usize)?;
    }
    let mut signals = Signals::new(FATAL.into_iter().chain([SIGINT]))?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().find(|_| FLAGS.unclaimed.load(SeqCst)) {
            if let Some(farewell) = farewell().take() {
                farewell();
            }
            process::exit(128 + signal);
        }
    })?;
    Ok(())
}
