//! The settings of TF-IDF, which weighs a term by its count in a document and by its rarity.

use evls_core::{
    Config, Context, Documents, FeatureExtractor, Features, Persist, Result, Training,
};
use serde::{Deserialize, Serialize};

use super::tfidf_fit::Fit;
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
    pub(super) fn weight(self, d: f64, n: f64) -> f64 {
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
        Fit::new(self, texts)?.into_model_and_features()
    }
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
        Ok(Fit::new(self, data.rows())?.model)
    }
}
