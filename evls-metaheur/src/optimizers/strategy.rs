//! One run of CMA-ES. Names and constants follow Hansen's tutorial (arXiv:1604.00772).
//!
//! The covariance is factored by Cholesky and not by eigenvectors, which searches as well and costs
//! far less (Krause, Arbonès and Igel 2016).

use std::collections::VecDeque;

use evls_core::Rng;
use evls_core::ndarray::linalg::general_mat_mul;
use evls_core::ndarray::{Array1, Array2, Axis};
use linfa_linalg::cholesky::Cholesky;
use rand::Rng as _;
use rand_distr::StandardNormal;

/// A run has stalled when its costs differ by less than this share of their size.
const FLAT_COSTS: f64 = 1e-12;
/// A run ends when its steps, in its widest direction, leave this range.
const SMALLEST_STEP: f64 = 1e-12;
const LARGEST_STEP: f64 = 1e3;
/// A run ends when one variance is this many times another.
const WORST_CONDITION: f64 = 1e14;

/// The constants that follow from the dimension and the population.
struct Rates {
    /// One for each rank: positive for the better half, and negative for the worse.
    weights: Vec<f64>,
    /// How many equally weighted points the better half is worth.
    mu_eff: f64,
    /// How fast `path_sigma` forgets.
    c_sigma: f64,
    /// The damping of changes in the step size.
    d_sigma: f64,
    /// How fast `path_c` forgets.
    c_c: f64,
    /// How fast the covariance learns from `path_c`.
    c_1: f64,
    /// How fast the covariance learns from one generation's points.
    c_mu: f64,
}

/// How many equal weights these weights are worth.
fn effective_count(weights: &[f64]) -> f64 {
    weights.iter().sum::<f64>().powi(2) / weights.iter().map(|w| w * w).sum::<f64>()
}

impl Rates {
    /// For `n` dimensions.
    fn new(n: f64, population: usize) -> Self {
        let raw: Vec<f64> = (1..=population)
            .map(|rank| ((population as f64 + 1.0) / 2.0 / rank as f64).ln())
            .collect();
        let (better, worse) = raw.split_at(population / 2);
        let mu_eff = effective_count(better);
        let c_sigma = (mu_eff + 2.0) / (n + mu_eff + 5.0);
        let d_sigma = 1.0 + c_sigma + 2.0 * (((mu_eff - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0);
        let c_c = (4.0 + mu_eff / n) / (n + 4.0 + 2.0 * mu_eff / n);
        let c_1 = 2.0 / ((n + 1.3).powi(2) + mu_eff);
        let c_mu =
            (2.0 * (mu_eff + mu_eff.recip() - 1.75) / ((n + 2.0).powi(2) + mu_eff)).min(1.0 - c_1);

        // The positive weights add up to 1, and the negative ones to minus this.
        let negative_total = (1.0 + c_1 / c_mu)
            .min(1.0 + 2.0 * effective_count(worse) / (mu_eff + 2.0))
            .min((1.0 - c_1 - c_mu) / (n * c_mu));
        let better_sum: f64 = better.iter().sum();
        let worse_sum: f64 = worse.iter().sum();
        let weights = raw
            .iter()
            .map(|&w| if w > 0.0 { w / better_sum } else { -w * negative_total / worse_sum })
            .collect();
        Self { weights, mu_eff, c_sigma, d_sigma, c_c, c_1, c_mu }
    }
}

/// A normal distribution that moves and stretches toward the better points drawn from it.
pub struct Strategy {
    rates: Rates,
    mean: Array1<f64>,
    /// The step size.
    sigma: f64,
    covariance: Array2<f64>,
    /// The covariance's lower triangular factor, as last worked out.
    factor: Array2<f64>,
    /// A fading sum of the mean's moves, as they were drawn. Its length steers the step size.
    path_sigma: Array1<f64>,
    /// A fading sum of the mean's moves. The covariance stretches along it.
    path_c: Array1<f64>,
    /// The last sample, a row for each point: as it was drawn, and as steps from the mean.
    normal: Array2<f64>,
    steps: Array2<f64>,
    generation: usize,
    recent_bests: VecDeque<f64>,
}

/// Turns each row of `n` numbers to a right angle with those before it, and keeps its length.
fn orthogonalize(rows: &mut [f64], n: usize) {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(x, y)| x * y).sum::<f64>();
    let squares: Vec<f64> = rows.chunks(n).map(|row| dot(row, row)).collect();
    for (at, square) in squares.iter().enumerate() {
        let (row, later) = rows[at * n..].split_at_mut(n);
        let stretch = (square / dot(row, row)).sqrt();
        for x in row.iter_mut() {
            *x *= stretch;
        }
        for other in later.chunks_mut(n) {
            let overlap = dot(other, row) / square;
            for (x, along) in other.iter_mut().zip(&*row) {
                *x -= overlap * along;
            }
        }
    }
}

impl Strategy {
    pub fn new(mean: Array1<f64>, sigma: f64, population: usize) -> Self {
        let n = mean.len();
        Self {
            rates: Rates::new(n as f64, population),
            mean,
            sigma,
            covariance: Array2::eye(n),
            factor: Array2::eye(n),
            path_sigma: Array1::zeros(n),
            path_c: Array1::zeros(n),
            normal: Array2::zeros((population, n)),
            steps: Array2::zeros((population, n)),
            generation: 0,
            recent_bests: VecDeque::new(),
        }
    }

    /// Draws a generation. Half its points are at right angles to one another, as far as the
    /// dimension allows, and the rest are their mirror images, so no direction is tried twice.
    pub fn sample(&mut self, rng: &mut Rng) -> Array2<f64> {
        let n = self.mean.len();
        let half = self.normal.nrows().div_ceil(2);
        if let Some(all) = self.normal.as_slice_mut() {
            let (drawn, mirrored) = all.split_at_mut(half * n);
            drawn.fill_with(|| rng.sample(StandardNormal));
            for block in drawn.chunks_mut(n * n) {
                orthogonalize(block, n);
            }
            for (image, x) in mirrored.iter_mut().zip(drawn) {
                *image = -*x;
            }
        }
        general_mat_mul(1.0, &self.normal, &self.factor.t(), 0.0, &mut self.steps);
        &self.steps * self.sigma + &self.mean
    }

    /// Adapts to the costs of the last sample, and tells whether going on is of any use.
    pub fn learn(&mut self, costs: &[f64]) -> bool {
        let Rates { c_sigma, d_sigma, c_1, c_mu, .. } = self.rates;
        let mut ranking: Vec<usize> = (0..costs.len()).collect();
        ranking.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
        let mut point_weights = Array1::zeros(costs.len());
        for (&point, &weight) in ranking.iter().zip(&self.rates.weights) {
            point_weights[point] = weight;
        }

        // Only the better half moves the mean.
        let drawn_shift = point_weights.mapv(|weight: f64| weight.max(0.0)).dot(&self.normal);
        let shift = self.factor.dot(&drawn_shift);
        self.mean.scaled_add(self.sigma, &shift);
        self.generation += 1;

        let pace = self.extend_path_sigma(&drawn_shift);
        self.adapt_covariance(point_weights, &shift, pace);
        self.sigma *= (c_sigma / d_sigma * (pace - 1.0)).min(1.0).exp();

        // The covariance changes slowly, so its factor need not be worked out every time.
        let interval = (0.5 / (self.mean.len() as f64 * (c_1 + c_mu))).ceil() as usize;
        if self.generation.is_multiple_of(interval) && !self.decompose() {
            return false;
        }
        let best = costs[ranking[0]];
        let poor = costs[ranking[costs.len() * 3 / 4]];
        !self.has_stalled(best, poor)
    }

    /// Adds a move to `path_sigma`, and gives its pace: its length over that of a random path.
    fn extend_path_sigma(&mut self, drawn_shift: &Array1<f64>) -> f64 {
        let Rates { mu_eff, c_sigma, .. } = self.rates;
        let n = self.mean.len() as f64;
        self.path_sigma *= 1.0 - c_sigma;
        self.path_sigma.scaled_add((c_sigma * (2.0 - c_sigma) * mu_eff).sqrt(), drawn_shift);
        let random_length = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        self.path_sigma.dot(&self.path_sigma).sqrt() / random_length
    }

    /// Stretches the covariance along `path_c` and the better steps, and shrinks it along the worse.
    fn adapt_covariance(&mut self, mut point_weights: Array1<f64>, shift: &Array1<f64>, pace: f64) {
        let Rates { mu_eff, c_sigma, c_c, c_1, c_mu, .. } = self.rates;
        let n = self.mean.len() as f64;
        // At a high pace the step size is still catching up, so `path_c` takes in no move.
        let warm_up = (1.0 - (1.0 - c_sigma).powf(2.0 * self.generation as f64)).sqrt();
        let h_sigma = if pace / warm_up < 1.4 + 2.0 / (n + 1.0) { 1.0 } else { 0.0 };
        self.path_c *= 1.0 - c_c;
        self.path_c.scaled_add(h_sigma * (c_c * (2.0 - c_c) * mu_eff).sqrt(), shift);

        let kept =
            1.0 + c_1 * ((1.0 - h_sigma) * c_c * (2.0 - c_c) - 1.0) - c_mu * point_weights.sum();
        // A long step with a negative weight could otherwise make a variance negative.
        for (weight, normal) in point_weights.iter_mut().zip(self.normal.rows()) {
            if *weight < 0.0 {
                *weight *= n / normal.dot(&normal);
            }
        }
        let weighted = &self.steps * &point_weights.insert_axis(Axis(1));
        general_mat_mul(c_mu, &weighted.t(), &self.steps, kept, &mut self.covariance);
        for (mut row, along) in self.covariance.rows_mut().into_iter().zip(&self.path_c) {
            row.scaled_add(c_1 * along, &self.path_c);
        }
    }

    /// Works out the factor again, and tells whether the distribution is still usable.
    fn decompose(&mut self) -> bool {
        let Ok(factor) = self.covariance.cholesky() else { return false };
        let widest = self.covariance.diag().fold(0.0_f64, |most, &variance| most.max(variance));
        self.factor = factor;
        // Written so that NaN fails too.
        self.factor.diag().iter().all(|length| length * length * WORST_CONDITION > widest)
            && (SMALLEST_STEP..LARGEST_STEP).contains(&(self.sigma * widest.sqrt()))
    }

    /// Whether a poor cost of this generation, and all the recent bests, are as good as its best.
    fn has_stalled(&mut self, best: f64, poor: f64) -> bool {
        let memory = 10 + 30 * self.mean.len() / self.rates.weights.len();
        self.recent_bests.push_front(best);
        self.recent_bests.truncate(memory);
        let is_flat = |cost: f64| cost == best || (cost - best).abs() <= FLAT_COSTS * best.abs();
        self.recent_bests.len() == memory
            && is_flat(poor)
            && self.recent_bests.iter().all(|&cost| is_flat(cost))
    }
}
