//! Word vectors from pair counts: the leading eigenvectors of the matrix of positive PMI.
//!
//! PMI, or pointwise mutual information, is the log of how much more often two words meet than
//! they would by chance.

use evls_core::ndarray::{Array1, Array2, Axis, s};
use evls_core::{Context, Error, Result, seeded};
use linfa_linalg::eigh::Eigh;
use rand::Rng;
use rayon::prelude::*;

use super::Corpus;
use crate::documents::WordVectors;
use crate::documents::pairs::{Pairs, pmi};

const DIMENSIONS: usize = 200;
const MOST_WORDS: usize = 60_000;
/// Past this many pairs the rarest are left out, which bounds the time and the memory.
const MOST_PAIRS: usize = 12_000_000;
const ITERATIONS: usize = 3;
/// Pairs that were seen this often are never left out.
const ALWAYS_KEPT: usize = 63;
/// Rows are summed this many at a time, so that rounding stays small.
const ROWS_PER_PART: usize = 2048;

/// The `(column, value)` cells of each row.
type SparseRows = Vec<Vec<(u32, f32)>>;

impl Corpus {
    /// Works out word vectors from the pair counts. Unlike word2vec's, they need no text, so a
    /// corpus that was merged or added to has the same vectors as one that was built at once.
    pub fn with_vectors(self, cx: &Context) -> Result<Self> {
        let size: u64 = self.categories.iter().map(|category| category.words).sum();
        let least_uses = (size / 20_000).clamp(1, 3);
        let common =
            self.records.partition_point(|record| record.total_usage().count >= least_uses);
        let rows = positive_pmi(&Pairs::sum(&self.pairs), common.min(MOST_WORDS));
        let paired: Vec<usize> = (0..rows.len()).filter(|&word| !rows[word].is_empty()).collect();
        if paired.is_empty() {
            return Ok(Self { vectors: WordVectors::default(), ..self });
        }
        let dimensions = DIMENSIONS.min(paired.len().div_ceil(8)).max(2);
        let values = leading_vectors(&rows, dimensions, cx)?;
        let words = paired.iter().map(|&word| &self.terms.words[word]);
        Ok(Self { vectors: WordVectors::new(words, values.select(Axis(0), &paired))?, ..self })
    }
}

/// How often a pair must have been seen, so that at most [`MOST_PAIRS`] are kept.
fn least_pair_count(pairs: &Pairs, words: usize) -> u64 {
    let mut pairs_with_count = [0; ALWAYS_KEPT + 1];
    for pair in pairs.among(words) {
        pairs_with_count[pair.count.min(ALWAYS_KEPT as u64) as usize] += 1;
    }
    let keeps_few_enough =
        |&least: &usize| pairs_with_count[least..].iter().sum::<usize>() <= MOST_PAIRS;
    (1..ALWAYS_KEPT).find(keeps_few_enough).unwrap_or(ALWAYS_KEPT) as u64
}

/// The symmetric matrix of the first `words` words' PMI, where that is above zero.
fn positive_pmi(pairs: &Pairs, words: usize) -> SparseRows {
    let least = least_pair_count(pairs, words);
    let totals = pairs.totals(words);
    let all = totals.iter().sum();
    let mut rows = vec![Vec::new(); words];
    for pair in pairs.among(words).filter(|pair| pair.count >= least) {
        let totals = (totals[pair.low as usize], totals[pair.high as usize]);
        // PMI overrates what was seen once or twice, and this discounts it.
        let weight = pmi(pair.count, totals, all) * pair.count as f64 / (pair.count as f64 + 1.0);
        if weight > 0.0 {
            rows[pair.low as usize].push((pair.high, weight as f32));
            rows[pair.high as usize].push((pair.low, weight as f32));
        }
    }
    rows
}

/// Adds to `sum` the rows of `dense` that `cells` name, each times its weight.
#[inline(always)]
fn add_rows(sum: &mut [f32], cells: &[(u32, f32)], dense: &[f32]) {
    let width = sum.len();
    for &(column, weight) in cells {
        for (sum, value) in sum.iter_mut().zip(&dense[column as usize * width..]) {
            *sum += weight * value;
        }
    }
}

/// The matrix product `rows × dense`, on all threads.
fn product(rows: &SparseRows, dense: &Array2<f32>) -> Array2<f32> {
    let mut result = Array2::zeros(dense.raw_dim());
    let dense = dense.as_standard_layout();
    if let (Some(sums), Some(values)) = (result.as_slice_mut(), dense.as_slice()) {
        sums.par_chunks_mut(dense.ncols()).zip(rows).for_each(|(sum, cells)| {
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || add_rows(sum, cells, values),
            );
        });
    }
    result
}

/// `xᵀ × x`: the dot product of each column with each.
fn gram_matrix(x: &Array2<f32>) -> Array2<f64> {
    let parts: Vec<_> = (0..x.nrows())
        .step_by(ROWS_PER_PART)
        .map(|start| x.slice(s![start..x.nrows().min(start + ROWS_PER_PART), ..]))
        .collect();
    let grams: Vec<_> = parts.par_iter().map(|part| part.t().dot(part).mapv(f64::from)).collect();
    grams.iter().fold(Array2::zeros((x.ncols(), x.ncols())), |sum, part| sum + part)
}

/// Turns the columns to their principal axes, and raises each one's length to `power`.
fn whiten(x: &Array2<f32>, power: f64) -> Result<Array2<f32>> {
    let (squares, axes) =
        gram_matrix(x).eigh().map_err(|cause| Error::data("corpus", cause.to_string()))?;
    // An axis whose squared length is below this is only rounding error.
    let floor = 1e-6 * squares.fold(0.0, |most: f64, &square| most.max(square));
    let scales: Array1<f64> =
        squares.mapv(|square| if square > floor { square.powf((power - 1.0) / 2.0) } else { 0.0 });
    Ok(x.dot(&(axes * scales).mapv(|value| value as f32)))
}

/// Subspace iteration from a random start. Each axis is weighed by the root of its eigenvalue.
fn leading_vectors(rows: &SparseRows, dimensions: usize, cx: &Context) -> Result<Array2<f32>> {
    let mut rng = seeded(0);
    let mut basis =
        Array2::from_shape_simple_fn((rows.len(), dimensions), || rng.gen_range(-1.0..1.0));
    for done in 0..=ITERATIONS {
        cx.report("vectors", done as u64, ITERATIONS as u64 + 1);
        let power = if done < ITERATIONS { 0.0 } else { 0.5 };
        basis = whiten(&product(rows, &basis), power)?;
    }
    for mut row in basis.rows_mut() {
        let length = row.dot(&row).sqrt().max(1e-15);
        row /= length;
    }
    // All the vectors lean one way, which says nothing about any word.
    let mean = basis.sum_axis(Axis(0)) / rows.len() as f32;
    Ok(basis - mean)
}
