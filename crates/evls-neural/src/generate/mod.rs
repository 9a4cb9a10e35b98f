//! Text generation.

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
use crate::net::{Dense, Embedding, Grid, Loss, Lstm, Matrix, Weights, dropout, rows};
use crate::training::{Batches, Place, Step, require_sizes, trainee};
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
    worker: Lstm,
    output: Dense,
    discriminator: Option<Discriminator>,
    manager: Option<Manager>,
    place: Place,
}

trainee!(Generator);

/// What a generator holds in mind while it reads or writes a batch.
struct Memory {
    worker: [Matrix; 2],
    trail: Option<Trail>,
}

/// Each sentence with its end.
fn ended(corpus: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
    corpus.into_iter().map(|ids| [ids, vec![EDGE]].concat()).collect()
}

impl Generator {
    fn new(
        shape: GeneratorShape,
        vocabulary: Vocabulary,
        longest: usize,
        rng: &mut Rng,
    ) -> Result<Self> {
        require_sizes(Self::NAME, &[shape.embedding, shape.hidden, longest], 1024)?;
        require_sizes(Self::NAME, &[shape.words, vocabulary.size()], 100_000)?;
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
        let corpus = ended(vocabulary.corpus(sentences.iter().copied())?);
        let longest = corpus.iter().map(Vec::len).max().unwrap_or(1);
        let (new, mut batches) = (
            Self::new(shape, vocabulary, longest, &mut seeded(cx.seed()))?,
            Batches::new(&corpus, schedule.batch, cx),
        );
        schedule.run(new, (shape, sentences), cx, |model, mut step| {
            model.imitate(&batches.of(&corpus, step.number), &mut step)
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
    fn read(&self, w: &[Matrix], ids: &[u32], embedded: Matrix, memory: &mut Memory) -> Matrix {
        let state = self.worker.step(w, embedded, &mut memory.worker);
        match (self.manager, &self.discriminator, &mut memory.trail) {
            (Some(manager), Some(discriminator), Some(trail)) => {
                state * manager.steer(w, discriminator, ids, trail)
            }
            _ => state,
        }
    }

    /// Reads whole sentences. It gives the state before each item of the grid.
    fn follow(&self, w: &[Matrix], grid: &Grid) -> (Matrix, Memory) {
        let before = [&vec![EDGE; grid.batch], &grid.ids[..grid.ids.len() - grid.batch]].concat();
        let (embedded, mut memory) =
            (self.embedding.of(w, &before).split(grid.batch, 0), self.start(grid.batch));
        let states = before
            .chunks(grid.batch)
            .zip(embedded)
            .map(|(ids, embedded)| self.read(w, ids, embedded, &mut memory));
        (Matrix::cat(states.collect(), 0), memory)
    }

    /// The mean cross-entropy of the grid's words, each times the `weight` of its place.
    fn surprise(
        &self,
        w: &[Matrix],
        states: Matrix,
        grid: &Grid,
        weight: impl Fn(usize) -> f32,
    ) -> Loss {
        let (places, targets): (Vec<usize>, Vec<u32>) =
            grid.ids.iter().copied().enumerate().filter(|&(_, id)| id != 0).unzip();
        let shares = places.iter().map(|&place| weight(place) / places.len() as f32).collect();
        self.output.cross_entropy(w, rows(states, places), &targets, shares)
    }

    /// One step by likelihood. A manager learns to point where real sentences go.
    fn imitate(&mut self, sentences: &[&[u32]], step: &mut Step) -> Result<f32> {
        let (grid, mut weights) = (Grid::new(sentences), std::mem::take(&mut self.weights));
        let loss = weights.descend(step.rate, |w| {
            let (states, memory) = self.follow(w, &grid);
            let loss =
                self.surprise(w, dropout(states, self.shape.dropout, &mut step.rng), &grid, |_| {
                    1.0
                });
            memory
                .trail
                .into_iter()
                .fold(loss, |loss, trail| loss.plus(trail.misdirection(grid.mask())))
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
        self.discriminator.iter().try_for_each(|one| one.weights.write(out))
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let (shape, vocabulary, longest, place, adversary): (_, _, _, _, Option<Adversary>) =
            input.value()?;
        let new = Self { place, ..Self::new(shape, vocabulary, longest, &mut seeded(0))? };
        let mut model =
            adversary.into_iter().fold(new, |model, kind| model.facing(kind, &mut seeded(0)));
        model.weights.load(input)?;
        model.discriminator.iter_mut().try_for_each(|one| one.weights.load(input))?;
        Ok(model)
    }
}
