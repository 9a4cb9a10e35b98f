//! The boxed twins of the typed stage traits, which let one list hold stages of any type.

use std::any::Any;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::sync::Arc;

use crate::persist::{Reader, Writer};
use crate::{
    Apply, Batch, Classifier, Config, Context, Error, FeatureExtractor, Predictions, Preprocessor,
    Result, Training,
};

/// A batch of any kind.
pub(super) trait AnyBatch: Any + Send + Sync {
    fn kind(&self) -> &'static str;
    fn row_count(&self) -> usize;
}

impl<B: Batch> AnyBatch for B {
    fn kind(&self) -> &'static str {
        B::KIND
    }

    fn row_count(&self) -> usize {
        self.len()
    }
}

pub(super) type SharedBatch = Arc<dyn AnyBatch>;

pub(super) fn wrong_kind(stage: &str, needed: &str, given: &str) -> Error {
    let problem = format!("it reads {needed} but is given {given}; change the stages before it");
    Error::settings(stage, problem)
}

pub(super) fn downcast<'a, B: Batch>(stage: &str, batch: &'a dyn AnyBatch) -> Result<&'a B> {
    (batch as &dyn Any).downcast_ref().ok_or_else(|| wrong_kind(stage, B::KIND, batch.kind()))
}

/// The settings of a stage of any type.
pub(super) trait AnyStage: Debug + Send + Sync {
    fn config(&self) -> &dyn Config;
    /// The kind of batch that it reads.
    fn reads(&self) -> &'static str;
    /// The kind of batch that it writes.
    fn writes(&self) -> &'static str;
    /// Fits on the rows `x`, with the targets, weights and groups of `labels`.
    fn fit(&self, x: &SharedBatch, labels: &Training<()>, cx: &Context) -> Result<Fitted>;
}

/// A fitted stage of any type.
pub(super) trait AnyFitted: Send + Sync {
    fn name(&self) -> &'static str;
    fn inner(&self) -> &dyn Any;
    fn apply(&self, x: &dyn AnyBatch) -> Result<SharedBatch>;
    fn write(&self, out: &mut Writer) -> Result<()>;
}

pub(super) type Stage = Arc<dyn AnyStage>;
pub(super) type Fitted = Arc<dyn AnyFitted>;

/// Settings `S` whose fitted stage `F` turns batches of `I` into batches of `O`.
struct TypedStage<S, I, O, F> {
    settings: S,
    fit: fn(&S, &Training<I>, &Context) -> Result<F>,
    output: PhantomData<O>,
}

impl<S: Debug, I, O, F> Debug for TypedStage<S, I, O, F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.settings.fmt(f)
    }
}

impl<S: Config, I: Batch, O: Batch, F: Apply<I, O>> AnyStage for TypedStage<S, I, O, F> {
    fn config(&self) -> &dyn Config {
        &self.settings
    }

    fn reads(&self) -> &'static str {
        I::KIND
    }

    fn writes(&self) -> &'static str {
        O::KIND
    }

    fn fit(&self, x: &SharedBatch, labels: &Training<()>, cx: &Context) -> Result<Fitted> {
        let rows = (Arc::clone(x) as Arc<dyn Any + Send + Sync>)
            .downcast()
            .map_err(|_| wrong_kind(self.settings.name(), I::KIND, x.kind()))?;
        let stage = (self.fit)(&self.settings, &labels.with_rows(rows), cx)?;
        Ok(fitted(stage))
    }
}

/// A fitted stage `F` that turns batches of `I` into batches of `O`.
struct TypedFitted<F, I, O> {
    stage: F,
    batches: PhantomData<(I, O)>,
}

impl<I: Batch, O: Batch, F: Apply<I, O>> AnyFitted for TypedFitted<F, I, O> {
    fn name(&self) -> &'static str {
        F::NAME
    }

    fn inner(&self) -> &dyn Any {
        &self.stage
    }

    fn apply(&self, x: &dyn AnyBatch) -> Result<SharedBatch> {
        let out = self.stage.apply(downcast(F::NAME, x)?)?;
        if out.len() != x.row_count() {
            let problem = format!("it turned {} rows into {}", x.row_count(), out.len());
            return Err(Error::Contract { stage: F::NAME.into(), problem });
        }
        Ok(Arc::new(out))
    }

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.part(&self.stage)
    }
}

pub(super) fn preprocessor<D: Batch, P: Preprocessor<D>>(settings: P) -> Stage {
    Arc::new(TypedStage { settings, fit: P::fit, output: PhantomData::<D> })
}

pub(super) fn extractor<E: FeatureExtractor>(settings: E) -> Stage {
    Arc::new(TypedStage { settings, fit: E::fit, output: PhantomData::<E::Out> })
}

pub(super) fn classifier<C: Classifier>(settings: C) -> Stage {
    Arc::new(TypedStage { settings, fit: C::fit, output: PhantomData::<Predictions> })
}

pub(super) fn load<I: Batch, O: Batch, F: Apply<I, O>>(input: &mut Reader) -> Result<Fitted> {
    Ok(fitted(input.part::<F>()?))
}

pub(super) fn fitted<I: Batch, O: Batch, F: Apply<I, O>>(stage: F) -> Fitted {
    Arc::new(TypedFitted::<F, I, O> { stage, batches: PhantomData })
}
