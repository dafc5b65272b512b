//! A disk that lasts as long as the machine is on.

use super::{Content, Disk, DiskError, Entry, Form};

#[derive(Default)]
pub struct MemoryDisk {
    files: Vec<(String, Content)>,
}

impl MemoryDisk {
    fn find(&self, name: &str) -> Result<usize, DiskError> {
        self.files.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)).ok_or(DiskError::NotFound)
    }
}

impl Disk for MemoryDisk {
    fn catalog(&self) -> Result<Vec<Entry>, DiskError> {
        let entry = |(name, content): &(String, Content)| Entry {
            name: name.clone(),
            kind: content.kind(),
            size: content.size(),
            locked: false,
        };
        Ok(self.files.iter().map(entry).collect())
    }

    fn read(&self, name: &str, _: Form) -> Result<Content, DiskError> {
        Ok(self.files[self.find(name)?].1.clone())
    }

    fn write(&mut self, name: &str, content: Content) -> Result<(), DiskError> {
        match self.find(name) {
            Ok(index) => self.files[index].1 = content,
            Err(_) => self.files.push((name.to_owned(), content)),
        }
        Ok(())
    }

    fn delete(&mut self, name: &str) -> Result<(), DiskError> {
        self.files.remove(self.find(name)?);
        Ok(())
    }
}
