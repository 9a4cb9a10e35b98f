use burn::tensor::activation::softmax;
use evls_core::{Error, Persist, Result, Rng, seeded};
use rand::Rng as _;

use super::Generator;
use crate::net::{Matrix, matrix, rows, values};
use crate::vocabulary::{EDGE, UNKNOWN};

const BATCH: usize = 256;
const NEVER: f32 = -1e9;
/// How much a required word is favoured, in each round. The first rounds give the most natural sentences.
const FAVOURS: [f32; 8] = [0.0, 1.0, 2.0, 3.0, 4.5, 6.5, 10.0, 1e3];

/// How sentences are drawn.
#[derive(Clone, Copy)]
pub struct Sampling<'a> {
    /// Below 1 the sentences are safer and more alike. It is from 0.05 to 10.
    pub temperature: f32,
    /// A word that every sentence must have.
    pub required: Option<&'a str>,
    /// Says which words may be used, such as those up to a level. The required one always may.
    pub allowed: Option<&'a dyn Fn(&str) -> bool>,
}

impl Default for Sampling<'_> {
    fn default() -> Self {
        Self { temperature: 1.0, required: None, allowed: None }
    }
}

impl std::fmt::Debug for Sampling<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sampling")
            .field("temperature", &self.temperature)
            .field("required", &self.required)
            .finish_non_exhaustive()
    }
}

/// How the next word is chosen.
pub struct Choice {
    temperature: f32,
    /// What is added to the log odds of each word, until a sentence has the required one and after it.
    biases: [Vec<f32>; 2],
    required: Option<u32>,
}

impl Generator {
    pub(super) fn plain_choice(&self) -> Choice {
        let biases = (0..self.vocabulary.size() as u32).map(|id| {
            if id == EDGE || id == UNKNOWN || self.vocabulary.word(id).is_some() {
                0.0
            } else {
                NEVER
            }
        });
        Choice {
            temperature: 1.0,
            biases: [biases.clone().collect(), biases.collect()],
            required: None,
        }
    }

    /// Draws sentences, as tokens with a space between them.
    pub fn sample(&self, count: usize, sampling: &Sampling, seed: u64) -> Result<Vec<String>> {
        if !(0.05..=10.0).contains(&sampling.temperature) {
            return Err(Error::settings(Self::NAME, "the temperature must be from 0.05 to 10"));
        }
        let required =
            sampling.required.map(|word| self.vocabulary.id(&word.trim().to_lowercase()));
        if let Some(word) = sampling.required.filter(|_| required == Some(UNKNOWN)) {
            return Err(Error::data(
                Self::NAME,
                format!(
                    "it does not know `{word}`; train it on sentences that use the word, or on more words"
                ),
            ));
        }
        let is_open = |id: u32| {
            id == EDGE
                || Some(id) == required
                || self
                    .vocabulary
                    .word(id)
                    .is_some_and(|word| sampling.allowed.is_none_or(|allowed| allowed(word)))
        };
        let open: Vec<f32> = (0..self.vocabulary.size() as u32)
            .map(|id| if is_open(id) { 0.0 } else { NEVER })
            .collect();
        let (mut found, mut rng) = (Vec::new(), seeded(seed));
        for favour in FAVOURS {
            let mut choice = Choice {
                temperature: sampling.temperature,
                biases: [open.clone(), open.clone()],
                required,
            };
            required.into_iter().for_each(|id| choice.biases[0][id as usize] = favour);
            for _ in 0..(count - found.len()).div_ceil(BATCH) {
                let written = self.finish(vec![Vec::new(); BATCH], &choice, &mut rng).into_iter();
                let good = written
                    .filter(|ids| ids[0] != EDGE && required.is_none_or(|id| ids.contains(&id)));
                found.extend(good.map(|ids| {
                    ids.iter()
                        .filter_map(|&id| self.vocabulary.word(id))
                        .collect::<Vec<_>>()
                        .join(" ")
                }));
            }
            if found.len() >= count {
                found.truncate(count);
                return Ok(found);
            }
        }
        Err(Error::data(
            Self::NAME,
            "it can write too little with the words that are allowed; allow more",
        ))
    }

    /// Writes each prefix on to its end.
    pub(super) fn finish(
        &self,
        mut sentences: Vec<Vec<u32>>,
        choice: &Choice,
        rng: &mut Rng,
    ) -> Vec<Vec<u32>> {
        let (w, size) = (&self.weights.all, self.vocabulary.size());
        let own = w[self.output.biases].clone() / choice.temperature;
        let biases = Matrix::cat(
            choice.biases.iter().map(|more| own.clone() + matrix(more.clone(), size)).collect(),
            0,
        );
        // Sentences of one batch are written together, and short ones wait for the rest.
        for batch in sentences.chunks_mut(BATCH) {
            let mut memory = self.start(batch.len());
            for step in 0..self.longest {
                let is_going = |ids: &Vec<u32>| ids.last() != Some(&EDGE);
                if !batch.iter().any(is_going) {
                    break;
                }
                let last: Vec<u32> = batch
                    .iter()
                    .map(|ids| {
                        step.checked_sub(1).and_then(|at| ids.get(at).copied()).unwrap_or(EDGE)
                    })
                    .collect();
                let states = self.read(w, &last, self.embedding.of(w, &last), &mut memory);
                let open: Vec<usize> = (0..batch.len())
                    .filter(|&row| batch[row].len() == step && is_going(&batch[row]))
                    .collect();
                if open.is_empty() {
                    continue;
                }
                let odds = (rows(states, open.iter().copied()) / choice.temperature)
                    .matmul(w[self.output.weights].clone());
                let has_it = |&row: &usize| {
                    usize::from(choice.required.is_some_and(|id| batch[row].contains(&id)))
                };
                let biases = if choice.required.is_some() {
                    rows(biases.clone(), open.iter().map(has_it))
                } else {
                    biases.clone().narrow(0, 0, 1)
                };
                for (&row, chances) in
                    open.iter().zip(values(softmax(odds + biases, 1)).chunks(size))
                {
                    let mut left: f32 = rng.r#gen();
                    let drawn = chances.iter().position(|chance| {
                        left -= chance;
                        left < 0.0
                    });
                    batch[row].push(drawn.map_or(EDGE, |id| id as u32));
                }
            }
        }
        sentences
    }
}
