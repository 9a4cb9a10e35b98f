//! What the tagger looks at. Changing a clue needs a new version of the `language` part.

use super::{Tag, Tags};
use crate::text::Piece;

pub const CLUES: usize = 24;

/// Tags a sentence from left to right, asking `choose` wherever more than one tag is allowed.
#[inline]
pub fn decide(sentence: &mut [Piece], mut choose: impl FnMut(&Piece, &[u64; CLUES]) -> Tag) {
    let mut last_verb = Tag::Other;
    for at in 0..sentence.len() {
        let piece = &sentence[at];
        let tag = if piece.allowed.0.is_power_of_two() {
            piece.allowed.iter().next().unwrap_or(Tag::Other)
        } else {
            choose(piece, &clues(sentence, at, last_verb))
        };
        sentence[at].tag = tag;
        if Tags::VERBS.has(tag)
            || matches!(tag, Tag::Be | Tag::Have | Tag::Modal | Tag::Sconj | Tag::Wh)
        {
            last_verb = tag;
        }
    }
}

#[inline]
fn clues(sentence: &[Piece], at: usize, last_verb: Tag) -> [u64; CLUES] {
    let near = |offset| sentence.get(at.wrapping_add_signed(offset)).unwrap_or(&Piece::EDGE);
    let (second_last, last, this, next, second_next) =
        (near(-2), near(-1), near(0), near(1), near(2));
    let (tag1, tag2) = (last.tag as u64, second_last.tag as u64);
    let options = u64::from(this.form.tags().0);
    let (habit, next_habit) = (this.form.habit(), next.form.habit());
    let (class, next_class) = (this.class(), next.class());
    let case = this.shape as u64 | u64::from(this.initial) << 4;
    let ending = u64::from(this.ending);
    let both = |word: u64, other: u64| word ^ other.rotate_left(17);
    let mut clues = [
        this.key,
        last.key,
        next.key,
        second_next.key,
        both(this.key, last.key),
        both(this.key, next.key),
        both(this.key, tag1),
        both(this.key, next_class),
        both(this.key, case),
        both(last.key, class),
        both(next.key, class),
        ending & 0xffff | u64::from(options == 0) << 32,
        ending & 0xff_ffff,
        case << 16 | (this.form.name_use() as u64) << 8 | class,
        case << 16 | (last.shape as u64) << 8 | next.shape as u64,
        options << 16 | habit,
        options << 8 | tag1,
        u64::from(next.form.tags().0) << 8 | class,
        tag1 << 8 | tag2,
        tag1 << 16 | habit,
        tag1 << 16 | next_habit,
        tag1 << 16 | next_class << 8 | class,
        next_class << 8 | second_next.class(),
        (last_verb as u64) << 16 | tag1 << 8 | class,
    ];
    for (kind, clue) in (1_u64..).zip(&mut clues) {
        *clue = (*clue ^ kind << 56 ^ kind << 43).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    clues
}
