use std::cmp::Reverse;

use evls_core::{Rng, seeded};
use rand::Rng as _;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::{LARGEST_WEIGHT, SLOTS, Tag, Tagger, Tags, Weights, best, clues, place};
use crate::lexicon::{Form, Vocabulary};
use crate::table::Table;
use crate::text::{Piece, pieces_of};

/// The words of a sentence, each with the tags that count as right. A word with none teaches nothing.
pub type TaggedSentence = Vec<(String, Vec<Tag>)>;

const TAGS: usize = Tag::ALL.len();
const EPOCHS: usize = 10;
/// The right tag must win by this much, or the weights still move.
const MARGIN: i32 = 12;
/// The share of clues hidden at each step, so that no tag rests on one of them.
const DROPOUT: f64 = 0.12;
/// Words rarer than this are sometimes treated as unknown, to learn to tag by ending and context.
const RARE_ZIPF: f64 = 3.6;
const MOST_CLUES: usize = 60_000;

#[derive(Clone, Default)]
struct Learned {
    current: [i32; TAGS],
    /// Each change times the step at which it came, from which the mean weight follows.
    timed: [i64; TAGS],
}

type Means = FxHashMap<u64, [f64; TAGS]>;

impl Tagger {
    /// Learns from tagged sentences. One seed gives one tagger.
    pub fn train(vocabulary: &Vocabulary, sentences: &[TaggedSentence], seed: u64) -> Self {
        let mut rng = seeded(seed);
        let mut examples: Vec<(_, Vec<Tags>)> = sentences
            .iter()
            .map(|sentence| {
                let pieces = pieces_of(vocabulary, sentence.iter().map(|(word, _)| word.as_str()));
                (pieces, sentence.iter().map(|(_, tags)| Tags::of(tags.iter().copied())).collect())
            })
            .collect();
        // The first run finds the clues that deserve a slot. The second makes do with them.
        let owners = slot_owners(&learn(&mut examples, &mut rng, |_| true));
        let means =
            learn(&mut examples, &mut rng, |clue| owners.get(&place(clue).0) == Some(&clue));
        let largest = means.values().flatten().fold(1.0_f64, |top, weight| top.max(weight.abs()));
        let mut uses: FxHashMap<u64, u32> = FxHashMap::default();
        for (pieces, truth) in &mut examples {
            clues::decide(pieces, |piece, clues| {
                clues.iter().for_each(|&clue| *uses.entry(clue).or_default() += 1);
                truth[piece.start as usize]
                    .iter()
                    .chain(piece.form.usual())
                    .next()
                    .unwrap_or(Tag::Noun)
            });
        }
        let mut means: Vec<_> = means.into_iter().collect();
        means.sort_by_key(|(clue, _)| (Reverse(uses.get(clue)), *clue));
        let (mut slots, mut rows): (_, Vec<Weights>) = (vec![[0; 3]; SLOTS], vec![[0; 32]; SLOTS]);
        for (row, (clue, weights)) in (1..=u16::MAX).zip(means) {
            let ((slot, check), [low, high]) = (place(clue), row.to_le_bytes());
            slots[slot] = [check, low, high];
            for (stored, weight) in rows[usize::from(row)].iter_mut().zip(weights) {
                *stored = (weight / largest * LARGEST_WEIGHT).round() as i8;
            }
        }
        Self { slots: Table::new(&slots), rows: Table::new(&rows) }
    }
}

/// Gives each slot to the weightiest clue that falls on it.
fn slot_owners(means: &Means) -> FxHashMap<usize, u64> {
    let weight = |weights: &[f64; TAGS]| weights.iter().map(|weight| weight * weight).sum::<f64>();
    let mut ranked: Vec<_> = means.iter().map(|(&clue, weights)| (weight(weights), clue)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));

    ranked.iter().take(MOST_CLUES).rev().map(|&(_, clue)| (place(clue).0, clue)).collect()
}

fn learn(
    examples: &mut [(Vec<Piece>, Vec<Tags>)],
    rng: &mut Rng,
    usable: impl Fn(u64) -> bool,
) -> Means {
    let mut learned: FxHashMap<u64, Learned> = FxHashMap::default();
    let mut step = 0;
    for _ in 0..EPOCHS {
        examples.shuffle(rng);
        for (pieces, truth) in examples.iter() {
            let mut pieces = pieces.clone();
            for piece in
                pieces.iter_mut().filter(|p| p.shape.is_word() && p.form.zipf() < RARE_ZIPF)
            {
                if rng.gen_bool(0.15) {
                    *piece = piece.with_form(0, Form::UNKNOWN);
                }
            }
            clues::decide(&mut pieces, |piece, clues| {
                let rights = Tags(truth[piece.start as usize].0 & piece.allowed.0);
                let wrongs = Tags(piece.allowed.0 & !rights.0);
                let shown: Vec<u64> = clues
                    .iter()
                    .copied()
                    .filter(|&clue| usable(clue) && !rng.gen_bool(DROPOUT))
                    .collect();
                let mut sums = [0; TAGS];
                for weights in shown.iter().filter_map(|clue| learned.get(clue)) {
                    sums.iter_mut().zip(weights.current).for_each(|(sum, weight)| *sum += weight);
                }
                step += 1;
                let [right, rival] =
                    [rights, wrongs].map(|tags| best(tags, |tag| sums[tag as usize]));
                if rights.0 != 0
                    && wrongs.0 != 0
                    && sums[right as usize] < sums[rival as usize] + MARGIN
                {
                    for clue in shown {
                        let weights = learned.entry(clue).or_default();
                        for (tag, change) in [(right, 1), (rival, -1)] {
                            weights.current[tag as usize] += change;
                            weights.timed[tag as usize] += i64::from(change) * step;
                        }
                    }
                }
                best(piece.allowed, |tag| sums[tag as usize])
            });
        }
    }
    let mean = |w: &Learned| {
        std::array::from_fn(|tag| f64::from(w.current[tag]) - w.timed[tag] as f64 / step as f64)
    };
    learned.iter().map(|(&clue, weights)| (clue, mean(weights))).collect()
}
