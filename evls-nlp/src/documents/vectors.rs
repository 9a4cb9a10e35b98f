//! Word vectors, and the words that they put near each other.

use evls_core::ndarray::{Array1, Array2, ArrayView1};
use evls_core::persist::{Blob, Reader, Writer, require_consistent};
use evls_core::{Apply, Documents, Error, Features, Persist, Result};

use super::split::each_word;
use super::terms::Terms;

/// A vector for each of some words. As a stage, it gives a document the mean of its words' vectors.
///
/// ```
/// use evls_core::ndarray::array;
/// use evls_nlp::documents::WordVectors;
///
/// let vectors = WordVectors::new(["cat", "dog", "tax"], array![[1.0, 0.1], [1.0, 0.3], [0.0, 1.0]])?;
/// assert_eq!(vectors.nearest("cat", 1)[0].0, "dog");
/// assert!(vectors.similarity("cat", "tax") < Some(0.2));
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct WordVectors {
    terms: Terms,
    values: Array2<f32>,
    /// The Euclidean length of each row, kept above zero so that it can divide.
    lengths: Array1<f32>,
}

impl WordVectors {
    /// Takes a row of `values` for each word. No word may come twice.
    pub fn new(
        words: impl IntoIterator<Item = impl AsRef<str>>,
        values: Array2<f32>,
    ) -> Result<Self> {
        let terms: Terms = words.into_iter().collect();
        if terms.len() != values.nrows() {
            return Err(Error::data(
                "word vectors",
                "a word is missing or comes twice; give one for each vector",
            ));
        }
        if !values.iter().all(|value| value.is_finite()) {
            let problem = "a value is not finite; if they were just trained, lower `rate`";
            return Err(Error::data("word vectors", problem));
        }
        let lengths =
            values.rows().into_iter().map(|row| row.dot(&row).sqrt().max(1e-15)).collect();
        Ok(Self { terms, values, lengths })
    }

    /// The words, in their order.
    pub fn words(&self) -> &[String] {
        &self.terms.words
    }

    /// The length of every vector.
    pub fn dimensions(&self) -> usize {
        self.values.ncols()
    }

    fn row(&self, word: &str) -> Option<usize> {
        let row = self.terms.get(word).or_else(|| self.terms.get(&*word.to_lowercase()))?;
        Some(row as usize)
    }

    /// The vector of a word as it is written, or else in lower case.
    pub fn get(&self, word: &str) -> Option<ArrayView1<'_, f32>> {
        Some(self.values.row(self.row(word)?))
    }

    fn cosine(&self, a: usize, b: usize) -> f32 {
        (self.values.row(a).dot(&self.values.row(b)) / self.lengths[a] / self.lengths[b])
            .clamp(-1.0, 1.0)
    }

    /// The cosine of two words' vectors.
    pub fn similarity(&self, a: &str, b: &str) -> Option<f32> {
        Some(self.cosine(self.row(a)?, self.row(b)?))
    }

    /// The `count` other words with the highest cosines. An unknown word has none.
    pub fn nearest(&self, word: &str, count: usize) -> Vec<(&str, f32)> {
        let Some(own) = self.row(word) else { return Vec::new() };
        let others = (0..self.terms.len()).filter(|&row| row != own);
        let mut all: Vec<_> =
            others.map(|row| (self.words()[row].as_str(), self.cosine(own, row))).collect();
        let order = |(a, a_cosine): &(&str, f32), (b, b_cosine): &(&str, f32)| {
            b_cosine.total_cmp(a_cosine).then(a.cmp(b))
        };
        if count < all.len() {
            all.select_nth_unstable_by(count, order);
            all.truncate(count);
        }
        all.sort_unstable_by(order);
        all
    }
}

impl Apply<Documents, Features> for WordVectors {
    fn apply(&self, texts: &Documents) -> Result<Features> {
        let mut means = Array2::zeros((texts.len(), self.dimensions()));
        for (text, mut mean) in texts.iter().zip(means.rows_mut()) {
            let mut words = 0.0;
            each_word(text, |term| {
                if let Some(row) = self.terms.get(term) {
                    mean.zip_mut_with(&self.values.row(row as usize), |sum, &value| {
                        *sum += f64::from(value)
                    });
                    words += 1.0;
                }
            });
            mean /= f64::max(words, 1.0);
        }
        Features::dense(
            (0..self.dimensions()).map(|at| format!("vector.{at}")).collect::<Vec<_>>(),
            means,
        )
    }
}

impl Persist for WordVectors {
    const NAME: &'static str = "word2vec";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&(self.words(), self.dimensions()))?;
        out.blob(&self.values.iter().flat_map(|value| value.to_le_bytes()).collect::<Blob>())
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let (words, dimensions): (Vec<String>, usize) = input.value()?;
        let values = input.blob()?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let values = Array2::from_shape_vec((words.len(), dimensions), values);
        require_consistent::<Self>(
            values.is_ok() && dimensions <= super::vector_files::MOST_DIMENSIONS,
        )?;
        Self::new(words, values.unwrap_or_default())
    }
}
