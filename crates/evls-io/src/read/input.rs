//! Opens a file, unpacks any gzip, and hands it to the reader for its kind.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use evls::{Error, Result};
use flate2::read::MultiGzDecoder;

use super::extract::{Extract, PARAGRAPH};
use super::kind::ascii_only;
use super::{Kind, LARGEST, html, markdown, subtitles};
use crate::TextReader;

/// A gzip file may expand to this many times its size, or to [`LARGEST`] if that is more.
const MOST_EXPANSION: u64 = 100;
/// How many of the first bytes are looked at to tell the kind of file.
const START_LENGTH: u64 = 512;

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";
const RTF_SIGNATURE: &[u8] = b"{\\rtf";
const OLD_OFFICE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

/// An opened file: plain text, Markdown, HTML, SRT, WebVTT, ASS or JSON Lines, any of them gzipped,
/// or with their features EPUB, DOCX or PDF. Its first bytes, or else its name, tell which.
///
/// ```
/// let page = "<p><b>W</b>inter&nbsp;came.</p><script>let x;</script>";
/// let text = evls_io::Input::new("page.html", page.as_bytes())?.text()?.read_all(1 << 20)?;
/// assert_eq!(text, "Winter\u{a0}came.\n");
/// # Ok::<(), evls::Error>(())
/// ```
pub struct Input<'a> {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) is_gzipped: bool,
    #[cfg_attr(not(feature = "corpus"), expect(dead_code))]
    /// The ASCII of its first bytes, which is the same in every encoding.
    start: String,
    source: Source<'a>,
}

/// A reader that fails with `problem` once it reaches its limit, where `Take` would just end.
struct Limited<R> {
    source: io::Take<R>,
    problem: &'static str,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        if self.source.limit() == 0 { Err(io::Error::other(self.problem)) } else { Ok(read) }
    }
}

type Source<'a> = Box<dyn Read + Send + 'a>;

/// The first bytes of a source, and a source that still starts with them.
fn peek<'a>(name: &str, mut source: Source<'a>) -> Result<(Vec<u8>, Source<'a>)> {
    let mut start = Vec::new();
    source
        .by_ref()
        .take(START_LENGTH)
        .read_to_end(&mut start)
        .map_err(|cause| Error::io(name, cause))?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(source))))
}

impl<'a> Input<'a> {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_with(path, |file, _| file)
    }

    /// As [`Input::open`], reading through what `wrap` makes of the file and its size.
    pub fn open_with<R: Read + Send + 'a>(
        path: &Path,
        wrap: impl FnOnce(File, u64) -> R,
    ) -> Result<Self> {
        if path == "-" {
            return Self::new("standard input", io::stdin());
        }
        let file = File::open(path).map_err(|cause| Error::io(path, cause))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        Self::sized(path.display().to_string(), Box::new(wrap(file, size)), size)
    }

    /// Reads from `source`, as if from a file called `name`.
    pub fn new(name: impl Into<String>, source: impl Read + Send + 'a) -> Result<Self> {
        Self::sized(name.into(), Box::new(source), 0)
    }

    fn sized(name: String, source: Source<'a>, size: u64) -> Result<Self> {
        let (mut start, mut source) = peek(&name, source)?;
        let is_gzipped = start.starts_with(GZIP_SIGNATURE);
        if is_gzipped {
            let limit = size.saturating_mul(MOST_EXPANSION).max(LARGEST as u64);
            let unpacked = MultiGzDecoder::new(source).take(limit);
            let problem =
                "it expands past the limit of 256 MB and 100 times its size; unpack it first";
            (start, source) = peek(&name, Box::new(Limited { source: unpacked, problem }))?;
        }
        if start.starts_with(RTF_SIGNATURE) || start.starts_with(OLD_OFFICE_SIGNATURE) {
            let problem = "it is an RTF, old Office or password-protected Office file; save it as DOCX or XLSX";
            return Err(Error::data(name, problem));
        }
        let kind =
            Kind::of_start(&start).or_else(|| Kind::of_name(name.as_ref())).unwrap_or(Kind::Plain);
        Ok(Self { name, kind, is_gzipped, start: ascii_only(&start), source })
    }

    /// How it starts, if nothing says that it is more than plain text.
    #[cfg(feature = "corpus")]
    pub(crate) fn plain_start(&self) -> &str {
        if self.kind == Kind::Plain { self.start.trim_start() } else { "" }
    }

    /// All its bytes.
    pub(crate) fn bytes(self) -> Result<Vec<u8>> {
        let problem = "it is over the limit of 256 MB; split it";
        let mut limited = Limited { source: self.source.take(LARGEST as u64), problem };
        let mut bytes = Vec::new();
        limited.read_to_end(&mut bytes).map_err(|cause| Error::io(self.name, cause))?;
        Ok(bytes)
    }

    /// Its text with any markup still in it.
    pub(crate) fn raw(self) -> TextReader<'a> {
        TextReader::new(self.name, self.source)
    }

    /// Its readable text. Plain text streams, and any other kind is read whole, up to 256 MB.
    pub fn text(self) -> Result<TextReader<'a>> {
        let name = self.name.clone();
        let kind = self.kind;
        match kind {
            Kind::Plain => Ok(self.raw()),
            Kind::JsonLines => {
                let text = json_lines(&name, &self.raw().read_all(LARGEST)?)?;
                Ok(TextReader::of(name, text))
            }
            Kind::Pdf | Kind::Zip => {
                let text = binary(&name, kind, &self.bytes()?)?;
                Ok(TextReader::of(name, text))
            }
            _ => {
                let (source, _encoding) = self.raw().read_marked(LARGEST)?;
                let Extract { text, map, .. } = markup(&name, kind, &source)?;
                Ok(TextReader::extracted(name, text, map))
            }
        }
    }
}

impl std::fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Input").field(&self.name).field(&self.kind).finish()
    }
}

/// The readable text of a kind that is itself text.
pub fn markup(name: &str, kind: Kind, source: &str) -> Result<Extract> {
    let mut out = Extract::default();
    let body = source.trim_start_matches('\u{feff}');
    match kind {
        Kind::Html => html(name, body, source.len() - body.len(), &mut out)?,
        Kind::Markdown => markdown::markdown(name, source, &mut out)?,
        Kind::Cues => subtitles::cues(source, &mut out),
        Kind::Ass => subtitles::dialogue(source, &mut out),
        _ => out.push(source, 0..source.len()),
    }
    let is_subtitles = matches!(kind, Kind::Cues | Kind::Ass);
    // Every timing has a colon. A file of up to three lines may be only a header.
    if is_subtitles && !body.contains(':') && body.lines().nth(3).is_some() {
        return Err(Error::data(
            name,
            "it has no timed lines, so it is no subtitle file; rename it to .txt",
        ));
    }
    Ok(out.finish())
}

/// The text of each record, as a paragraph.
fn json_lines(name: &str, source: &str) -> Result<String> {
    let mut all = String::new();
    for (number, line) in (1..).zip(source.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        all += &super::Record::parse(name, number, line)?.text;
        all += PARAGRAPH;
    }
    Ok(all)
}

/// The readable text of a PDF, DOCX or EPUB file.
#[cfg_attr(not(any(feature = "pdf", feature = "epub", feature = "docx")), expect(unused_variables))]
fn binary(name: &str, kind: Kind, bytes: &[u8]) -> Result<String> {
    #[cfg(feature = "pdf")]
    if kind == Kind::Pdf {
        return super::pdf::pdf(name, bytes);
    }
    #[cfg(any(feature = "epub", feature = "docx"))]
    if kind == Kind::Zip {
        let mut archive = super::archive::Archive::new(name, bytes)?;
        #[cfg(feature = "docx")]
        if archive.has(super::docx::BODY) {
            return super::docx::docx(&mut archive);
        }
        #[cfg(feature = "epub")]
        if archive.has(super::epub::CONTAINER) || name.to_lowercase().ends_with(".epub") {
            return super::epub::epub(&mut archive);
        }
    }
    Err(Error::data(
        name,
        "its format is unknown, or left out of this build; give text, HTML, subtitles, EPUB, DOCX or PDF",
    ))
}
