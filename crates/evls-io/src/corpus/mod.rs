//! The files round a corpus: documents in, and vectors in and out.
//!
//! ```
//! use evls::nlp::corpus::Counter;
//! use evls_io::{Input, corpus::read_documents};
//!
//! let (english, file) = (evls::english(), r#"{"text": "Cells divide.", "category": "Biology"}"#);
//! let mut counter = Counter::new(&english, Counter::WINDOW)?;
//! read_documents(Input::new("field.jsonl", file.as_bytes())?, false, |batch| counter.add(&batch))?;
//! assert_eq!(counter.finish().categories()[0].name, "biology");
//! # Ok::<(), evls::Error>(())
//! ```

mod documents;
mod vectors;

pub use documents::read_documents;
pub use vectors::{read_vectors, write_vectors};
