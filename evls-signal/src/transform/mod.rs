//! Pictures of time and frequency.

mod chirp;
mod cwt;
mod ridges;
mod spectrum;
mod squeeze;
mod stft;

pub use cwt::Cwt;
use evls_core::ndarray::NdFloat;
use evls_core::{Error, Result};
pub use spectrum::Spectrum;
pub use stft::Stft;

/// `f32` or `f64`.
pub trait Sample: rustfft::FftNum + NdFloat + Into<f64> {}

impl Sample for f32 {}
impl Sample for f64 {}

/// 4 GiB of `f32` pairs.
const MOST_CELLS: usize = 1 << 29;
/// Sums and squares of samples up to this size cannot overflow.
const LARGEST_SAMPLE: f64 = 1e15;

/// Refuses a signal that would give NaN, or a picture too large to hold.
fn require_signal<T: Sample>(stage: &str, signal: &[T], frames: usize, rows: usize) -> Result<()> {
    let allowed = -LARGEST_SAMPLE..=LARGEST_SAMPLE;
    if let Some(at) = signal.iter().position(|&x| !allowed.contains(&x.into())) {
        let problem =
            format!("sample {at} is {:e}; give finite samples, no larger than 1e15", signal[at]);
        return Err(Error::data(stage, problem));
    }
    if frames.saturating_mul(rows) > MOST_CELLS {
        let problem = format!(
            "{frames} frames of {rows} rows are over the limit of 2^29 cells; cut the signal up"
        );
        return Err(Error::data(stage, problem));
    }
    Ok(())
}
