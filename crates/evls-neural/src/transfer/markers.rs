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
const UPDATES: usize = 400_000;

/// The weight of each pair, towards the second style. A single word is a pair with 0.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<((u32, u32), f32)>", into = "Vec<((u32, u32), f32)>")]
pub struct Markers(FxHashMap<(u32, u32), f32>);

impl From<Vec<((u32, u32), f32)>> for Markers {
    fn from(weights: Vec<((u32, u32), f32)>) -> Self {
        Self(weights.into_iter().collect())
    }
}

impl From<Markers> for Vec<((u32, u32), f32)> {
    fn from(markers: Markers) -> Self {
        let mut weights: Self = markers.0.into_iter().collect();
        weights.sort_by_key(|(pair, _)| *pair);
        weights
    }
}

fn pairs(ids: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    let before = [EDGE].into_iter().chain(ids.iter().copied());
    before.zip(ids).flat_map(|(before, &id)| [(id, 0), (before, id)])
}

fn sign(style: usize) -> f32 {
    if style == 1 { 1.0 } else { -1.0 }
}

impl Markers {
    /// The two styles count alike, however many sentences each has.
    pub fn learn(corpora: &[Vec<Vec<u32>>; 2], rng: &mut Rng) -> Self {
        let (mut markers, updates) =
            (Self::default(), UPDATES.min(100 * (corpora[0].len() + corpora[1].len())));
        for update in 0..updates {
            let Some(ids) = corpora[update % 2].choose(rng) else { continue };
            let error = sign(update % 2) / (1.0 + markers.evidence(ids, update % 2).exp());
            let rate = 0.15 * (1.0 - update as f32 / updates as f32);
            pairs(ids).for_each(|pair| *markers.0.entry(pair).or_default() += rate * error);
        }
        markers.0.retain(|_, weight| weight.abs() > 0.03);
        markers
    }

    /// The log odds of a style.
    pub fn evidence(&self, ids: &[u32], style: usize) -> f32 {
        sign(style) * pairs(ids).filter_map(|pair| self.0.get(&pair)).sum::<f32>()
    }

    /// Puts a gap for the word that most marks the style, and gives that word's weight.
    pub fn take_out(&self, ids: &mut [u32], style: usize) -> f32 {
        let weight = |at: usize| {
            let (before, after) = (
                at.checked_sub(1).map_or(EDGE, |at| ids[at]),
                ids.get(at + 1).copied().unwrap_or(GAP),
            );
            sign(style)
                * [(ids[at], 0), (before, ids[at]), (ids[at], after)]
                    .iter()
                    .filter_map(|pair| self.0.get(pair))
                    .sum::<f32>()
        };
        let words = (0..ids.len()).filter(|&at| ids[at] != GAP).map(|at| (weight(at), at));
        let Some((weight, at)) = words.max_by(|a, b| a.0.total_cmp(&b.0)) else { return 0.0 };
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
