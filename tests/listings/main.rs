//! Listings as they are found, and `list`, `convert` and `check`, through the real command.

mod as_found;
mod check;
mod convert;
mod dialects;
mod disks;
mod notations;

use std::path::{Path, PathBuf};

use assert_cmd::Command;

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

/// Runs `typein` from the folder of the cases.
fn typein(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_typein"));
    command.args(arguments).current_dir(case("")).env_remove("CLICOLOR_FORCE").write_stdin(input.as_ref());
    let output = command.output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Outcome { status: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
}

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

fn read(name: &str) -> Vec<u8> {
    std::fs::read(case(name)).unwrap()
}

/// The clean listing of a file that loads with nothing to say.
#[track_caller]
fn listed(file: impl AsRef<[u8]>) -> String {
    let outcome = typein(&["list", "-"], file);
    assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
    outcome.out
}

#[track_caller]
fn assert_says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected {wanted:?} in:\n{text}");
}

/// Asserts that a file is refused as unreadable, for this cause.
#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, cause: &str) {
    let outcome = typein(&["list", "-"], file);
    assert_says(&outcome.err, cause);
    assert_eq!((outcome.status, outcome.out.as_str()), (2, ""));
}
