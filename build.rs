//! Links a release build for this Linux machine statically, if its C library allows.
//!
//! Loading shared libraries takes longer than running a short listing. Rust's own switch for this, `+crt-static`,
//! cannot be set by a crate, so the linker is pointed at stand-ins that name the static libraries instead.
//! Packagers can set `TYPEIN_DYNAMIC` to keep the usual linking.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Each shared library that Rust asks for, and the archives that take its place.
const STAND_INS: [(&str, &[&str]); 3] = [
    ("libc.so", &["libc.a", "libgcc.a", "libgcc_eh.a"]),
    ("libgcc_s.so", &["libgcc.a", "libgcc_eh.a"]),
    ("libm.so", &["libm.a"]),
];

/// Since glibc 2.34 the rest of what Rust asks for is inside `libc`, and this file is gone.
const SIGN_OF_OLD_GLIBC: &str = "libpthread.so";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=TYPEIN_DYNAMIC");
    if !is_plain_linux_release() || find(SIGN_OF_OLD_GLIBC).is_some() {
        return Ok(());
    }
    let folder = PathBuf::from(variable("OUT_DIR"));
    for (shared, archives) in STAND_INS {
        let Some(paths) = archives.iter().map(|name| find(name)).collect::<Option<Vec<String>>>() else {
            return Ok(());
        };
        fs::write(folder.join(shared), format!("GROUP(\"{}\")\n", paths.join("\" \"")))?;
    }
    for argument in ["-static", "-no-pie", &format!("-L{}", folder.display())] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// Anyone who has chosen a target, a linker or flags of their own gets just what they chose.
fn is_plain_linux_release() -> bool {
    variable("PROFILE") == "release"
        && variable("TARGET") == variable("HOST")
        && variable("TARGET").ends_with("-linux-gnu")
        && ["TYPEIN_DYNAMIC", "RUSTC_LINKER", "CARGO_ENCODED_RUSTFLAGS"].iter().all(|name| variable(name).is_empty())
}

/// Where the C compiler, which does the linking, has this library.
fn find(library: &str) -> Option<String> {
    let answer = Command::new("cc").arg(format!("-print-file-name={library}")).output().ok()?;
    let path = String::from_utf8(answer.stdout).ok()?.trim().to_owned();
    Path::new(&path).is_absolute().then_some(path)
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
