//! Signal processing that stands on its own, and the evls stages that use it.
//!
//! | To do this | Start at |
//! |---|---|
//! | Track a state through any process and measurement model | [`CubatureFilter`], [`Smoother`] |
//! | Get a sharp picture of time and frequency | [`Stft`], [`Cwt`], [`Spectrum::squeezed`] |
//! | Do so for fast chirps | [`Stft::parameterized`] |
//! | Pull one mode out of a mixture | [`Spectrum::ridges`], [`Spectrum::mode`] |
//! | Use them in a pipeline | [`Sckf`], [`Plmsst`], [`Segments`] |
//!
//! A *picture* holds the strength of each frequency at each time. A *mode* is one tone in a signal,
//! whose frequency may change, and its *ridge* is the line that it draws in the picture. A *chirp*
//! is a tone that rises or falls. *Squeezing* sharpens a picture by gathering it onto its ridges.
//!
//! ```
//! use std::f32::consts::TAU;
//!
//! use approx::assert_abs_diff_eq;
//!
//! let chirp: Vec<f32> = (0..2000).map(|t| t as f32).map(|t| (TAU * (0.1 + 5e-5 * t) * t).cos()).collect();
//! let picture = evls_signal::Stft::new(256, 1)?.transform(&chirp)?.squeezed(10);
//! let ridge = &picture.ridges(1, 10)[0];
//! assert_abs_diff_eq!(picture.frequencies()[ridge[1000]], 0.2, epsilon = 0.004);
//! assert_abs_diff_eq!(picture.mode(ridge, 2)?[1000], chirp[1000], epsilon = 0.01);
//! # Ok::<(), evls_core::Error>(())
//! ```

mod filter;
mod stages;
mod transform;
mod wav;

pub use filter::{CubatureFilter, Noise, Smoother};
pub use rustfft::num_complex::Complex;
pub use stages::{Plmsst, Sckf, Segments, SeriesKind, Smoothing, Transform};
pub use transform::{Cwt, Sample, Spectrum, Stft};
pub use wav::read_wav;
