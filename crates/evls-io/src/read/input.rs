use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use evls::{Error, Result};
use flate2::read::MultiGzDecoder;

use super::extract::{Extract, PARAGRAPH};
use super::{Kind, LARGEST, html, markdown, subtitles};
use crate::TextReader;

/// A gzip file may expand to this many times its size, or to [`LARGEST`] if that is more.
const MOST_EXPANSION: u64 = 100;
const START: u64 = 512;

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

/// Fails once more than `limit` bytes have come through it.
struct Limited<R>(io::Take<R>, &'static str);

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        if self.0.limit() == 0 { Err(io::Error::other(self.1)) } else { Ok(read) }
    }
}

type Source<'a> = Box<dyn Read + Send + 'a>;

fn peek<'a>(name: &str, mut source: Source<'a>) -> Result<(Vec<u8>, Source<'a>)> {
    let mut start = Vec::new();
    source.by_ref().take(START).read_to_end(&mut start).map_err(|cause| Error::io(name, cause))?;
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
        let is_gzipped = start.starts_with(b"\x1f\x8b");
        if is_gzipped {
            let unpacked = MultiGzDecoder::new(source)
                .take(size.saturating_mul(MOST_EXPANSION).max(LARGEST as u64));
            let problem =
                "it expands past the limit of 256 MB and 100 times its size; unpack it first";
            (start, source) = peek(&name, Box::new(Limited(unpacked, problem)))?;
        }
        if start.starts_with(b"{\\rtf") || start.starts_with(b"\xd0\xcf\x11\xe0") {
            let problem = "it is an RTF, old Office or password-protected Office file; save it as DOCX or XLSX";
            return Err(Error::data(name, problem));
        }
        let kind =
            Kind::of_start(&start).or_else(|| Kind::of_name(name.as_ref())).unwrap_or(Kind::Plain);
        let start = start
            .iter()
            .filter(|byte| (1..128).contains(*byte))
            .map(|&byte| char::from(byte))
            .collect();
        Ok(Self { name, kind, is_gzipped, start, source })
    }

    /// How it starts, if nothing says that it is more than plain text.
    #[cfg(feature = "corpus")]
    pub(crate) fn plain_start(&self) -> &str {
        if self.kind == Kind::Plain { self.start.trim_start() } else { "" }
    }

    /// All its bytes.
    pub(crate) fn bytes(self) -> Result<Vec<u8>> {
        let (mut bytes, problem) = (Vec::new(), "it is over the limit of 256 MB; split it");
        let read = Limited(self.source.take(LARGEST as u64), problem).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|cause| Error::io(self.name, cause))
    }

    /// Its text with any markup still in it.
    pub(crate) fn raw(self) -> TextReader<'a> {
        TextReader::new(self.name, self.source)
    }

    /// Its readable text. Plain text streams, and any other kind is read whole, up to 256 MB.
    pub fn text(self) -> Result<TextReader<'a>> {
        let (name, kind) = (self.name.clone(), self.kind);
        let unmapped = |text: String| Ok(TextReader::of(&name, text));
        match kind {
            Kind::Plain => Ok(self.raw()),
            Kind::JsonLines => unmapped(json_lines(&name, &self.raw().read_all(LARGEST)?)?),
            Kind::Pdf | Kind::Zip => unmapped(binary(&name, kind, &self.bytes()?)?),
            _ => {
                let Extract { text, map, .. } =
                    markup(&name, kind, &self.raw().read_marked(LARGEST)?.0)?;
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
    let (mut out, body) = (Extract::default(), source.trim_start_matches('\u{feff}'));
    match kind {
        Kind::Html => html(name, body, source.len() - body.len(), &mut out)?,
        Kind::Markdown => markdown::markdown(name, source, &mut out)?,
        Kind::Cues => subtitles::cues(source, &mut out),
        Kind::Ass => subtitles::dialogue(source, &mut out),
        _ => out.push(source, 0..source.len()),
    }
    if matches!(kind, Kind::Cues | Kind::Ass)
        && !body.contains(':')
        && body.lines().nth(3).is_some()
    {
        return Err(Error::data(
            name,
            "it has no timed lines, so it is no subtitle file; rename it to .txt",
        ));
    }
    Ok(out.finish())
}

fn json_lines(name: &str, source: &str) -> Result<String> {
    let mut all = String::new();
    for (number, line) in (1..).zip(source.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        all.extend([&super::Record::parse(name, number, line)?.text, PARAGRAPH]);
    }
    Ok(all)
}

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
