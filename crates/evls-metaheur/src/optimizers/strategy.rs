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
const SMALLEST_STEP: f64 = 1e-12;
const WORST_CONDITION: f64 = 1e14;

/// The constants that follow from the dimension and the population.
struct Rates {
    /// One for each rank: positive for the better half, and negative for the worse.
    weights: Vec<f64>,
    mu_eff: f64,
    c_sigma: f64,
    d_sigma: f64,
    c_c: f64,
    c_1: f64,
    c_mu: f64,
}

impl Rates {
    fn new(n: f64, population: usize) -> Self {
        let raw: Vec<f64> = (1..=population)
            .map(|rank| ((population as f64 + 1.0) / 2.0 / rank as f64).ln())
            .collect();
        let (better, worse) = raw.split_at(population / 2);
        let sum = |weights: &[f64]| weights.iter().sum::<f64>();
        let mass =
            |weights: &[f64]| sum(weights).powi(2) / weights.iter().map(|w| w * w).sum::<f64>();
        let mu_eff = mass(better);
        let c_sigma = (mu_eff + 2.0) / (n + mu_eff + 5.0);
        let c_1 = 2.0 / ((n + 1.3).powi(2) + mu_eff);
        let c_mu =
            (2.0 * (mu_eff + mu_eff.recip() - 1.75) / ((n + 2.0).powi(2) + mu_eff)).min(1.0 - c_1);
        let negative = (1.0 + c_1 / c_mu)
            .min(1.0 + 2.0 * mass(worse) / (mu_eff + 2.0))
            .min((1.0 - c_1 - c_mu) / (n * c_mu));
        let scaled = |w: &f64| if *w > 0.0 { w / sum(better) } else { -w * negative / sum(worse) };
        Self {
            weights: raw.iter().map(scaled).collect(),
            d_sigma: 1.0 + c_sigma + 2.0 * (((mu_eff - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0),
            c_c: (4.0 + mu_eff / n) / (n + 4.0 + 2.0 * mu_eff / n),
            mu_eff,
            c_sigma,
            c_1,
            c_mu,
        }
    }
}

pub struct Strategy {
    rates: Rates,
    mean: Array1<f64>,
    sigma: f64,
    covariance: Array2<f64>,
    /// The covariance's lower triangular factor, as last worked out.
    factor: Array2<f64>,
    path_sigma: Array1<f64>,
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
        row.iter_mut().for_each(|x| *x *= stretch);
        for other in later.chunks_mut(n) {
            let overlap = dot(other, row) / square;
            other.iter_mut().zip(&*row).for_each(|(x, along)| *x -= overlap * along);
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
        let (n, half) = (self.mean.len(), self.normal.nrows().div_ceil(2));
        if let Some((drawn, mirrored)) =
            self.normal.as_slice_mut().map(|all| all.split_at_mut(half * n))
        {
            drawn.fill_with(|| rng.sample(StandardNormal));
            drawn.chunks_mut(n * n).for_each(|block| orthogonalize(block, n));
            mirrored.iter_mut().zip(drawn).for_each(|(image, x)| *image = -*x);
        }
        general_mat_mul(1.0, &self.normal, &self.factor.t(), 0.0, &mut self.steps);
        &self.steps * self.sigma + &self.mean
    }

    /// Adapts to the costs of the last sample, and tells whether going on is of any use.
    pub fn learn(&mut self, costs: &[f64]) -> bool {
        let Rates { ref weights, mu_eff, c_sigma, d_sigma, c_c, c_1, c_mu } = self.rates;
        let n = self.mean.len() as f64;
        let mut order: Vec<usize> = (0..costs.len()).collect();
        order.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
        let mut by_point = Array1::zeros(costs.len());
        order.iter().zip(weights).for_each(|(&point, &weight)| by_point[point] = weight);
        let positive = by_point.mapv(|weight: f64| weight.max(0.0));
        let drawn_shift = positive.dot(&self.normal);
        let shift = self.factor.dot(&drawn_shift);
        self.mean.scaled_add(self.sigma, &shift);
        self.generation += 1;

        self.path_sigma *= 1.0 - c_sigma;
        self.path_sigma.scaled_add((c_sigma * (2.0 - c_sigma) * mu_eff).sqrt(), &drawn_shift);
        let expected = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        let pace = self.path_sigma.dot(&self.path_sigma).sqrt() / expected;
        let warm_up = (1.0 - (1.0 - c_sigma).powf(2.0 * self.generation as f64)).sqrt();
        let steady = f64::from(pace / warm_up < 1.4 + 2.0 / (n + 1.0));
        self.path_c *= 1.0 - c_c;
        self.path_c.scaled_add(steady * (c_c * (2.0 - c_c) * mu_eff).sqrt(), &shift);

        let kept = 1.0 + c_1 * ((1.0 - steady) * c_c * (2.0 - c_c) - 1.0) - c_mu * by_point.sum();
        for (weight, normal) in
            by_point.iter_mut().zip(self.normal.rows()).filter(|(weight, _)| **weight < 0.0)
        {
            *weight *= n / normal.dot(&normal);
        }
        let weighted = &self.steps * &by_point.insert_axis(Axis(1));
        general_mat_mul(c_mu, &weighted.t(), &self.steps, kept, &mut self.covariance);
        for (mut row, along) in self.covariance.rows_mut().into_iter().zip(&self.path_c) {
            row.scaled_add(c_1 * along, &self.path_c);
        }
        self.sigma *= (c_sigma / d_sigma * (pace - 1.0)).min(1.0).exp();

        // The covariance changes slowly, so its factor need not be worked out every time.
        let is_due = self.generation.is_multiple_of((0.5 / (n * (c_1 + c_mu))).ceil() as usize);
        (!is_due || self.decompose())
            && !self.has_stalled(costs[order[0]], costs[order[costs.len() * 3 / 4]])
    }

    fn decompose(&mut self) -> bool {
        let Ok(factor) = self.covariance.cholesky() else { return false };
        let widest = self.covariance.diag().fold(0.0_f64, |most, &variance| most.max(variance));
        self.factor = factor;
        // Written so that NaN fails too.
        self.factor.diag().iter().all(|length| length * length * WORST_CONDITION > widest)
            && (SMALLEST_STEP..1e3).contains(&(self.sigma * widest.sqrt()))
    }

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
