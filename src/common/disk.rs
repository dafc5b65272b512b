//! What the Apple's DOS commands need from a disk. Folders and images both stand behind it.

use super::program::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// Seven-bit characters with a carriage return after each line.
    Text,
    /// Tokenised, with no length in front.
    Applesoft,
    Integer,
    /// Bare bytes, and where they load.
    Binary {
        address: u16,
    },
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub kind: FileKind,
    pub bytes: Vec<u8>,
}

/// A line of the catalog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub kind: FileKind,
    pub size: usize,
    pub locked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiskError {
    NotFound,
    Locked,
    WrongKind,
    Full,
    /// Anything else, with its cause.
    Io(String),
}

pub trait Disk: Send {
    fn catalog(&mut self) -> Result<Vec<Entry>, DiskError>;

    fn read(&mut self, name: &str) -> Result<File, DiskError>;

    /// The file as an Applesoft program, whether it is kept tokenised or as a listing.
    fn read_program(&mut self, name: &str) -> Result<Program, DiskError>;

    fn write(&mut self, name: &str, file: File) -> Result<(), DiskError>;

    fn delete(&mut self, name: &str) -> Result<(), DiskError>;
}
