//! A disk image as a disk that can only be read.

use crate::common::disk::{Content, Disk, DiskError, Entry, File, FileKind, Form};
use crate::load::{self, disk::Image};

impl Disk for Image {
    fn catalog(&self) -> Result<Vec<Entry>, DiskError> {
        Image::catalog(self)
    }

    fn read(&self, name: &str, _: Form) -> Result<Content, DiskError> {
        let File { kind, bytes } = Image::read(self, name)?;
        match kind {
            FileKind::Text => Ok(Content::Text(bytes)),
            FileKind::Applesoft => {
                let saved = load::tokenised::read(&bytes).map_err(|error| DiskError::Io(error.to_string()))?;
                Ok(Content::Program(saved.program))
            }
            FileKind::Binary { address } => Ok(Content::Binary { address: Some(address), bytes }),
            FileKind::Integer | FileKind::Other => Ok(Content::Binary { address: None, bytes }),
        }
    }

    fn write(&mut self, _: &str, _: Content) -> Result<(), DiskError> {
        Err(DiskError::Locked)
    }

    fn delete(&mut self, _: &str) -> Result<(), DiskError> {
        Err(DiskError::Locked)
    }
}
