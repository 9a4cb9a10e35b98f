//! From a text to its tokens.

use std::borrow::Cow;
use std::ops::Range;

use evls_core::Pos;

use super::Language;
use crate::lexicon::{Entry, EntryId, NameUse};
use crate::phrases::Grammar;
use crate::tag::Tag;
use crate::text::{Block, Blocks, Names, Piece, Shape, foreign, scan, sentences};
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

/// What a piece was taken for.
pub struct Identified<'a> {
    pub lemma: Cow<'a, str>,
    pub pos: Pos,
    kind: Kind,
}

impl<'a> From<Entry> for Identified<'a> {
    #[inline]
    fn from(entry: Entry) -> Self {
        Self { lemma: entry.lemma.into(), pos: entry.pos, kind: Kind::Entry(entry.id) }
    }
}

/// The later part of a separated phrase: `off` in `put it off`.
struct LaterPart {
    pieces: Range<usize>,
    entry: EntryId,
}

impl Language {
    /// The words and phrases of `text`, in order. Punctuation is left out.
    pub fn analyze<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        for block in Blocks::of(text) {
            self.analyze_block(block, |token| tokens.push(token));
        }
        tokens
    }

    /// Hands over the tokens of one block. Their places count from the start of the whole text.
    pub fn analyze_block<'a>(&self, block: Block<'a>, mut take: impl FnMut(Token<'a>)) {
        let mut pieces = scan(&self.vocabulary, block.text);
        sentences::mark(block.text, &mut pieces);
        let same_sentence = |_: &Piece, next: &Piece| !next.starts_sentence;
        let mut names = Names::default();
        for sentence in pieces.chunk_by_mut(same_sentence) {
            foreign::mark(sentence);
            names.learn(block.text, sentence);
        }
        let mut entries = Vec::new();
        for sentence in pieces.chunk_by_mut(same_sentence) {
            let is_only_context = sentence[sentence.len() - 1].end as usize <= block.context;
            if !is_only_context {
                names.apply(sentence);
                self.tag_pieces(sentence);
                // These look-ups are quicker in a loop of their own, where their cache misses overlap.
                entries.clear();
                entries.extend(sentence.iter().map(|piece| self.entry_of_piece(piece)));
                self.tokens(block, sentence, &entries, &mut take);
            }
        }
    }

    /// Hands over the tokens of one tagged sentence. `entries` has the entry of each piece.
    #[inline]
    fn tokens<'a>(
        &self,
        block: Block<'a>,
        sentence: &[Piece],
        entries: &[Option<Entry>],
        take: &mut impl FnMut(Token<'a>),
    ) {
        let grammar = Grammar {
            vocabulary: &self.vocabulary,
            statistics: &self.statistics,
            text: block.text,
            sentence,
        };
        let sentence_start = block.offset + sentence[0].start as usize;
        let sentence_end = block.offset + sentence[sentence.len() - 1].end as usize;
        let mut waiting: Option<LaterPart> = None;
        let mut at = 0;
        while let Some(piece) = sentence.get(at) {
            if piece.shape == Shape::Mark || piece.clitic {
                at += 1;
                continue;
            }
            let mut identified = match entries[at] {
                Some(entry) => Identified::from(entry),
                None => self.read_unlisted(piece, &block.text[piece.range()]),
            };
            let mut end = at + 1;
            let resumed = waiting.take_if(|later| later.pieces.start <= at);
            if let Some(later) = &resumed {
                identified = self.entry(later.entry).into();
                end = later.pieces.end.max(end);
            } else if waiting.is_none()
                && matches!(identified.kind, Kind::Entry(_))
                && let Some(found) = self.phrases.find(&grammar, at, &identified.lemma)
            {
                identified = self.entry(found.entry).into();
                end = if found.gap.is_empty() { found.end } else { found.gap.start };
                let after_gap = found.gap.end..found.end;
                if after_gap.start > at && !after_gap.is_empty() {
                    waiting = Some(LaterPart { pieces: after_gap, entry: found.entry });
                }
            }
            while sentence.get(end).is_some_and(joins_previous) {
                end += 1;
            }
            let range = piece.start as usize..sentence[end - 1].end as usize;
            if range.start >= block.context {
                take(Token {
                    start: block.offset + range.start,
                    text: &block.text[range],
                    sentence: sentence_start..sentence_end,
                    lemma: identified.lemma,
                    pos: identified.pos,
                    kind: identified.kind,
                    continues: resumed.is_some(),
                });
            }
            at = end;
        }
    }

    #[inline]
    pub(super) fn entry_of_piece(&self, piece: &Piece) -> Option<Entry> {
        if piece.shape.is_word() { self.vocabulary.reading(&piece.form, piece.tag) } else { None }
    }

    /// What to take a piece for that has no entry under its tag.
    pub(super) fn read_unlisted<'a>(&self, piece: &Piece, text: &'a str) -> Identified<'a> {
        let as_written = |pos, kind| Identified { lemma: text.into(), pos, kind };
        match piece.shape {
            Shape::Number => return as_written(Pos::Num, Kind::Number),
            Shape::Address => return as_written(Pos::X, Kind::Address),
            Shape::Foreign | Shape::Mark => return as_written(Pos::X, Kind::Foreign),
            _ => {}
        }
        let is_listed_name = piece.form.name_use() >= NameUse::Mostly;
        if is_listed_name || (piece.tag == Tag::Name && piece.form.is_known()) {
            return as_written(Pos::Propn, Kind::Name);
        }
        let spelling = normalize(text);
        // A capital makes a name, unless the tagger and the make-up of the word both speak against it.
        if piece.shape.is_capital()
            && (piece.tag == Tag::Name || piece.form.is_known() || !self.is_derived(&spelling))
        {
            return as_written(Pos::Propn, Kind::Name);
        }
        let mut tags = [piece.tag].into_iter().chain(Tag::ALL);
        if let Some(entry) = tags.find_map(|tag| self.vocabulary.inflected(&spelling, tag)) {
            return entry.into();
        }
        let pos = if piece.tag == Tag::Name { Pos::Noun } else { piece.tag.pos() };
        let lemma = stems(&spelling, piece.tag).into_iter().next().unwrap_or(spelling);
        Identified { lemma: lemma.into(), pos, kind: Kind::Unknown }
    }

    /// Whether the spelling is a form of a known word, or is made from one.
    fn is_derived(&self, spelling: &str) -> bool {
        !self.readings(spelling).is_empty() || self.parts(spelling).len() == 1
    }
}

/// A contraction is one token, but a possessive ending is no part of its noun.
#[inline]
fn joins_previous(piece: &Piece) -> bool {
    piece.clitic && (piece.tag != Tag::Part || piece.start == piece.end)
}
