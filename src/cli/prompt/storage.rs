//! `LOAD` and `SAVE`.

use std::fs;
use std::path::{Path, PathBuf};

use super::Prompt;
use crate::cli::failure::{Failure, note};
use crate::cli::files;
use crate::cli::source::Source;
use crate::common::dialect::Dialect;
use crate::common::disk::{self, Content};
use crate::load::{Form, Listing, clean_text};

/// The file last loaded or saved.
pub struct OwnFile {
    path: PathBuf,
    /// `SAVE` replaces it without asking as long as it still holds these.
    bytes: Option<Vec<u8>>,
}

impl OwnFile {
    /// Saving over an article or a `.p` would lose the rest of it, so only a bare listing is replaced unasked.
    pub fn loaded(source: &Source) -> Option<Self> {
        let path = source.path.as_deref()?;
        let bytes = path.is_file().then(|| files::read(path).ok())??;
        let is_program_line = |line: &str| line.trim().chars().next().is_none_or(|first| first.is_ascii_digit());
        let is_bare = str::from_utf8(&bytes)
            .is_ok_and(|text| text.lines().all(is_program_line) || text == clean_text(&source.listing.program));
        Some(Self { path: path.to_owned(), bytes: is_bare.then_some(bytes) })
    }

    fn is_at(&self, path: &Path) -> bool {
        fs::canonicalize(path).ok() == fs::canonicalize(&self.path).ok()
            && files::read(path).is_ok_and(|bytes| Some(bytes) == self.bytes)
    }
}

impl Prompt<'_> {
    pub(super) fn load(&mut self, name: Option<&str>) -> Result<(), Failure> {
        let path = self.path_for(name, "LOAD")?;
        let with_ending = path.with_added_extension("bas");
        let path = if !path.exists() && with_ending.exists() { with_ending } else { path };
        let source = match (self.read_source(&path), name) {
            (Ok(source), _) => source,
            // It may be on the disk that the program came from.
            (Err(failure), Some(name)) if !path.exists() => self.read_from_disk(name).ok_or(failure)?,
            (Err(failure), _) => return Err(failure),
        };
        source.tell_warnings();
        source.expect_whole()?;
        let computer = source.computer(self.options.surroundings())?;
        self.keep_unsaved_lines();
        self.computer = computer;
        self.console.printer.attach(self.computer.ports());
        self.own_file = OwnFile::loaded(&source);
        self.source = source;
        let Source { name, listing, .. } = &self.source;
        self.say(&format!("Loaded {} from {name}, for the {}.", count(listing), listing.dialect().machine()))
    }

    pub(super) fn save(&mut self, name: Option<&str>) -> Result<(), Failure> {
        let path = self.path_for(name, "SAVE")?;
        let listing = Listing::from_program(self.computer.program());
        if listing.program.lines.is_empty() {
            return Err(Failure::Usage("there is no program to save".to_owned()));
        }
        let is_own = self.own_file.as_ref().is_some_and(|own| own.is_at(&path));
        if !is_own && path.is_file() && !self.confirm(&format!("{} already exists. Replace it?", path.display())) {
            note("nothing was saved");
            return Ok(());
        }
        let form = Form::named_by(&path).unwrap_or(Form::Text);
        let bytes = form.write(&listing.program).map_err(|error| Failure::in_file(path.display(), &error))?;
        files::write(&path, &bytes)?;
        self.mark_saved();
        form.losses(&listing.program).iter().for_each(|loss| note(loss));
        self.say(&format!("Saved {} to {}.", count(&listing), path.display()))?;
        self.own_file = Some(OwnFile { path, bytes: Some(bytes) });
        Ok(())
    }

    fn path_for(&self, name: Option<&str>, command: &str) -> Result<PathBuf, Failure> {
        match (name, &self.own_file) {
            (Some(name), _) => Ok(match (name.strip_prefix("~/"), dirs::home_dir(), &self.options.disk) {
                (Some(rest), Some(home), _) => home.join(rest),
                (_, _, Some(disk)) => disk.join(name),
                // Standard input is the prompt's own.
                _ if name == "-" => Path::new(".").join(name),
                _ => PathBuf::from(name),
            }),
            (None, Some(own)) => Ok(own.path.clone()),
            (None, None) => Err(Failure::Usage(format!("name a file, as in {command} \"game.bas\""))),
        }
    }

    /// A listing that the ZX81 would take whole stays on the ZX81. Any other brings its own machine.
    fn read_source(&self, path: &Path) -> Result<Source, Failure> {
        let on_zx81 = (self.dialect() == Dialect::Zx81).then(|| Source::open(path, Some(Dialect::Zx81)).ok()).flatten();
        on_zx81.filter(|source| source.expect_runnable().is_ok()).map_or_else(|| Source::open(path, None), Ok)
    }

    fn read_from_disk(&self, name: &str) -> Option<Source> {
        let disk = self.source.setup(self.options.surroundings()).ok()?.disk?;
        let Ok(Content::Program(program)) = disk.read(name, disk::Form::Program) else { return None };
        let (path, image) = (self.source.path.clone(), self.source.image.clone());
        Some(Source { name: name.to_owned(), path, image, listing: Listing::from_program(program) })
    }
}

fn count(listing: &Listing) -> String {
    match listing.program.lines.len() {
        1 => "1 line".to_owned(),
        lines => format!("{lines} lines"),
    }
}
