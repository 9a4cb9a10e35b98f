//! The stages that read documents. Each works alone, or in a pipeline.
//!
//! To all of them a word is a run of two or more letters, digits or underscores, in lower case,
//! as in scikit-learn.
//!
//! ```
//! use evls_core::{Apply, Context, Documents, FeatureExtractor, Training};
//! use evls_nlp::documents::{Cleaning, TfIdf, WordForm};
//!
//! let texts = Training::new(Documents::from_iter(["The cells divided.", "A cell divides in two."]));
//! let cleaning = Cleaning { form: WordForm::Stem, ..Cleaning::default() };
//! let clean = cleaning.fit(&texts, &Context::default())?.apply(texts.rows())?;
//! let (_, features) = TfIdf::default().fit_apply(&clean)?;
//! assert_eq!(**features.names(), ["cell", "divid", "two"]);
//! # Ok::<(), evls_core::Error>(())
//! ```

mod cleaning;
mod cooccurrence;
mod ngrams;
mod numbered;
pub(crate) mod pair_counter;
pub(crate) mod pairs;
mod skip_gram;
mod split;
pub(crate) mod terms;
mod tfidf;
mod tfidf_fit;
mod tfidf_model;
mod vector_files;
mod vectors;
mod word2vec;

pub(crate) use cleaning::is_stop_word;
pub use cleaning::{Cleaner, Cleaning, WordForm};
pub use cooccurrence::{Cooccurrence, CooccurrenceMatrix, Span};
pub use ngrams::Unit;
pub use tfidf::{Idf, Norm, Tf, TfIdf};
pub use tfidf_model::TfIdfModel;
pub use vector_files::VectorFormat;
pub use vectors::WordVectors;
pub use word2vec::Word2Vec;
