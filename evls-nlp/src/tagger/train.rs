//! Learns the tagger's weights from tagged sentences.

use std::cmp::Reverse;

use evls_core::{Rng, seeded};
use rand::Rng as _;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::{LANES, LARGEST_WEIGHT, SLOTS, Tagger, Weights, best, clues, place};
use crate::lexicon::{Form, Vocabulary};
use crate::table::Table;
use crate::tag::{Tag, Tags};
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
/// How often a rare word is treated as unknown.
const UNKNOWN_CHANCE: f64 = 0.15;
const MOST_CLUES: usize = 60_000;

/// A sentence to learn from.
struct Example {
    pieces: Vec<Piece>,
    /// The tags that count as right for each word. A piece's `start` is its place here.
    right_tags: Vec<Tags>,
}

impl Example {
    fn new(vocabulary: &Vocabulary, sentence: &TaggedSentence) -> Self {
        Self {
            pieces: pieces_of(vocabulary, sentence.iter().map(|(word, _)| word.as_str())),
            right_tags: sentence.iter().map(|(_, tags)| Tags::of(tags.iter().copied())).collect(),
        }
    }
}

/// The weights of one clue during training.
#[derive(Clone, Default)]
struct ClueWeights {
    current: [i32; TAGS],
    /// Each change times the step at which it came, from which the mean weight follows.
    timed: [i64; TAGS],
}

impl ClueWeights {
    fn change(&mut self, tag: Tag, change: i32, step: i64) {
        self.current[tag as usize] += change;
        self.timed[tag as usize] += i64::from(change) * step;
    }

    fn mean(&self, steps: i64) -> [f64; TAGS] {
        std::array::from_fn(|tag| {
            f64::from(self.current[tag]) - self.timed[tag] as f64 / steps as f64
        })
    }
}

/// The weights of each clue, averaged over all the steps of training.
type Means = FxHashMap<u64, [f64; TAGS]>;

#[derive(Default)]
struct Perceptron {
    weights: FxHashMap<u64, ClueWeights>,
    steps: i64,
}

impl Perceptron {
    /// Chooses one of the `allowed` tags. Unless a right tag wins clearly, the weights move towards it.
    fn step(&mut self, clues: &[u64], allowed: Tags, right_tags: Tags) -> Tag {
        self.steps += 1;
        let scores = self.scores(clues);
        let score = |tag: Tag| scores[tag as usize];
        let rights = Tags(allowed.0 & right_tags.0);
        let wrongs = Tags(allowed.0 & !right_tags.0);
        let right = best(rights, score);
        let rival = best(wrongs, score);
        if rights.0 != 0 && wrongs.0 != 0 && score(right) < score(rival) + MARGIN {
            for &clue in clues {
                let weights = self.weights.entry(clue).or_default();
                weights.change(right, 1, self.steps);
                weights.change(rival, -1, self.steps);
            }
        }
        best(allowed, score)
    }

    fn scores(&self, clues: &[u64]) -> [i32; TAGS] {
        let mut scores = [0; TAGS];
        for weights in clues.iter().filter_map(|clue| self.weights.get(clue)) {
            for (score, weight) in scores.iter_mut().zip(weights.current) {
                *score += weight;
            }
        }
        scores
    }

    fn means(&self) -> Means {
        self.weights.iter().map(|(&clue, weights)| (clue, weights.mean(self.steps))).collect()
    }
}

impl Tagger {
    /// Learns from tagged sentences. One seed gives one tagger.
    pub fn train(vocabulary: &Vocabulary, sentences: &[TaggedSentence], seed: u64) -> Self {
        let mut rng = seeded(seed);
        let mut examples: Vec<Example> =
            sentences.iter().map(|sentence| Example::new(vocabulary, sentence)).collect();
        // The first run finds the clues that deserve a slot. The second makes do with them.
        let owners = slot_owners(&learn(&mut examples, &mut rng, |_| true));
        let owns_slot = |clue| {
            let (slot, _) = place(clue);
            owners.get(&slot) == Some(&clue)
        };
        let means = learn(&mut examples, &mut rng, owns_slot);
        Self::of_means(means, &count_uses(&mut examples))
    }

    /// Rounds the weights to bytes, and stores those of the most used clues first.
    fn of_means(means: Means, uses: &FxHashMap<u64, u32>) -> Self {
        let largest = means.values().flatten().fold(1.0_f64, |top, weight| top.max(weight.abs()));
        let mut means: Vec<_> = means.into_iter().collect();
        means.sort_by_key(|(clue, _)| (Reverse(uses.get(clue)), *clue));
        let mut slots = vec![[0; 3]; SLOTS];
        let mut rows: Vec<Weights> = vec![[0; LANES]];
        // Many clues round to the same weights, and share a row.
        let mut row_of: FxHashMap<Weights, u16> = FxHashMap::from_iter([(rows[0], 0)]);
        for (clue, weights) in means {
            let mut rounded = [0; LANES];
            for (stored, weight) in rounded.iter_mut().zip(weights) {
                *stored = (weight / largest * LARGEST_WEIGHT).round() as i8;
            }
            let row = *row_of.entry(rounded).or_insert_with(|| {
                rows.push(rounded);
                (rows.len() - 1) as u16
            });
            let (slot, check) = place(clue);
            let [low, high] = row.to_le_bytes();
            slots[slot] = [check, low, high];
        }
        Self { slots: Table::new(&slots), rows: Table::new(&rows) }
    }
}

/// How often each clue comes up when every word gets a right tag.
fn count_uses(examples: &mut [Example]) -> FxHashMap<u64, u32> {
    let mut uses = FxHashMap::default();
    for Example { pieces, right_tags } in examples {
        clues::decide(pieces, |piece, _, clues| {
            for &clue in clues {
                *uses.entry(clue).or_default() += 1;
            }
            let right = right_tags[piece.start as usize].iter().next();
            right.or(piece.form.usual()).unwrap_or(Tag::Noun)
        });
    }
    uses
}

/// Gives each slot to the strongest clue that falls on it.
fn slot_owners(means: &Means) -> FxHashMap<usize, u64> {
    let strength =
        |weights: &[f64; TAGS]| weights.iter().map(|weight| weight * weight).sum::<f64>();
    let mut ranked: Vec<_> =
        means.iter().map(|(&clue, weights)| (strength(weights), clue)).collect();
    ranked.sort_by(|(a, a_clue), (b, b_clue)| b.total_cmp(a).then(a_clue.cmp(b_clue)));
    let mut owners = FxHashMap::default();
    for &(_, clue) in ranked.iter().take(MOST_CLUES) {
        let (slot, _) = place(clue);
        owners.entry(slot).or_insert(clue);
    }
    owners
}

/// One whole run of training, which sees only the `usable` clues.
fn learn(examples: &mut [Example], rng: &mut Rng, usable: impl Fn(u64) -> bool) -> Means {
    let mut perceptron = Perceptron::default();
    for _ in 0..EPOCHS {
        examples.shuffle(rng);
        for example in examples.iter() {
            let mut pieces = example.pieces.clone();
            hide_some_rare_words(&mut pieces, rng);
            clues::decide(&mut pieces, |piece, _, clues| {
                let shown: Vec<u64> = clues
                    .iter()
                    .copied()
                    .filter(|&clue| usable(clue) && !rng.gen_bool(DROPOUT))
                    .collect();
                perceptron.step(&shown, piece.allowed, example.right_tags[piece.start as usize])
            });
        }
    }
    perceptron.means()
}

fn hide_some_rare_words(pieces: &mut [Piece], rng: &mut Rng) {
    for piece in pieces {
        let is_rare = piece.shape.is_word() && piece.form.zipf() < RARE_ZIPF;
        if is_rare && rng.gen_bool(UNKNOWN_CHANCE) {
            *piece = piece.with_form(0, Form::UNKNOWN);
        }
    }
}
