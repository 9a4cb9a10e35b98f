//! Matrices of how often words come together in documents.

use std::sync::{Arc, OnceLock};

use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::{
    Apply, Config, Context, Documents, Error, FeatureExtractor, Features, Persist, Result,
    SparseMatrix, Targets, Training,
};
use rayon::prelude::*;
use serde::Deserialize;

use super::Unit;
use super::ngrams::{Counted, NgramCounter};
use super::numbered::Numbered;
use super::pair_counter::PairCounter;
use super::pairs::{Pair, Pairs, pmi};
use super::terms::Terms;

/// Counts how often words come together, in all the documents and in each class of the targets.
///
/// As a stage, it describes a document by the mean positive PMI (pointwise mutual information)
/// of its words with every word.
///
/// ```
/// use evls_core::{Context, Documents, FeatureExtractor, Targets, Training};
/// use evls_nlp::documents::Cooccurrence;
///
/// let texts = Documents::from_iter(["cell wall", "wall street", "wall of the cell"]);
/// let data = Training::labelled(texts, Targets::classes(["biology", "business"], [0, 1, 0])?)?;
/// let matrix = Cooccurrence::default().fit(&data, &Context::default())?;
/// assert_eq!(matrix.words()[..2], ["wall", "cell"]);
/// assert_eq!(matrix.counts(Some("biology"))?.to_dense()[[0, 1]], 2.0);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cooccurrence {
    /// When two words are together.
    pub span: Span,
    /// A word is kept if it is used this often.
    pub min_count: u64,
    /// Only this many words are kept: the most frequent.
    pub max_words: usize,
}

/// When two words are together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Span {
    /// Once for each document that has both, as in the recommendation article.
    Document,
    /// Each time that they are at most this many kept words apart.
    Window(usize),
}

/// A fitted [`Cooccurrence`]: symmetric sparse matrices whose diagonal is zero.
#[derive(Debug, Clone)]
pub struct CooccurrenceMatrix {
    terms: Terms,
    categories: Vec<String>,
    /// One for each category, or one in all if there are none.
    pairs: Vec<Pairs>,
    /// The PMI over all the categories. It is worked out when it is first needed.
    whole_pmi: OnceLock<SparseMatrix>,
}

impl Default for Cooccurrence {
    fn default() -> Self {
        Self { span: Span::Window(5), min_count: 1, max_words: 5000 }
    }
}

impl Config for Cooccurrence {
    fn name(&self) -> &'static str {
        CooccurrenceMatrix::NAME
    }

    fn check(&self) -> Result<()> {
        self.require(
            matches!(self.span, Span::Document | Span::Window(1..=100)),
            "a `window` must be from 1 to 100",
        )?;
        self.require(self.max_words > 1, "`max_words` must be at least 2")
    }
}

impl FeatureExtractor for Cooccurrence {
    type In = Documents;
    type Out = Features;
    type Fitted = CooccurrenceMatrix;

    fn fit(&self, data: &Training<Documents>, _: &Context) -> Result<CooccurrenceMatrix> {
        self.check()?;
        data.require_rows(self.name())?;
        let Numbered { terms, documents, .. } =
            Numbered::new(self.name(), data.rows(), self.min_count, self.max_words)?;
        let categories = data
            .targets()
            .and_then(Targets::class_names)
            .map_or(Vec::new(), |names| names.to_vec());
        let labels = data.targets().and_then(Targets::labels);
        let mut counter = PairCounter::default();
        for (row, mut words) in documents.into_iter().enumerate() {
            let window = match self.span {
                Span::Window(window) => window,
                Span::Document => {
                    words.sort_unstable();
                    words.dedup();
                    words.len()
                }
            };
            let category = labels.as_ref().map_or(0, |labels| labels[row]);
            counter.add_windows(category, &words, window);
        }
        let pairs = counter.finish(categories.len().max(1));
        Ok(CooccurrenceMatrix { terms, categories, pairs, whole_pmi: OnceLock::new() })
    }
}

impl CooccurrenceMatrix {
    /// The word of each row and column, the commonest first.
    pub fn words(&self) -> &[String] {
        &self.terms.words
    }

    /// The counts in one category, or in all.
    pub fn counts(&self, category: Option<&str>) -> Result<SparseMatrix> {
        self.matrix(&self.pairs(category)?, |pair| pair.count as f64)
    }

    /// The pointwise mutual information, in nats, of the pairs that were seen.
    pub fn pmi(&self, category: Option<&str>) -> Result<SparseMatrix> {
        let pairs = self.pairs(category)?;
        let totals = pairs.totals(self.terms.len());
        let all = totals.iter().sum();
        self.matrix(&pairs, |pair| {
            pmi(pair.count, (totals[pair.low as usize], totals[pair.high as usize]), all)
        })
    }

    fn pairs(&self, category: Option<&str>) -> Result<Pairs> {
        let Some(category) = category else { return Ok(Pairs::sum(&self.pairs)) };
        let unknown = || {
            let problem =
                format!("`{category}` is no category; use one of: {}", self.categories.join(", "));
            Error::data(Self::NAME, problem)
        };
        let at = self.categories.iter().position(|name| name == category).ok_or_else(unknown)?;
        Ok(self.pairs[at].clone())
    }

    fn matrix(&self, pairs: &Pairs, value: impl Fn(Pair) -> f64) -> Result<SparseMatrix> {
        let mut rows = vec![Vec::new(); self.terms.len()];
        for pair in pairs.among(self.terms.len()) {
            rows[pair.low as usize].push((pair.high, value(pair)));
            rows[pair.high as usize].push((pair.low, value(pair)));
        }
        SparseMatrix::from_sorted_rows(rows.len() as u32, &rows)
    }

    fn whole_pmi(&self) -> Result<&SparseMatrix> {
        if let Some(pmi) = self.whole_pmi.get() {
            return Ok(pmi);
        }
        let pmi = self.pmi(None)?;
        Ok(self.whole_pmi.get_or_init(|| pmi))
    }
}

/// The mean of the rows of a document's words in `pmi`, with negative values taken as zero.
fn mean_positive_pmi(pmi: &SparseMatrix, document: &Counted) -> Vec<(u32, f64)> {
    let mut means = vec![0.0; pmi.width()];
    for &(word, count) in &document.cells {
        let share = f64::from(count) / document.size as f64;
        for (other, value) in pmi.row(word as usize) {
            means[other] += share * value.max(0.0);
        }
    }
    (0..).zip(means).filter(|&(_, mean)| mean > 0.0).collect()
}

impl Apply<Documents, Features> for CooccurrenceMatrix {
    fn apply(&self, texts: &Documents) -> Result<Features> {
        let pmi = self.whole_pmi()?;
        let describe = |counter: &mut NgramCounter, text: &String| {
            mean_positive_pmi(pmi, &counter.count(text, |term| self.terms.get(term)))
        };
        let rows: Vec<_> = texts
            .par_iter()
            .map_init(|| NgramCounter::new(Unit::Words, (1, 1)), describe)
            .collect();
        let names: Arc<[String]> = self.words().iter().map(|word| format!("near.{word}")).collect();
        Features::sparse(names, SparseMatrix::from_sorted_rows(pmi.width() as u32, &rows)?)
    }
}

impl Persist for CooccurrenceMatrix {
    const NAME: &'static str = "cooccurrence";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&(self.words(), &self.categories))?;
        for pairs in &self.pairs {
            pairs.write(out)?;
        }
        Ok(())
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let (words, categories): (Vec<String>, Vec<String>) = input.value()?;
        let pairs =
            (0..categories.len().max(1)).map(|_| Pairs::read(input)).collect::<Result<_>>()?;
        let terms: Terms = words.iter().collect();
        require_consistent::<Self>(terms.len() == words.len())?;
        Ok(Self { terms, categories, pairs, whole_pmi: OnceLock::new() })
    }
}
