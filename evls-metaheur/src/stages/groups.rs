//! The stage that weights groups of columns, and drops the useless ones.

use evls_core::ndarray::{Array1, Array2, Axis};
use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::search::{Space, require_budget};
use evls_core::validation::{Fold, folds};
use evls_core::{
    Apply, ColumnNames, Config, Context, Features, Persist, Preprocessor, Result, Training,
};
use linfa_linalg::cholesky::SolveC;
use serde::{Deserialize, Serialize};

use super::{NAMES_SINCE, checked_sample, row_shares, search};
use crate::Jellyfish;

/// Weights whole groups of columns, and drops the groups that do not earn their place. A column's
/// group is its name up to the first full stop. The vocabulary article calls them modalities.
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

/// All that a ridge regression needs to know of some rows.
struct Moments {
    /// The products of the columns with one another.
    gram: Array2<f64>,
    /// The products of the columns with the target.
    with_target: Array1<f64>,
}

impl Moments {
    fn new(x: &Array2<f64>, y: &Array1<f64>, rows: &[usize]) -> Self {
        let x = x.select(Axis(0), rows);
        let y = y.select(Axis(0), rows);
        Self { gram: x.t().dot(&x), with_target: x.t().dot(&y) }
    }
}

/// One fold of the cross-validation.
struct FoldMoments {
    train: Moments,
    test: Moments,
}

impl FoldMoments {
    fn new(x: &Array2<f64>, y: &Array1<f64>, fold: &Fold) -> Self {
        Self { train: Moments::new(x, y, &fold.train), test: Moments::new(x, y, &fold.test) }
    }

    /// The squared test error, less a constant, of a ridge regression on weighted columns.
    fn error(&self, weights: &Array1<f64>) -> f64 {
        let Self { train, test } = self;
        let mut gram = &train.gram * weights * weights.view().insert_axis(Axis(1));
        gram.diag_mut().mapv_inplace(|square| square + RIDGE);
        let with_target = (&train.with_target * weights).insert_axis(Axis(1));
        let Ok(solved) = gram.solvec(&with_target) else {
            return f64::NAN;
        };
        let coefficients = solved.remove_axis(Axis(1)) * weights;
        coefficients.dot(&(test.gram.dot(&coefficients) - 2.0 * &test.with_target))
    }
}

/// The names of the groups, in the order that they first appear, and the group of each column.
fn find_groups(column_names: &[String]) -> (Vec<&str>, Vec<usize>) {
    let mut names = Vec::new();
    let mut groups = Vec::new();
    for name in column_names.iter().filter_map(|column| column.split('.').next()) {
        match names.iter().position(|&known| known == name) {
            Some(group) => groups.push(group),
            None => {
                groups.push(names.len());
                names.push(name);
            }
        }
    }
    (names, groups)
}

/// Centres the columns and the target, and scales each row so that plain sums of squares count it
/// by its share. The target is then scaled to a variance of 1.
fn standardize(
    x: &Array2<f64>,
    y: &Array1<f64>,
    shares: &Array1<f64>,
) -> (Array2<f64>, Array1<f64>) {
    let x = (x - shares.dot(x)) * shares.sqrt().insert_axis(Axis(1));
    let y = (y - shares.dot(y)) * shares.sqrt();
    let deviation = y.dot(&y).sqrt();
    (x, &y / deviation)
}

impl GroupWeights {
    /// A weight as a share of the highest one, or 0 if the group is dropped.
    fn final_weight(&self, weight: f64, highest: f64) -> f64 {
        // This comes first, since the highest may be zero.
        if weight == highest {
            return 1.0;
        }
        let share = weight / highest;
        if share >= self.drop_below { share } else { 0.0 }
    }
}

impl Preprocessor<Features> for GroupWeights {
    type Fitted = GroupWeighting;

    fn fit(&self, data: &Training<Features>, cx: &Context) -> Result<GroupWeighting> {
        let (data, x) = checked_sample(self, data, cx)?;
        let (group_names, groups) = find_groups(data.rows().names());
        let y = Array1::from(data.require_targets(self.name())?.values().to_vec());
        let (x, y) = standardize(&x, &y, &Array1::from(row_shares(&data)));
        let folds = folds(&data, FOLDS, cx.seed_for(self.name(), 2))?;
        let moments: Vec<_> = folds.iter().map(|fold| FoldMoments::new(&x, &y, fold)).collect();

        let cost = |weights: &[f64]| {
            let by_column = groups.iter().map(|&group| weights[group]).collect();
            let error: f64 = moments.iter().map(|fold| fold.error(&by_column)).sum();
            error + self.price * weights.iter().sum::<f64>()
        };
        let space = Space::cube(group_names.len(), 0.0, 1.0)?;
        let found = search(self, &Jellyfish::default(), &space, self.budget, cx, cost)?;

        let highest = found.best.iter().copied().fold(0.0, f64::max);
        let weights = group_names
            .into_iter()
            .zip(found.best)
            .map(|(name, weight)| (name.to_string(), self.final_weight(weight, highest)))
            .collect();
        Ok(GroupWeighting { weights, groups, names: ColumnNames::of(data.rows()) })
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
        fitted.names = ColumnNames::read(input, version, NAMES_SINCE)?;
        let are_known = fitted.groups.iter().all(|&group| group < fitted.weights.len());
        require_consistent::<Self>(are_known)?;
        Ok(fitted)
    }
}
