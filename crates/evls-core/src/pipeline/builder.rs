use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use super::erased::{self, SharedBatch, Stage, wrong_kind};
use super::{NAME, Pipeline, Step, Tuning, join};
use crate::{
    Batch, Classifier, Context, Error, FeatureExtractor, Features, Optimizer, Preprocessor,
    Progress, Result, Training,
};

/// Stages that run one after another as one branch of a pipeline, and end in a batch of `Out`.
#[derive(Debug)]
pub struct Chain<Out> {
    stages: Vec<Stage>,
    output: PhantomData<Out>,
}

impl<E: FeatureExtractor> From<E> for Chain<E::Out> {
    fn from(first: E) -> Self {
        Self { stages: vec![erased::extractor(first)], output: PhantomData }
    }
}

impl<Out: Batch> Chain<Out> {
    /// Adds a preprocessor.
    pub fn preprocess(mut self, stage: impl Preprocessor<Out>) -> Self {
        self.stages.push(erased::preprocessor(stage));
        self
    }

    /// Adds an extractor.
    pub fn extract<E: FeatureExtractor<In = Out>>(mut self, stage: E) -> Chain<E::Out> {
        self.stages.push(erased::extractor(stage));
        Chain { stages: self.stages, output: PhantomData }
    }
}

/// The settings of a whole pipeline. One builder can be fitted many times.
///
/// ```
/// use evls_core::{Features, FillMissing, Pipeline, Training, ZScore, ndarray::array};
///
/// let unfinished = Pipeline::builder().preprocess(FillMissing::default()).preprocess(ZScore {});
/// let error = unfinished.fit(&Training::new(Features::from(array![[1.0]]))).unwrap_err();
/// assert_eq!(error.to_string(), "pipeline: it has no classifier; add one");
/// ```
///
/// The `evls` crate shows a pipeline with real stages.
#[derive(Debug, Clone, Default)]
pub struct PipelineBuilder {
    steps: Vec<Step<Stage>>,
    /// Whether the last step is features, which further features join.
    joining: bool,
    classifier: Option<Stage>,
    tuning: Option<Tuning>,
    context: Context,
}

impl PipelineBuilder {
    /// A pipeline that searches for its settings when it is fitted, and then fits with the best.
    /// Its stages come from `tuning`; its seed, resources and progress are set as for any other.
    pub fn tuned(tuning: Tuning) -> Self {
        Self { tuning: Some(tuning), ..Self::default() }
    }

    /// Adds an extractor, or a [`Chain`]. Those added one after another all read the same batch,
    /// and their columns are joined.
    pub fn features<Out: Batch>(self, branch: impl Into<Chain<Out>>) -> Self {
        self.branch(branch.into().stages)
    }

    /// Adds a preprocessor for what the stages so far produce.
    pub fn preprocess<D: Batch>(self, stage: impl Preprocessor<D>) -> Self {
        self.step(erased::preprocessor(stage))
    }

    /// Sets the classifier.
    pub fn classifier(self, stage: impl Classifier) -> Self {
        self.last(erased::classifier(stage))
    }

    /// Sets the optimizer that stages search with. Fitting is an error if none of them has a use for it.
    pub fn optimizer(self, optimizer: impl Optimizer) -> Self {
        self.with_context(|cx| cx.with_optimizer(Arc::new(optimizer)))
    }

    /// Sets the seed. One seed gives one result, on any number of threads.
    pub fn seed(self, seed: u64) -> Self {
        self.with_context(|cx| cx.with_seed(seed))
    }

    /// Adds data that stages look up by type, such as a lexicon.
    pub fn resource<T: Any + Send + Sync>(self, resource: Arc<T>) -> Self {
        self.with_context(|cx| cx.with_resource(resource))
    }

    /// Sets the function that hears of progress.
    pub fn progress(self, hear: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.with_context(|cx| cx.with_progress(hear))
    }

    /// What the stages will be given when they fit.
    pub fn context(&self) -> &Context {
        &self.context
    }

    pub(super) fn with_context(self, change: impl FnOnce(Context) -> Context) -> Self {
        Self { context: change(self.context), ..self }
    }

    pub(super) fn branch(mut self, stages: Vec<Stage>) -> Self {
        match self.steps.last_mut() {
            Some(step) if self.joining => step.push(stages),
            _ => self.steps.push(vec![stages]),
        }
        Self { joining: true, ..self }
    }

    pub(super) fn step(mut self, stage: Stage) -> Self {
        self.steps.push(vec![vec![stage]]);
        Self { joining: false, ..self }
    }

    pub(super) fn last(self, classifier: Stage) -> Self {
        Self { classifier: Some(classifier), ..self }
    }

    /// Fits each stage in turn, after checking the settings and the order of them all.
    pub fn fit<B: Batch>(&self, data: &Training<B>) -> Result<Pipeline> {
        if let Some(tuning) = &self.tuning {
            if !self.steps.is_empty() || self.classifier.is_some() {
                return Err(Error::settings(
                    NAME,
                    "a tuned one takes no more stages; add them inside the tuning",
                ));
            }
            let (best, tuned) = tuning.best(data, &self.context)?;
            return Ok(Pipeline { tuned, ..best.fit(data)? });
        }
        let classifier = self.checked(B::KIND)?;
        data.require_targets(classifier.config().name())?;
        let labels = data.with_rows(Arc::new(()));
        let cx = self.context.watching_optimizer();
        let mut batch: SharedBatch = data.rows.clone();
        let mut steps = Vec::new();
        for step in &self.steps {
            let (mut branches, mut outputs) = (Vec::new(), Vec::new());
            for branch in step {
                let (mut fitted, mut output) = (Vec::new(), Arc::clone(&batch));
                for stage in branch {
                    let stage = stage.fit(&output, &labels, &cx)?;
                    output = stage.apply(&*output)?;
                    fitted.push(stage);
                }
                branches.push(fitted);
                outputs.push(output);
            }
            batch = join(outputs)?;
            steps.push(branches);
        }
        steps.push(vec![vec![classifier.fit(&batch, &labels, &cx)?]]);
        if let Some(optimizer) = cx.unused_optimizer() {
            let problem = format!(
                "none of its stages has a use for the optimizer `{}`; leave it out, or use it to tune their settings",
                optimizer.name()
            );
            return Err(Error::settings(NAME, problem));
        }
        Ok(Pipeline::new(steps, data.rows()))
    }

    /// The classifier, if all settings are valid and each stage reads what it will be given.
    fn checked(&self, mut kind: &'static str) -> Result<&Stage> {
        let follow = |given: &'static str, stage: &Stage| {
            stage.config().check()?;
            let (reads, writes) = stage.kinds();
            if reads == given {
                Ok(writes)
            } else {
                Err(wrong_kind(stage.config().name(), reads, given))
            }
        };
        for step in &self.steps {
            let input = kind;
            for branch in step {
                kind = branch.iter().try_fold(input, follow)?;
                if step.len() > 1 && kind != Features::KIND {
                    let problem = format!("a branch ends in {kind}; only features can be joined");
                    return Err(Error::settings(NAME, problem));
                }
            }
        }
        self.context.optimizer().map_or(Ok(()), |optimizer| optimizer.check())?;
        let missing = || Error::settings(NAME, "it has no classifier; add one");
        let classifier = self.classifier.as_ref().ok_or_else(missing)?;
        follow(kind, classifier).map(|_| classifier)
    }
}
