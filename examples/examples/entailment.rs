//! Whether a text entails a hypothesis, by the GA threshold classifier.
//!
//! `cargo run --release -p evls-examples --example entailment -- TRAIN TEST`

use evls_tutor::assess::Comparison;

fn main() -> anyhow::Result<()> {
    evls_examples::pairs::run(
        Comparison::Entailment,
        [&["text", "premise"], &["hypothesis"], &["entails", "entailment", "label"]],
    )
}
