use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use evls::{Error, Learner, Result};
use htmlize::escape_text;

use crate::read::{Kind, LARGEST, markup};
use crate::{Input, TextReader};

/// The same file, with a short hint after each word that is new to the learner and has a gloss.
/// Every other byte stays as it was. It takes EPUB, HTML, subtitles, Markdown and plain text.
///
/// ```
/// use evls::{Cefr, Grader, Learner};
///
/// let cue = "1\n00:00:01,000 --> 00:00:02,000\n<i>We commence.</i>\n";
/// let grader = Grader::english();
/// let glossed = evls_io::gloss(evls_io::Input::new("a.srt", cue.as_bytes())?, &Learner::new(&grader).at(Cefr::A2))?;
/// assert_eq!(glossed, cue.replace("commence", "commence (to begin)").as_bytes());
/// # Ok::<(), evls::Error>(())
/// ```
pub fn gloss(input: Input, learner: &Learner) -> Result<Vec<u8>> {
    let (name, kind) = (input.name.clone(), input.kind);
    let unfit = || {
        Error::data(
            &name,
            "it cannot be written back; give an EPUB, HTML, subtitle, Markdown or text file, unpacked",
        )
    };
    match kind {
        _ if input.is_gzipped => Err(unfit()),
        #[cfg(feature = "epub")]
        Kind::Zip => epub(&name, &input.bytes()?, learner)?.ok_or_else(unfit),
        Kind::Plain | Kind::Markdown | Kind::Html | Kind::Cues | Kind::Ass => {
            text_file(&name, kind, &input.bytes()?, learner)
        }
        _ => Err(unfit()),
    }
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match encoding {
        _ if encoding == UTF_16LE => units().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => units().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}

fn text_file(name: &str, kind: Kind, bytes: &[u8], learner: &Learner) -> Result<Vec<u8>> {
    let (source, encoding) = TextReader::new(name, bytes).read_marked(LARGEST)?;
    if encode(&source, encoding) != bytes {
        return Err(Error::data(
            name,
            "it mixes encodings, so writing it back would change it; save it as UTF-8",
        ));
    }
    let (extract, mut out, mut done) = (markup(name, kind, &source)?, String::new(), 0);
    for word in crate::words(learner.grader(), &extract.text)
        .filter(|word| learner.is_new(word) && !word.continues)
    {
        // ASCII is the same in every encoding that the file might declare.
        let Some(gloss) = learner
            .grader()
            .gloss(&word)
            .map(evls::nlp::build::without_accents)
            .filter(|g| g.is_ascii())
        else {
            continue;
        };
        let possessive =
            ["'s", "’s"].iter().find(|ending| extract.text[word.range.end..].starts_with(**ending));
        let end = extract
            .map
            .source(word.range.start..word.range.end + possessive.map_or(0, |ending| ending.len()))
            .end;
        let Some(before) = source.get(done..end) else { continue };
        let hint = match kind {
            Kind::Html => format!(
                r#"<span class="evls-hint" style="font-size:0.8em;opacity:0.75"> ({})</span>"#,
                escape_text(gloss)
            ),
            _ => {
                format!(" ({})", gloss.replace(['<', '>', '{', '}', '\\', '*', '_', '&', '|'], " "))
            }
        };
        out.extend([before, &hint]);
        done = end;
    }
    Ok(encode(&(out + &source[done..]), encoding))
}

/// None if the archive is no EPUB.
#[cfg(feature = "epub")]
fn epub(name: &str, bytes: &[u8], learner: &Learner) -> Result<Option<Vec<u8>>> {
    use std::collections::HashMap;
    use std::io::{Cursor, Write};

    use crate::read::archive::{Archive, damaged};
    use crate::read::epub::{CONTAINER, chapters};

    let (mut archive, mut glossed) = (Archive::new(name, bytes)?, HashMap::new());
    if !archive.has(CONTAINER) {
        return Ok(None);
    }
    for path in chapters(&mut archive)? {
        let chapter =
            text_file(&format!("{name}, {path}"), Kind::Html, &archive.bytes(&path)?, learner)?;
        glossed.insert(path, chapter);
    }
    let mut write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut book = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for at in 0..archive.zip.len() {
            let file = archive.zip.by_index_raw(at)?;
            let Some(chapter) = glossed.get(file.name()) else {
                book.raw_copy_file(file)?;
                continue;
            };
            book.start_file(file.name(), file.options())?;
            book.write_all(chapter)?;
        }
        Ok(book.finish()?.into_inner())
    };
    write().map(Some).map_err(|cause| damaged(name, cause))
}
