//! The quality of a translation against a reference, by the PSO-trained network.
//!
//! `cargo run --release -p evls-examples --example translation -- TRAIN TEST`

use evls_tutor::assess::Comparison;

fn main() -> anyhow::Result<()> {
    evls_examples::pairs::run(
        Comparison::Translation,
        [&["translation", "answer"], &["reference"], &["humanz", "mark", "score"]],
    )
}
