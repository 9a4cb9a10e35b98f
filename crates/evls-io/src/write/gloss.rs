//! Writes a document back with a hint after each new word.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use evls::nlp::without_accents;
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
    let name = input.name.clone();
    let kind = input.kind;
    let unfit = || {
        Error::data(
            &name,
            "it cannot be written back; give an EPUB, HTML, subtitle, Markdown or text file, unpacked",
        )
    };
    if input.is_gzipped {
        return Err(unfit());
    }
    match kind {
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
    if encoding == UTF_16LE {
        units().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        units().flat_map(u16::to_be_bytes).collect()
    } else {
        let (bytes, ..) = encoding.encode(text);
        bytes.into_owned()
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
    let extract = markup(name, kind, &source)?;
    let mut out = String::new();
    let mut done = 0;
    for word in evls::parallel::words(learner.grader(), &extract.text) {
        if !learner.is_new(&word) || word.continues {
            continue;
        }
        let Some(gloss) = learner.grader().gloss(&word).map(without_accents) else { continue };
        // ASCII is the same in every encoding that the file might declare.
        if !gloss.is_ascii() {
            continue;
        }
        let end_in_text = word.range.end + possessive_length(&extract.text[word.range.end..]);
        let end = extract.map.source(word.range.start..end_in_text).end;
        let Some(before) = source.get(done..end) else { continue };
        out += before;
        out += &hint(kind, &gloss);
        done = end;
    }
    out += &source[done..];
    Ok(encode(&out, encoding))
}

/// The bytes of an `'s` at the start of `after_word`. The hint goes after it.
fn possessive_length(after_word: &str) -> usize {
    ["'s", "’s"].into_iter().find(|ending| after_word.starts_with(ending)).map_or(0, str::len)
}

/// The gloss in brackets, with nothing in it that this kind of file would take for markup.
fn hint(kind: Kind, gloss: &str) -> String {
    const MARKUP: [char; 9] = ['<', '>', '{', '}', '\\', '*', '_', '&', '|'];
    if kind == Kind::Html {
        let gloss = escape_text(gloss);
        format!(r#"<span class="evls-hint" style="font-size:0.8em;opacity:0.75"> ({gloss})</span>"#)
    } else {
        format!(" ({})", gloss.replace(MARKUP, " "))
    }
}

/// None if the archive is no EPUB.
#[cfg(feature = "epub")]
fn epub(name: &str, bytes: &[u8], learner: &Learner) -> Result<Option<Vec<u8>>> {
    use std::collections::HashMap;

    use crate::read::archive::{Archive, damaged};
    use crate::read::epub::{CONTAINER, chapters};

    let mut archive = Archive::new(name, bytes)?;
    if !archive.has(CONTAINER) {
        return Ok(None);
    }
    let mut glossed = HashMap::new();
    for path in chapters(&mut archive)? {
        let chapter =
            text_file(&format!("{name}, {path}"), Kind::Html, &archive.bytes(&path)?, learner)?;
        glossed.insert(path, chapter);
    }
    let book = copy_replacing(&mut archive, &glossed).map_err(|cause| damaged(name, cause))?;
    Ok(Some(book))
}

/// A copy of the archive, with new contents for the paths that `replaced` has.
#[cfg(feature = "epub")]
fn copy_replacing(
    archive: &mut crate::read::archive::Archive,
    replaced: &std::collections::HashMap<String, Vec<u8>>,
) -> zip::result::ZipResult<Vec<u8>> {
    use std::io::{Cursor, Write};

    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for at in 0..archive.zip.len() {
        let file = archive.zip.by_index_raw(at)?;
        if let Some(contents) = replaced.get(file.name()) {
            copy.start_file(file.name(), file.options())?;
            copy.write_all(contents)?;
        } else {
            copy.raw_copy_file(file)?;
        }
    }
    Ok(copy.finish()?.into_inner())
}
