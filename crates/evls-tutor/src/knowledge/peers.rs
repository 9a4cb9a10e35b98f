//! User-based collaborative filtering, on what the model of ability leaves unexplained.

use super::Evidence;

/// The weight of the peers beside the model.
const BLEND: f32 = 3.5;
/// A likeness counts fully up to about this many shared words.
const SHARED: f32 = 50.0;
/// A word that few peers were surprised by stays near the model.
const CAUTION: f32 = 10.0;

/// For each sense's number, how much to add to the log odds that a learner knows it.
///
/// A peer is like the learner as far as the same words surprised the model in the same way. Each
/// peer's surprises at the other words then count in proportion.
pub fn corrections<'e>(
    own: &Evidence,
    peers: impl IntoIterator<Item = &'e Evidence>,
    senses: usize,
) -> Vec<f32> {
    let mut own_surprises = vec![0.0; senses];
    for record in own.records() {
        if let Some(surprise) = own_surprises.get_mut(record.sense as usize) {
            *surprise = record.surprise;
        }
    }
    let mut votes = vec![Votes { sum: 0.0, weight: CAUTION }; senses];
    for peer in peers {
        let Some(likeness) = likeness(&own_surprises, peer) else { continue };
        for record in peer.records() {
            if let Some(votes) = votes.get_mut(record.sense as usize) {
                votes.sum += likeness * record.surprise;
                votes.weight += record.surprise.powi(2);
            }
        }
    }
    votes.into_iter().map(|votes| (votes.sum / votes.weight).clamp(-3.0, 3.0)).collect()
}

/// What the peers say of one sense.
#[derive(Clone, Copy)]
struct Votes {
    sum: f32,
    weight: f32,
}

/// There is none if the two have no word in common.
fn likeness(own_surprises: &[f32], peer: &Evidence) -> Option<f32> {
    let mut agreement = 0.0;
    let mut shared = 0.0;
    for record in peer.records() {
        let own = own_surprises.get(record.sense as usize).copied().unwrap_or(0.0);
        agreement += own * record.surprise;
        shared += f32::from(own != 0.0);
    }
    (shared > 0.0).then(|| BLEND * agreement / (1.0 + shared / SHARED))
}
