//! Sequence models on burn: text generation, style transfer, and networks that read a word's letters.
//!
//! Every model trains on one thread, and one seed gives one result. It is saved and loaded through
//! [`Stored`], and a saved model is also the checkpoint from which its training resumes.
//!
//! ```
//! use evls_core::Context;
//! use evls_neural::{Generator, GeneratorShape, Sampling, Schedule};
//!
//! let sentences = ["a cat sleeps .", "a dog barks ."];
//! let schedule = Schedule { steps: 60, rate: 0.02, ..Schedule::default() };
//! let generator = Generator::train(GeneratorShape::default(), &sentences, &schedule, &Context::default())?;
//! let about_dogs = Sampling { required: Some("dog"), temperature: 0.5, ..Sampling::default() };
//! assert_eq!(generator.sample(1, &about_dogs, 7)?, ["a dog barks ."]);
//! # Ok::<(), evls_core::Error>(())
//! ```

mod batches;
pub mod bleu;
mod generate;
mod net;
mod training;
mod transfer;
mod vocabulary;
mod words;

pub use generate::{Adversary, Generator, GeneratorShape, Sampling};
pub use training::{Schedule, Stored};
pub use transfer::{StyleClassifier, Transfer, TransferSettings};
pub use vocabulary::tokens;
pub use words::{Architecture, LetterModel, LetterNetwork, Letters};
