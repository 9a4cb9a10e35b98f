use evls_core::ndarray::{Array1, Array2, Axis};
use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::search::{Space, require_budget};
use evls_core::validation::folds;
use evls_core::{
    Apply, ColumnNames, Config, Context, Features, Persist, Preprocessor, Result, Training,
};
use linfa_linalg::cholesky::SolveC;
use serde::{Deserialize, Serialize};

use super::{search, searchable, shares};
use crate::Jellyfish;

/// Weights whole groups of columns, and drops the groups that do not earn their place. A column's
/// group is its name up to the first full stop. These are the vocabulary article's modalities.
///
/// The pipeline's optimizer, or else [`Jellyfish`], minimizes the cross-validated error of a ridge
/// regression on the weighted columns, plus `price` for each unit of weight. Scale the columns first.
///
/// ```
/// use evls_core::{Context, Features, Preprocessor, Targets, Training, ndarray::Array2};
///
/// let x = Array2::from_shape_fn((60, 2), |(row, column)| ((row * (1 + 6 * column)) as f64).sin());
/// let targets = Targets::scores(x.column(0).to_vec())?;
/// let data = Training::labelled(Features::dense(["signal.a", "noise.a"].map(String::from), x)?, targets)?;
/// let fitted = evls_metaheur::GroupWeights::default().fit(&data, &Context::default())?;
/// assert_eq!(fitted.weights(), [("signal".into(), 1.0), ("noise".into(), 0.0)]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GroupWeights {
    /// The share of the targets' variance that a group must explain to keep its full weight.
    pub price: f64,
    /// A group with less than this share of the highest weight is dropped.
    pub drop_below: f64,
    /// The weightings that the optimizer may try.
    pub budget: u64,
}

/// A fitted [`GroupWeights`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GroupWeighting {
    weights: Vec<(String, f64)>,
    /// The group of each column.
    groups: Vec<usize>,
    #[serde(skip)]
    names: ColumnNames,
}

const FOLDS: usize = 3;
/// The penalty on each squared coefficient. A low weight multiplies it, which is how weights act.
const RIDGE: f64 = 0.02;

impl Default for GroupWeights {
    fn default() -> Self {
        Self { price: 0.001, drop_below: 0.1, budget: 1500 }
    }
}

impl Config for GroupWeights {
    fn name(&self) -> &'static str {
        GroupWeighting::NAME
    }

    fn check(&self) -> Result<()> {
        let are_shares =
            [self.price, self.drop_below].iter().all(|share| (0.0..=1.0).contains(share));
        self.require(are_shares, "`price` and `drop_below` must be from 0 to 1")?;
        require_budget(self.name(), self.budget)
    }
}

/// The products of the centred columns with one another, and with the standardized target.
struct Moments(Array2<f64>, Array1<f64>);

impl Moments {
    fn new(x: &Array2<f64>, y: &Array1<f64>, rows: &[usize]) -> Self {
        let x = x.select(Axis(0), rows);
        Self(x.t().dot(&x), x.t().dot(&y.select(Axis(0), rows)))
    }

    /// The squared error on `test`, less a constant, of a ridge regression on weighted columns.
    fn error_on(&self, test: &Self, weights: &Array1<f64>) -> f64 {
        let mut gram = &self.0 * weights * weights.view().insert_axis(Axis(1));
        gram.diag_mut().mapv_inplace(|square| square + RIDGE);
        let Ok(solved) = gram.solvec(&(&self.1 * weights).insert_axis(Axis(1))) else {
            return f64::NAN;
        };
        let coefficients = solved.remove_axis(Axis(1)) * weights;
        coefficients.dot(&(test.0.dot(&coefficients) - 2.0 * &test.1))
    }
}

impl Preprocessor<Features> for GroupWeights {
    type Fitted = GroupWeighting;

    fn fit(&self, data: &Training<Features>, cx: &Context) -> Result<GroupWeighting> {
        let (data, x) = searchable(self, data, cx)?;
        let (mut names, mut groups): (Vec<&str>, Vec<usize>) = Default::default();
        for name in data.rows().names().iter().filter_map(|name| name.split('.').next()) {
            groups.push(names.iter().position(|&known| known == name).unwrap_or(names.len()));
            names.extend((groups.last() == Some(&names.len())).then_some(name));
        }
        let (shares, y) = (
            Array1::from(shares(&data)),
            Array1::from(data.require_targets(self.name())?.values().to_vec()),
        );
        let (x, y) = (
            (&x - shares.dot(&x)) * shares.sqrt().insert_axis(Axis(1)),
            (&y - shares.dot(&y)) * shares.sqrt(),
        );
        let y = &y / y.dot(&y).sqrt();
        let folds = folds(&data, FOLDS, cx.seed_for(self.name(), 2))?;
        let moments: Vec<_> = folds
            .iter()
            .map(|fold| [&fold.train, &fold.test].map(|rows| Moments::new(&x, &y, rows)))
            .collect();
        let cost = |weights: &[f64]| {
            let by_column = groups.iter().map(|&group| weights[group]).collect();
            let error: f64 =
                moments.iter().map(|[train, test]| train.error_on(test, &by_column)).sum();
            error + self.price * weights.iter().sum::<f64>()
        };
        let found = search(
            self,
            &Jellyfish::default(),
            (Space::cube(names.len(), 0.0, 1.0)?, self.budget),
            cx,
            cost,
        )?
        .best;
        let highest = found.iter().copied().fold(0.0, f64::max);
        let kept = |weight: f64| {
            if weight == highest {
                1.0
            } else {
                Some(weight / highest).filter(|&w| w >= self.drop_below).unwrap_or(0.0)
            }
        };
        Ok(GroupWeighting {
            weights: names.into_iter().map(String::from).zip(found.into_iter().map(kept)).collect(),
            groups,
            names: ColumnNames::of(data.rows()),
        })
    }
}

impl GroupWeighting {
    /// The weight of each group. The highest is 1, and a dropped group has 0.
    pub fn weights(&self) -> &[(String, f64)] {
        &self.weights
    }
}

impl Apply<Features, Features> for GroupWeighting {
    fn apply(&self, x: &Features) -> Result<Features> {
        let x = &*self.names.arrange(Self::NAME, x)?;
        x.require_width(Self::NAME, self.groups.len())?;
        x.require_finite(Self::NAME)?;
        let weight = |column: usize| self.weights[self.groups[column]].1;
        let kept: Vec<usize> = (0..x.width()).filter(|&column| weight(column) > 0.0).collect();
        Ok(x.columns(&kept)?.map(|at, value| value * weight(kept[at])))
    }
}

impl Persist for GroupWeighting {
    const NAME: &'static str = "group-weights";
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(self)?;
        self.names.write(out)
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let mut fitted: Self = input.value()?;
        fitted.names = ColumnNames::read(input, version, 2)?;
        require_consistent::<Self>(fitted.groups.iter().all(|&group| group < fitted.weights.len()))
            .map(|()| fitted)
    }
}
