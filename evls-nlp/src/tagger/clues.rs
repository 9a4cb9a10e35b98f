//! What the tagger looks at. Changing a clue needs a new version of the `language` part.

use crate::table::SCRAMBLER;
use crate::tag::{Tag, Tags};
use crate::text::Piece;

/// How many clues each word has. A clue is a hash of a few facts, such as the word and the tag
/// before it.
pub const CLUES: usize = 24;

/// Tags a sentence from left to right, asking `choose` wherever more than one tag is allowed.
/// It is given the piece, the tag before it, and its clues.
#[inline]
pub fn decide(sentence: &mut [Piece], mut choose: impl FnMut(&Piece, Tag, &[u64; CLUES]) -> Tag) {
    let mut last_tag = Tag::Other;
    let mut last_verb = Tag::Other;
    for at in 0..sentence.len() {
        let piece = &sentence[at];
        let has_one_tag = piece.allowed.0.is_power_of_two();
        let tag = if has_one_tag {
            piece.allowed.iter().next().unwrap_or(Tag::Other)
        } else {
            choose(piece, last_tag, &clues(sentence, at, last_verb))
        };
        sentence[at].tag = tag;
        last_tag = tag;
        if Tags::VERBS.has(tag)
            || matches!(tag, Tag::Be | Tag::Have | Tag::Modal | Tag::Sconj | Tag::Wh)
        {
            last_verb = tag;
        }
    }
}

/// The clues of the piece at `at`. Shifts put small facts side by side in one number.
#[inline]
fn clues(sentence: &[Piece], at: usize, last_verb: Tag) -> [u64; CLUES] {
    let near = |offset| sentence.get(at.wrapping_add_signed(offset)).unwrap_or(&Piece::EDGE);
    let second_last = near(-2);
    let last = near(-1);
    let this = near(0);
    let next = near(1);
    let second_next = near(2);
    let last_tag = last.tag as u64;
    let second_last_tag = second_last.tag as u64;
    let listed_tags = u64::from(this.form.tags().0);
    let habit = this.form.habit();
    let next_habit = next.form.habit();
    let class = this.class();
    let next_class = next.class();
    let case = this.shape as u64 | u64::from(this.initial) << 4;
    let ending = u64::from(this.ending);
    let both = |word: u64, other: u64| word ^ other.rotate_left(17);
    let mut clues = [
        // Words, alone and with one more fact.
        this.key,
        last.key,
        next.key,
        second_next.key,
        both(this.key, last.key),
        both(this.key, next.key),
        both(this.key, last_tag),
        both(this.key, next_class),
        both(this.key, case),
        both(last.key, class),
        both(next.key, class),
        // The last two and three bytes, and capitals.
        ending & 0xffff | u64::from(listed_tags == 0) << 32,
        ending & 0xff_ffff,
        case << 16 | (this.form.name_use() as u64) << 8 | class,
        case << 16 | (last.shape as u64) << 8 | next.shape as u64,
        // Tags: those already chosen, and those that the spellings suggest.
        listed_tags << 16 | habit,
        listed_tags << 8 | last_tag,
        u64::from(next.form.tags().0) << 8 | class,
        last_tag << 8 | second_last_tag,
        last_tag << 16 | habit,
        last_tag << 16 | next_habit,
        last_tag << 16 | next_class << 8 | class,
        next_class << 8 | second_next.class(),
        (last_verb as u64) << 16 | last_tag << 8 | class,
    ];
    // Its place in the list keeps a clue apart from others that have the same value.
    for (kind, clue) in (1_u64..).zip(&mut clues) {
        *clue = (*clue ^ (kind << 56) ^ (kind << 43)).wrapping_mul(SCRAMBLER);
    }
    clues
}
