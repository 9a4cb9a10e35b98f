use std::borrow::Cow;
use std::ops::Range;

use evls_core::Pos;

use super::grammar::Grammar;
use super::names::Names;
use super::piece::{Piece, Shape};
use super::{Block, Blocks, foreign, scan, sentences};
use crate::Language;
use crate::lexicon::{Entry, EntryId, NameUse};
use crate::tagger::Tag;
use crate::word::{normalize, stems};

/// What a token is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A word or phrase of the lexicon.
    Entry(EntryId),
    /// An English word, by its look, that the lexicon lacks.
    Unknown,
    /// The name of a person, place or thing.
    Name,
    /// Digits, or a code that has some.
    Number,
    /// A web or e-mail address, a handle or a file name.
    Address,
    /// A word of another language.
    Foreign,
}

/// A word or an unbroken phrase in a text. Both parts of a separated phrase have its lemma.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token<'a> {
    /// The token as it is written.
    pub text: &'a str,
    /// Where it starts in the text, in bytes.
    pub start: usize,
    /// The bytes of its sentence.
    pub sentence: Range<usize>,
    /// The dictionary form.
    pub lemma: Cow<'a, str>,
    /// The part of speech.
    pub pos: Pos,
    /// What it is.
    pub kind: Kind,
    /// Whether it is the later part of a separated phrase.
    pub continues: bool,
}

impl Token<'_> {
    /// Its bytes in the text.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub struct Reading<'a> {
    pub lemma: Cow<'a, str>,
    pub pos: Pos,
    kind: Kind,
}

impl<'a> From<Entry<'a>> for Reading<'a> {
    #[inline]
    fn from(entry: Entry<'a>) -> Self {
        Self { lemma: entry.lemma.into(), pos: entry.pos, kind: Kind::Entry(entry.id) }
    }
}

impl Language {
    /// The words and phrases of `text`, in order. Punctuation is left out.
    pub fn analyze<'a>(&'a self, text: &'a str) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        Blocks::of(text).for_each(|block| self.analyze_block(block, |token| tokens.push(token)));
        tokens
    }

    /// Hands over the tokens of one block. Their places count from the start of the whole text.
    pub fn analyze_block<'a>(&'a self, block: Block<'a>, mut take: impl FnMut(Token<'a>)) {
        let mut pieces = scan::scan(&self.vocabulary, block.text);
        sentences::mark(block.text, &mut pieces);
        let same_sentence = |_: &Piece, next: &Piece| !next.starts_sentence;
        let mut names = Names::default();
        for sentence in pieces.chunk_by_mut(same_sentence) {
            foreign::mark(sentence);
            names.learn(block.text, sentence);
        }
        let mut entries = Vec::new();
        for sentence in pieces.chunk_by_mut(same_sentence) {
            if sentence[sentence.len() - 1].end as usize > block.context {
                names.apply(sentence);
                self.tag_pieces(sentence);
                // In a loop of their own, these look-ups wait for memory all at once.
                entries.clear();
                entries.extend(sentence.iter().map(|piece| self.entry_of_piece(piece)));
                self.tokens(block, sentence, &entries, &mut take);
            }
        }
    }

    #[inline]
    fn tokens<'a>(
        &'a self,
        block: Block<'a>,
        sentence: &[Piece],
        entries: &[Option<Entry<'a>>],
        take: &mut impl FnMut(Token<'a>),
    ) {
        let grammar = Grammar { language: self, text: block.text, sentence };
        let bounds = sentence[0].start as usize + block.offset
            ..sentence[sentence.len() - 1].end as usize + block.offset;
        // The later part of a separated phrase, until its place comes.
        let mut waiting: Option<(Range<usize>, EntryId)> = None;
        let mut at = 0;
        while let Some(piece) = sentence.get(at) {
            if piece.shape == Shape::Mark || piece.clitic {
                at += 1;
                continue;
            }
            let unlisted = || self.read_unlisted(piece, &block.text[piece.range()]);
            let (mut reading, mut end) = (entries[at].map_or_else(unlisted, Reading::from), at + 1);
            let resumed = waiting.take_if(|(rest, _)| rest.start <= at);
            if let Some((rest, entry)) = &resumed {
                (reading, end) = (self.entry(*entry).into(), rest.end.max(end));
            } else if waiting.is_none()
                && matches!(reading.kind, Kind::Entry(_))
                && let Some(found) = self.phrases.find(&grammar, at, &reading.lemma)
            {
                reading = self.entry(found.entry).into();
                end = if found.gap.is_empty() { found.end } else { found.gap.start };
                waiting = Some((found.gap.end..found.end, found.entry))
                    .filter(|(rest, _)| rest.start > at && !rest.is_empty());
            }
            // A contraction is one token, but a possessive ending is no part of its noun.
            let is_joined =
                |next: &Piece| next.clitic && (next.tag != Tag::Part || next.start == next.end);
            while sentence.get(end).is_some_and(is_joined) {
                end += 1;
            }
            let range = piece.start as usize..sentence[end - 1].end as usize;
            if range.start >= block.context {
                let Reading { lemma, pos, kind } = reading;
                let (start, sentence, continues) =
                    (block.offset + range.start, bounds.clone(), resumed.is_some());
                take(Token {
                    text: &block.text[range],
                    start,
                    sentence,
                    lemma,
                    pos,
                    kind,
                    continues,
                });
            }
            at = end;
        }
    }

    #[inline]
    pub(super) fn entry_of_piece(&self, piece: &Piece) -> Option<Entry<'_>> {
        self.vocabulary.reading(&piece.form, piece.tag).filter(|_| piece.shape.is_word())
    }

    pub(super) fn read_unlisted<'a>(&'a self, piece: &Piece, text: &'a str) -> Reading<'a> {
        let as_written = |pos, kind| Reading { lemma: text.into(), pos, kind };
        match piece.shape {
            Shape::Number => return as_written(Pos::Num, Kind::Number),
            Shape::Address => return as_written(Pos::X, Kind::Address),
            Shape::Foreign | Shape::Mark => return as_written(Pos::X, Kind::Foreign),
            _ => {}
        }
        let is_listed_name = piece.form.name_use() >= NameUse::Mostly;
        if is_listed_name || piece.tag == Tag::Name && piece.form.is_known() {
            return as_written(Pos::Propn, Kind::Name);
        }
        let spelling = normalize(text);
        let is_derived = || !piece.form.is_known() && self.is_derived(&spelling);
        if piece.shape.is_capital() && !(piece.tag != Tag::Name && is_derived()) {
            return as_written(Pos::Propn, Kind::Name);
        }
        let mut tags = [piece.tag].into_iter().chain(Tag::ALL);
        if let Some(entry) = tags.find_map(|tag| self.vocabulary.inflected(&spelling, tag)) {
            return entry.into();
        }
        let pos = if piece.tag == Tag::Name { Pos::Noun } else { piece.tag.pos() };
        let lemma = stems(&spelling, piece.tag).into_iter().next().unwrap_or(spelling);
        Reading { lemma: lemma.into(), pos, kind: Kind::Unknown }
    }

    fn is_derived(&self, spelling: &str) -> bool {
        !self.readings(spelling).is_empty() || self.parts(spelling).len() == 1
    }
}
