//! Where recommended words come from. Each source lists its best first.

use std::cmp::Reverse;

use evls::Grade;

use super::{Beliefs, LearnerHandle};
use crate::knowledge::SCALE;
use crate::store::ListKind;
use crate::words::Headword;
use crate::{Dictionary, Motive, Result};

/// A word that is likelier than this to be known is too easy to offer.
pub const PROBABLY_KNOWN: f64 = 0.6;
/// Similar and co-occurring words are sought for this many of the latest cards.
const SEEDS: usize = 3;
const SIMILAR_FOR_EACH_SEED: usize = 20;
/// How far the peers' words, and a text's, are searched.
const PEER_WORDS: usize = 300;
const TEXT_WORDS: usize = 1200;
/// The words nearest to the name of one science are the names of the others.
const SCIENCE_ENDINGS: [&str; 6] = ["ology", "ologist", "ological", "ics", "science", "istry"];

pub struct Candidate {
    pub headword: Headword,
    pub reason: Motive,
}

type Candidates<'a> = Box<dyn Iterator<Item = Candidate> + 'a>;

pub struct Source<'a> {
    pub candidates: Candidates<'a>,
    /// How many words it gives in each round.
    pub turns: usize,
}

fn because<'a>(reason: Motive, words: impl IntoIterator<Item = Headword> + 'a) -> Candidates<'a> {
    Box::new(words.into_iter().map(move |headword| Candidate { headword, reason: reason.clone() }))
}

/// One from each in turn.
fn interleaved(mut lists: Vec<Candidates>) -> Candidates {
    let rounds = std::iter::repeat_with(move || {
        lists.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>()
    });
    Box::new(rounds.take_while(|round| !round.is_empty()).flatten())
}

fn teachable_among(dictionary: &Dictionary, words: Vec<String>) -> impl Iterator<Item = Headword> {
    words.into_iter().filter_map(|word| Some(dictionary.teachable(&word)?.headword))
}

fn similar_to(dictionary: &Dictionary, seed: &str) -> Candidates<'static> {
    // Another form of the word would teach little.
    let stem: String = seed.chars().take(5).collect();
    let nearest = dictionary.similar(seed).into_iter().take(SIMILAR_FOR_EACH_SEED);
    let others: Vec<_> =
        nearest.map(|one| one.headword.clone()).filter(|one| !one.word.contains(&stem)).collect();
    because(Motive::Similar(seed.to_owned()), others)
}

/// The commonest words just above the learner's ability, and then those farther from it.
fn at_the_edge<'a>(dictionary: &'a Dictionary, beliefs: &Beliefs) -> Candidates<'a> {
    let edge = (beliefs.ability.mean / SCALE + 0.5).clamp(0.0, 0.9);
    let band = move |step: i32| {
        let low = edge + 0.1 * f64::from(step);
        let mut words: Vec<_> = dictionary.teachable_between(low, low + 0.1).iter().collect();
        words.sort_by_cached_key(|one| Reverse((one.frequency * 100.0) as i32));
        words.into_iter().map(|one| one.headword.clone())
    };
    because(Motive::Level, (0..=10).chain([-1, -2]).flat_map(band))
}

impl LearnerHandle<'_> {
    pub(super) fn teachers_source(&self) -> Result<Source<'static>> {
        let candidates = because(Motive::Teacher, self.store().recommended(self.class.id)?);
        Ok(Source { candidates, turns: usize::MAX })
    }

    /// Every source but the teachers.
    pub(super) fn sources<'a>(
        &self,
        dictionary: &'a Dictionary,
        beliefs: &Beliefs,
    ) -> Result<[Source<'a>; 6]> {
        let mut partners = Vec::new();
        let mut similar = Vec::new();
        for card in self.store().latest_cards(self.id, SEEDS)? {
            let seed = card.headword.word;
            if !dictionary.is_delicate(&seed) {
                similar.push(similar_to(dictionary, &seed));
                let words = self.store().word_list(self.class.id, ListKind::Partners, &seed)?;
                partners.push(because(Motive::GoesWith(seed), teachable_among(dictionary, words)));
            }
        }
        Ok([
            Source { candidates: self.for_next_text(dictionary, beliefs)?, turns: 3 },
            Source { candidates: self.of_field(dictionary)?, turns: 2 },
            Source { candidates: self.known_to_peers(dictionary, beliefs)?, turns: 1 },
            Source { candidates: at_the_edge(dictionary, beliefs), turns: 1 },
            Source { candidates: interleaved(partners), turns: 1 },
            Source { candidates: interleaved(similar), turns: 1 },
        ])
    }

    /// The corpus's keywords for the learner's field, and then the words that are near its name.
    fn of_field<'a>(&self, dictionary: &'a Dictionary) -> Result<Candidates<'a>> {
        let field = self.profile()?.field;
        let keywords = self.store().word_list(self.class.id, ListKind::Keywords, &field)?;
        let mut near_name = if field.is_empty() { Vec::new() } else { dictionary.similar(&field) };
        near_name.retain(|one| !SCIENCE_ENDINGS.iter().any(|end| one.headword.word.ends_with(end)));
        let near_name = near_name.into_iter().map(|one| one.headword.clone());
        Ok(because(Motive::Field(field), teachable_among(dictionary, keywords).chain(near_name)))
    }

    /// The words of the latest text, by how many of its running words each would make clear.
    fn for_next_text(
        &self,
        dictionary: &Dictionary,
        beliefs: &Beliefs,
    ) -> Result<Candidates<'static>> {
        let Some(text) = self.texts()?.into_iter().next() else {
            return Ok(Box::new(std::iter::empty()));
        };
        let hardest_known = Grade::new((beliefs.ability.mean - 2.0) / SCALE + 0.5);
        let mut gains = Vec::new();
        for used in self.store().text_senses(text.id, hardest_known, TEXT_WORDS)? {
            let key = &used.headword.sense;
            let chance = beliefs.chance(&self.store().sense_item(key, dictionary.grade(key)?)?);
            if chance < PROBABLY_KNOWN {
                // Of two words that are used as often, the easier is of more use elsewhere.
                let gain = f64::from(used.count) * (1.0 - chance) * chance.max(0.01).powf(0.3);
                let reason = Motive::Text { title: text.title.clone(), count: used.count };
                gains.push((gain, Candidate { headword: used.headword, reason }));
            }
        }
        gains.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        Ok(Box::new(gains.into_iter().map(|(_, candidate)| candidate)))
    }

    fn known_to_peers<'a>(
        &self,
        dictionary: &'a Dictionary,
        beliefs: &Beliefs,
    ) -> Result<Candidates<'a>> {
        let favour = |sense: u32| beliefs.from_peers[sense as usize];
        let all = 0..beliefs.from_peers.len() as u32;
        let mut favoured: Vec<u32> = all
            .filter(|&sense| favour(sense) > 0.1 && beliefs.evidence.get(sense).is_none())
            .collect();
        favoured.sort_unstable_by(|&a, &b| favour(b).total_cmp(&favour(a)));
        favoured.truncate(PEER_WORDS);
        let teachable = self.store().senses_numbered(&favoured)?.into_iter().filter_map(|sense| {
            let usual = dictionary.teachable(sense.key.lemma())?.headword;
            (usual.sense == sense.key).then_some(usual)
        });
        Ok(because(Motive::Peers, teachable))
    }
}
