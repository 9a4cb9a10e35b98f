//! The stage that turns each word into its sound.

use std::collections::BTreeMap;
use std::sync::Arc;

use evls_core::persist::{Reader, Writer};
use evls_core::{
    Apply, Config, Context, Error, FeatureExtractor, Persist, Pos, Result, Signals, Training,
    WordRow, Words,
};
use serde::{Deserialize, Serialize};

use super::prepare;
use crate::word::voice;
use crate::{Language, Pack, normalize};

/// No word takes longer to say.
const LONGEST_SECONDS: usize = 10;
/// A larger sample could overflow when samples are added up.
const LARGEST_SAMPLE: f32 = 1e30;

/// Recordings of words, which [`SoundSignal`] uses if they are a resource of the pipeline.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Recordings(BTreeMap<String, Vec<f32>>);

impl Recordings {
    /// Adds a recording of at most ten seconds, with `rate` samples a second. It is brought to
    /// [`SoundSignal::RATE`] by averaging, and to a peak of 1.
    pub fn insert(&mut self, word: &str, samples: &[f32], rate: u32) -> Result<()> {
        let from = rate as usize;
        let to = SoundSignal::RATE as usize;
        if from < to
            || samples.len() > LONGEST_SECONDS * from
            || !samples.iter().all(|sample| sample.abs() < LARGEST_SAMPLE)
        {
            return Err(Error::data(
                word,
                "a recording has finite samples, at 8 kHz or more, for at most ten seconds",
            ));
        }
        let mean = |part: &[f32]| part.iter().sum::<f32>() / part.len() as f32;
        let resampled: Vec<f32> = (0..samples.len() * to / from)
            .map(|at| mean(&samples[at * from / to..(at + 1) * from / to]))
            .collect();
        let peak = resampled.iter().fold(f32::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()));
        self.0.insert(normalize(word), resampled.iter().map(|sample| sample / peak).collect());
        Ok(())
    }
}

/// A word as a signal: its recording, or else its pronunciation rendered as a short waveform.
/// It is used as [`UsageSignal`](crate::UsageSignal) is.
///
/// A word that CMUdict lacks is sounded out letter by letter. Real and rendered sound differ
/// widely, so record either all the words that matter or none.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoundSignal {}

impl SoundSignal {
    /// Samples a second.
    pub const RATE: u32 = voice::RATE;
}

/// A fitted [`SoundSignal`]. It holds the recordings.
#[derive(Debug, Clone)]
pub struct Sounds {
    language: Language,
    recordings: Arc<Recordings>,
}

impl Config for SoundSignal {
    fn name(&self) -> &'static str {
        Sounds::NAME
    }
}

impl FeatureExtractor for SoundSignal {
    type In = Words;
    type Out = Signals;
    type Fitted = Sounds;

    fn fit(&self, data: &Training<Words>, cx: &Context) -> Result<Sounds> {
        let (language, _) = prepare(self.name(), data, cx)?;
        language.require_pack(Pack::Meanings, self.name())?;
        Ok(Sounds { language, recordings: cx.resource().unwrap_or_default() })
    }
}

impl Sounds {
    fn waveform(&self, row: &WordRow) -> Vec<f64> {
        const MOST_WORDS: usize = 8;
        const MOST_PHONEMES: usize = 40;
        let spelling = normalize(row.word.split('/').next().unwrap_or("").trim());
        if let Some(recording) = self.recordings.0.get(&spelling) {
            return recording.iter().copied().map(f64::from).collect();
        }
        let mut samples = Vec::new();
        for word in spelling.split_whitespace().take(MOST_WORDS) {
            let phonemes = self.phonemes(word, row.pos);
            voice::speak(&phonemes[..phonemes.len().min(MOST_PHONEMES)], &mut samples);
        }
        samples
    }

    /// The listed pronunciation, or else a guess from the letters.
    fn phonemes(&self, word: &str, pos: Option<Pos>) -> Vec<&str> {
        if let Some(entry) = self.language.look_up(word, pos) {
            let listed = self.language.meaning(entry.id).phonemes;
            if !listed.is_empty() {
                return listed;
            }
        }
        voice::spell_out(word)
    }
}

impl Apply<Words, Signals> for Sounds {
    fn apply(&self, words: &Words) -> Result<Signals> {
        Ok(words.iter().map(|row| self.waveform(row)).collect())
    }
}

impl Persist for Sounds {
    const NAME: &'static str = "sound";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.part(&self.language)?;
        out.value(&self.recordings)
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        Ok(Self { language: input.part()?, recordings: input.value()? })
    }
}
