//! The grammar of one tagged sentence, as far as phrases need it.

use evls_core::Pos;

use super::phrase::{PhraseKind, Placeholder};
use crate::lexicon::{Entry, EntryId, Statistics, Vocabulary};
use crate::table::key;
use crate::tag::Tag;
use crate::text::Piece;

/// The most pieces in a noun phrase that stands inside a phrase.
const LONGEST_OBJECT: usize = 5;

/// A tagged sentence, with what is needed to ask about its words.
pub struct Grammar<'a> {
    pub vocabulary: &'a Vocabulary,
    pub statistics: &'a Statistics,
    pub text: &'a str,
    pub sentence: &'a [Piece],
}

impl Grammar<'_> {
    fn piece(&self, at: usize) -> &Piece {
        self.sentence.get(at).unwrap_or(&Piece::EDGE)
    }

    /// Whether the piece at `at` is one of `words`, in any letter case.
    fn is(&self, at: usize, words: &[&str]) -> bool {
        words.iter().any(|word| self.text[self.piece(at).range()].eq_ignore_ascii_case(word))
    }

    /// The key of the singular, if the piece is a plural noun.
    pub fn singular(&self, piece: &Piece) -> Option<u64> {
        if piece.tag != Tag::Nouns {
            return None;
        }
        let entry = self.vocabulary.reading(&piece.form, Tag::Nouns)?;
        Some(key(entry.lemma))
    }

    fn starts_noun_phrase(&self, at: usize) -> bool {
        use Tag::*;
        let is_time =
            self.is(at, &["today", "tomorrow", "yesterday", "tonight", "last", "next", "every"]);
        matches!(self.piece(at).tag, Det | Possessive | Pron | Num | Adj | Noun | Nouns | Name)
            && !is_time
    }

    /// The end of the short noun phrase at `at`.
    pub fn object_end(&self, at: usize) -> Option<usize> {
        use Tag::*;
        let first = self.piece(at).tag;
        if first == Pron {
            let length = if self.is(at + 1, &["all", "both"]) { 2 } else { 1 };
            return Some(at + length);
        }
        let belongs = |&at: &usize| {
            let piece = self.piece(at);
            matches!(piece.tag, Det | Possessive | Num | Adj | AdjGraded | Noun | Nouns | Name)
                || is_possessive_ending(piece)
        };
        let last = (at..at + LONGEST_OBJECT).take_while(belongs).last()?;
        Some(last + 1)
    }

    /// The end of the words at `at` that `placeholder` can stand for.
    pub fn placeholder_end(&self, placeholder: Placeholder, at: usize) -> Option<usize> {
        match placeholder {
            Placeholder::Possessive if self.piece(at).tag == Tag::Possessive => Some(at + 1),
            Placeholder::Possessive => {
                let ending = (at + 1..=at + 3).find(|&at| is_possessive_ending(self.piece(at)))?;
                Some(ending + 1)
            }
            Placeholder::Reflexive => {
                let word = &self.text[self.piece(at).range()];
                (word.ends_with("self") || word.ends_with("selves")).then_some(at + 1)
            }
            Placeholder::Object => self.object_end(at),
        }
    }

    /// The last word of the noun phrase at `at`, with its entry.
    fn head_noun(&self, at: usize) -> Option<(&Piece, Entry)> {
        let head = self.piece(self.object_end(at)? - 1);
        let entry = self.vocabulary.reading(&head.form, head.tag)?;
        Some((head, entry))
    }

    /// Whether the noun phrase at `at` names a place or a thing that can be touched.
    pub fn is_concrete(&self, at: usize) -> bool {
        let Some((_, entry)) = self.head_noun(at) else { return false };
        self.statistics.value(entry.id, "senses.concrete") == Some(1.0)
    }

    /// Whether the noun phrase at `at` says when, or for how long: `called on Monday` has no `call on`.
    fn is_when(&self, at: usize) -> bool {
        const TIMES: [&str; 11] = [
            "second", "minute", "hour", "day", "week", "month", "year", "while", "moment",
            "morning", "evening",
        ];
        let Some((head, entry)) = self.head_noun(at) else { return false };
        TIMES.contains(&entry.lemma)
            || (entry.lemma.ends_with("day") && head.form.has_capital_entry())
    }

    /// Whether the word at `at` belongs to the verb, and not to a noun phrase after it.
    pub fn is_particle(&self, at: usize) -> bool {
        let is_place = self.is(at, &["on", "in", "over", "through", "by", "around", "across"]);
        let is_preposition = matches!(self.piece(at).tag, Tag::Preposition | Tag::Sconj);
        let leads_on = (self.is(at, &["out"]) && self.is(at + 1, &["of"]))
            || (self.is(at, &["in", "on"]) && self.is(at + 1, &["which", "what", "there", "here"]));
        if leads_on {
            return false;
        }
        !self.starts_noun_phrase(at + 1) || (!is_preposition && !is_place)
    }

    /// Whether a phrase can start at `at`. In `this sort of hat` there is no adverb `sort of`.
    pub fn can_start(&self, entry: EntryId, at: usize) -> bool {
        let is_modified =
            matches!(self.piece(at.wrapping_sub(1)).tag, Tag::Det | Tag::Possessive | Tag::Adj);
        !is_modified
            || self.vocabulary.entry(entry).pos != Pos::Adv
            || self.piece(at).form.usual() != Some(Tag::Noun)
    }

    /// Whether a phrase can end just before `at`. Its `kind` is a [`PhraseKind`] as it is stored.
    pub fn can_end(&self, entry: EntryId, kind: u8, at: usize) -> bool {
        let last = self.piece(at - 1).tag;
        if self.is(at - 1, &["on", "for", "in"])
            && last == Tag::Preposition
            && self.is_when(at)
            && self.vocabulary.entry(entry).pos == Pos::Verb
        {
            return false;
        }
        if kind == PhraseKind::Intransitive as u8 {
            return self.is_particle(at - 1);
        }
        if kind == PhraseKind::Separable as u8 {
            return last != Tag::Preposition
                || self.is_particle(at - 1)
                || (self.is(at - 1, &["up", "out"]) && !self.is(at, &["of"]));
        }
        // `In general terms` and `at all the shops` go on into a noun phrase.
        let next = self.piece(at).tag;
        let goes_on = match last {
            Tag::Adj | Tag::Noun => {
                matches!(next, Tag::Noun | Tag::Nouns) && self.starts_noun_phrase(at)
            }
            Tag::Det => self.starts_noun_phrase(at),
            _ => false,
        };
        !goes_on || !matches!(self.vocabulary.entry(entry).pos, Pos::Adv | Pos::Verb | Pos::Intj)
    }
}

/// Whether the piece is the `'s` of `Ann's`.
fn is_possessive_ending(piece: &Piece) -> bool {
    piece.tag == Tag::Part && piece.clitic
}
