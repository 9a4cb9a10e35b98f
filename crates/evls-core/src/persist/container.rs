//! The frame of a model file: magic number, format version, length, checksum, and sections.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use bytes::{Buf, BufMut, Bytes};
use xxhash_rust::xxh3::xxh3_64;

use super::Reader;
use crate::{Error, Result};

/// The high bit and the line ends expose a transfer in text mode, as in PNG.
const MAGIC: &[u8; 8] = b"\x89EVLS\r\n\x1a";
const FORMAT: u32 = 1;
const HEADER: usize = MAGIC.len() + 4 + 8 + 8;
const MAX_BYTES: u64 = 4 << 30;

pub(super) fn pack(values: &[u8], blobs: &[Bytes]) -> Result<Vec<u8>> {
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

pub(super) fn unpack(mut file: Bytes, verify: bool) -> Result<Reader> {
    let (length, checksum) = header(&file)?;
    file.advance(HEADER);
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
    (&file).take(HEADER as u64).read_to_end(&mut bytes).map_err(failed)?;
    let (length, _) = header(&bytes)?;
    file.take(length + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

/// The length and the checksum of the body.
fn header(file: &[u8]) -> Result<(u64, u64)> {
    if !MAGIC.starts_with(&file[..file.len().min(MAGIC.len())]) {
        return Err(Error::Corrupt("the file is of another kind".into()));
    }
    let mut fields = file
        .get(MAGIC.len()..HEADER)
        .ok_or_else(|| Error::Corrupt("the file is truncated".into()))?;
    let (found, length, checksum) = (fields.get_u32_le(), fields.get_u64_le(), fields.get_u64_le());
    if found > FORMAT {
        return Err(Error::Newer { part: "the model file".into(), found, supported: FORMAT });
    }
    if found == 0 || length > MAX_BYTES {
        return Err(Error::Corrupt("the file was altered (its header is wrong)".into()));
    }
    Ok((length, checksum))
}

fn section(file: &mut Bytes) -> Result<Bytes> {
    match file.try_get_u64_le() {
        Ok(length) if length <= file.len() as u64 => Ok(file.split_to(length as usize)),
        _ => Err(Error::Corrupt("a section runs past the end of the file".into())),
    }
}
