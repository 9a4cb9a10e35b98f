//! A very plain formant synthesizer. It is for measuring words, not for listening to.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use crate::table::pair_key;

/// Samples a second.
pub const RATE: u32 = 8000;
/// Three periods of the pitch.
const PHONEME: usize = 192;
const PITCH: f64 = 125.0;

/// For each ARPAbet phoneme: two resonances in Hz, and how loud its voice and its hiss are.
/// The plain vowels follow Peterson and Barney (1952); diphthongs and consonants are rough.
#[rustfmt::skip]
const PHONEMES: [(&str, [f64; 2], f64, f64); 39] = [
    ("AA", [730., 1090.], 1., 0.), ("AE", [660., 1720.], 1., 0.), ("AH", [640., 1190.], 1., 0.),
    ("AO", [570., 840.], 1., 0.), ("AW", [600., 1000.], 1., 0.), ("AY", [600., 1600.], 1., 0.),
    ("EH", [530., 1840.], 1., 0.), ("ER", [490., 1350.], 1., 0.), ("EY", [450., 2050.], 1., 0.),
    ("IH", [390., 1990.], 1., 0.), ("IY", [270., 2290.], 1., 0.), ("OW", [480., 900.], 1., 0.),
    ("OY", [500., 1400.], 1., 0.), ("UH", [440., 1020.], 1., 0.), ("UW", [300., 870.], 1., 0.),
    ("L", [360., 1200.], 0.6, 0.), ("R", [350., 1100.], 0.6, 0.), ("W", [300., 650.], 0.6, 0.),
    ("Y", [280., 2200.], 0.6, 0.), ("M", [250., 1000.], 0.4, 0.), ("N", [250., 1500.], 0.4, 0.),
    ("NG", [250., 2000.], 0.4, 0.), ("B", [200., 800.], 0.2, 0.1), ("D", [200., 3000.], 0.2, 0.1),
    ("G", [200., 1900.], 0.2, 0.1), ("P", [600., 800.], 0., 0.2), ("T", [2600., 3400.], 0., 0.2),
    ("K", [1600., 2000.], 0., 0.2), ("V", [220., 1200.], 0.2, 0.15), ("DH", [220., 1600.], 0.2, 0.15),
    ("Z", [220., 3700.], 0.2, 0.3), ("ZH", [220., 2600.], 0.2, 0.3), ("JH", [220., 2400.], 0.2, 0.25),
    ("F", [1200., 3200.], 0., 0.15), ("TH", [1600., 3500.], 0., 0.15), ("S", [3400., 3800.], 0., 0.4),
    ("SH", [2300., 2900.], 0., 0.4), ("CH", [2100., 2700.], 0., 0.3), ("HH", [600., 1600.], 0., 0.15),
];

/// The usual sound of each letter, for a word with no listed pronunciation.
const LETTERS: [&str; 26] = [
    "AE", "B", "K", "D", "EH", "F", "G", "HH", "IH", "JH", "K", "L", "M", "N", "AA", "P", "K", "R",
    "S", "T", "AH", "V", "W", "S", "IY", "Z",
];

/// A voice is the harmonics of the pitch, and a hiss is many tones at scattered phases.
static WAVES: LazyLock<Vec<Vec<f64>>> = LazyLock::new(|| {
    let wave = |&(_, resonances, voice, hiss): &(&str, [f64; 2], f64, f64)| {
        let gain = |hertz: f64, width: f64| {
            resonances
                .iter()
                .map(|centre| 1.0 / (1.0 + ((hertz - centre) / width).powi(2)))
                .sum::<f64>()
        };
        let sample = |at: usize| {
            let tone = |step: u32| {
                let hertz = f64::from(step) * PITCH / 3.0;
                let angle = TAU * hertz * at as f64 / f64::from(RATE);
                let harmonic = if step.is_multiple_of(3) {
                    voice * gain(hertz, 80.0) * angle.sin()
                } else {
                    0.0
                };
                harmonic
                    + 0.3
                        * hiss
                        * gain(hertz, 250.0)
                        * (angle + (pair_key(1, step.into()) % 628) as f64 / 100.0).sin()
            };
            (1..PHONEME as u32 / 2).map(tone).sum::<f64>() / 4.0
        };
        (0..PHONEME).map(sample).collect()
    };
    PHONEMES.iter().map(wave).collect()
});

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
        if let Some(at) = PHONEMES.iter().position(|known| known.0 == name) {
            (0..1 + usize::from(phoneme.ends_with('1')))
                .for_each(|_| out.extend_from_slice(&WAVES[at]));
        }
    }
}
