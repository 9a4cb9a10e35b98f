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

#[derive(Clone, Copy)]
pub struct Embedding(pub usize);

impl Embedding {
    pub fn new(weights: &mut Weights, shape: [usize; 2], rng: &mut Rng) -> Self {
        Self(weights.add(shape, 0.2, rng))
    }

    pub fn of(self, w: &[Matrix], ids: &[u32]) -> Matrix {
        rows(w[self.0].clone(), ids.iter().map(|&id| id as usize))
    }
}

#[derive(Clone, Copy)]
pub struct Dense {
    pub weights: usize,
    pub biases: usize,
}

impl Dense {
    pub fn new(weights: &mut Weights, shape: [usize; 2], rng: &mut Rng) -> Self {
        Self {
            weights: weights.add(shape, (shape[0] as f32).powf(-0.5), rng),
            biases: weights.add([1, shape[1]], 0.0, rng),
        }
    }

    pub fn of(self, w: &[Matrix], x: Matrix) -> Matrix {
        x.matmul(w[self.weights].clone()) + w[self.biases].clone()
    }

    /// The sum, over the rows of `x`, of a share times the cross-entropy of a target.
    ///
    /// Its gradient is worked out here, since the graph of a softmax over thousands of words would
    /// pass over them a dozen times.
    pub fn cross_entropy(self, w: &[Matrix], x: Matrix, targets: &[u32], shares: Vec<f32>) -> Loss {
        let (weights, biases) = (w[self.weights].clone(), w[self.biases].clone());
        let (plain_x, plain_weights, classes) =
            (x.clone().inner(), weights.clone().inner(), weights.dims()[1]);
        let mut errors = values(softmax(
            plain_x.clone().matmul(plain_weights.clone()) + biases.clone().inner(),
            1,
        ));
        let mut value = 0.0;
        for ((row, &target), share) in errors.chunks_mut(classes).zip(targets).zip(&shares) {
            value -= share * (row[target as usize] + 1e-30).ln();
            row[target as usize] -= 1.0;
        }
        let (errors, shares) = (matrix(errors, classes), matrix(shares, 1));
        let by_x = errors.clone().matmul(plain_weights.transpose()) * shares.clone();
        let by_weights = (plain_x * shares.clone()).transpose().matmul(errors.clone());
        let by_biases = shares.transpose().matmul(errors);
        Loss {
            graph: (x * by_x).sum() + (weights * by_weights).sum() + (biases * by_biases).sum(),
            value,
        }
    }
}

/// Sets this share of the values to zero, and scales up the rest.
pub fn dropout(x: Matrix, share: f32, rng: &mut Rng) -> Matrix {
    let [rows, columns] = x.dims();
    let kept = |_| f32::from(rng.r#gen::<f32>() >= share) / (1.0 - share);
    if share > 0.0 { x * matrix((0..rows * columns).map(kept).collect(), columns) } else { x }
}

pub fn unit_rows(x: Matrix) -> Matrix {
    x.clone() / (x.square().sum_dim(1) + 1e-8).sqrt()
}

#[cfg(test)]
mod tests {
    use burn::tensor::activation::log_softmax;

    use super::*;

    #[test]
    fn the_cross_entropy_has_the_gradient_of_its_formula() {
        let (mut weights, mut rng) = (Weights::default(), evls_core::seeded(7));
        let (dense, x) =
            (Dense::new(&mut weights, [3, 4], &mut rng), weights.add([2, 3], 1.0, &mut rng));
        let gradients = |loss: &dyn Fn(&[Matrix]) -> Loss| {
            let w: Vec<_> =
                weights.all.iter().map(|one| one.clone().autodiff().require_grad()).collect();
            let Loss { graph, value } = loss(&w);
            let found = graph.backward();
            w.iter()
                .flat_map(|one| values(one.grad(&found).unwrap()))
                .chain([value])
                .collect::<Vec<_>>()
        };
        let ours = gradients(&|w| dense.cross_entropy(w, w[x].clone(), &[1, 3], vec![0.7, -0.2]));
        let picked = matrix(vec![0.0, -0.7, 0.0, 0.0, 0.0, 0.0, 0.0, 0.2], 4);
        let burns = gradients(&|w| {
            (log_softmax(dense.of(w, w[x].clone()), 1) * picked.clone()).sum().into()
        });
        assert!(ours.iter().zip(&burns).all(|(a, b)| (a - b).abs() < 1e-5), "{ours:?} {burns:?}");
    }
}
