//! The command that trains word vectors.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use evls::Training;
use evls::core::{Context, FeatureExtractor};
use evls::nlp::documents::Word2Vec;
use evls_io::corpus::write_vectors;
use evls_io::recognize::is_word_vectors;

use super::texts::Texts;
use crate::destination::require_free;
use crate::progress;

#[derive(Args)]
pub struct TrainVectors {
    #[command(flatten)]
    texts: Texts,
    /// Where to write the vectors: in word2vec's binary format if it ends in .bin, or else as text
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The length of a vector
    #[arg(long, value_name = "N", default_value_t = Word2Vec::default().dimensions)]
    dimensions: usize,
    /// The farthest that a word is from its context
    #[arg(long, value_name = "N", default_value_t = Word2Vec::default().window)]
    window: usize,
    /// The random words that each real one is set against
    #[arg(long, value_name = "N", default_value_t = Word2Vec::default().negatives)]
    negatives: usize,
    /// The passes over the texts
    #[arg(long, value_name = "N", default_value_t = Word2Vec::default().epochs)]
    epochs: usize,
    /// A word gets a vector if it is used this often
    #[arg(long, value_name = "N", default_value_t = Word2Vec::default().min_count)]
    min_count: u64,
    /// Train on all threads. It is faster, but not repeatable: the same seed gives slightly different vectors
    #[arg(long)]
    parallel: bool,
    /// The seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl TrainVectors {
    pub fn run(self) -> Result<()> {
        let Self { texts, out, dimensions, window, negatives, epochs, min_count, parallel, seed } =
            self;
        require_free(
            &out,
            texts.paths.iter().map(PathBuf::as_path),
            "word vectors",
            is_word_vectors,
        )?;
        let settings = Word2Vec {
            dimensions,
            window,
            negatives,
            epochs,
            min_count,
            parallel,
            ..Word2Vec::default()
        };
        let mut all = Vec::new();
        texts.each(|documents| {
            all.extend(documents.into_iter().map(|document| document.text));
            Ok(())
        })?;
        let cx = Context::default().with_seed(seed).with_progress(progress::bars());
        let vectors = settings.fit(&Training::new(all.into_iter().collect()), &cx)?;
        // This clears the progress bars.
        drop(cx);
        write_vectors(&vectors, &out)?;
        eprintln!("Wrote {} vectors to {}", vectors.words().len(), out.display());
        Ok(())
    }
}
