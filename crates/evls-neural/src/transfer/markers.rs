//! Finds the words that carry a sentence's style, by logistic regression on words and word pairs.

use evls_core::Rng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::vocabulary::{EDGE, GAP};

/// Words are taken out until the log odds of the old style are below this.
const NEUTRAL: f32 = 0.5;
/// A word that says less than this is content.
const FAINT: f32 = 0.4;
/// Learning takes this many updates for each sentence, up to [`MOST_UPDATES`].
const UPDATES_PER_SENTENCE: usize = 100;
const MOST_UPDATES: usize = 400_000;
/// The learning rate falls from this to zero.
const FIRST_RATE: f32 = 0.15;
/// A weight no larger than this is dropped, to keep the model small.
const NEGLIGIBLE: f32 = 0.03;
/// The second id of a pair that stands for a single word.
const ALONE: u32 = 0;

/// The ids of two neighbouring words.
type Pair = (u32, u32);

/// The weight of each pair, towards the second style.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(Pair, f32)>", into = "Vec<(Pair, f32)>")]
pub struct Markers(FxHashMap<Pair, f32>);

impl From<Vec<(Pair, f32)>> for Markers {
    fn from(weights: Vec<(Pair, f32)>) -> Self {
        Self(weights.into_iter().collect())
    }
}

impl From<Markers> for Vec<(Pair, f32)> {
    fn from(markers: Markers) -> Self {
        let mut weights: Self = markers.0.into_iter().collect();
        weights.sort_by_key(|(pair, _)| *pair);
        weights
    }
}

/// Each word alone, and with the one before it.
fn pairs(ids: &[u32]) -> impl Iterator<Item = Pair> {
    let before = [EDGE].into_iter().chain(ids.iter().copied());
    before.zip(ids).flat_map(|(before, &id)| [(id, ALONE), (before, id)])
}

fn sign(style: usize) -> f32 {
    if style == 1 { 1.0 } else { -1.0 }
}

impl Markers {
    /// The two styles count alike, however many sentences each has.
    pub fn learn(corpora: &[Vec<Vec<u32>>; 2], rng: &mut Rng) -> Self {
        let mut markers = Self::default();
        let sentences = corpora[0].len() + corpora[1].len();
        let updates = MOST_UPDATES.min(UPDATES_PER_SENTENCE * sentences);
        for update in 0..updates {
            let style = update % 2;
            let Some(ids) = corpora[style].choose(rng) else { continue };
            let error = sign(style) / (1.0 + markers.evidence(ids, style).exp());
            let rate = FIRST_RATE * (1.0 - update as f32 / updates as f32);
            for pair in pairs(ids) {
                *markers.0.entry(pair).or_default() += rate * error;
            }
        }
        markers.0.retain(|_, weight| weight.abs() > NEGLIGIBLE);
        markers
    }

    /// The log odds of a style.
    pub fn evidence(&self, ids: &[u32], style: usize) -> f32 {
        sign(style) * pairs(ids).filter_map(|pair| self.0.get(&pair)).sum::<f32>()
    }

    /// How strongly the word at `at` marks a style, alone and with each neighbour.
    fn word_weight(&self, ids: &[u32], at: usize, style: usize) -> f32 {
        let before = if at == 0 { EDGE } else { ids[at - 1] };
        let after = ids.get(at + 1).copied().unwrap_or(GAP);
        let pairs = [(ids[at], ALONE), (before, ids[at]), (ids[at], after)];
        sign(style) * pairs.iter().filter_map(|pair| self.0.get(pair)).sum::<f32>()
    }

    /// Puts a gap for the word that most marks the style, and gives that word's weight.
    pub fn take_out(&self, ids: &mut [u32], style: usize) -> f32 {
        let strongest = (0..ids.len())
            .filter(|&at| ids[at] != GAP)
            .map(|at| (self.word_weight(ids, at, style), at))
            .max_by(|(a, _), (b, _)| a.total_cmp(b));
        let Some((weight, at)) = strongest else { return 0.0 };
        ids[at] = GAP;
        weight
    }

    /// The sentence with as many gaps as make it neutral: at least one, and at most half of it.
    pub fn neutral(&self, ids: &[u32], style: usize) -> Vec<u32> {
        let mut ids = ids.to_vec();
        self.take_out(&mut ids, style);
        for _ in 1..ids.len() / 2 {
            let mut next = ids.clone();
            if self.evidence(&ids, style) < NEUTRAL || self.take_out(&mut next, style) < FAINT {
                break;
            }
            ids = next;
        }
        ids
    }
}
