//! Draws sentences from a generator, one word at a time.

use burn::tensor::activation::softmax;
use evls_core::{Error, Persist, Result, Rng, seeded};
use rand::Rng as _;

use super::Generator;
use crate::net::{Matrix, matrix, rows, values};
use crate::vocabulary::{EDGE, UNKNOWN};

const BATCH: usize = 256;
/// A bias so low that its word is never drawn.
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
    /// What is added to the log odds of each word, until a sentence has the required one.
    biases_before: Vec<f32>,
    /// The same, once a sentence has the required word.
    biases_after: Vec<f32>,
    required: Option<u32>,
}

impl Choice {
    /// For each of these rows of the batch, the row of `biases` that applies: before, or after.
    fn pick_biases(&self, biases: &Matrix, batch: &[Vec<u32>], due: &[usize]) -> Matrix {
        match self.required {
            Some(id) => {
                rows(biases.clone(), due.iter().map(|&row| usize::from(batch[row].contains(&id))))
            }
            None => biases.clone().narrow(0, 0, 1),
        }
    }
}

fn has_ended(sentence: &[u32]) -> bool {
    sentence.last() == Some(&EDGE)
}

/// The id that comes before `step`. Outside the sentence it is the edge.
fn previous_id(sentence: &[u32], step: usize) -> u32 {
    if step == 0 { EDGE } else { sentence.get(step - 1).copied().unwrap_or(EDGE) }
}

/// Draws an id by its chance. If rounding leaves none, the sentence ends.
fn draw(chances: &[f32], rng: &mut Rng) -> u32 {
    let mut left: f32 = rng.r#gen();
    for (id, chance) in chances.iter().enumerate() {
        left -= chance;
        if left < 0.0 {
            return id as u32;
        }
    }
    EDGE
}

impl Generator {
    /// The choice in training: any word, known or not, by the model's own chances.
    pub(super) fn plain_choice(&self) -> Choice {
        let biases = self.biases_allowing(|id| {
            id == EDGE || id == UNKNOWN || self.vocabulary.word(id).is_some()
        });
        Choice {
            temperature: 1.0,
            biases_before: biases.clone(),
            biases_after: biases,
            required: None,
        }
    }

    fn biases_allowing(&self, is_allowed: impl Fn(u32) -> bool) -> Vec<f32> {
        (0..self.vocabulary.size() as u32)
            .map(|id| if is_allowed(id) { 0.0 } else { NEVER })
            .collect()
    }

    /// Draws sentences, as tokens with a space between them.
    pub fn sample(&self, count: usize, sampling: &Sampling, seed: u64) -> Result<Vec<String>> {
        if !(0.05..=10.0).contains(&sampling.temperature) {
            return Err(Error::settings(Self::NAME, "the temperature must be from 0.05 to 10"));
        }
        let required = sampling.required.map(|word| self.known_id(word)).transpose()?;
        let biases = self.biases_allowing(|id| {
            if id == EDGE || Some(id) == required {
                return true;
            }
            let Some(word) = self.vocabulary.word(id) else { return false };
            sampling.allowed.is_none_or(|allowed| allowed(word))
        });
        let mut rng = seeded(seed);
        let mut found = Vec::new();
        for favour in FAVOURS {
            let mut choice = Choice {
                temperature: sampling.temperature,
                biases_before: biases.clone(),
                biases_after: biases.clone(),
                required,
            };
            if let Some(id) = required {
                choice.biases_before[id as usize] = favour;
            }
            for _ in 0..(count - found.len()).div_ceil(BATCH) {
                for ids in self.finish(vec![Vec::new(); BATCH], &choice, &mut rng) {
                    let is_empty = ids[0] == EDGE;
                    if !is_empty && required.is_none_or(|id| ids.contains(&id)) {
                        found.push(self.text(&ids));
                    }
                }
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

    fn known_id(&self, word: &str) -> Result<u32> {
        let id = self.vocabulary.id(&word.trim().to_lowercase());
        if id == UNKNOWN {
            return Err(Error::data(
                Self::NAME,
                format!(
                    "it does not know `{word}`; train it on sentences that use the word, or on more words"
                ),
            ));
        }
        Ok(id)
    }

    fn text(&self, ids: &[u32]) -> String {
        let words: Vec<&str> = ids.iter().filter_map(|&id| self.vocabulary.word(id)).collect();
        words.join(" ")
    }

    /// Writes each prefix on to its end.
    pub(super) fn finish(
        &self,
        mut sentences: Vec<Vec<u32>>,
        choice: &Choice,
        rng: &mut Rng,
    ) -> Vec<Vec<u32>> {
        let size = self.vocabulary.size();
        let learned = self.weights.all[self.output.biases].clone() / choice.temperature;
        let before = learned.clone() + matrix(choice.biases_before.clone(), size);
        let after = learned + matrix(choice.biases_after.clone(), size);
        let biases = Matrix::cat(vec![before, after], 0);
        for batch in sentences.chunks_mut(BATCH) {
            self.finish_batch(batch, choice, &biases, rng);
        }
        sentences
    }

    /// The sentences of one batch are written together, and short ones wait for the rest.
    fn finish_batch(
        &self,
        batch: &mut [Vec<u32>],
        choice: &Choice,
        biases: &Matrix,
        rng: &mut Rng,
    ) {
        let params = &self.weights.all;
        let mut memory = self.start(batch.len());
        for step in 0..self.longest {
            if batch.iter().all(|sentence| has_ended(sentence)) {
                break;
            }
            let previous: Vec<u32> =
                batch.iter().map(|sentence| previous_id(sentence, step)).collect();
            let states = self.read(
                params,
                &previous,
                self.embedding.look_up(params, &previous),
                &mut memory,
            );
            // The rows that need a word now. The others have ended, or are still reading their prefix.
            let due: Vec<usize> = (0..batch.len())
                .filter(|&row| batch[row].len() == step && !has_ended(&batch[row]))
                .collect();
            if due.is_empty() {
                continue;
            }
            let odds = (rows(states, due.iter().copied()) / choice.temperature)
                .matmul(params[self.output.weights].clone());
            let chances = values(softmax(odds + choice.pick_biases(biases, batch, &due), 1));
            for (&row, chances) in due.iter().zip(chances.chunks(self.vocabulary.size())) {
                batch[row].push(draw(chances, rng));
            }
        }
    }
}
