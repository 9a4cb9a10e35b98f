//! Whether a text entails a hypothesis, by a threshold classifier that a genetic algorithm trains.
//!
//! `cargo run --release -p evls-examples --example entailment -- TRAIN TEST`

use evls_assess::Comparison;

fn main() -> anyhow::Result<()> {
    evls_examples::pairs::run(
        Comparison::Entailment,
        [&["text", "premise"], &["hypothesis"], &["entails", "entailment", "label"]],
    )
}
