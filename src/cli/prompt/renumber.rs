//! `RENUM`: new line numbers, and jumps that follow them.

use super::editing::Numbering;
use crate::check;
use crate::common::dialect::Dialect;
use crate::common::program::{Line, Program};
use crate::load::SourceMap;

/// The renumbered program and any warnings, or why it cannot be done.
pub fn renumber(program: &Program, Numbering { next, step }: Numbering) -> Result<(Program, Vec<String>), String> {
    let last = program.dialect.last_line();
    // The ZX81's editor cannot make a line 0, nor change one.
    let first = if program.dialect == Dialect::Zx81 { next.max(1) } else { next };
    let numbers: Vec<u16> = (first..=last).step_by(step.into()).take(program.lines.len()).collect();
    if numbers.len() < program.lines.len() {
        return Err(format!("nothing was renumbered: the numbers would pass {last}, so take smaller steps"));
    }
    let mut job = Job { program, map: SourceMap::of(program), numbers, warnings: Vec::new() };
    let lines = (0..program.lines.len()).map(|index| job.line(index)).collect::<Result<_, _>>()?;
    Ok((Program::new(program.dialect, lines), job.warnings))
}

struct Job<'a> {
    program: &'a Program,
    map: SourceMap,
    /// The new number of each line.
    numbers: Vec<u16>,
    warnings: Vec<String>,
}

impl Job<'_> {
    fn line(&mut self, index: usize) -> Result<Line, String> {
        let (old, number) = (&self.program.lines[index], self.numbers[index]);
        let jumps = check::jumps(self.program.dialect, &old.body);
        if jumps.is_empty() {
            return Ok(Line { number, body: old.body.clone() });
        }
        let unfollowable =
            || format!("nothing was renumbered: line {} computes where it jumps to, and would break", old.number);
        let places = self.map.places(index);
        let mut text = places.text().to_owned();
        for jump in jumps.iter().rev() {
            let mut span = places.in_text(jump.span.clone());
            let target =
                match (jump.line, text[span.clone()].strip_prefix("VAL \"").and_then(|rest| rest.strip_suffix('"'))) {
                    (Some(target), _) => target,
                    // `GOTO VAL "100"` was the way to save memory.
                    (None, digits) => {
                        span = span.start + "VAL \"".len()..span.end.saturating_sub(1);
                        digits.and_then(|digits| digits.parse().ok()).ok_or_else(unfollowable)?
                    }
                };
            match self.destination(target).filter(|_| !jump.span.is_empty()) {
                Some(destination) => text.replace_range(span, &destination.to_string()),
                None => self
                    .warnings
                    .push(format!("line {number} (was {}) still jumps to {target}, which was missing", old.number)),
            }
        }
        Ok(Line { number, body: places.tokenise(&text).ok_or_else(unfollowable)? })
    }

    /// The ZX81 lands on the first line at or after the one named, and past the last line it stops.
    fn destination(&self, target: u16) -> Option<u16> {
        let index = self.program.lines.partition_point(|line| line.number < target);
        match (self.program.dialect, self.program.lines.get(index)) {
            (Dialect::Applesoft, line) => line.filter(|line| line.number == target).map(|_| self.numbers[index]),
            (Dialect::Zx81, Some(_)) => Some(self.numbers[index]),
            (Dialect::Zx81, None) => self.numbers.last().map(|last| target.max(last + 1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::load::Listing;

    fn renumbered(text: &str, dialect: Dialect, next: u16) -> Result<(String, Vec<String>), String> {
        let (program, warnings) =
            renumber(&Listing::load_as(text, dialect).unwrap().program, Numbering { next, step: 100 })?;
        Ok((SourceMap::of(&program).text, warnings))
    }

    #[test]
    fn applesoft_jumps_follow_and_text_is_left_alone() {
        let old = "1 ONERR GOTO 3: IF X THEN 2\n2 ON A GOSUB 1,3: PRINT \"GOTO 1\": GOTO 7\n3 RUN 2: REM GOTO 1\n";
        let (new, warnings) = renumbered(old, Dialect::Applesoft, 100).unwrap();
        assert_eq!(
            new,
            "100 ONERR GOTO 300: IF X THEN 200\n200 ON A GOSUB 100,300: PRINT \"GOTO 1\": GOTO 7\n300 RUN 200: REM GOTO 1\n"
        );
        assert_eq!(warnings, ["line 200 (was 2) still jumps to 7, which was missing"]);
    }

    #[test]
    fn zx81_jumps_land_where_they_did() {
        let (new, _) = renumbered("1 GOSUB 4\n5 IF A THEN GOTO VAL \"1\"\n6 GOTO 7\n", Dialect::Zx81, 100).unwrap();
        assert_eq!(new, "100 GOSUB 200\n200 IF A THEN GOTO VAL \"100\"\n300 GOTO 301\n");
    }

    #[test]
    fn refuses_what_it_would_break() {
        assert!(renumbered("1 GOTO 10*A\n", Dialect::Zx81, 100).unwrap_err().contains("line 1 computes"));
        assert!(renumbered("1 CLS\n2 CLS\n", Dialect::Zx81, 9900).unwrap_err().contains("pass 9999"));
    }
}
