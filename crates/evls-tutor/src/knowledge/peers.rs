//! User-based collaborative filtering, on what the model of ability leaves unexplained.

use super::Evidence;

/// The weight of the peers beside the model.
const BLEND: f32 = 3.5;
/// A likeness counts fully up to about this many shared words.
const SHARED: f32 = 50.0;
/// A word that few peers were surprised by stays near the model.
const CAUTION: f32 = 10.0;

/// For each word's number, how much to add to the log odds that a learner knows it.
///
/// A peer is like the learner as far as the same words surprised the model in the same way. Each
/// peer's surprises at the other words then count in proportion.
pub fn corrections<'e>(
    own: &Evidence,
    peers: impl IntoIterator<Item = &'e Evidence>,
    words: usize,
) -> Vec<f32> {
    let mut surprises = vec![0.0; words];
    for record in own.records() {
        surprises
            .get_mut(record.word as usize)
            .into_iter()
            .for_each(|surprise| *surprise = record.surprise);
    }
    let mut sums = vec![(0.0, CAUTION); words];
    for peer in peers {
        let (mut agreement, mut shared) = (0.0, 0.0);
        for record in peer.records() {
            let own = surprises.get(record.word as usize).copied().unwrap_or(0.0);
            (agreement, shared) =
                (agreement + own * record.surprise, shared + f32::from(own != 0.0));
        }
        let likeness = BLEND * agreement / (1.0 + shared / SHARED);
        for record in peer.records().filter(|_| shared > 0.0) {
            if let Some((sum, weight)) = sums.get_mut(record.word as usize) {
                (*sum, *weight) =
                    (*sum + likeness * record.surprise, *weight + record.surprise.powi(2));
            }
        }
    }
    sums.into_iter().map(|(sum, weight)| (sum / weight).clamp(-3.0, 3.0)).collect()
}
