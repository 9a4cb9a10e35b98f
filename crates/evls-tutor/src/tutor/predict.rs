//! What the answers of all learners say of one: the words that they know, and those to learn next.

use evls_io::Sheet;
use evls_io::header::{LEARNER, WORD};
use rustc_hash::FxHashMap;

use super::Tutor;
use crate::ids::ClassId;
use crate::knowledge::Ability;
use crate::learner::{Beliefs, PeerEvidence};
use crate::names::{learner_name, plain_word};
use crate::store::SenseItem;
use crate::{LearnerId, Recommendation, Result};

/// With fewer learners, their average says little about a stranger.
const ENOUGH_FOR_AVERAGE: usize = 5;

impl Tutor {
    /// Up to `count` words for a learner, each with its reason. The teacher's come first, and then
    /// the other sources take turns. No word is known, on a card, or delicate.
    pub fn recommend(&self, id: LearnerId, count: usize) -> Result<Vec<Recommendation>> {
        self.as_learner(id)?.recommendations(count)
    }

    /// The chance that each learner knows each word. A name that is not enrolled is taken for an
    /// average learner.
    pub fn predict(&self, pairs: &[(&str, &str)]) -> Result<Vec<f64>> {
        self.store.read(|| {
            let mut places_by_name: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
            let mut items: FxHashMap<&str, SenseItem> = FxHashMap::default();
            for (at, &(name, word)) in pairs.iter().enumerate() {
                places_by_name.entry(name).or_default().push(at);
                if !items.contains_key(word) {
                    items.insert(
                        word,
                        self.class(ClassId::FIRST).sense_item(&self.imported_sense(word)?)?,
                    );
                }
            }
            let average =
                self.store.average_ability(ENOUGH_FOR_AVERAGE)?.unwrap_or(Ability::NEWCOMER);
            let mut peers = PeerEvidence::default();
            let mut chances = vec![0.0; pairs.len()];
            for (name, places) in places_by_name {
                let beliefs = match self.find_learner(name)? {
                    Some(id) => self.as_learner(id)?.beliefs(&mut peers)?,
                    None => Beliefs::of_stranger(average),
                };
                for at in places {
                    let (_, word) = pairs[at];
                    chances[at] = beliefs.chance(&items[word]);
                }
            }
            Ok(chances)
        })
    }

    /// As [`Tutor::predict`], for a table with `learner` and `word`. Errors name its lines.
    pub fn predict_sheet(&self, sheet: &Sheet) -> Result<Vec<f64>> {
        sheet.values(LEARNER, "a name of up to 100 characters", |name| learner_name(name).ok())?;
        sheet.values(WORD, "a word of up to 100 characters", |word| plain_word(word).ok())?;
        let pairs: Vec<_> = sheet.texts(LEARNER)?.into_iter().zip(sheet.texts(WORD)?).collect();
        self.predict(&pairs)
    }
}
