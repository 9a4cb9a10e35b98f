//! Builds the data that compares meanings.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use evls::core::ndarray::{Array2, Axis, s};
use evls::core::persist::Writer;
use evls::nlp::Language;
use evls::nlp::similarity::{MeaningSource, Meanings};
use linfa_linalg::eigh::{EigSort, Eigh};

use crate::sources::wordnet::{Link, OPEN_CLASSES, Synset, SynsetId, WordNet};
use crate::sources::{Folders, Map, glove, wordfreq::Frequencies};

/// A lemma gets a vector if it is this common, or has a gloss. So does a name that is ten times as common.
const LEAST_ZIPF: f64 = 2.3;
/// The leading components of GloVe say how common a word is, and not what it means.
const DROPPED_COMPONENTS: usize = 2;

pub fn build(folders: &Folders, english: &Language, out: &Path) -> Result<()> {
    let vectors = glove::read(folders)?;
    let words = choose_words(english, &Frequencies::read(folders)?, &vectors);
    let embedded: Vec<&String> = words
        .iter()
        .filter(|&(word, &wants_vector)| wants_vector && vectors.contains_key(word))
        .map(|(word, _)| word)
        .collect();
    let raw = Array2::from_shape_fn((embedded.len(), glove::DIMENSIONS), |(row, at)| {
        f64::from(vectors[embedded[row]][at])
    });
    let values = centred_unit_vectors(raw)?;

    let net = WordNet::read(folders)?;
    let mut hierarchy = Hierarchy::default();
    let mut all = Vec::new();
    for word in words.keys() {
        let mut source = MeaningSource { word: word.clone(), ..Default::default() };
        if let Ok(row) = embedded.binary_search(&word) {
            source.vector = Some(std::array::from_fn(|at| values[[row, at]] as f32));
        }
        for id in senses(&net, word) {
            source.senses.push(hierarchy.number(&net, id));
            let synset = &net.synsets[&id];
            source.opposites.extend(linked_words(&net, synset, &synset.opposites, word));
            source.family.extend(linked_words(&net, synset, &synset.derived, word));
        }
        for linked in [&mut source.opposites, &mut source.family] {
            linked.retain(|other| other != word && words.contains_key(other));
            linked.sort();
            linked.dedup();
        }
        if source.vector.is_some() || !source.senses.is_empty() {
            all.push(source);
        }
    }
    let mut file = Writer::default();
    file.part(&Meanings::new(&all, &hierarchy.parents))?;
    Ok(file.save(out)?)
}

/// Every lemma and every common name, in lower case, with whether it is to get a vector.
fn choose_words(
    english: &Language,
    frequencies: &Frequencies,
    vectors: &Map<String, Vec<f32>>,
) -> BTreeMap<String, bool> {
    let mut words: BTreeMap<String, bool> = BTreeMap::new();
    for entry in english.entries() {
        let lemma = entry.lemma.to_lowercase();
        let wants_vector =
            frequencies.zipf(&lemma) >= LEAST_ZIPF || english.glosses(entry.id).next().is_some();
        *words.entry(lemma).or_default() |= wants_vector;
    }
    for word in vectors.keys().filter(|word| frequencies.zipf(word) >= LEAST_ZIPF + 1.0) {
        let is_name = english.readings(word).is_empty() && word.chars().all(char::is_alphabetic);
        if is_name {
            words.insert(word.clone(), true);
        }
    }
    words
}

/// A word's senses in all parts of speech. A late sense of a rare part of speech comes last.
fn senses(net: &WordNet, word: &str) -> Vec<SynsetId> {
    let mut weighted = Vec::new();
    for pos in OPEN_CLASSES {
        let Some(ids) = net.senses.get(&(word.to_owned(), pos)) else { continue };
        for (&id, rank) in ids.iter().zip(1..) {
            let weight = (net.tagged(word, pos) + 1.0) / f64::from(rank * rank);
            weighted.push((weight, id));
        }
    }
    weighted.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    weighted.into_iter().map(|(_, id)| id).collect()
}

/// Where those of a synset's `links` lead that start at `word`, in lower case.
fn linked_words(net: &WordNet, synset: &Synset, links: &[Link], word: &str) -> Vec<String> {
    let own = links.iter().filter(|link| synset.words[link.from_word] == word);
    own.map(|link| net.target(link).to_lowercase()).collect()
}

/// The synsets that are shipped, numbered in the order in which they were met.
#[derive(Default)]
struct Hierarchy {
    numbers: Map<SynsetId, u32>,
    /// For each number, that of the more general synset.
    parents: Vec<Option<u32>>,
}

impl Hierarchy {
    /// Numbers a synset and those above it.
    fn number(&mut self, net: &WordNet, id: SynsetId) -> u32 {
        if let Some(&known) = self.numbers.get(&id) {
            return known;
        }
        let own = self.parents.len();
        self.numbers.insert(id, own as u32);
        self.parents.push(None);
        if let Some(parent) = net.synsets[&id].parent {
            self.parents[own] = Some(self.number(net, parent));
        }
        own as u32
    }
}

/// Takes away the mean and the leading components, and scales each row to length 1.
fn centred_unit_vectors(values: Array2<f64>) -> Result<Array2<f64>> {
    let values = &values - &values.mean_axis(Axis(0)).context("no word has a vector")?;
    let (_, axes) = values.t().dot(&values).eigh()?.sort_eig_desc();
    let leading = axes.slice(s![.., ..DROPPED_COMPONENTS]);
    let mut values = &values - &values.dot(&leading).dot(&leading.t());
    for mut row in values.rows_mut() {
        row /= row.dot(&row).sqrt();
    }
    Ok(values)
}
