//! Embeddings, dense layers, dropout, and the losses that they are trained on.

use burn::tensor::Tensor;
use burn::tensor::activation::softmax;
use evls_core::Rng;
use rand::Rng as _;

use super::{Matrix, Weights, matrix, rows, values};

/// What to differentiate, and the value to report. The two need agree only in their gradients.
pub struct Loss {
    pub graph: Tensor<1>,
    pub value: f32,
}

impl From<Tensor<1>> for Loss {
    fn from(graph: Tensor<1>) -> Self {
        Self { value: graph.clone().into_scalar(), graph }
    }
}

impl Loss {
    /// Adds a term that is not reported.
    pub fn plus(self, term: Tensor<1>) -> Self {
        Self { graph: self.graph + term, ..self }
    }
}

/// A table with a vector for each id.
#[derive(Clone, Copy)]
pub struct Embedding {
    pub table: usize,
}

impl Embedding {
    pub fn new(weights: &mut Weights, shape: [usize; 2], rng: &mut Rng) -> Self {
        Self { table: weights.add(shape, 0.2, rng) }
    }

    pub fn look_up(self, params: &[Matrix], ids: &[u32]) -> Matrix {
        rows(params[self.table].clone(), ids.iter().map(|&id| id as usize))
    }
}

/// A fully connected layer, with no activation.
#[derive(Clone, Copy)]
pub struct Dense {
    pub weights: usize,
    pub biases: usize,
}

impl Dense {
    pub fn new(weights: &mut Weights, [inputs, outputs]: [usize; 2], rng: &mut Rng) -> Self {
        Self {
            weights: weights.add([inputs, outputs], (inputs as f32).powf(-0.5), rng),
            biases: weights.add([1, outputs], 0.0, rng),
        }
    }

    pub fn forward(self, params: &[Matrix], x: Matrix) -> Matrix {
        x.matmul(params[self.weights].clone()) + params[self.biases].clone()
    }

    /// The sum, over the rows of `x`, of a share times the cross-entropy of a target.
    ///
    /// Its gradient is worked out here, since the graph of a softmax over thousands of words would
    /// pass over them a dozen times.
    pub fn cross_entropy(
        self,
        params: &[Matrix],
        x: Matrix,
        targets: &[u32],
        shares: Vec<f32>,
    ) -> Loss {
        let weights = params[self.weights].clone();
        let biases = params[self.biases].clone();
        let classes = weights.dims()[1];
        // `inner` gives the same values outside the graph, so that burn does not differentiate them.
        let plain_x = x.clone().inner();
        let plain_weights = weights.clone().inner();
        let logits = plain_x.clone().matmul(plain_weights.clone()) + biases.clone().inner();
        // The gradient by the logits is the probabilities, less 1 at the target.
        let mut errors = values(softmax(logits, 1));
        let mut value = 0.0;
        for ((row, &target), share) in errors.chunks_mut(classes).zip(targets).zip(&shares) {
            value -= share * (row[target as usize] + 1e-30).ln();
            row[target as usize] -= 1.0;
        }
        let errors = matrix(errors, classes);
        let shares = matrix(shares, 1);
        let by_x = errors.clone().matmul(plain_weights.transpose()) * shares.clone();
        let by_weights = (plain_x * shares.clone()).transpose().matmul(errors.clone());
        let by_biases = shares.transpose().matmul(errors);
        // Each term is a matrix times a constant, so its gradient is that constant.
        Loss {
            graph: (x * by_x).sum() + (weights * by_weights).sum() + (biases * by_biases).sum(),
            value,
        }
    }
}

/// Sets this share of the values to zero, and scales up the rest.
pub fn dropout(x: Matrix, share: f32, rng: &mut Rng) -> Matrix {
    if share <= 0.0 {
        return x;
    }
    let [rows, columns] = x.dims();
    let factors = (0..rows * columns)
        .map(|_| if rng.r#gen::<f32>() >= share { 1.0 / (1.0 - share) } else { 0.0 });
    x * matrix(factors.collect(), columns)
}

/// Scales each row to length 1.
pub fn unit_rows(x: Matrix) -> Matrix {
    x.clone() / (x.square().sum_dim(1) + 1e-8).sqrt()
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use burn::tensor::activation::log_softmax;

    use super::*;

    /// The gradient of every weight, and then the loss itself.
    fn gradients(weights: &Weights, loss: impl Fn(&[Matrix]) -> Loss) -> Vec<f32> {
        let params: Vec<_> =
            weights.all.iter().map(|one| one.clone().autodiff().require_grad()).collect();
        let Loss { graph, value } = loss(&params);
        let found = graph.backward();
        params.iter().flat_map(|one| values(one.grad(&found).unwrap())).chain([value]).collect()
    }

    #[test]
    fn the_cross_entropy_has_the_gradient_of_its_formula() {
        let mut weights = Weights::default();
        let mut rng = evls_core::seeded(7);
        let dense = Dense::new(&mut weights, [3, 4], &mut rng);
        let x = weights.add([2, 3], 1.0, &mut rng);
        let ours = gradients(&weights, |params| {
            dense.cross_entropy(params, params[x].clone(), &[1, 3], vec![0.7, -0.2])
        });
        let picked = matrix(vec![0.0, -0.7, 0.0, 0.0, 0.0, 0.0, 0.0, 0.2], 4);
        let burns = gradients(&weights, |params| {
            (log_softmax(dense.forward(params, params[x].clone()), 1) * picked.clone()).sum().into()
        });
        assert_abs_diff_eq!(ours[..], burns[..], epsilon = 1e-5);
    }
}
