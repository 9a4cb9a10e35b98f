//! Builds the data that compares meanings.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use evls::Pos;
use evls::core::ndarray::{Array2, Axis, s};
use evls::core::persist::Writer;
use evls::nlp::similarity::{MeaningSource, Meanings};
use evls_tutor::assess::Marker;
use linfa_linalg::eigh::{EigSort, Eigh};

use crate::sources::wordnet::{SynsetId, WordNet};
use crate::sources::{self, Folders, Map, glove, wordfreq::Frequencies};

/// A lemma gets a vector if it is this common, or has a gloss. So does a name that is ten times as common.
const LEAST_ZIPF: f64 = 2.3;
/// The leading components of GloVe say how common a word is, and not what it means.
const DROPPED_COMPONENTS: usize = 2;

pub fn build(folders: &Folders, out: &Path) -> Result<()> {
    let (english, vectors, frequencies) =
        (evls::english(), glove::read(folders)?, Frequencies::read(folders)?);
    let mut words: BTreeMap<String, bool> = BTreeMap::new();
    for entry in english.entries() {
        let lemma = entry.lemma.to_lowercase();
        let is_wanted =
            frequencies.zipf(&lemma) >= LEAST_ZIPF || english.glosses(entry.id).next().is_some();
        *words.entry(lemma).or_default() |= is_wanted;
    }
    let is_name =
        |word: &&String| english.readings(word).is_empty() && word.chars().all(char::is_alphabetic);
    let names =
        vectors.keys().filter(|word| frequencies.zipf(word) >= LEAST_ZIPF + 1.0).filter(is_name);
    words.extend(names.map(|name| (name.clone(), true)));
    let embedded: Vec<&String> = words
        .iter()
        .filter(|(word, wanted)| **wanted && vectors.contains_key(*word))
        .map(|w| w.0)
        .collect();
    let values =
        centred(Array2::from_shape_fn((embedded.len(), glove::DIMENSIONS), |(row, at)| {
            f64::from(vectors[embedded[row]][at])
        }))?;

    let net = WordNet::read(folders)?;
    let (mut numbers, mut parents, mut all) = (Map::default(), Vec::new(), Vec::new());
    for word in words.keys() {
        let mut source = MeaningSource { word: word.clone(), ..Default::default() };
        source.vector = embedded
            .binary_search(&word)
            .ok()
            .map(|row| std::array::from_fn(|at| values[[row, at]] as f32));
        for id in senses(&net, word) {
            source.senses.push(number(&net, id, &mut numbers, &mut parents));
            let synset = &net.synsets[&id];
            for (links, found) in
                [(&synset.opposites, &mut source.opposites), (&synset.derived, &mut source.family)]
            {
                let own = links.iter().filter(|link| synset.words[link.0] == *word);
                found.extend(
                    own.map(|&(_, other, at)| net.synsets[&other].words[at].to_lowercase()),
                );
                found.retain(|other| other != word && words.contains_key(other));
                found.sort();
                found.dedup();
            }
        }
        all.extend((source.vector.is_some() || !source.senses.is_empty()).then_some(source));
    }
    let mut file = Writer::default();
    file.part(&Meanings::new(&all, &parents))?;
    Ok(file.save(out)?)
}

/// A word's senses in all parts of speech. A late sense of a rare part of speech comes last.
fn senses(net: &WordNet, word: &str) -> Vec<SynsetId> {
    let mut all = Vec::new();
    for pos in [Pos::Noun, Pos::Verb, Pos::Adj, Pos::Adv] {
        let own = net.senses.get(&(word.to_owned(), pos)).into_iter().flatten().zip(1..);
        all.extend(
            own.map(|(&id, rank)| ((net.tagged(word, pos) + 1.0) / f64::from(rank * rank), id)),
        );
    }
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    all.into_iter().map(|(_, id)| id).collect()
}

/// Numbers a synset and those above it.
fn number(
    net: &WordNet,
    id: SynsetId,
    numbers: &mut Map<SynsetId, u32>,
    parents: &mut Vec<Option<u32>>,
) -> u32 {
    if let Some(&known) = numbers.get(&id) {
        return known;
    }
    let own = parents.len();
    numbers.insert(id, own as u32);
    parents.push(None);
    parents[own] = net.synsets[&id].parent.map(|parent| number(net, parent, numbers, parents));
    own as u32
}

fn centred(values: Array2<f64>) -> Result<Array2<f64>> {
    let values = &values - &values.mean_axis(Axis(0)).context("no word has a vector")?;
    let (_, axes) = values.t().dot(&values).eigh()?.sort_eig_desc();
    let leading = axes.slice(s![.., ..DROPPED_COMPONENTS]);
    let mut values = &values - &values.dot(&leading).dot(&leading.t());
    values.rows_mut().into_iter().for_each(|mut row| row /= row.dot(&row).sqrt());
    Ok(values)
}

/// Fits the marker on the model-labelled translations, with the meanings that are built in.
pub fn marker(lexicon: &Path, out: &Path) -> Result<()> {
    let rows =
        sources::rows(&lexicon.join("translations.tsv"), |[reference, translation, mark]| {
            Ok((translation.to_owned(), reference.to_owned(), mark.parse::<f64>()?))
        })?;
    let marked: Vec<_> = rows
        .iter()
        .map(|(translation, reference, mark)| (&**translation, &**reference, *mark))
        .collect();
    Ok(Marker::fit(&marked, 0)?.save(out)?)
}
