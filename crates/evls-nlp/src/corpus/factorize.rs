//! Word vectors from pair counts: the leading eigenvectors of the matrix of positive PMI.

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

type SparseRows = Vec<Vec<(u32, f32)>>;

impl Corpus {
    /// Works out word vectors from the pair counts. Unlike word2vec's, they need no text, so a
    /// corpus that was merged or added to has the same vectors as one that was built at once.
    pub fn with_vectors(self, cx: &Context) -> Result<Self> {
        let size: u64 = self.categories.iter().map(|category| category.words).sum();
        let least = (size / 20_000).clamp(1, 3);
        let common = self.records.partition_point(|record| record.usage(|_| true).count >= least);
        let rows = positive_pmi(&Pairs::sum(&self.pairs), common.min(MOST_WORDS));
        let paired: Vec<usize> = (0..rows.len()).filter(|&word| !rows[word].is_empty()).collect();
        if paired.is_empty() {
            return Ok(Self { vectors: WordVectors::default(), ..self });
        }
        let values = leading_vectors(&rows, DIMENSIONS.min(paired.len().div_ceil(8)).max(2), cx)?;
        let words = paired.iter().map(|&word| &self.terms.words[word]);
        Ok(Self { vectors: WordVectors::new(words, values.select(Axis(0), &paired))?, ..self })
    }
}

fn positive_pmi(pairs: &Pairs, words: usize) -> SparseRows {
    let mut with_count = [0; 64];
    pairs.among(words).for_each(|pair| with_count[pair.count.min(63) as usize] += 1);
    let least = (1..63)
        .find(|&least| with_count[least..].iter().sum::<usize>() <= MOST_PAIRS)
        .unwrap_or(63);
    let totals = pairs.totals(words);
    let (all, mut rows) = (totals.iter().sum(), vec![Vec::new(); words]);
    for pair in pairs.among(words).filter(|pair| pair.count >= least as u64) {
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

#[inline(always)]
fn add_rows(sum: &mut [f32], cells: &[(u32, f32)], dense: &[f32]) {
    let width = sum.len();
    for &(column, weight) in cells {
        for (sum, value) in sum.iter_mut().zip(&dense[column as usize * width..]) {
            *sum += weight * value;
        }
    }
}

fn product(rows: &SparseRows, dense: &Array2<f32>) -> Array2<f32> {
    let (mut result, dense) = (Array2::zeros(dense.raw_dim()), dense.as_standard_layout());
    if let Some((sums, values)) = result.as_slice_mut().zip(dense.as_slice()) {
        sums.par_chunks_mut(dense.ncols()).zip(rows).for_each(|(sum, cells)| {
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || add_rows(sum, cells, values),
            );
        });
    }
    result
}

/// Turns the columns to their principal axes, and raises each one's length to `power`.
fn whiten(x: &Array2<f32>, power: f64) -> Result<Array2<f32>> {
    // Summed in parts of a fixed size, so that rounding stays small.
    let parts = (0..x.nrows())
        .step_by(2048)
        .map(|start| x.slice(s![start..x.nrows().min(start + 2048), ..]));
    let grams: Vec<_> = parts
        .collect::<Vec<_>>()
        .par_iter()
        .map(|part| part.t().dot(part).mapv(f64::from))
        .collect();
    let gram = grams.iter().fold(Array2::zeros((x.ncols(), x.ncols())), |sum, part| sum + part);
    let (squares, axes) = gram.eigh().map_err(|cause| Error::data("corpus", cause.to_string()))?;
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
        basis = whiten(&product(rows, &basis), if done < ITERATIONS { 0.0 } else { 0.5 })?;
    }
    // All the vectors lean one way, which says nothing about any word.
    basis.rows_mut().into_iter().for_each(|mut row| row /= row.dot(&row).sqrt().max(1e-15));
    let mean = basis.sum_axis(Axis(0)) / rows.len() as f32;
    Ok(basis - mean)
}
