//! The inner loop of word2vec.
//!
//! Each word in turn is the *centre*. The input vectors of the words near it learn to tell its
//! output vector from those of some random words, the *negatives*. The centre and the negatives
//! together are the *targets*.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use evls_core::Rng;
use pulp::{Arch, Simd, WithSimd};
use rand::Rng as _;
use rand_distr::WeightedAliasIndex;

/// Vectors are padded with zeros to a multiple of this.
pub const LANES: usize = 16;

/// A vector for each word. A thread holds one lock at a time, and only briefly.
pub struct Rows<'a>(Vec<Mutex<&'a mut [f32]>>);

impl<'a> Rows<'a> {
    pub fn new(values: &'a mut [f32], width: usize) -> Self {
        Self(values.chunks_mut(width).map(Mutex::new).collect())
    }

    #[inline]
    fn lock(&self, word: u32) -> MutexGuard<'_, &'a mut [f32]> {
        self.0[word as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The vectors in training, and the settings that the inner loop needs.
pub struct Model<'a> {
    pub inputs: Rows<'a>,
    pub outputs: Rows<'a>,
    /// Draws the negatives.
    pub noise: WeightedAliasIndex<f32>,
    /// The length of a vector with its padding.
    pub width: usize,
    pub window: usize,
    pub negatives: usize,
}

/// The logistic function from -8 to 8, in steps of 1/64.
static LOGISTIC: LazyLock<[f32; 1024]> = LazyLock::new(|| {
    std::array::from_fn(|at| 1.0 / (1.0 + (8.0 - (at as f32 + 0.5) / 64.0).exp()))
});

/// The targets that are worked on at once: as many as leave the sums in registers.
const TILE: usize = 6;

/// The words of one tile. Places that are left over have a rate of 0, and so change nothing.
struct Targets {
    words: [u32; TILE],
    /// 1 for the centre, and 0 for a negative.
    truths: [f32; TILE],
    rates: [f32; TILE],
}

impl Targets {
    /// The targets from number `first` on. Target 0 is the centre, and the rest are drawn.
    #[inline(always)]
    fn draw(model: &Model, centre: u32, first: usize, rate: f32, rng: &mut Rng) -> Self {
        let mut targets = Self { words: [centre; TILE], truths: [0.0; TILE], rates: [0.0; TILE] };
        for place in 0..TILE.min(model.negatives + 1 - first) {
            if first + place == 0 {
                targets.truths[0] = 1.0;
                targets.rates[0] = rate;
            } else {
                let negative = rng.sample(&model.noise) as u32;
                targets.words[place] = negative;
                targets.rates[place] = if negative == centre { 0.0 } else { rate };
            }
        }
        targets
    }

    /// Turns one input's dot products with the targets into its errors, times the learning rate.
    #[inline(always)]
    fn turn_to_errors(&self, products: &mut [f32; TILE], logistic: &[f32; 1024]) {
        for (place, value) in products.iter_mut().enumerate() {
            let predicted = logistic[(((*value + 8.0) * 64.0) as i32).clamp(0, 1023) as usize];
            *value = self.rates[place] * (self.truths[place] - predicted);
        }
    }
}

/// Copies the targets' output vectors side by side into `outputs`.
#[inline(always)]
fn fetch_outputs<S: Simd>(model: &Model, targets: &Targets, outputs: &mut [[S::f32s; TILE]]) {
    for (place, &target) in targets.words.iter().enumerate() {
        let row = model.outputs.lock(target);
        let (values, _) = S::as_simd_f32s(&row);
        for (outputs, &value) in outputs.iter_mut().zip(values) {
            outputs[place] = value;
        }
    }
}

/// Adds `changes` to the targets' shared output vectors.
#[inline(always)]
fn update_outputs<S: Simd>(simd: S, model: &Model, targets: &Targets, changes: &[[S::f32s; TILE]]) {
    for (place, &target) in targets.words.iter().enumerate() {
        let mut row = model.outputs.lock(target);
        let (values, _) = S::as_mut_simd_f32s(&mut row);
        for (value, changes) in values.iter_mut().zip(changes) {
            *value = simd.add_f32s(*value, changes[place]);
        }
    }
}

/// Adds `new - old` to a word's shared input vector, which may have changed since it was fetched.
#[inline(always)]
fn update_input<S: Simd>(simd: S, model: &Model, word: u32, new: &[S::f32s], old: &[S::f32s]) {
    let mut row = model.inputs.lock(word);
    let (values, _) = S::as_mut_simd_f32s(&mut row);
    for (value, (&new, &old)) in values.iter_mut().zip(new.iter().zip(old)) {
        *value = simd.add_f32s(*value, simd.sub_f32s(new, old));
    }
}

/// The dot product of `input` with each output.
#[inline(always)]
fn dots<S: Simd>(simd: S, input: &[S::f32s], outputs: &[[S::f32s; TILE]]) -> [f32; TILE] {
    let mut sums = [simd.splat_f32s(0.0); TILE];
    for (&input, outputs) in input.iter().zip(outputs) {
        for (sum, &output) in sums.iter_mut().zip(outputs) {
            *sum = simd.mul_add_e_f32s(input, output, *sum);
        }
    }
    let mut products = [0.0; TILE];
    for (product, sum) in products.iter_mut().zip(sums) {
        *product = simd.reduce_sum_f32s(sum);
    }
    products
}

/// Adds to `input` each output times its error.
#[inline(always)]
fn move_input<S: Simd>(
    simd: S,
    input: &mut [S::f32s],
    errors: &[f32; TILE],
    outputs: &[[S::f32s; TILE]],
) {
    for (input, outputs) in input.iter_mut().zip(outputs) {
        for (&error, &output) in errors.iter().zip(outputs) {
            *input = simd.mul_add_e_f32s(simd.splat_f32s(error), output, *input);
        }
    }
}

/// Sets the change of each output to the sum of the inputs times their errors.
#[inline(always)]
fn output_changes<S: Simd>(
    simd: S,
    changes: &mut [[S::f32s; TILE]],
    errors: &[[f32; TILE]],
    inputs: &[S::f32s],
) {
    let width = changes.len();
    for (at, changes) in changes.iter_mut().enumerate() {
        let mut sums = [simd.splat_f32s(0.0); TILE];
        for (row, errors) in errors.iter().enumerate() {
            for (sum, &error) in sums.iter_mut().zip(errors) {
                *sum = simd.mul_add_e_f32s(simd.splat_f32s(error), inputs[row * width + at], *sum);
            }
        }
        *changes = sums;
    }
}

/// Trains on one run of words, with the widest vector instructions that the processor has.
pub fn train(model: &Model, words: &[u32], rate: f32, rng: &mut Rng) {
    Arch::new().dispatch(Run { model, words, rate, rng });
}

struct Run<'a, 'm> {
    model: &'a Model<'m>,
    words: &'a [u32],
    rate: f32,
    rng: &'a mut Rng,
}

impl WithSimd for Run<'_, '_> {
    type Output = ();

    /// The words of a window share their negatives, so that those few rows are fetched once. A
    /// word's input vector is fetched as the window reaches it, and its change is added as it leaves.
    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { model, words, rate, rng } = self;
        let width = model.width / S::F32_LANES;
        let logistic = &*LOGISTIC;
        let zero = simd.splat_f32s(0.0);
        // This thread's copy of each word's input vector: as it is now, and as it was fetched.
        let mut inputs = Vec::with_capacity(words.len() * width);
        let mut originals = Vec::with_capacity(words.len() * width);
        let mut outputs = vec![[zero; TILE]; width];
        let mut changes = vec![[zero; TILE]; width];
        let mut errors = Vec::new();
        for at in 0..words.len() + model.window {
            if let Some(&word) = words.get(at) {
                inputs.extend_from_slice(S::as_simd_f32s(&model.inputs.lock(word)).0);
                originals.extend_from_slice(&inputs[at * width..]);
            }
            let Some(centre) = at.checked_sub(model.window) else { continue };
            let reach = rng.gen_range(1..=model.window as u32) as usize;
            let near = centre.saturating_sub(reach)..words.len().min(centre + reach + 1);
            for first in (0..=model.negatives).step_by(TILE) {
                let targets = Targets::draw(model, words[centre], first, rate, rng);
                fetch_outputs::<S>(model, &targets, &mut outputs);
                let window = &mut inputs[near.start * width..near.end * width];
                errors.clear();
                for input in window.chunks_exact(width) {
                    errors.push(dots(simd, input, &outputs));
                }
                for products in &mut errors {
                    targets.turn_to_errors(products, logistic);
                }
                // A word is not its own context.
                errors[centre - near.start] = [0.0; TILE];
                output_changes(simd, &mut changes, &errors, window);
                for (input, errors) in window.chunks_exact_mut(width).zip(&errors) {
                    move_input(simd, input, errors, &outputs);
                }
                update_outputs(simd, model, &targets, &changes);
            }
            // One word leaves the window at each step, and all that remain at the last.
            let is_last = centre + 1 == words.len();
            let first_staying =
                if is_last { words.len() } else { (centre + 1).saturating_sub(model.window) };
            let leaving = centre.saturating_sub(model.window)..first_staying;
            for (place, &word) in leaving.clone().zip(&words[leaving]) {
                let start = place * width;
                update_input(simd, model, word, &inputs[start..], &originals[start..]);
            }
        }
    }
}
