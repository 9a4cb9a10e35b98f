//! The generator of sentences, and its training by likelihood: learning to predict the next word.

mod adversarial;
mod discriminator;
mod manager;
mod sampling;

use evls_core::persist::{Reader, Writer};
use evls_core::{Context, Error, Persist, Result, Rng, seeded};
use serde::{Deserialize, Serialize};

pub use adversarial::Adversary;
use discriminator::Discriminator;
use manager::{Manager, Trail};
pub use sampling::Sampling;

use crate::Schedule;
use crate::batches::Batches;
use crate::net::{
    Dense, Embedding, Grid, Loss, Lstm, LstmState, Matrix, PADDING, Weights, dropout, rows,
};
use crate::training::{LARGEST_LAYER, LARGEST_VOCABULARY, Place, Step, require_sizes, trainee};
use crate::vocabulary::{EDGE, Vocabulary};

/// The size of a [`Generator`].
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct GeneratorShape {
    /// It knows this many of the commonest words.
    pub words: usize,
    /// The length of a word's vector.
    pub embedding: usize,
    /// The size of the LSTM.
    pub hidden: usize,
    /// The share of its outputs that are dropped in training.
    pub dropout: f32,
}

impl Default for GeneratorShape {
    fn default() -> Self {
        Self { words: 2500, embedding: 64, hidden: 128, dropout: 0.3 }
    }
}

/// An LSTM that writes sentences. The [crate] page has an example.
#[derive(Clone)]
pub struct Generator {
    shape: GeneratorShape,
    vocabulary: Vocabulary,
    /// The most words in a sample.
    longest: usize,
    weights: Weights,
    embedding: Embedding,
    /// The LSTM that writes. The name is LeakGAN's, in which a manager steers a worker.
    worker: Lstm,
    output: Dense,
    discriminator: Option<Discriminator>,
    manager: Option<Manager>,
    place: Place,
}

trainee!(Generator);

/// What a generator holds in mind while it reads or writes a batch.
struct Memory {
    worker: LstmState,
    trail: Option<Trail>,
}

/// Puts the end mark after each sentence.
fn with_end_marks(corpus: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
    corpus.into_iter().map(|ids| [ids, vec![EDGE]].concat()).collect()
}

impl Generator {
    fn new(
        shape: GeneratorShape,
        vocabulary: Vocabulary,
        longest: usize,
        rng: &mut Rng,
    ) -> Result<Self> {
        require_sizes(Self::NAME, &[shape.embedding, shape.hidden, longest], LARGEST_LAYER)?;
        require_sizes(Self::NAME, &[shape.words, vocabulary.size()], LARGEST_VOCABULARY)?;
        if !(0.0..1.0).contains(&shape.dropout) {
            return Err(Error::settings(Self::NAME, "`dropout` must be at least 0, and below 1"));
        }
        let mut weights = Weights::default();
        let embedding = Embedding::new(&mut weights, [vocabulary.size(), shape.embedding], rng);
        let worker = Lstm::new(&mut weights, [shape.embedding, shape.hidden], rng);
        let output = Dense::new(&mut weights, [shape.hidden, vocabulary.size()], rng);
        Ok(Self {
            shape,
            vocabulary,
            longest,
            weights,
            embedding,
            worker,
            output,
            discriminator: None,
            manager: None,
            place: Place::default(),
        })
    }

    /// Trains by likelihood. Sentences of over 60 words are left out.
    pub fn train(
        shape: GeneratorShape,
        sentences: &[&str],
        schedule: &Schedule,
        cx: &Context,
    ) -> Result<Self> {
        let vocabulary = Vocabulary::new(sentences.iter().copied(), shape.words);
        let corpus = with_end_marks(vocabulary.corpus(sentences.iter().copied())?);
        let longest = corpus.iter().map(Vec::len).max().unwrap_or(1);
        let new = Self::new(shape, vocabulary, longest, &mut seeded(cx.seed()))?;
        let mut batches = Batches::new(&corpus, schedule.batch, cx);
        schedule.run(new, (shape, sentences), cx, |model, mut step| {
            model.imitate(&batches.pick(&corpus, step.number), &mut step)
        })
    }

    /// The words that it can write, the commonest first.
    pub fn words(&self) -> &[String] {
        &self.vocabulary.words
    }

    fn start(&self, batch: usize) -> Memory {
        Memory {
            worker: self.worker.start(batch),
            trail: self.manager.map(|manager| manager.start(batch)),
        }
    }

    /// Reads one word of each sentence, and gives what the next is chosen from.
    fn read(
        &self,
        params: &[Matrix],
        ids: &[u32],
        embedded: Matrix,
        memory: &mut Memory,
    ) -> Matrix {
        let state = self.worker.step(params, embedded, &mut memory.worker);
        match (self.manager, &self.discriminator, &mut memory.trail) {
            (Some(manager), Some(discriminator), Some(trail)) => {
                state * manager.steer(params, discriminator, ids, trail)
            }
            _ => state,
        }
    }

    /// Reads whole sentences. It gives the state before each item of the grid.
    fn read_whole(&self, params: &[Matrix], grid: &Grid) -> (Matrix, Memory) {
        let previous = grid.previous_ids(EDGE);
        let embedded = self.embedding.look_up(params, &previous).split(grid.batch, 0);
        let mut memory = self.start(grid.batch);
        let mut states = Vec::with_capacity(grid.steps());
        for (ids, embedded) in previous.chunks(grid.batch).zip(embedded) {
            states.push(self.read(params, ids, embedded, &mut memory));
        }
        (Matrix::cat(states, 0), memory)
    }

    /// The mean cross-entropy of the grid's words, each times the `weight` of its position.
    fn word_loss(
        &self,
        params: &[Matrix],
        states: Matrix,
        grid: &Grid,
        weight: impl Fn(usize) -> f32,
    ) -> Loss {
        let (positions, targets): (Vec<usize>, Vec<u32>) =
            grid.ids.iter().copied().enumerate().filter(|&(_, id)| id != PADDING).unzip();
        let shares =
            positions.iter().map(|&position| weight(position) / positions.len() as f32).collect();
        self.output.cross_entropy(params, rows(states, positions), &targets, shares)
    }

    /// One step by likelihood. A manager learns to point where real sentences go.
    fn imitate(&mut self, sentences: &[&[u32]], step: &mut Step) -> Result<f32> {
        let grid = Grid::new(sentences);
        // Taken out, so that the loss can borrow the rest of the model.
        let mut weights = std::mem::take(&mut self.weights);
        let loss = weights.descend(step.rate, |params| {
            let (states, memory) = self.read_whole(params, &grid);
            let states = dropout(states, self.shape.dropout, &mut step.rng);
            let loss = self.word_loss(params, states, &grid, |_| 1.0);
            match memory.trail {
                Some(trail) => loss.plus(trail.manager_loss(grid.mask())),
                None => loss,
            }
        });
        self.weights = weights;
        loss
    }
}

impl Persist for Generator {
    const NAME: &'static str = "generator";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&(
            self.shape,
            &self.vocabulary,
            self.longest,
            self.place,
            self.discriminator.as_ref().map(|one| one.kind),
        ))?;
        self.weights.write(out)?;
        if let Some(discriminator) = &self.discriminator {
            discriminator.weights.write(out)?;
        }
        Ok(())
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let (shape, vocabulary, longest, place, adversary) = input.value()?;
        // The seeds do not matter, since the stored weights replace the random ones.
        let mut model = Self { place, ..Self::new(shape, vocabulary, longest, &mut seeded(0))? };
        if let Some(kind) = adversary {
            model = model.with_adversary(kind, &mut seeded(0));
        }
        model.weights.load(input)?;
        if let Some(discriminator) = &mut model.discriminator {
            discriminator.weights.load(input)?;
        }
        Ok(model)
    }
}
