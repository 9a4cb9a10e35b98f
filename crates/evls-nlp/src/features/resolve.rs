//! Finds what a row of a table means: which entry, made of which words, where in its sentence.

use evls_core::{Pos, WordRow};

use crate::lexicon::{Entry, Form};
use crate::word::parts;
use crate::{Kind, Language, Token, normalize};

/// One word of a row.
pub struct Word<'a> {
    pub spelling: String,
    pub form: Form,
    pub entry: Option<Entry<'a>>,
    /// The known words that it is made of.
    pub parts: Vec<Entry<'a>>,
}

pub struct Resolved<'a> {
    /// The row's word or phrase as written. Of variants such as `color/colour`, the first.
    pub written: &'a str,
    /// The entry of the whole word or phrase.
    pub entry: Option<Entry<'a>>,
    pub pos: Option<Pos>,
    /// One or more, the rarest first.
    pub words: Vec<Word<'a>>,
    /// The tokens of the sentence before the word, and after it.
    pub around: Option<(Vec<Token<'a>>, Vec<Token<'a>>)>,
}

/// Resolves a row, reading its sentence only if `sentences` is set.
pub fn resolve<'a>(language: &'a Language, row: &'a WordRow, sentences: bool) -> Resolved<'a> {
    let written =
        row.word.split('/').map(str::trim).find(|variant| !variant.is_empty()).unwrap_or("");
    let written = if row.sentence.is_some() { written } else { language.headword(written) };
    let mut in_context = None;
    let around = row.sentence.as_deref().filter(|_| sentences).map(|sentence| {
        let mut before = language.analyze(sentence);
        let start = place(sentence, written).unwrap_or(sentence.len());
        let mut after =
            before.split_off(before.partition_point(|token| token.range().end <= start));
        let own = after.partition_point(|token| token.start < start + written.len());
        in_context = after.drain(..own).find(|token| token.text.eq_ignore_ascii_case(written));
        (before, after)
    });
    let read = in_context.as_ref().and_then(|token| match token.kind {
        Kind::Entry(id) => Some(language.entry(id)),
        _ => None,
    });
    let fits = |entry: &Entry| {
        row.pos.is_none_or(|pos| pos == entry.pos)
            && entry.lemma.contains(' ') == written.contains(' ')
    };
    let entry = read.filter(fits).or_else(|| language.look_up(written, row.pos));
    let word = |written: &str, entry: Option<Entry<'a>>| {
        let spelling = normalize(written);
        let parts =
            parts(&language.vocabulary, &entry.map_or(spelling.clone(), |e| normalize(e.lemma)));
        Word { form: language.vocabulary.form(&spelling), spelling, entry, parts }
    };
    let mut words = Vec::new();
    if entry.is_none_or(|entry| entry.lemma.contains(' '))
        && written.contains(|c: char| !c.is_alphanumeric())
    {
        let pieces = written.split(|c: char| c.is_whitespace() || c == '-');
        for piece in pieces.map(|piece| piece.trim_matches(|c: char| !c.is_alphanumeric())) {
            let host = language
                .analyze(piece)
                .first()
                .map_or(String::new(), |token| token.lemma.to_string());
            let entry = language.look_up(piece, None).or_else(|| language.look_up(&host, None));
            words.extend((!piece.is_empty()).then(|| word(piece, entry)));
        }
        words.sort_by(|a, b| a.form.zipf().total_cmp(&b.form.zipf()));
    }
    if words.is_empty() {
        words.push(word(written, entry));
    }
    let pos = row.pos.or(in_context.map(|token| token.pos)).or(entry.map(|entry| entry.pos));
    Resolved { written, entry, pos, words, around }
}

/// Where `word` first stands in `sentence` as a whole word.
fn place(sentence: &str, word: &str) -> Option<usize> {
    let is_whole = |&start: &usize| {
        !sentence[..start].ends_with(char::is_alphanumeric)
            && !sentence[start + word.len()..].starts_with(char::is_alphanumeric)
    };
    let find = |sentence: &str, word: &str| {
        sentence.match_indices(word).map(|(start, _)| start).find(is_whole)
    };
    find(sentence, word)
        .or_else(|| find(&sentence.to_ascii_lowercase(), &word.to_ascii_lowercase()))
}
