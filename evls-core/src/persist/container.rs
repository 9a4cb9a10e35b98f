//! The frame of a model file: magic number, format version, length, checksum, and sections.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use bytes::{Buf, BufMut};
use xxhash_rust::xxh3::xxh3_64;

use super::{Blob, Reader};
use crate::{Error, Result};

/// The high bit and the line ends expose a transfer in text mode, as in PNG.
const MAGIC: &[u8; 8] = b"\x89EVLS\r\n\x1a";
const FORMAT: u32 = 1;
/// The magic number, the format version, and the body's length and checksum.
const HEADER_BYTES: usize = MAGIC.len() + size_of::<u32>() + 2 * size_of::<u64>();
const MAX_BYTES: u64 = 4 << 30;

/// What the start of a file says of its body.
struct Header {
    length: u64,
    checksum: u64,
}

pub(super) fn pack(values: &[u8], blobs: &[Blob]) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    for section in [values].into_iter().chain(blobs.iter().map(|blob| &blob[..])) {
        body.put_u64_le(section.len() as u64);
        body.put_slice(section);
    }
    if body.len() as u64 > MAX_BYTES {
        return Err(Error::data("model", "it is over the limit of 4 GiB; use fewer features"));
    }
    let mut file = MAGIC.to_vec();
    file.put_u32_le(FORMAT);
    file.put_u64_le(body.len() as u64);
    file.put_u64_le(xxh3_64(&body));
    file.append(&mut body);
    Ok(file)
}

pub(super) fn unpack(mut file: Blob, verify: bool) -> Result<Reader> {
    let Header { length, checksum } = header(&file)?;
    file.split_off_first(HEADER_BYTES);
    if file.len() as u64 != length {
        let fault = if (file.len() as u64) < length { "truncated" } else { "longer than it was" };
        return Err(Error::Corrupt(format!("the file is {fault}")));
    }
    if verify && xxh3_64(&file) != checksum {
        return Err(Error::Corrupt("the file was altered (its checksum is wrong)".into()));
    }
    let values = section(&mut file)?;
    let mut blobs = Vec::new();
    while !file.is_empty() {
        blobs.push(section(&mut file)?);
    }
    Ok(Reader { values, blobs, is_embedded: !verify })
}

/// Reads the header first, so that a large file of another kind is refused at once.
pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = |cause| Error::io(path, cause);
    let file = File::open(path).map_err(failed)?;
    let mut bytes = Vec::new();
    (&file).take(HEADER_BYTES as u64).read_to_end(&mut bytes).map_err(failed)?;
    let length = header(&bytes)?.length;
    // The extra byte shows whether the file is longer than its header says.
    file.take(length + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

fn header(file: &[u8]) -> Result<Header> {
    if !MAGIC.starts_with(&file[..file.len().min(MAGIC.len())]) {
        return Err(Error::Corrupt("the file is of another kind".into()));
    }
    let mut fields = file
        .get(MAGIC.len()..HEADER_BYTES)
        .ok_or_else(|| Error::Corrupt("the file is truncated".into()))?;
    let found = fields.get_u32_le();
    let length = fields.get_u64_le();
    let checksum = fields.get_u64_le();
    if found > FORMAT {
        return Err(Error::Newer { part: "the model file".into(), found, supported: FORMAT });
    }
    if found == 0 || length > MAX_BYTES {
        return Err(Error::Corrupt("the file was altered (its header is wrong)".into()));
    }
    Ok(Header { length, checksum })
}

/// Takes one section off the front of `file`: a length, and then that many bytes.
fn section(file: &mut Blob) -> Result<Blob> {
    let cut_short = || Error::Corrupt("a section runs past the end of the file".into());
    let length = file.split_off_first(size_of::<u64>()).ok_or_else(cut_short)?;
    let length = usize::try_from((&length[..]).get_u64_le()).map_err(|_| cut_short())?;
    file.split_off_first(length).ok_or_else(cut_short)
}
