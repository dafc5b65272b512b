//! Where the program can go: lines that never run, jumps that lead nowhere, and loops with one end.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::{Exit, Jump, Role};
use super::subject::Subject;
use super::words;
use crate::load::Diagnostic;

/// For each line, whether it can run. In doubt, it can.
pub fn reachable(subject: &Subject) -> Vec<bool> {
    let count = subject.outlines.len();
    let mut reached = vec![false; count];
    let entries = (0..count).filter(|&index| subject.outlines[index].is_entry);
    let start = subject.program.start.and_then(|line| subject.landing(line));
    let mut pending: Vec<_> = [0].into_iter().chain(start).chain(entries).collect();
    while let Some(index) = pending.pop() {
        if reached.get_mut(index).is_none_or(|reached| std::mem::replace(reached, true)) {
            continue;
        }
        let line = &subject.outlines[index];
        let jumps = || line.jumps.iter().filter(|jump| !jump.is_skipped);
        if line.is_opaque || jumps().any(|jump| jump.line.is_none()) {
            return vec![true; count];
        }
        let unparsed = subject.unparsed_words(index);
        let numbers = unparsed.iter().filter_map(|word| word.text.trim_start_matches(char::is_alphabetic).parse().ok());
        pending.extend(jumps().filter_map(|jump| jump.line).chain(numbers).filter_map(|line| subject.landing(line)));
        let goes_on = match line.exit {
            Exit::GoesOn => true,
            Exit::Stops => line.is_broken(),
            Exit::Jumps(jump) => line.is_broken() || is_lost(subject, &line.jumps[jump]),
        };
        pending.extend(goes_on.then_some(index + 1));
    }
    reached
}

/// One warning for each stretch of lines that never run.
pub fn unreachable(subject: &Subject, reached: &[bool]) -> Vec<Diagnostic> {
    let indexes: Vec<_> = (0..reached.len()).collect();
    let stretches =
        indexes.chunk_by(|&one, &next| reached[one] == reached[next]).filter(|stretch| !reached[stretch[0]]);
    let warning = |stretch: &[usize]| {
        let first = *stretch.iter().find(|&&index| !subject.outlines[index].is_inert)?;
        let last = *stretch.iter().rfind(|&&index| !subject.outlines[index].is_inert)?;
        // `CLEAR` and the like before a `SAVE` are started by hand with it.
        if subject.outlines.get(last + 1).is_some_and(|next| next.is_entry) && last - first < 2 {
            return None;
        }
        let message = match (subject.number(first), subject.number(last)) {
            (first, last) if first == last => format!("line {first} is unreachable"),
            (first, last) => format!("lines {first}-{last} are unreachable"),
        };
        let warning = Diagnostic::warning(message).at(subject.map.number(first)).label("nothing leads here");
        Some(warning.help("a jump to here may have been mistyped or left out"))
    };
    stretches.filter_map(warning).collect()
}

pub fn is_lost(subject: &Subject, jump: &Jump) -> bool {
    jump.line.is_some_and(|line| subject.landing(line).is_none())
}

/// The error for an Applesoft jump to a line that is not there.
pub fn lost_jump(subject: &Subject, index: usize, jump: &Jump) -> Diagnostic {
    let span = jump.span.start..jump.ignored.as_ref().map_or(jump.span.end, |ignored| ignored.end);
    let place = subject.place(index, &span);
    let typed = &subject.map.text[place.clone()];
    let error = match jump.line.filter(|_| !jump.span.is_empty()) {
        Some(line) => Diagnostic::error(format!("there is no line {line} to jump to")),
        None => Diagnostic::error("a line number is missing here"),
    };
    let error = error.at(place.clone());
    let misread =
        words::as_number(typed).and_then(|number| number.parse().ok()).filter(|&line| subject.landing(line).is_some());
    match misread.or_else(|| nearest_line(subject, jump.line.filter(|_| !jump.span.is_empty())?)) {
        Some(line) => error.help(format!("did you mean line {line}?")).fix(place, line.to_string()),
        None => error,
    }
}

/// The closest line whose number is one slip away.
fn nearest_line(subject: &Subject, number: u16) -> Option<u16> {
    let digits = number.to_string();
    let edits = (0..=digits.len()).flat_map(|at| {
        let (before, rest) = digits.split_at(at);
        let after = rest.get(1..).unwrap_or_default();
        let swapped = after.get(..1).map(|next| format!("{before}{next}{}{}", &rest[..1], &after[1..]));
        let changed =
            (0..10).flat_map(move |digit| [format!("{before}{digit}{after}"), format!("{before}{digit}{rest}")]);
        changed.chain([format!("{before}{after}")]).chain(swapped)
    });
    let lines = edits.filter_map(|digits| digits.parse::<u16>().ok()).filter(|&line| subject.landing(line).is_some());
    lines.min_by_key(|line| line.abs_diff(number))
}

/// Text after a line number that exists. `GOTO 1O` goes to line 1.
pub fn ignored_text(subject: &Subject, index: usize, jump: &Jump) -> Option<Diagnostic> {
    let (ignored, line) = (jump.ignored.as_ref()?, jump.line?);
    let warning = Diagnostic::warning(format!("this jumps to line {line}, and the text after the number is ignored"));
    let (warning, whole) =
        (warning.at(subject.place(index, ignored)), subject.place(index, &(jump.span.start..ignored.end)));
    Some(match words::as_number(&subject.map.text[whole.clone()]) {
        Some(number) => warning.help(format!("did you mean {number}?")).fix(whole, number),
        None => warning,
    })
}

/// `NEXT` with no `FOR` before it, and `FOR` with no `NEXT` anywhere.
pub fn unpaired_loops(subject: &Subject) -> Vec<Diagnostic> {
    let lines = 0..subject.outlines.len();
    let unparsed: Vec<_> = lines.flat_map(|index| subject.unparsed_words(index)).collect();
    let in_doubt: BTreeSet<_> = unparsed.iter().map(|word| word.text.to_ascii_uppercase()).collect();
    let with_role = |role| subject.mentions().enumerate().filter(move |(_, (_, mention))| mention.role == role);
    // For each counter, and under "" for any, the first `FOR`: its place among the mentions, and its line.
    let mut first_for = BTreeMap::new();
    for (order, (index, mention)) in with_role(Role::For) {
        first_for.entry(mention.identity.as_str()).or_insert((order, index));
        first_for.entry("").or_insert((order, index));
    }
    let closed: BTreeSet<_> = with_role(Role::Next).map(|(_, (_, mention))| mention.identity.as_str()).collect();
    let earliest = earliest_landings(subject);
    let mut warnings = Vec::new();
    for (order, (index, mention)) in with_role(Role::Next).chain(with_role(Role::For)) {
        let (identity, name) = (mention.identity.as_str(), &mention.spelling);
        let comes_first = |&(place, line): &(usize, usize)| place < order || earliest[line] <= index;
        let message = match mention.role {
            _ if in_doubt.contains(name) || name.is_empty() && !in_doubt.is_empty() => continue,
            Role::Next if first_for.get(identity).is_some_and(comes_first) => continue,
            Role::Next if name.is_empty() => "this NEXT has no FOR".to_owned(),
            Role::Next => format!("NEXT {name} has no FOR {name}"),
            _ if closed.contains(identity) || closed.contains("") || !in_doubt.is_empty() => continue,
            _ => format!("FOR {name} has no NEXT, so its loop never repeats"),
        };
        warnings.push(Diagnostic::warning(message).at(subject.place(index, &mention.span)));
    }
    warnings
}

/// For each line, the earliest line that it or any later line jumps to.
fn earliest_landings(subject: &Subject) -> Vec<usize> {
    let mut earliest = usize::MAX;
    let landing = |jump: &Jump| jump.line.map_or(Some(0), |line| subject.landing(line));
    let from_the_end = subject.outlines.iter().rev().map(|line| {
        earliest = line.jumps.iter().filter_map(landing).fold(earliest, usize::min);
        earliest
    });
    let mut landings: Vec<_> = from_the_end.collect();
    landings.reverse();
    landings
}
