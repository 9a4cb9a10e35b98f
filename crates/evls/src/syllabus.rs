//! A caller's own levels, which come before the model's.

use evls_core::Pos;
use evls_nlp::build::{Tag, stems};
use evls_nlp::{Block, EntryId, Kind, Language, normalize};
use rustc_hash::FxHashMap;

use crate::{Grade, Word};

/// A word or phrase that the lexicon lacks.
#[derive(Debug, Clone)]
struct Addition {
    lemma: String,
    pos: Option<Pos>,
    words: Vec<String>,
    grade: Grade,
}

#[derive(Debug, Clone, Default)]
pub struct Syllabus {
    rows: Vec<(String, Option<Pos>, Grade)>,
    entries: FxHashMap<EntryId, Grade>,
    /// By their first word.
    additions: FxHashMap<String, Vec<Addition>>,
}

fn words_of(phrase: &str) -> Vec<String> {
    let phrase = normalize(phrase);
    phrase
        .split(|c: char| c.is_whitespace() || c == '-')
        .filter(|w| !w.is_empty())
        .map(Into::into)
        .collect()
}

impl Addition {
    /// How many of the first `words` spell this, as they are written or by their lemmas.
    fn length_in(&self, words: &[Word], gap: impl Fn(&Word, &Word) -> bool) -> Option<usize> {
        let mut rest = &self.words[..];
        for (at, word) in words.iter().enumerate() {
            let ways = [words_of(word.text), words_of(&word.lemma)];
            rest = ways.iter().find_map(|way| rest.strip_prefix(&way[..]))?;
            if rest.is_empty() {
                return Some(at + 1);
            }
            words.get(at + 1).filter(|next| gap(word, next))?;
        }
        None
    }
}

impl Syllabus {
    pub fn add(&mut self, language: &Language, word: String, pos: Option<Pos>, grade: Grade) {
        for variant in word.split('/').map(|variant| language.headword(variant)) {
            let mut entries = language.readings(variant);
            let in_pos = |entry: &evls_nlp::Entry| pos.is_none_or(|pos| pos == entry.pos);
            if entries.iter().any(in_pos) {
                entries.retain(in_pos);
            }
            // `Found` is the verb to found, unless no entry has that lemma.
            let is_headword = |lemma: &str| normalize(lemma) == normalize(variant);
            let lemma = entries.iter().find(|entry| is_headword(entry.lemma)).or(entries.first());
            if let Some(lemma) = lemma.map(|entry| entry.lemma) {
                let same = entries.iter().filter(|entry| entry.lemma.eq_ignore_ascii_case(lemma));
                self.entries.extend(same.map(|entry| (entry.id, grade)));
            } else if let words @ [first, ..] = &words_of(variant)[..] {
                let addition =
                    Addition { lemma: normalize(variant), pos, words: words.to_vec(), grade };
                self.additions.entry(first.clone()).or_default().push(addition);
            }
        }
        self.rows.push((word, pos, grade));
    }

    pub fn rows(&self) -> &[(String, Option<Pos>, Grade)] {
        &self.rows
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    #[inline]
    pub fn of_entry(&self, id: EntryId) -> Option<Grade> {
        if self.entries.is_empty() { None } else { self.entries.get(&id).copied() }
    }

    /// The grade of an addition, in any of its regular forms.
    pub fn of_word(&self, word: &str) -> Option<Grade> {
        let forms = |word: String| {
            let bases: Vec<String> =
                Tag::ALL.into_iter().flat_map(|tag| stems(&word, tag)).collect();
            [vec![word], bases].concat()
        };
        let words = (!self.additions.is_empty()).then(|| words_of(word))?;
        let words: Vec<Vec<String>> = words.into_iter().map(forms).collect();
        let fits = |addition: &&Addition| {
            addition.words.len() == words.len()
                && addition.words.iter().zip(&words).all(|(own, forms)| forms.contains(own))
        };
        let same =
            words.first()?.iter().find_map(|first| self.additions.get(first)?.iter().rfind(fits));
        same.map(|addition| addition.grade)
    }

    /// Joins and grades the additions among the words of `block`, which start at `first`.
    pub fn apply<'a>(&'a self, block: Block<'a>, words: &mut Vec<Word<'a>>, first: usize) {
        if self.additions.is_empty() {
            return;
        }
        let slice =
            |from: usize, to: usize| block.text().get(from - block.start()..to - block.start());
        let gap = |a: &Word, b: &Word| {
            let between = slice(a.range.end, b.range.start);
            a.sentence == b.sentence && between.is_some_and(|gap| words_of(gap).is_empty())
        };
        let (own, mut at) = (words.split_off(first), 0);
        while let Some(word) = own.get(at) {
            let starts =
                [word.text, &word.lemma].into_iter().filter_map(|w| words_of(w).into_iter().next());
            let candidates = starts.filter_map(|start| self.additions.get(&start)).flatten();
            let found = candidates
                .filter_map(|addition| Some((addition.length_in(&own[at..], gap)?, addition)));
            let (mut word, mut length) = (word.clone(), 1);
            if let Some((count, addition)) = found.max_by_key(|&(count, _)| count) {
                let last = &own[at + count - 1];
                word.pos = addition.pos.unwrap_or(if word.pos == Pos::Verb {
                    Pos::Verb
                } else {
                    last.pos
                });
                (word.range.end, length) = (last.range.end, count);
                word.text = slice(word.range.start, word.range.end).unwrap_or(word.text);
                (word.lemma, word.kind) = (addition.lemma.as_str().into(), Kind::Unknown);
                word.grade = Some(addition.grade);
            }
            words.push(word);
            at += length;
        }
    }
}
