//! The grammar of one tagged sentence, as far as phrases need it.

use evls_core::Pos;

use super::PhraseKind;
use super::piece::Piece;
use crate::Language;
use crate::lexicon::EntryId;
use crate::table::key;
use crate::tagger::Tag;

const LONGEST_OBJECT: usize = 5;

pub struct Grammar<'a> {
    pub language: &'a Language,
    pub text: &'a str,
    pub sentence: &'a [Piece],
}

impl Grammar<'_> {
    fn piece(&self, at: usize) -> &Piece {
        self.sentence.get(at).unwrap_or(&Piece::EDGE)
    }

    fn is(&self, at: usize, words: &[&str]) -> bool {
        words.iter().any(|word| self.text[self.piece(at).range()].eq_ignore_ascii_case(word))
    }

    pub fn singular(&self, piece: &Piece) -> Option<u64> {
        let entry = self
            .language
            .vocabulary
            .reading(&piece.form, Tag::Nouns)
            .filter(|_| piece.tag == Tag::Nouns);
        entry.map(|entry| key(entry.lemma))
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
            return Some(at + 1 + usize::from(self.is(at + 1, &["all", "both"])));
        }
        let belongs = |&at: &usize| {
            let piece = self.piece(at);
            matches!(piece.tag, Det | Possessive | Num | Adj | AdjGraded | Noun | Nouns | Name)
                || piece.tag == Part && piece.clitic
        };
        let end = (at..at + LONGEST_OBJECT).take_while(belongs).last()?;
        Some(end + 1)
    }

    pub fn slot_end(&self, slot: usize, at: usize) -> Option<usize> {
        let word = self.text[self.piece(at).range()].as_bytes();
        match slot {
            0 if self.piece(at).tag == Tag::Possessive => Some(at + 1),
            0 => (at + 1..=at + 3)
                .find(|&at| self.piece(at).clitic && self.piece(at).tag == Tag::Part)
                .map(|at| at + 1),
            1 => (word.ends_with(b"self") || word.ends_with(b"selves")).then_some(at + 1),
            _ => self.object_end(at),
        }
    }

    /// Whether the noun phrase at `at` names a place or a thing that can be touched.
    pub fn is_concrete(&self, at: usize) -> bool {
        let Some(head) = self.object_end(at).map(|end| self.piece(end - 1)) else { return false };
        let entry = self.language.vocabulary.reading(&head.form, head.tag);
        entry.is_some_and(|entry| self.language.statistic(entry.id, "senses.concrete") == Some(1.0))
    }

    /// Whether the noun phrase at `at` says when, or for how long: `called on Monday` has no `call on`.
    fn is_when(&self, at: usize) -> bool {
        const TIMES: [&str; 11] = [
            "second", "minute", "hour", "day", "week", "month", "year", "while", "moment",
            "morning", "evening",
        ];
        let Some(head) = self.object_end(at).map(|end| self.piece(end - 1)) else { return false };
        let entry = self.language.vocabulary.reading(&head.form, head.tag);
        entry.is_some_and(|entry| {
            TIMES.contains(&entry.lemma)
                || entry.lemma.ends_with("day") && head.form.has_capital_entry()
        })
    }

    /// Whether the word at `at` belongs to the verb, and not to a noun phrase after it.
    pub fn is_particle(&self, at: usize) -> bool {
        let is_place = self.is(at, &["on", "in", "over", "through", "by", "around", "across"]);
        let tagged = self.piece(at).tag != Tag::Preposition && self.piece(at).tag != Tag::Sconj;
        let leads_on = self.is(at, &["out"]) && self.is(at + 1, &["of"])
            || self.is(at, &["in", "on"]) && self.is(at + 1, &["which", "what", "there", "here"]);
        !leads_on && (!self.starts_noun_phrase(at + 1) || tagged && !is_place)
    }

    /// Whether a phrase can start at `at`. In `this sort of hat` there is no adverb `sort of`.
    pub fn can_start(&self, entry: EntryId, at: usize) -> bool {
        let is_modified =
            matches!(self.piece(at.wrapping_sub(1)).tag, Tag::Det | Tag::Possessive | Tag::Adj);
        !is_modified
            || self.language.entry(entry).pos != Pos::Adv
            || self.piece(at).form.usual() != Some(Tag::Noun)
    }

    /// Whether a phrase can end just before `at`.
    pub fn can_end(&self, entry: EntryId, kind: u8, at: usize) -> bool {
        let last = self.piece(at - 1).tag;
        if self.is(at - 1, &["on", "for", "in"])
            && last == Tag::Preposition
            && self.is_when(at)
            && self.language.entry(entry).pos == Pos::Verb
        {
            return false;
        }
        if kind == PhraseKind::Intransitive as u8 {
            return self.is_particle(at - 1);
        }
        if kind == PhraseKind::Separable as u8 {
            return last != Tag::Preposition
                || self.is_particle(at - 1)
                || self.is(at - 1, &["up", "out"]) && !self.is(at, &["of"]);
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
        !goes_on
            || !matches!(
                self.language.vocabulary.entry(entry).pos,
                Pos::Adv | Pos::Verb | Pos::Intj
            )
    }
}
