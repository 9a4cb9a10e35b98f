//! One graded word as a line of JSON or CSV. These run for every word, so they avoid `format!`.

use std::sync::LazyLock;

use evls::{Cefr, Grade, Grader, Pos, Word};

use crate::escape::{push_csv, push_json};

/// Room for the longest text in [`Fields`].
const PADDED_LENGTH: usize = 48;

/// A short text, padded so that one copy of a fixed size writes it.
#[derive(Clone, Copy)]
struct Padded {
    bytes: [u8; PADDED_LENGTH],
    length: usize,
}

impl Padded {
    fn new(text: String) -> Self {
        let mut bytes = [0; PADDED_LENGTH];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { bytes, length: text.len() }
    }

    #[inline]
    fn push(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.length;
        out.extend_from_slice(&self.bytes);
        out.truncate(end);
    }
}

/// The fixed text of each part of speech and level, up to where the score goes.
struct Fields {
    pos: [Padded; Pos::ALL.len()],
    levels: [Padded; Cefr::ALL.len()],
    ungraded: Padded,
}

static JSON: LazyLock<Fields> = LazyLock::new(|| Fields {
    pos: Pos::ALL.map(|pos| Padded::new(format!(r#","pos":"{pos}""#))),
    levels: Cefr::ALL.map(|cefr| {
        Padded::new(format!(r#","level":"{}","cefr":"{cefr}","score":"#, cefr.level()))
    }),
    ungraded: Padded::new(r#","level":null,"cefr":null,"score":null"#.into()),
});

static CSV: LazyLock<Fields> = LazyLock::new(|| Fields {
    pos: Pos::ALL.map(|pos| Padded::new(format!(",{pos}"))),
    levels: Cefr::ALL.map(|cefr| Padded::new(format!(",{},{cefr},", cefr.level()))),
    ungraded: Padded::new(",,,".into()),
});

impl Fields {
    #[inline]
    fn push(&self, out: &mut Vec<u8>, pos: Pos, grade: Option<Grade>) {
        self.pos[pos as usize].push(out);
        let Some(grade) = grade else { return self.ungraded.push(out) };
        self.levels[grade.cefr() as usize].push(out);
        let digit = |place: u16| b'0' + (grade.thousandths() / place % 10) as u8;
        out.extend_from_slice(&[digit(1000), b'.', digit(100), digit(10), digit(1)]);
    }
}

#[inline]
fn push_number(out: &mut Vec<u8>, number: usize) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

pub fn json_line(out: &mut Vec<u8>, word: &Word, file: Option<&str>) {
    open_object(out, word);
    close_object(out, file);
}

/// The line of an [`evls::WordRecord`].
pub fn json_line_with_meaning(out: &mut Vec<u8>, grader: &Grader, word: &Word, file: Option<&str>) {
    open_object(out, word);
    if let Some(key) = grader.sense_key(word) {
        out.extend_from_slice(br#","sense":"#);
        push_json(out, &key.to_string());
    }
    if let Some(gloss) = grader.gloss(word) {
        out.extend_from_slice(br#","gloss":"#);
        push_json(out, gloss);
    }
    close_object(out, file);
}

#[inline]
fn open_object(out: &mut Vec<u8>, word: &Word) {
    out.extend_from_slice(br#"{"text":"#);
    push_json(out, word.text);
    out.extend_from_slice(br#","start":"#);
    push_number(out, word.range.start);
    out.extend_from_slice(br#","end":"#);
    push_number(out, word.range.end);
    out.extend_from_slice(br#","lemma":"#);
    push_json(out, &word.lemma);
    JSON.push(out, word.pos, word.grade);
}

#[inline]
fn close_object(out: &mut Vec<u8>, file: Option<&str>) {
    if let Some(file) = file {
        out.extend_from_slice(br#","file":"#);
        push_json(out, file);
    }
    out.extend_from_slice(b"}\n");
}

/// Graded words as one JSON array of the objects that JSON Lines has.
pub fn json_array<'a>(words: impl IntoIterator<Item = Word<'a>>) -> Vec<u8> {
    let mut out = b"[".to_vec();
    for word in words {
        // A comma takes the place of the line break after the word before.
        if out.ends_with(b"\n") {
            out.pop();
            out.push(b',');
        }
        json_line(&mut out, &word, None);
    }
    out.push(b']');
    out
}

pub fn csv_row(out: &mut Vec<u8>, word: &Word, file: Option<&str>) {
    push_csv(out, word.text);
    for offset in [word.range.start, word.range.end] {
        out.push(b',');
        push_number(out, offset);
    }
    out.push(b',');
    push_csv(out, &word.lemma);
    CSV.push(out, word.pos, word.grade);
    if let Some(file) = file {
        out.push(b',');
        push_csv(out, file);
    }
    out.push(b'\n');
}
