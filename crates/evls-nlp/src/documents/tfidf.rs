use std::cmp::Reverse;

use evls_core::{
    Config, Context, Documents, Error, FeatureExtractor, Features, Persist, Result, Training,
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::ngrams::{Counted, NgramCounter};
use super::terms::Terms;
use super::{TfIdfModel, Unit};

/// Sparse TF-IDF. The defaults are those of scikit-learn's `TfidfVectorizer`, and
/// [`TfIdf::article`] is the form of the recommendation article.
///
/// ```
/// use evls_core::Documents;
/// use evls_nlp::documents::TfIdf;
///
/// let texts = Documents::from_iter(["the cell wall", "the stock market"]);
/// let (model, _) = TfIdf::article().fit_apply(&texts)?;
/// assert_eq!(model.terms(), ["cell", "market", "stock", "wall"]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TfIdf {
    /// What n-grams are made of.
    pub unit: Unit,
    /// The shortest and the longest n-grams.
    pub ngrams: (usize, usize),
    /// How a term's count is weighed.
    pub tf: Tf,
    /// How its rarity is weighed.
    pub idf: Idf,
    /// How each row is scaled.
    pub norm: Norm,
    /// A term is kept if it is in this many documents.
    pub min_documents: u32,
    /// A term is kept if tf × idf is above this in some document.
    pub min_weight: Option<f64>,
    /// Only this many terms are kept: the most frequent.
    pub max_terms: Option<usize>,
}

/// The weight of a term that a document of `size` terms has `count` times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tf {
    /// `count`
    Count,
    /// `1 + ln count`
    Log,
    /// `1`
    Binary,
    /// `count / size`
    Share,
}

/// The weight of a term that is in `d` of `n` documents.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Idf {
    /// `1 + ln((n + 1) / (d + 1))`
    Smooth,
    /// `1 + ln(n / d)`
    Unsmoothed,
    /// `ln(n / d)`
    Plain,
}

/// What is 1 in each row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Norm {
    /// The sum of the squares.
    L2,
    /// The sum.
    L1,
    /// Nothing: rows are not scaled.
    None,
}

impl Tf {
    #[inline]
    pub(super) fn weight(self, count: u32, size: usize) -> f64 {
        match self {
            Self::Count => count.into(),
            Self::Log => 1.0 + f64::from(count).ln(),
            Self::Binary => 1.0,
            Self::Share => f64::from(count) / size as f64,
        }
    }
}

impl Idf {
    fn weight(self, d: f64, n: f64) -> f64 {
        match self {
            Self::Smooth => 1.0 + ((n + 1.0) / (d + 1.0)).ln(),
            Self::Unsmoothed => 1.0 + (n / d).ln(),
            Self::Plain => (n / d).ln(),
        }
    }
}

impl Default for TfIdf {
    fn default() -> Self {
        Self {
            unit: Unit::Words,
            ngrams: (1, 1),
            tf: Tf::Count,
            idf: Idf::Smooth,
            norm: Norm::L2,
            min_documents: 1,
            min_weight: None,
            max_terms: None,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Usage {
    documents: u32,
    count: u64,
    highest_tf: f64,
}

/// The documents of one thread, which numbers terms in its own way.
struct Shard {
    terms: Terms,
    usage: Vec<Usage>,
    rows: Vec<Counted>,
}

impl TfIdf {
    /// `count / size × ln(n / d)`, keeping the feature words: those above 0.01 in some document.
    pub fn article() -> Self {
        Self {
            tf: Tf::Share,
            idf: Idf::Plain,
            norm: Norm::None,
            min_weight: Some(0.01),
            ..Self::default()
        }
    }

    /// Fits, and gives the features of the same documents, reading them only once.
    pub fn fit_apply(&self, texts: &Documents) -> Result<(TfIdfModel, Features)> {
        let (model, shards) = self.learn(texts)?;
        let rows = shards.into_par_iter().flat_map(|(rows, columns)| {
            let model = &model;
            rows.into_par_iter().map(move |row| model.weigh(row, |term| columns[term as usize]))
        });
        let features = model.features(&rows.collect::<Vec<_>>())?;
        Ok((model, features))
    }

    fn count(&self, texts: &[String]) -> Shard {
        let (mut terms, mut usage) = (Terms::default(), Vec::new());
        let mut counter = NgramCounter::new(self.unit, self.ngrams);
        let count = |text: &String| {
            let row = counter.count(text, |term| Some(terms.add(term)));
            usage.resize(terms.len(), Usage::default());
            for &(term, count) in &row.cells {
                let usage = &mut usage[term as usize];
                usage.documents += 1;
                usage.count += u64::from(count);
                if self.min_weight.is_some() {
                    usage.highest_tf = usage.highest_tf.max(self.tf.weight(count, row.size));
                }
            }
            row
        };
        let rows = texts.iter().map(count).collect();
        Shard { terms, usage, rows }
    }

    /// The model, and each shard's rows with the column of each of its terms.
    #[expect(clippy::type_complexity)]
    fn learn(
        &self,
        texts: &Documents,
    ) -> Result<(TfIdfModel, Vec<(Vec<Counted>, Vec<Option<u32>>)>)> {
        self.check()?;
        let each = texts.len().div_ceil(rayon::current_num_threads()).max(1);
        let shards: Vec<Shard> = texts.par_chunks(each).map(|texts| self.count(texts)).collect();
        // Sorting brings together each term's places in all the shards.
        let mut places: Vec<(u64, u32, u32)> = Vec::new();
        for (shard, at) in shards.iter().zip(0..) {
            places
                .extend(shard.terms.words.iter().zip(0..).map(|(word, id)| (prefix(word), at, id)));
        }
        let word =
            |place: &(u64, u32, u32)| &shards[place.1 as usize].terms.words[place.2 as usize];
        places.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| word(a).cmp(word(b))));
        let mut kept = Vec::new();
        for same in places.chunk_by(|a, b| a.0 == b.0 && word(a) == word(b)) {
            let parts =
                || same.iter().map(|place| shards[place.1 as usize].usage[place.2 as usize]);
            let documents: u32 = parts().map(|part| part.documents).sum();
            let idf = self.idf.weight(documents.into(), texts.len() as f64);
            let is_heavy = |cut| parts().any(|part| part.highest_tf * idf > cut);
            if documents >= self.min_documents && self.min_weight.is_none_or(is_heavy) {
                kept.push((same, idf, parts().map(|part| part.count).sum::<u64>()));
            }
        }
        if let Some(most) = self.max_terms {
            kept.sort_by_key(|term| Reverse(term.2));
            kept.truncate(most);
            kept.sort_by_key(|term| word(&term.0[0]));
        }
        if kept.is_empty() {
            let problem =
                "no term is left; give more documents, or lower `min_documents` or `min_weight`";
            return Err(Error::data(self.name(), problem));
        }
        let mut columns: Vec<_> =
            shards.iter().map(|shard| vec![None; shard.terms.len()]).collect();
        for ((same, ..), column) in kept.iter().zip(0..) {
            same.iter().for_each(|&(_, at, id)| columns[at as usize][id as usize] = Some(column));
        }
        let terms = kept.iter().map(|term| word(&term.0[0]).clone()).collect();
        let model = TfIdfModel::new(self.clone(), terms, kept.iter().map(|term| term.1).collect());
        Ok((model, shards.into_par_iter().map(|shard| shard.rows).zip(columns).collect()))
    }
}

/// A number that sorts as the first bytes of `word` do.
fn prefix(word: &str) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|at| word.as_bytes().get(at).copied().unwrap_or(0)))
}

impl Config for TfIdf {
    fn name(&self) -> &'static str {
        TfIdfModel::NAME
    }

    fn check(&self) -> Result<()> {
        let (least, most) = self.ngrams;
        self.require(
            1 <= least && least <= most && most <= 8,
            "`ngrams` must run from low to high, within 1 to 8",
        )?;
        self.require(self.min_weight.is_none_or(f64::is_finite), "`min_weight` must be finite")?;
        self.require(self.max_terms != Some(0), "`max_terms` must be at least 1")
    }
}

impl FeatureExtractor for TfIdf {
    type In = Documents;
    type Out = Features;
    type Fitted = TfIdfModel;

    fn fit(&self, data: &Training<Documents>, _: &Context) -> Result<TfIdfModel> {
        data.require_rows(self.name())?;
        self.learn(data.rows()).map(|(model, _)| model)
    }
}
