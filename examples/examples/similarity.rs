//! How alike two sentences are, from WordNet, overlap, word order and word vectors.
//!
//! `cargo run --release -p evls-examples --example similarity -- TRAIN TEST`

use evls_assess::Comparison;

fn main() -> anyhow::Result<()> {
    evls_examples::pairs::run(
        Comparison::Similarity,
        [&["sentence1", "first"], &["sentence2", "second"], &["score", "similarity", "label"]],
    )
}
