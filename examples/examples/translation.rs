//! The quality of a translation against a reference, by a network that a particle swarm trains.
//!
//! `cargo run --release -p evls-examples --example translation -- TRAIN TEST`

use evls_assess::Comparison;

fn main() -> anyhow::Result<()> {
    evls_examples::pairs::run(
        Comparison::Translation,
        [&["translation", "answer"], &["reference"], &["humanz", "mark", "score"]],
    )
}
