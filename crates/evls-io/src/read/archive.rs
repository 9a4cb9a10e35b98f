//! The ZIP files that EPUB, DOCX and XLSX are.

use std::io::{Cursor, Read};

use evls::{Error, Result};
use zip::ZipArchive;

use crate::TextReader;

/// All the files of an archive may expand to this much, pictures included.
const LARGEST_CONTENTS: u64 = 1 << 30;

pub struct Archive<'a> {
    pub name: &'a str,
    pub zip: ZipArchive<Cursor<&'a [u8]>>,
    /// How much more text may be read. Sizes in the directory can lie, and a file can be named twice.
    allowance: usize,
}

pub fn damaged(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::data(name, format!("the file is damaged ({cause}); get a new copy"))
}

impl<'a> Archive<'a> {
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(name, cause))?;
        if zip.decompressed_size().is_some_and(|size| size > LARGEST_CONTENTS.into()) {
            return Err(Error::data(name, "it expands past the limit of 1 GB; split it"));
        }
        Ok(Self { name, zip, allowance: super::LARGEST })
    }

    pub fn has(&self, path: &str) -> bool {
        self.zip.index_for_name(path).is_some()
    }

    pub fn bytes(&mut self, path: &str) -> Result<Vec<u8>> {
        let file = self
            .zip
            .by_name(path)
            .map_err(|cause| damaged(self.name, format!("{path}: {cause}")))?;
        let size = file.size();
        let too_large =
            || Error::data(self.name, "its text expands past the limit of 256 MB; split it");
        self.allowance = self
            .allowance
            .checked_sub(size.try_into().unwrap_or(usize::MAX))
            .ok_or_else(too_large)?;
        let mut bytes = Vec::new();
        // Asking for one byte more shows a file that is longer than it claims.
        match file.take(size + 1).read_to_end(&mut bytes) {
            Ok(read) if read as u64 == size => Ok(bytes),
            Ok(_) => Err(damaged(self.name, format!("{path} has the wrong size"))),
            Err(cause) => Err(damaged(self.name, format!("{path}: {cause}"))),
        }
    }

    #[cfg_attr(not(any(feature = "epub", feature = "docx")), expect(dead_code))]
    pub fn text(&mut self, path: &str) -> Result<String> {
        TextReader::new(format!("{}, {path}", self.name), &self.bytes(path)?[..])
            .read_all(usize::MAX)
    }
}
