//! Lines that a screen or `LIST` broke across rows.

use super::applesoft::Context;
use super::draft::Piece;
use super::prose::{is_program_line, is_statement, starts_with_command};
use super::rows::{Kind, Row};
use super::typography::is_blank;
use super::words::leading_command;

/// Applesoft's `LIST` starts a new row once it has reached this column, wherever in the line it is.
const LIST_WIDTH: usize = 33;

/// The column at which `LIST` goes on.
const LIST_HANG: usize = 5;

/// `LIST` never breaks a keyword, so a row may fill the screen.
const SCREEN_WIDTH: usize = 40;

/// No line has room for more rows of spaces than this.
const MOST_EMPTY_ROWS: usize = 8;

/// A ZX81's screen, an Apple's after `POKE 33,33`, and an Apple's two usual widths.
const CUT_WIDTHS: [usize; 4] = [32, 33, 40, 80];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Unwrapped,
    /// Wrapped as by `LIST`, and indented as a whole by `margin`. Without its spacing, that is only a guess.
    Listed {
        margin: usize,
        has_list_spacing: bool,
    },
    /// Cut off at the edge of a screen.
    Screen {
        width: usize,
    },
}

impl Layout {
    pub fn of(rows: &[Row]) -> Self {
        Self::listed(rows).or_else(|| Self::screen(rows)).unwrap_or(Self::Unwrapped)
    }

    fn listed(rows: &[Row]) -> Option<Self> {
        let lines = || rows.iter().filter(|row| !row.prompted && is_program_line(row));
        let is_indented = |row: &&Row| row.kind != Kind::Blank && row.indent() >= LIST_HANG;
        let is_list_command = |row: &Row| row.content.trim_end().eq_ignore_ascii_case("LIST");
        if !rows.iter().any(|row| is_indented(&row) || is_list_command(row) || overflows(row, 0)) {
            return None;
        }
        let left = lines().map(Row::indent).min()?;
        // Later Apples put a space before the number.
        let has_leading_space = left > 0 && rows.iter().any(|row| row.indent() == left + LIST_HANG - 1);
        let margin = left - usize::from(has_leading_space);
        let heads = || lines().filter(|row| row.indent() < margin + LIST_HANG);
        // In text that was captured on its way to the screen, the rare row that overflowed is not broken.
        if 8 * heads().filter(|row| row.width() > margin + SCREEN_WIDTH).count() > heads().count() {
            return None;
        }
        let is_crowded = |row: &Row| row.rest().split('"').next().is_some_and(has_crowded_equals);
        let has_list_spacing =
            2 * heads().filter(|row| is_list_spaced(row)).count() > heads().count() && !heads().any(is_crowded);
        let hangs = |pair: &[Row]| {
            let (above, row) = (&pair[0], &pair[1]);
            let is_text = row.kind == Kind::Text && !row.content.starts_with(':');
            is_text && row.indent() == margin + LIST_HANG && above.kind == Kind::Numbered && is_full(above, margin)
        };
        (has_list_spacing || rows.windows(2).any(hangs)).then_some(Self::Listed { margin, has_list_spacing })
    }

    fn screen(rows: &[Row]) -> Option<Self> {
        let mut cut =
            rows.windows(2).filter(|pair| pair[0].kind == Kind::Numbered && pair[1].kind == Kind::Text).peekable();
        cut.peek()?;
        let width = rows.iter().filter(|row| row.kind == Kind::Numbered).map(Row::width).max()?;
        let is_cut = |pair: &[Row]| pair[0].width() == width && !pair[1].prompted && !pair[1].content.starts_with(':');
        // One full row before a closing remark is more likely chance.
        let last_line = rows.iter().rfind(|row| is_program_line(row))?.end;
        let is_inside = |pair: &[Row]| pair[1].end < last_line || !Context::Code.after(pair[0].rest()).is_code();
        (CUT_WIDTHS.contains(&width) && cut.any(|pair| is_cut(pair) && is_inside(pair)))
            .then_some(Self::Screen { width })
    }

    pub fn has_list_spacing(self) -> bool {
        matches!(self, Self::Listed { has_list_spacing: true, .. })
    }

    /// Adds to `pieces` the rows that go on from `rows[0]`, and counts them.
    pub fn unwrap(self, rows: &[Row], pieces: &mut Vec<Piece>) -> usize {
        match self {
            Self::Listed { margin, .. } if !rows[0].prompted => unwrap_listed(rows, margin, pieces),
            Self::Screen { width } => unwrap_screen(rows, width, pieces),
            _ => 0,
        }
    }
}

/// `LIST` puts a space on each side of every `=` that is not in a remark or in data.
fn has_crowded_equals(code: &str) -> bool {
    code.split_once('=')
        .is_some_and(|(before, after)| Context::Code.after(before).is_code() && after.starts_with(|c| !is_blank(c)))
}

/// The last column may have held the space after a keyword.
fn is_full(row: &Row, margin: usize) -> bool {
    row.width() + 1 >= margin + LIST_WIDTH
}

fn unwrap_listed(rows: &[Row], margin: usize, pieces: &mut Vec<Piece>) -> usize {
    let (mut index, mut text, mut context) = (0, rows[0].rest(), Context::Code);
    loop {
        let row = &rows[index];
        let shown = text.trim_end_matches(is_blank);
        context = context.after(shown);
        // Trailing spaces seldom survive in a file, and a row of them looks empty.
        let is_between_words = matches!(context, Context::Code | Context::Opening(_));
        let most_gaps = if is_between_words { 0 } else { MOST_EMPTY_ROWS };
        let gaps = rows[index + 1..].iter().take(most_gaps).take_while(|row| is_empty(row)).count();
        let Some(next) = rows.get(index + 1 + gaps) else { return index };
        let Some(column) = continues_at(row, next, margin, context) else { return index };
        let trimmed = (margin + LIST_WIDTH).saturating_sub(row.width());
        let padding = if is_between_words { trimmed.max(1) } else { trimmed + gaps * (LIST_WIDTH - LIST_HANG) };
        // The space after a keyword in the screen's last column is on the next row.
        let padding = if column == margin && next.indent() > margin && row.width() == margin + SCREEN_WIDTH {
            0
        } else {
            padding
        };
        context = context.after(&" ".repeat(padding.min(1)));
        let start = row.span_of(text).start;
        let hang = next.whole.char_indices().nth(column).map_or(0, |(at, _)| at);
        (index, text) = (index + 1 + gaps, &next.whole[hang..]);
        pieces.pop();
        pieces.extend([Piece { span: start..start + shown.len(), padding }, next.span_of(text).into()]);
    }
}

/// The column from which `next` goes on with the line in `row`, if it does.
fn continues_at(row: &Row, next: &Row, margin: usize, context: Context) -> Option<usize> {
    let is_new_line = || is_program_line(next) && next.rest().starts_with(is_blank) && is_list_spaced(next);
    if is_empty(next) {
        None
    } else if next.indent() >= margin + LIST_HANG {
        let is_cut = !context.is_code() || is_full(row, margin) && !(is_new_line() && starts_with_command(next));
        is_cut.then_some(margin + LIST_HANG)
    } else {
        (overflows(row, margin) && !next.prompted && next.kind != Kind::Fence && !is_new_line()).then_some(margin)
    }
}

/// A long keyword may run into the screen's edge, and the screen then starts the next row, with no indent.
fn overflows(row: &Row, margin: usize) -> bool {
    let last_word = || row.whole.rsplit(is_blank).find(|word| !word.is_empty());
    (SCREEN_WIDTH - 1..=SCREEN_WIDTH).contains(&row.width().saturating_sub(margin))
        && last_word().is_some_and(|word| leading_command(word) == Some(word))
}

fn is_empty(row: &Row) -> bool {
    row.whole.chars().all(is_blank)
}

/// `LIST` puts a space after the number and another before a keyword, and a line without one is an assignment.
fn is_list_spaced(row: &Row) -> bool {
    row.rest().chars().take(2).all(is_blank)
        || row.rest().contains(" = ")
        || row.rest().starts_with(" :")
        || !starts_with_command(row) && row.rest().contains('(')
}

fn unwrap_screen(rows: &[Row], width: usize, pieces: &mut Vec<Piece>) -> usize {
    let goes_on = |pair: &&[Row]| {
        let (above, row) = (&pair[0], &pair[1]);
        let is_new_line = row.kind == Kind::Numbered && row.number() > rows[0].number() && is_statement(row.rest());
        above.width() + 1 >= width && !matches!(row.kind, Kind::Blank | Kind::Fence) && !row.prompted && !is_new_line
    };
    let mut joined = 0;
    for pair in rows.windows(2).take_while(goes_on) {
        if let Some(piece) = pieces.last_mut() {
            piece.padding = width.saturating_sub(pair[0].whole.chars().count());
        }
        pieces.push(pair[1].span_of(pair[1].whole).into());
        joined += 1;
    }
    joined
}
