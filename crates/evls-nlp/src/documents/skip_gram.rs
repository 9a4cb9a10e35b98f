//! The inner loop of word2vec.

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

pub struct Model<'a> {
    pub inputs: Rows<'a>,
    pub outputs: Rows<'a>,
    pub noise: WeightedAliasIndex<f32>,
    pub width: usize,
    pub window: usize,
    pub negatives: usize,
}

/// The logistic function from -8 to 8.
static LOGISTIC: LazyLock<[f32; 1024]> = LazyLock::new(|| {
    std::array::from_fn(|at| 1.0 / (1.0 + (8.0 - (at as f32 + 0.5) / 64.0).exp()))
});

/// The targets that are worked on at once: as many as leave the sums in registers.
const TILE: usize = 6;

#[inline(always)]
fn dots<S: Simd>(simd: S, input: &[S::f32s], outputs: &[[S::f32s; TILE]]) -> [f32; TILE] {
    let (mut sums, mut products) = ([simd.splat_f32s(0.0); TILE], [0.0; TILE]);
    for (&input, outputs) in input.iter().zip(outputs) {
        for (sum, &output) in sums.iter_mut().zip(outputs) {
            *sum = simd.mul_add_e_f32s(input, output, *sum);
        }
    }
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
        let (width, logistic, zero) =
            (model.width / S::F32_LANES, &*LOGISTIC, simd.splat_f32s(0.0));
        let (mut inputs, mut originals) =
            (Vec::with_capacity(words.len() * width), Vec::with_capacity(words.len() * width));
        let (mut outputs, mut changes) = (vec![[zero; TILE]; width], vec![[zero; TILE]; width]);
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
                let (mut targets, mut truths, mut rates) =
                    ([words[centre]; TILE], [0.0; TILE], [0.0; TILE]);
                for place in 0..TILE.min(model.negatives + 1 - first) {
                    if first + place == 0 {
                        (truths[0], rates[0]) = (1.0, rate);
                    } else {
                        targets[place] = rng.sample(&model.noise) as u32;
                        rates[place] = rate * f32::from(targets[place] != words[centre]);
                    }
                }
                for (place, &target) in targets.iter().enumerate() {
                    for (outputs, &value) in
                        outputs.iter_mut().zip(S::as_simd_f32s(&model.outputs.lock(target)).0)
                    {
                        outputs[place] = value;
                    }
                }
                let window = &mut inputs[near.start * width..near.end * width];
                errors.clear();
                for input in window.chunks_exact(width) {
                    errors.push(dots(simd, input, &outputs));
                }
                for errors in &mut errors {
                    for (place, error) in errors.iter_mut().enumerate() {
                        let said =
                            logistic[(((*error + 8.0) * 64.0) as i32).clamp(0, 1023) as usize];
                        *error = rates[place] * (truths[place] - said);
                    }
                }
                errors[centre - near.start] = [0.0; TILE];
                output_changes(simd, &mut changes, &errors, window);
                for (input, errors) in window.chunks_exact_mut(width).zip(&errors) {
                    move_input(simd, input, errors, &outputs);
                }
                for (place, &target) in targets.iter().enumerate() {
                    for (value, changes) in S::as_mut_simd_f32s(&mut model.outputs.lock(target))
                        .0
                        .iter_mut()
                        .zip(&changes)
                    {
                        *value = simd.add_f32s(*value, changes[place]);
                    }
                }
            }
            let is_last = centre + 1 == words.len();
            for done in centre.saturating_sub(model.window)
                ..(centre + 1).saturating_sub(if is_last { 0 } else { model.window })
            {
                let moves = inputs[done * width..].iter().zip(&originals[done * width..]);
                for (value, (&new, &old)) in
                    S::as_mut_simd_f32s(&mut model.inputs.lock(words[done])).0.iter_mut().zip(moves)
                {
                    *value = simd.add_f32s(*value, simd.sub_f32s(new, old));
                }
            }
        }
    }
}
