//! Draws a WAV file three times, one above another: its STFT, its LMSST and its PLMSST.
//!
//! The first is the short-time Fourier transform. The other two sharpen it by local maximum
//! synchrosqueezing, plain and parameterized.
//!
//! `cargo run --release -p evls-examples --example time_frequency -- speech.wav speech.png`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use evls::core::persist::write_atomically;
use evls::signal::{Spectrum, Stft};

/// Time runs to the right, and frequency upward.
#[derive(Parser)]
struct Arguments {
    wav: PathBuf,
    png: PathBuf,
    /// The highest frequency that is drawn, in Hz
    #[arg(long, default_value_t = 2500.0)]
    top: f64,
}

const WIDTH: usize = 1000;
const WINDOW_SECONDS: f64 = 0.12;
/// White is this many decibels below black.
const RANGE: f32 = 55.0;
/// Five bins are about 40 Hz, which is under half the gap between the harmonics of a voice.
const RADIUS: usize = 5;
const GREY: u8 = 128;

/// The pixels of the lowest `bins`, row by row from the top, with a grey line below them.
fn shades(picture: &Spectrum<f32>, bins: usize) -> Vec<u8> {
    let values = picture.values();
    let loudest = values.fold(f32::MIN_POSITIVE, |most, value| most.max(value.norm()));
    let shade = |bin: usize, frame: usize| {
        (-20.0 * (values[[frame, bin]].norm() / loudest).log10() / RANGE * 255.0) as u8
    };
    let rows =
        (0..bins).rev().flat_map(|bin| (0..values.nrows()).map(move |frame| shade(bin, frame)));
    rows.chain(std::iter::repeat_n(GREY, values.nrows())).collect()
}

fn main() -> Result<()> {
    let Arguments { wav, png, top } = Arguments::parse();
    let (samples, rate) = evls::signal::read_wav(&wav)?;
    ensure!(!samples.is_empty(), "{} is empty", wav.display());
    let stft =
        Stft::new((WINDOW_SECONDS * f64::from(rate)) as usize, samples.len().div_ceil(WIDTH))?;
    let plain = stft.transform(&samples)?;
    let frames = plain.values().nrows();
    let bins = plain.frequencies().partition_point(|f| f * f64::from(rate) <= top);
    let pictures =
        [plain.clone(), plain.squeezed(RADIUS), stft.parameterized(&samples, 8, RADIUS)?];
    let mut file = Vec::new();
    let encoder = png::Encoder::new(&mut file, frames as u32, 3 * (bins as u32 + 1));
    encoder
        .write_header()?
        .write_image_data(&pictures.each_ref().map(|picture| shades(picture, bins)).concat())?;
    for (name, picture) in ["STFT", "LMSST", "PLMSST"].iter().zip(&pictures) {
        println!("{name:7} entropy {:.2} bits", picture.entropy());
    }
    Ok(write_atomically(&png, &file)?)
}
