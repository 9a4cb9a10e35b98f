//! A conditional Wasserstein GAN with gradient penalty, whose critic also classifies.
//!
//! A GAN (generative adversarial network) is two networks: a *generator* that makes up rows, and a
//! *critic* that learns to tell them from real ones.
//!
//! [`Wgan`] is the classifier stage. Fitting it gives a [`Twin`], which predicts, and whose
//! generator is the "digital twin" of the data: it can be sampled for any class.
//!
//! ```
//! use evls_core::{Apply, Batch, Classifier, Context, Features, Targets, Training, ndarray::array};
//! use evls_gan::Wgan;
//!
//! let x = Features::from(array![[-1.2], [-0.8], [0.9], [1.1]]);
//! let data = Training::labelled(x.clone(), Targets::classes(["low", "high"], [0, 0, 1, 1])?)?;
//! let twin = Wgan::default().fit(&data, &Context::default())?;
//! assert_eq!(twin.apply(&x)?.labels(), Some(vec![0, 0, 1, 1]));
//! assert_eq!(twin.sample(1.0, 10, 7)?.len(), 10);
//! # Ok::<(), evls_core::Error>(())
//! ```

mod calibration;
mod fit;
mod losses;
mod outputs;
mod rows;
mod settings;
mod train;
mod twin;

pub use settings::Wgan;
pub use twin::Twin;
