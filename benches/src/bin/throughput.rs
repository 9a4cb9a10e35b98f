//! Prints the seconds that the library takes to grade a file on one thread, at best of five.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("name a UTF-8 text file")?;
    let (text, grader) = (evls_benches::data::read(path.as_ref())?, evls::Grader::english());
    let seconds = |_| {
        let start = Instant::now();
        black_box(grader.grade(&text));
        start.elapsed().as_secs_f64()
    };
    println!("{}", (0..5).map(seconds).fold(f64::MAX, f64::min));
    Ok(())
}
