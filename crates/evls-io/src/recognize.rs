//! Tells the files that this crate writes from all others, by their contents.
//!
//! A program asks before it writes over a file: its own earlier result may go, and a user's book may
//! not. What cannot be read counts as the user's.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("cards.csv");
//! std::fs::write(&path, "name,mark\nAda,9\n")?;
//! assert!(!evls_io::recognize::is_csv_deck(&path));
//! std::fs::write(&path, evls_io::Deck::default().csv())?;
//! assert!(evls_io::recognize::is_csv_deck(&path));
//! # Ok::<(), std::io::Error>(())
//! ```

use std::fs::File;
use std::io::Read;
use std::path::Path;

use evls::{Grader, Result};

use crate::read::{Kind, LARGEST};
use crate::{Deck, Input};

/// How much of a file [`start`] reads.
const START_BYTES: u64 = 4096;

/// The first bytes of a file, which are mostly enough to know it by.
pub fn start(path: &Path) -> String {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut bytes)) {
        Ok(_) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(_) => String::new(),
    }
}

/// Whether it is from [`Deck::csv`].
pub fn is_csv_deck(path: &Path) -> bool {
    start(path).as_bytes().starts_with(&Deck::default().csv())
}

/// Whether it is from [`Deck::anki`].
#[cfg(feature = "anki")]
pub fn is_anki_deck(path: &Path) -> bool {
    use crate::read::archive::Archive;
    use crate::write::anki::{COLLECTION, NOTE_TYPE_NAME};

    let is_ours = || -> Result<bool> {
        let package = Input::open(path)?.bytes()?;
        let mut archive = Archive::new("deck", &package)?;
        let collection = archive.bytes(COLLECTION)?;
        // Anki's own exports have more files, and hold the learner's reviews.
        Ok(archive.zip.len() == 2 && String::from_utf8_lossy(&collection).contains(NOTE_TYPE_NAME))
    };
    is_ours().unwrap_or(false)
}

/// Whether it is from [`corpus::write_vectors`](crate::corpus::write_vectors).
#[cfg(feature = "corpus")]
pub fn is_word_vectors(path: &Path) -> bool {
    // Without the two numbers of its header, any table of words and scores would pass.
    let start = start(path);
    let header = start.lines().next().unwrap_or("");
    let Some((words, width)) = header.split_once(' ') else { return false };
    words.parse::<u64>().is_ok()
        && width.parse::<u64>().is_ok()
        && crate::corpus::read_vectors(path).is_ok()
}

/// Whether it is what [`gloss`](crate::gloss) made: `source` with only words in brackets added, or
/// another text in which most of the hard words have their hints.
pub fn is_glossed(path: &Path, source: &Path, grader: &Grader) -> bool {
    try_is_glossed(path, source, grader).unwrap_or(false)
}

fn try_is_glossed(path: &Path, source: &Path, grader: &Grader) -> Result<bool> {
    let input = Input::open(path)?;
    let is_book = input.kind == Kind::Zip;
    let is_epub = start(path).contains("application/epub+zip");
    if input.is_gzipped || input.kind == Kind::Pdf || (is_book && !is_epub) {
        return Ok(false);
    }
    let text = input.text()?.read_all(LARGEST)?;
    // A stream can be read only once.
    if source != "-" && source.is_file() {
        let source = Input::open(source)?;
        if is_book != (source.kind == Kind::Zip) {
            return Ok(false);
        }
        if outside_brackets(&text) == outside_brackets(&source.text()?.read_all(LARGEST)?) {
            return Ok(true);
        }
    }
    Ok(is_mostly_hinted(&text, grader))
}

/// The letters and marks of a text that are not in round brackets.
fn outside_brackets(text: &str) -> String {
    let mut outside = String::new();
    let mut depth = 0_usize;
    for character in text.chars().filter(|character| !character.is_whitespace()) {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 => outside.push(character),
            _ => {}
        }
    }
    outside
}

/// Whether half the words that are as hard as the easiest one with a hint have theirs. One hint that
/// was pasted into a learner's notes does not make them ours.
fn is_mostly_hinted(text: &str, grader: &Grader) -> bool {
    let mut glossable_levels = Vec::new();
    let mut hinted_levels = Vec::new();
    for word in evls::parallel::words(grader, text) {
        let Some(gloss) = grader.gloss(&word) else { continue };
        glossable_levels.push(word.cefr());
        let bracketed = text[word.range.end..].strip_prefix(" (");
        if bracketed.is_some_and(|rest| rest.starts_with(gloss)) {
            hinted_levels.push(word.cefr());
        }
    }
    let Some(easiest) = hinted_levels.iter().min() else { return false };
    let as_hard = glossable_levels.iter().filter(|&level| level >= easiest).count();
    2 * hinted_levels.len() >= as_hard
}
