//! Finds what a row of a table means: which entry, made of which words, where in its sentence.

use evls_core::{Pos, WordRow};

use crate::lexicon::{Entry, Form, parts};
use crate::{Kind, Language, Token, normalize};

/// One word of a row.
pub struct RowWord {
    pub spelling: String,
    pub form: Form,
    pub entry: Option<Entry>,
    /// The known words that it is made of.
    pub parts: Vec<Entry>,
}

impl RowWord {
    fn new(language: &Language, written: &str, entry: Option<Entry>) -> Self {
        let spelling = normalize(written);
        let parts = match entry {
            Some(entry) => parts(&language.vocabulary, &normalize(entry.lemma)),
            None => parts(&language.vocabulary, &spelling),
        };
        Self { form: language.vocabulary.form(&spelling), spelling, entry, parts }
    }

    /// The lemma of its entry, or else its spelling.
    pub fn lemma(&self) -> &str {
        self.entry.map_or(&self.spelling, |entry| entry.lemma)
    }
}

/// What a row of a table was found to mean.
pub struct Resolved<'a> {
    /// The row's word or phrase as written. Of variants such as `color/colour`, the first.
    pub written: &'a str,
    /// The entry of the whole word or phrase.
    pub entry: Option<Entry>,
    pub pos: Option<Pos>,
    /// One or more, the rarest first.
    pub words: Vec<RowWord>,
    /// The tokens of the sentence before the word, and after it.
    pub around: Option<(Vec<Token<'a>>, Vec<Token<'a>>)>,
}

impl Resolved<'_> {
    /// The rarest of its words, which stands for the whole row.
    pub fn rarest(&self) -> &RowWord {
        &self.words[0]
    }
}

impl Language {
    /// The entry that a row of a table means, by its part of speech or else by its sentence.
    pub fn entry_of(&self, row: &WordRow) -> Option<Entry> {
        resolve(self, row, true).entry
    }
}

/// Resolves a row, reading its sentence only if `sentences` is set.
pub fn resolve<'a>(language: &Language, row: &'a WordRow, sentences: bool) -> Resolved<'a> {
    let written =
        row.word.split('/').map(str::trim).find(|variant| !variant.is_empty()).unwrap_or("");
    let written = if row.sentence.is_some() { written } else { language.headword(written) };
    let mut own_token = None;
    let mut around = None;
    if sentences && let Some(sentence) = row.sentence.as_deref() {
        let mut before = language.analyze(sentence);
        let start = place(sentence, written).unwrap_or(sentence.len());
        let mut after =
            before.split_off(before.partition_point(|token| token.range().end <= start));
        let own_count = after.partition_point(|token| token.start < start + written.len());
        own_token = after.drain(..own_count).find(|token| token.text.eq_ignore_ascii_case(written));
        around = Some((before, after));
    }
    let entry = choose_entry(language, written, row.pos, own_token.as_ref());
    let words = words_of(language, written, entry);
    let pos = row.pos.or(own_token.map(|token| token.pos)).or(entry.map(|entry| entry.pos));
    Resolved { written, entry, pos, words, around }
}

/// The entry that the word has as a `token` of its sentence, if that agrees with the row.
/// Otherwise, the one that it has out of context.
fn choose_entry(
    language: &Language,
    written: &str,
    pos: Option<Pos>,
    token: Option<&Token>,
) -> Option<Entry> {
    if let Some(token) = token
        && let Kind::Entry(id) = token.kind
    {
        let entry = language.entry(id);
        if pos.is_none_or(|pos| pos == entry.pos)
            && entry.lemma.contains(' ') == written.contains(' ')
        {
            return Some(entry);
        }
    }
    language.look_up(written, pos)
}

/// The words of a phrase or an unlisted compound, the rarest first, or else the one word itself.
fn words_of(language: &Language, written: &str, entry: Option<Entry>) -> Vec<RowWord> {
    let mut words = Vec::new();
    let is_listed_word = entry.is_some_and(|entry| !entry.lemma.contains(' '));
    if !is_listed_word && written.contains(|c: char| !c.is_alphanumeric()) {
        for word in written.split(|c: char| c.is_whitespace() || c == '-') {
            let word = word.trim_matches(|c: char| !c.is_alphanumeric());
            if !word.is_empty() {
                words.push(RowWord::new(language, word, entry_of_word(language, word)));
            }
        }
        words.sort_by(|a, b| a.form.zipf().total_cmp(&b.form.zipf()));
    }
    if words.is_empty() {
        words.push(RowWord::new(language, written, entry));
    }
    words
}

/// The entry of one word of a phrase, or else that of its first token: `dog` for `dog's`.
fn entry_of_word(language: &Language, word: &str) -> Option<Entry> {
    if let Some(entry) = language.look_up(word, None) {
        return Some(entry);
    }
    let tokens = language.analyze(word);
    let first_lemma = tokens.first().map_or("", |token| &token.lemma);
    language.look_up(first_lemma, None)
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
