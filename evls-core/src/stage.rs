//! The traits that stages implement. Fitting a stage's settings gives an immutable fitted stage.

use std::fmt::Debug;
use std::sync::Arc;

use crate::search::{Search, Space};
use crate::{Batch, Context, Error, Persist, Predictions, Result, Training};

/// The settings of a stage.
pub trait Config: Debug + Send + Sync + 'static {
    /// The name in pipeline files and in errors, such as `zscore`.
    fn name(&self) -> &'static str;

    /// Refuses settings that cannot work. A pipeline calls it for all stages before it fits any.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Whether NaN in the input means "missing" to this stage. Otherwise NaN must be an error.
    fn takes_missing(&self) -> bool {
        false
    }

    /// A settings error that states `rule`, unless it `holds`.
    fn require(&self, holds: bool, rule: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(Error::settings(self.name(), rule)) }
    }
}

/// A fitted stage.
pub trait Apply<I, O>: Persist {
    /// Gives one row out for each row in. A row's result does not depend on the other rows.
    fn apply(&self, x: &I) -> Result<O>;
}

/// A stage that keeps the kind of its batch, such as a scaler.
pub trait Preprocessor<D: Batch>: Config {
    /// What fitting produces.
    type Fitted: Apply<D, D>;

    /// Learns from `data`.
    fn fit(&self, data: &Training<D>, cx: &Context) -> Result<Self::Fitted>;
}

/// A stage that turns one kind of batch into another, such as words into features.
///
/// ```
/// use evls_core::persist::{Reader, Writer};
/// use evls_core::*;
///
/// #[derive(Debug)]
/// struct Length;
///
/// impl Config for Length {
///     fn name(&self) -> &'static str { Self::NAME }
/// }
/// impl FeatureExtractor for Length {
///     type In = Words;
///     type Out = Features;
///     type Fitted = Length;
///     fn fit(&self, data: &Training<Words>, _: &Context) -> Result<Length> {
///         data.require_rows(self.name())?;
///         Ok(Length)
///     }
/// }
/// impl Apply<Words, Features> for Length {
///     fn apply(&self, words: &Words) -> Result<Features> {
///         let lengths = words.iter().map(|row| row.word.chars().count() as f64).collect();
///         Features::from_rows(["length".to_owned()], lengths)
///     }
/// }
/// impl Persist for Length {
///     const NAME: &'static str = "length";
///     fn write(&self, _: &mut Writer) -> Result<()> { Ok(()) }
///     fn read(_: &mut Reader, _version: u32) -> Result<Self> { Ok(Length) }
/// }
///
/// let words = Training::new(Words::from_iter(["cat", "querulous"]));
/// check::extractor(&Length, &words, &Context::default())?;
/// # Ok::<(), Error>(())
/// ```
pub trait FeatureExtractor: Config {
    /// The batch that it reads.
    type In: Batch;
    /// The batch that it writes.
    type Out: Batch;
    /// What fitting produces.
    type Fitted: Apply<Self::In, Self::Out>;

    /// Learns from `data`.
    fn fit(&self, data: &Training<Self::In>, cx: &Context) -> Result<Self::Fitted>;
}

/// The last stage of a pipeline. Its targets are ordered classes, or scores.
pub trait Classifier: Config {
    /// The batch that it reads: features, or words for a model that reads letters.
    type In: Batch;
    /// What fitting produces.
    type Fitted: Apply<Self::In, Predictions>;

    /// Learns from `data`. Any inner split keeps each of its groups together.
    fn fit(&self, data: &Training<Self::In>, cx: &Context) -> Result<Self::Fitted>;
}

/// A way to minimize a function without its gradient. [`Run`](crate::search::Run) drives it.
pub trait Optimizer: Config {
    /// Begins a search of `space` that will be given about `budget` evaluations.
    ///
    /// The same seed and the same costs must lead to the same points.
    fn start(&self, space: &Space, budget: u64, seed: u64) -> Result<Box<dyn Search>>;
}

/// Lets an optimizer that is chosen at run time, or shared, stand wherever one is asked for.
macro_rules! optimizer_behind {
    ($pointer:ident) => {
        impl<O: Optimizer + ?Sized> Config for $pointer<O> {
            fn name(&self) -> &'static str {
                O::name(self)
            }

            fn check(&self) -> Result<()> {
                O::check(self)
            }
        }

        impl<O: Optimizer + ?Sized> Optimizer for $pointer<O> {
            fn start(&self, space: &Space, budget: u64, seed: u64) -> Result<Box<dyn Search>> {
                O::start(self, space, budget, seed)
            }
        }
    };
}

optimizer_behind!(Box);
optimizer_behind!(Arc);
