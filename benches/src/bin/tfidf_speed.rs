//! Prints the best of five times, in seconds, that TF-IDF takes to fit and transform a corpus.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use evls::core::Documents;
use evls::nlp::documents::TfIdf;
use evls_io::Input;
use evls_io::corpus::read_documents;

fn main() -> Result<()> {
    let (path, mut texts) =
        (PathBuf::from(std::env::args_os().nth(1).context("name a file")?), Vec::new());
    read_documents(Input::open(&path)?, false, |batch| {
        texts.extend(batch.into_iter().map(|one| one.text));
        Ok(())
    })?;
    let (texts, mut best) = (Documents::from_iter(texts), f64::MAX);
    for _ in 0..5 {
        let start = Instant::now();
        let _kept = TfIdf::default().fit_apply(&texts)?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    println!("{best}");
    Ok(())
}
