//! Prints the milliseconds of one step of the generator, on 64 sentences of 11 words out of 2,500.
//! `benches/neural_peers.py` times PyTorch beside it.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use evls::core::{Context, seeded};
use evls_neural::{Generator, GeneratorShape, Schedule};
use rand::Rng;

fn main() -> anyhow::Result<()> {
    let mut rng = seeded(7);
    let sentences: Vec<String> = (0..6400)
        .map(|_| (0..11).map(|_| format!("w{} ", rng.gen_range(0..2500))).collect())
        .collect();
    let step_ends = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&step_ends);
    let cx = Context::default().with_progress(move |_| {
        if let Ok(mut ends) = shared.lock() {
            ends.push(Instant::now());
        }
    });
    let lines: Vec<&str> = sentences.iter().map(String::as_str).collect();
    Generator::train(
        GeneratorShape::default(),
        &lines,
        &Schedule { steps: 40, ..Schedule::default() },
        &cx,
    )?;
    let ends = step_ends.lock().expect("nothing panics while it holds the lock");
    let fastest = ends.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or_default();
    println!("{:.2}", fastest.as_secs_f64() * 1e3);
    Ok(())
}
