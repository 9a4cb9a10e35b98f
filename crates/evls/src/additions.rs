//! Words and phrases that a user's list has, and the lexicon lacks.

use evls_core::Pos;
use evls_nlp::{Block, Kind, Tag, normalize, stems};
use rustc_hash::FxHashMap;

use crate::{Grade, Word};

/// A word or phrase that the lexicon lacks.
#[derive(Debug, Clone)]
pub struct Addition {
    lemma: String,
    words: Vec<String>,
    pos: Option<Pos>,
    pub grade: Grade,
    pub gloss: Option<String>,
}

fn words_of(phrase: &str) -> Vec<String> {
    let phrase = normalize(phrase);
    let words = phrase.split(|c: char| c.is_whitespace() || c == '-');
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// A word, and every word that it could be a regular form of.
fn with_stems(word: String) -> Vec<String> {
    let mut forms: Vec<String> = Tag::ALL.into_iter().flat_map(|tag| stems(&word, tag)).collect();
    forms.insert(0, word);
    forms
}

/// The text of a block between two places in the whole text.
fn between<'t>(block: Block<'t>, start: usize, end: usize) -> Option<&'t str> {
    block.text().get(start - block.start()..end - block.start())
}

/// Whether only spaces and hyphens lie between two words of one sentence.
fn are_adjacent(block: Block, first: &Word, second: &Word) -> bool {
    let gap = between(block, first.range.end, second.range.start);
    first.sentence == second.sentence && gap.is_some_and(|gap| words_of(gap).is_empty())
}

impl Addition {
    pub fn new(word: &str, pos: Option<Pos>, grade: Grade, gloss: Option<String>) -> Self {
        Self { lemma: normalize(word), words: words_of(word), pos, grade, gloss }
    }

    /// How many of the first `words` spell this, as they are written or by their lemmas.
    fn length_in(&self, block: Block, words: &[Word]) -> Option<usize> {
        let mut rest = &self.words[..];
        for (at, word) in words.iter().enumerate() {
            let spellings = [words_of(word.text), words_of(&word.lemma)];
            rest = spellings.iter().find_map(|spelling| rest.strip_prefix(&spelling[..]))?;
            if rest.is_empty() {
                return Some(at + 1);
            }
            if !are_adjacent(block, word, words.get(at + 1)?) {
                break;
            }
        }
        None
    }

    /// One word in place of the `parts` that spell this.
    fn joined<'t>(&self, block: Block<'t>, parts: &[Word<'t>]) -> Word<'t> {
        let first = &parts[0];
        let last = &parts[parts.len() - 1];
        let head = if first.pos == Pos::Verb { first } else { last };
        Word {
            text: between(block, first.range.start, last.range.end).unwrap_or(first.text),
            range: first.range.start..last.range.end,
            lemma: self.lemma.clone().into(),
            pos: self.pos.unwrap_or(head.pos),
            kind: Kind::Unknown,
            sense: None,
            grade: Some(self.grade),
            ..first.clone()
        }
    }
}

/// Additions by their first word. Of two that are alike, the later counts.
#[derive(Debug, Clone, Default)]
pub struct Additions(FxHashMap<String, Vec<Addition>>);

impl Additions {
    pub fn add(&mut self, addition: Addition) {
        if let Some(first) = addition.words.first() {
            self.0.entry(first.clone()).or_default().push(addition);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The addition that `word` is, in any of its regular forms.
    pub fn find(&self, word: &str) -> Option<&Addition> {
        if self.is_empty() {
            return None;
        }
        let forms: Vec<Vec<String>> = words_of(word).into_iter().map(with_stems).collect();
        let fits = |addition: &&Addition| {
            addition.words.len() == forms.len()
                && addition.words.iter().zip(&forms).all(|(own, forms)| forms.contains(own))
        };
        forms.first()?.iter().find_map(|first| self.0.get(first)?.iter().rfind(fits))
    }

    /// The longest addition that `words` start with, and how many of them it takes.
    fn longest_at(&self, block: Block, words: &[Word]) -> Option<(&Addition, usize)> {
        let first = words.first()?;
        let starts = [first.text, &first.lemma].map(|word| words_of(word).into_iter().next());
        let candidates = starts.iter().flatten().filter_map(|start| self.0.get(start)).flatten();
        let found = candidates.filter_map(|one| Some((one, one.length_in(block, words)?)));
        found.max_by_key(|&(_, length)| length)
    }

    /// Joins and grades the additions among the words of `block`, which start at `first`.
    pub fn apply<'t>(&self, block: Block<'t>, words: &mut Vec<Word<'t>>, first: usize) {
        if self.is_empty() {
            return;
        }
        let own = words.split_off(first);
        let mut rest = &own[..];
        while let Some(word) = rest.first() {
            if let Some((addition, length)) = self.longest_at(block, rest) {
                words.push(addition.joined(block, &rest[..length]));
                rest = &rest[length..];
            } else {
                words.push(word.clone());
                rest = &rest[1..];
            }
        }
    }
}
