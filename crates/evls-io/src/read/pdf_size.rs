//! The limit on what a PDF expands to. The library that reads it has none.

use std::io::{self, BufRead, BufReader, Read};

use flate2::read::ZlibDecoder;
use memchr::memmem;

/// A stream's dictionary is within this many bytes before it.
const DICTIONARY: usize = 512;
/// A stream may be packed again and again. None that is of use has more layers than this.
const MOST_LAYERS: usize = 4;

/// Whether its deflated streams together expand past `limit` bytes. Pictures are not counted.
pub fn expands_past(pdf: &[u8], limit: u64) -> bool {
    let starts: Vec<usize> = memmem::find_iter(pdf, "stream").collect();
    let mut left = limit;
    for (index, &start) in starts.iter().enumerate() {
        let end = starts.get(index + 1).copied().unwrap_or(pdf.len());
        if !is_picture(&pdf[start.saturating_sub(DICTIONARY)..start]) {
            left -= expanded(pdf[start + "stream".len()..end].trim_ascii_start(), left);
        }
        if left == 0 {
            return true;
        }
    }
    false
}

/// Whether the bytes before a stream say that it is a picture.
fn is_picture(before: &[u8]) -> bool {
    let dictionary = &before[memmem::rfind(before, b"obj").unwrap_or(0)..];
    // A bare `/Image`, and not the `/ImageB` that any page may list.
    memmem::find_iter(dictionary, "/Image")
        .any(|at| !dictionary.get(at + "/Image".len()).is_some_and(u8::is_ascii_alphanumeric))
}

/// Whether bytes start with a zlib header: it names the deflate method, and is a multiple of 31.
fn is_zlib(start: &[u8]) -> bool {
    const DEFLATE: u8 = 8;
    let [method, flags, ..] = *start else { return false };
    method & 0x0f == DEFLATE && u16::from_be_bytes([method, flags]) % 31 == 0
}

/// The size of a stream once it is inflated, up to `most`.
fn expanded(stream: &[u8], most: u64) -> u64 {
    let mut layer: Box<dyn BufRead> = Box::new(stream);
    for _ in 0..MOST_LAYERS {
        if layer.fill_buf().is_ok_and(is_zlib) {
            layer = Box::new(BufReader::new(ZlibDecoder::new(layer)));
        }
    }
    let mut limited = layer.take(most);
    // What is damaged is for the reader to report.
    io::copy(&mut limited, &mut io::sink()).ok();
    most - limited.limit()
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::read::ZlibEncoder;

    use super::*;

    #[test]
    fn streams_count_by_what_they_expand_to_unless_they_are_pictures() {
        let pdf = |dictionary: &str, layers| {
            let mut stream = vec![b' '; 100_000];
            for _ in 0..layers {
                let plain = std::mem::take(&mut stream);
                ZlibEncoder::new(&plain[..], Compression::best()).read_to_end(&mut stream).unwrap();
            }
            [format!("1 0 obj <<{dictionary}>> stream\r\n").as_bytes(), &stream, b"\nendstream"]
                .concat()
        };
        assert!(expands_past(&pdf("/ProcSet [/ImageB]", 1), 90_000));
        assert!(expands_past(&pdf("", 2), 90_000));
        assert!(!expands_past(&pdf("", 1), 110_000));
        assert!(!expands_past(&pdf("/Subtype /Image", 1), 90_000));
    }
}
