//! Reads bytes as text, in whatever encoding they turn out to be.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::EncodingDetector;
use encoding_rs::{Decoder, Encoding, UTF_8};
use evls::{Error, Result};

use crate::read::SourceMap;

/// The encoding is guessed from this many bytes.
const SAMPLE: usize = 1 << 11;
/// The sample starts this many bytes before the first that is not ASCII.
const SAMPLE_LEAD: usize = 16;
const MEGABYTE: usize = 1 << 20;
/// The lowest control code that a text may have.
const BELL: u8 = 7;

/// A stream of text in UTF-8, UTF-16 with a byte-order mark, or a legacy encoding.
pub struct TextReader<'a> {
    name: String,
    source: Box<dyn Read + Send + 'a>,
    /// Chosen when the first byte outside ASCII comes, since all encodings agree until then.
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    /// Where the text stands in the markup that it came from.
    pub(crate) map: SourceMap,
}

impl<'a> TextReader<'a> {
    /// Reads from `source`. Errors call it `name`.
    pub fn new(name: impl Into<String>, source: impl Read + Send + 'a) -> Self {
        Self {
            name: name.into(),
            source: Box::new(source),
            decoder: None,
            bytes: Vec::new(),
            map: SourceMap::default(),
        }
    }

    /// Reads text that is already in memory.
    pub fn of(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::extracted(name.into(), text.into(), SourceMap::default())
    }

    pub(crate) fn extracted(name: String, text: String, map: SourceMap) -> Self {
        Self {
            decoder: Some(UTF_8.new_decoder_without_bom_handling()),
            map,
            ..Self::new(name, io::Cursor::new(text))
        }
    }

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == "-" {
            return Ok(Self::new("standard input", io::stdin()));
        }
        let file = File::open(path).map_err(|cause| Error::io(path, cause))?;
        Ok(Self::new(path.display().to_string(), file))
    }

    /// The name that errors use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Takes up to `size` more bytes from the source, and tells whether it has ended.
    fn fill(&mut self, size: usize) -> Result<bool> {
        let read = (&mut self.source)
            .take(size as u64)
            .read_to_end(&mut self.bytes)
            .map_err(|cause| Error::io(&self.name, cause))?;
        Ok(read < size)
    }

    /// Adds about `size` bytes to `text`, and tells whether the stream has ended.
    pub(crate) fn read(&mut self, text: &mut String, size: usize) -> Result<bool> {
        self.bytes.clear();
        let mut ended = self.fill(size)?;
        let start = text.len();
        if self.decoder.is_none() && !self.bytes.is_ascii() {
            ended = ended || self.fill(SAMPLE)?;
            self.decoder = Some(guess_decoder(&self.bytes, ended));
        }
        let mut ascii = UTF_8.new_decoder_without_bom_handling();
        let decoder = self.decoder.as_mut().unwrap_or(&mut ascii);
        text.reserve(decoder.max_utf8_buffer_length(self.bytes.len()).unwrap_or(0));
        let _all_read = decoder.decode_to_string(&self.bytes, text, ended);
        let lowest_byte = text.as_bytes()[start..].iter().copied().fold(u8::MAX, u8::min);
        if lowest_byte < BELL {
            return Err(Error::data(
                &self.name,
                "it is a binary file of an unknown format; save it as text in UTF-8",
            ));
        }
        Ok(ended)
    }

    /// Reads all of a text of at most `limit` bytes, without its byte-order mark.
    pub fn read_all(self, limit: usize) -> Result<String> {
        let (mut text, _) = self.read_marked(limit)?;
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Ok(text)
    }

    /// All the text with any UTF-8 byte-order mark, and the encoding that it was in.
    pub(crate) fn read_marked(mut self, limit: usize) -> Result<(String, &'static Encoding)> {
        let mut text = String::new();
        let mut ended = false;
        while !ended {
            ended = self.read(&mut text, MEGABYTE)?;
            if text.len() > limit {
                let megabytes = limit as f64 / MEGABYTE as f64;
                let problem = format!("it is over the limit of {megabytes} MB; split it");
                return Err(Error::data(self.name, problem));
            }
        }
        Ok((text, self.decoder.map_or(UTF_8, |decoder| decoder.encoding())))
    }
}

/// A decoder for the encoding that `bytes` are most likely in.
fn guess_decoder(bytes: &[u8], ended: bool) -> Decoder {
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(SAMPLE_LEAD)..];
    let mut detector = EncodingDetector::new();
    detector.feed(&sample[..sample.len().min(SAMPLE)], ended && sample.len() <= SAMPLE);
    // The domain `uk` makes Western European encodings the likeliest.
    match detector.guess(Some(b"uk"), true) {
        // A UTF-8 mark stays in the text, so that offsets count the bytes of the file.
        encoding if encoding == UTF_8 => encoding.new_decoder_without_bom_handling(),
        encoding => encoding.new_decoder(),
    }
}

impl std::fmt::Debug for TextReader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("TextReader").field(&self.name).finish()
    }
}
