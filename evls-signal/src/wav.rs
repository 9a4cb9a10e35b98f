//! Reads WAV files.

use std::path::Path;

use evls_core::{Error, Result};

/// About 25 minutes of CD sound.
const MOST_SAMPLES: u32 = 1 << 27;

/// The samples of a WAV file, with its channels mixed, and their number in a second.
pub fn read_wav(path: &Path) -> Result<(Vec<f32>, u32)> {
    let place = path.display().to_string();
    let unreadable = |cause: hound::Error| {
        Error::data(&place, format!("{cause}; give an uncompressed WAV file"))
    };
    let reader = hound::WavReader::open(path).map_err(unreadable)?;
    let spec = reader.spec();
    if reader.len() > MOST_SAMPLES {
        return Err(Error::data(&place, "it is over the limit of 2^27 samples; cut it up"));
    }
    let full_scale = 2_f32.powi(i32::from(spec.bits_per_sample) - 1);
    let samples: hound::Result<Vec<f32>> = match spec.sample_format {
        hound::SampleFormat::Float => reader.into_samples().collect(),
        hound::SampleFormat::Int => {
            reader.into_samples().map(|sample| sample.map(|x: i32| x as f32 / full_scale)).collect()
        }
    };
    let mix = |channels: &[f32]| channels.iter().sum::<f32>() / channels.len() as f32;
    let samples = samples.map_err(unreadable)?;
    let channels = usize::from(spec.channels.max(1));
    Ok((samples.chunks(channels).map(mix).collect(), spec.sample_rate))
}
