//! A very plain speech synthesizer. It is for measuring words, not for listening to.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use crate::table::pair_key;

/// Samples a second.
pub const RATE: u32 = 8000;
/// The length of one phoneme: three periods of the pitch.
const SAMPLES_PER_PHONEME: usize = 192;
/// In Hz.
const PITCH: f64 = 125.0;
/// How wide a resonance is for the voice, in Hz.
const VOICE_WIDTH: f64 = 80.0;
/// How wide a resonance is for the hiss, in Hz.
const HISS_WIDTH: f64 = 250.0;

/// One sound of speech.
struct Phoneme {
    /// Its name in ARPAbet, the alphabet of CMUdict.
    name: &'static str,
    /// The two frequencies that the mouth makes louder (its formants), in Hz.
    resonances: [f64; 2],
    /// How loud its voice is.
    voice: f64,
    /// How loud its hiss is.
    hiss: f64,
}

/// The plain vowels follow Peterson and Barney (1952); diphthongs and consonants are rough.
const PHONEMES: [Phoneme; 39] = [
    Phoneme::new("AA", [730., 1090.], 1., 0.),
    Phoneme::new("AE", [660., 1720.], 1., 0.),
    Phoneme::new("AH", [640., 1190.], 1., 0.),
    Phoneme::new("AO", [570., 840.], 1., 0.),
    Phoneme::new("AW", [600., 1000.], 1., 0.),
    Phoneme::new("AY", [600., 1600.], 1., 0.),
    Phoneme::new("EH", [530., 1840.], 1., 0.),
    Phoneme::new("ER", [490., 1350.], 1., 0.),
    Phoneme::new("EY", [450., 2050.], 1., 0.),
    Phoneme::new("IH", [390., 1990.], 1., 0.),
    Phoneme::new("IY", [270., 2290.], 1., 0.),
    Phoneme::new("OW", [480., 900.], 1., 0.),
    Phoneme::new("OY", [500., 1400.], 1., 0.),
    Phoneme::new("UH", [440., 1020.], 1., 0.),
    Phoneme::new("UW", [300., 870.], 1., 0.),
    Phoneme::new("L", [360., 1200.], 0.6, 0.),
    Phoneme::new("R", [350., 1100.], 0.6, 0.),
    Phoneme::new("W", [300., 650.], 0.6, 0.),
    Phoneme::new("Y", [280., 2200.], 0.6, 0.),
    Phoneme::new("M", [250., 1000.], 0.4, 0.),
    Phoneme::new("N", [250., 1500.], 0.4, 0.),
    Phoneme::new("NG", [250., 2000.], 0.4, 0.),
    Phoneme::new("B", [200., 800.], 0.2, 0.1),
    Phoneme::new("D", [200., 3000.], 0.2, 0.1),
    Phoneme::new("G", [200., 1900.], 0.2, 0.1),
    Phoneme::new("P", [600., 800.], 0., 0.2),
    Phoneme::new("T", [2600., 3400.], 0., 0.2),
    Phoneme::new("K", [1600., 2000.], 0., 0.2),
    Phoneme::new("V", [220., 1200.], 0.2, 0.15),
    Phoneme::new("DH", [220., 1600.], 0.2, 0.15),
    Phoneme::new("Z", [220., 3700.], 0.2, 0.3),
    Phoneme::new("ZH", [220., 2600.], 0.2, 0.3),
    Phoneme::new("JH", [220., 2400.], 0.2, 0.25),
    Phoneme::new("F", [1200., 3200.], 0., 0.15),
    Phoneme::new("TH", [1600., 3500.], 0., 0.15),
    Phoneme::new("S", [3400., 3800.], 0., 0.4),
    Phoneme::new("SH", [2300., 2900.], 0., 0.4),
    Phoneme::new("CH", [2100., 2700.], 0., 0.3),
    Phoneme::new("HH", [600., 1600.], 0., 0.15),
];

/// The usual sound of each letter, for a word with no listed pronunciation.
const LETTERS: [&str; 26] = [
    "AE", "B", "K", "D", "EH", "F", "G", "HH", "IH", "JH", "K", "L", "M", "N", "AA", "P", "K", "R",
    "S", "T", "AH", "V", "W", "S", "IY", "Z",
];

/// The waveform of each of [`PHONEMES`].
static WAVES: LazyLock<Vec<Vec<f64>>> =
    LazyLock::new(|| PHONEMES.iter().map(Phoneme::wave).collect());

impl Phoneme {
    const fn new(name: &'static str, resonances: [f64; 2], voice: f64, hiss: f64) -> Self {
        Self { name, resonances, voice, hiss }
    }

    fn wave(&self) -> Vec<f64> {
        (0..SAMPLES_PER_PHONEME).map(|at| self.sample(at)).collect()
    }

    /// The sum of all the tones below half the sample rate.
    fn sample(&self, at: usize) -> f64 {
        let steps = 1..SAMPLES_PER_PHONEME as u32 / 2;
        steps.map(|step| self.tone(step, at)).sum::<f64>() / 4.0
    }

    /// Sample `at` of the tone at `step` thirds of the pitch. A voice is the harmonics of the
    /// pitch, and a hiss is all the tones at scattered phases.
    fn tone(&self, step: u32, at: usize) -> f64 {
        let hertz = f64::from(step) * PITCH / 3.0;
        let angle = TAU * hertz * at as f64 / f64::from(RATE);
        let is_harmonic = step.is_multiple_of(3);
        let voice = if is_harmonic {
            self.voice * self.gain(hertz, VOICE_WIDTH) * angle.sin()
        } else {
            0.0
        };
        // A hash gives a phase between 0 and 2π that is the same on every run.
        let phase = (pair_key(1, step.into()) % 628) as f64 / 100.0;
        let hiss = 0.3 * self.hiss * self.gain(hertz, HISS_WIDTH) * (angle + phase).sin();
        voice + hiss
    }

    /// How much of a tone the resonances let through.
    fn gain(&self, hertz: f64, width: f64) -> f64 {
        self.resonances.iter().map(|centre| 1.0 / (1.0 + ((hertz - centre) / width).powi(2))).sum()
    }
}

/// A guess at the phonemes of a spelling.
pub fn spell_out(spelling: &str) -> Vec<&'static str> {
    let mut phonemes: Vec<_> = spelling
        .bytes()
        .filter_map(|letter| LETTERS.get(usize::from(letter.wrapping_sub(b'a'))).copied())
        .collect();
    phonemes.dedup();
    phonemes
}

/// The waveform of phonemes. A stressed vowel, whose name ends in 1, is twice as long.
pub fn speak(phonemes: &[&str], out: &mut Vec<f64>) {
    for phoneme in phonemes {
        let name = phoneme.trim_end_matches(char::is_numeric);
        if let Some(at) = PHONEMES.iter().position(|known| known.name == name) {
            out.extend_from_slice(&WAVES[at]);
            if phoneme.ends_with('1') {
                out.extend_from_slice(&WAVES[at]);
            }
        }
    }
}
