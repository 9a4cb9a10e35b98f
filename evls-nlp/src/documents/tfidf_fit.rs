//! Fits TF-IDF: counts the documents on all threads, and chooses the terms.

use std::cmp::Reverse;

use evls_core::{Config, Documents, Error, Features, Result};
use rayon::prelude::*;

use super::ngrams::{Counted, NgramCounter};
use super::terms::Terms;
use super::{TfIdf, TfIdfModel};

/// A fitted model, with the counts of its documents so that they need not be read again.
pub struct Fit {
    pub model: TfIdfModel,
    /// For each shard, the counts of its documents.
    rows: Vec<Vec<Counted>>,
    /// For each shard, the column of each of its terms that was kept.
    columns: Vec<Vec<Option<u32>>>,
}

/// The documents of one thread, which numbers terms in its own way.
#[derive(Default)]
struct Shard {
    terms: Terms,
    usage: Vec<TermUsage>,
    rows: Vec<Counted>,
}

/// How much one shard uses a term.
#[derive(Clone, Copy, Default)]
struct TermUsage {
    documents: u32,
    count: u64,
    highest_tf: f64,
}

/// Where one shard has a term.
struct Place {
    /// The term's [`prefix`], which settles most comparisons without a look at its text.
    prefix: u64,
    shard: u32,
    term: u32,
}

/// A term that gets a column.
struct KeptTerm<'p> {
    /// One for each shard that has it.
    places: &'p [Place],
    idf: f64,
    count: u64,
}

impl Fit {
    pub fn new(settings: &TfIdf, texts: &Documents) -> Result<Self> {
        settings.check()?;
        let per_thread = texts.len().div_ceil(rayon::current_num_threads()).max(1);
        let shards: Vec<Shard> =
            texts.par_chunks(per_thread).map(|texts| Shard::count(settings, texts)).collect();
        let places = sorted_places(&shards);
        let kept = choose_terms(settings, &shards, &places, texts.len());
        if kept.is_empty() {
            let problem =
                "no term is left; give more documents, or lower `min_documents` or `min_weight`";
            return Err(Error::data(settings.name(), problem));
        }
        let mut columns: Vec<_> =
            shards.iter().map(|shard| vec![None; shard.terms.len()]).collect();
        for (term, column) in kept.iter().zip(0..) {
            for place in term.places {
                columns[place.shard as usize][place.term as usize] = Some(column);
            }
        }
        let terms = kept.iter().map(|term| term.places[0].text(&shards).to_owned()).collect();
        let idf = kept.iter().map(|term| term.idf).collect();
        let model = TfIdfModel::new(settings.clone(), terms, idf);
        let rows = shards.into_par_iter().map(|shard| shard.rows).collect();
        Ok(Self { model, rows, columns })
    }

    /// The model, and the features of the documents that it was fitted on.
    pub fn into_model_and_features(self) -> Result<(TfIdfModel, Features)> {
        let Self { model, rows, columns } = self;
        let weighed = rows.into_par_iter().zip(columns).flat_map(|(rows, columns)| {
            let model = &model;
            rows.into_par_iter().map(move |row| model.weigh(row, |term| columns[term as usize]))
        });
        let features = model.features(&weighed.collect::<Vec<_>>())?;
        Ok((model, features))
    }
}

impl Shard {
    fn count(settings: &TfIdf, texts: &[String]) -> Self {
        let mut shard = Self { rows: Vec::with_capacity(texts.len()), ..Self::default() };
        let mut counter = NgramCounter::new(settings.unit, settings.ngrams);
        for text in texts {
            let row = counter.count(text, |term| Some(shard.terms.add(term)));
            shard.usage.resize(shard.terms.len(), TermUsage::default());
            for &(term, count) in &row.cells {
                let usage = &mut shard.usage[term as usize];
                usage.documents += 1;
                usage.count += u64::from(count);
                if settings.min_weight.is_some() {
                    usage.highest_tf = usage.highest_tf.max(settings.tf.weight(count, row.size));
                }
            }
            shard.rows.push(row);
        }
        shard
    }
}

impl Place {
    fn text<'s>(&self, shards: &'s [Shard]) -> &'s str {
        &shards[self.shard as usize].terms.words[self.term as usize]
    }

    fn usage(&self, shards: &[Shard]) -> TermUsage {
        shards[self.shard as usize].usage[self.term as usize]
    }
}

/// A number that sorts as the first bytes of `word` do.
fn prefix(word: &str) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|at| word.as_bytes().get(at).copied().unwrap_or(0)))
}

/// The terms of all the shards in alphabetical order, which brings each term's places together.
fn sorted_places(shards: &[Shard]) -> Vec<Place> {
    let mut places = Vec::new();
    for (Shard { terms, .. }, shard) in shards.iter().zip(0..) {
        let numbered = terms.words.iter().zip(0..);
        places.extend(numbered.map(|(word, term)| Place { prefix: prefix(word), shard, term }));
    }
    places.par_sort_unstable_by(|a, b| {
        a.prefix.cmp(&b.prefix).then_with(|| a.text(shards).cmp(b.text(shards)))
    });
    places
}

/// The terms that pass the limits of `settings`, in alphabetical order.
fn choose_terms<'p>(
    settings: &TfIdf,
    shards: &[Shard],
    sorted: &'p [Place],
    all_documents: usize,
) -> Vec<KeptTerm<'p>> {
    let is_same_term =
        |a: &Place, b: &Place| a.prefix == b.prefix && a.text(shards) == b.text(shards);
    let mut kept = Vec::new();
    for places in sorted.chunk_by(is_same_term) {
        let usages = || places.iter().map(|place| place.usage(shards));
        let documents: u32 = usages().map(|usage| usage.documents).sum();
        let idf = settings.idf.weight(documents.into(), all_documents as f64);
        let weighs_over = |least| usages().any(|usage| usage.highest_tf * idf > least);
        if documents >= settings.min_documents && settings.min_weight.is_none_or(weighs_over) {
            kept.push(KeptTerm { places, idf, count: usages().map(|usage| usage.count).sum() });
        }
    }
    if let Some(most) = settings.max_terms {
        kept.sort_by_key(|term| Reverse(term.count));
        kept.truncate(most);
        kept.sort_by_key(|term| term.places[0].text(shards));
    }
    kept
}
