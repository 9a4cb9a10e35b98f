//! The names of the measures, and their values for one pair of sentences.

use std::ops::Index;

use evls_core::{Features, Result};

/// Declares [`Measure`] and its list from the same names, so that the two cannot differ.
macro_rules! measures {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// One way to compare a sentence with a second, such as an answer with its reference, or a
        /// text with a hypothesis. Rare words count for more than common ones.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Measure { $($(#[$doc])* $name,)* }

        impl Measure {
            /// Every measure.
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

measures! {
    /// The cosine, over the joint word set, of WordNet path and depth similarities (Li and others, 2006).
    WordNet,
    /// Their word-order similarity.
    WordOrder,
    /// The cosine of the mean word vectors.
    Embedding,
    /// The cosine of the letter triples.
    LetterCosine,
    /// The F-score of letter n-grams (chrF).
    Letters,
    /// The F-score of word n-grams.
    Ngrams,
    /// The share of the second sentence whose lemmas are in the first.
    Recall,
    /// The share of the first whose lemmas are in the second.
    Precision,
    /// As `Recall`, with partial credit for near words.
    SoftRecall,
    /// As `Precision`, with partial credit for near words.
    SoftPrecision,
    /// The harmonic mean of those two.
    SoftOverlap,
    /// The share of the second that the first has in the same order.
    InOrder,
    /// Of the second's neighbouring words that the first has, the share that are still neighbours.
    Neighbours,
    /// As `Neighbours`, with up to three words between them.
    Proximity,
    /// The log of how much of the second has no match.
    Missing,
    /// The log of how much of the first has no match.
    Added,
    /// The share of the second's numbers that the first lacks.
    MissingNumbers,
    /// The share of the second's names that the first lacks.
    MissingNames,
    /// 1 if a word of one is the opposite of a word of the other.
    Opposite,
    /// 1 if the two differ in an odd number of negations and opposites, so that one denies the other.
    Denial,
    /// The share of the second that the first has replaced, in the same place, by unrelated words.
    Replaced,
    /// The share of the first's words that are in another form than in the second, or in none that exists.
    WrongForms,
    /// How much commoner the first's word pairs are than the second's.
    Fluency,
    /// How far the log of the ratio of their lengths is from 0.
    LengthGap,
    /// The log of the length of the second.
    Length,
}

/// Every [`Measure`] of two sentences.
#[derive(Debug, Clone, PartialEq)]
pub struct Measures(pub(super) Vec<f64>);

impl Index<Measure> for Measures {
    type Output = f64;

    fn index(&self, measure: Measure) -> &f64 {
        &self.0[measure as usize]
    }
}

impl Measures {
    /// A row for each pair, with the `chosen` measures as columns.
    pub fn features(pairs: &[Self], chosen: &[Measure]) -> Result<Features> {
        let names: Vec<String> = chosen.iter().map(|measure| format!("{measure:?}")).collect();
        Features::from_rows(
            names,
            pairs.iter().flat_map(|pair| chosen.iter().map(|&measure| pair[measure])).collect(),
        )
    }
}
