//! Forecasts final grades from learners' records, and ranks a class by grey relational analysis.
//!
//! `cargo run --release -p evls-examples --example ability -- records.tsv --without G1,G2`

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use evls::core::metrics::rmse;
use evls::core::{Batch, Features};
use evls_io::Sheet;
use evls_io::header::plain;
use evls_tutor::assess::{Better, Forecast, grey_relational_grades};

/// Cross-validates the forecast beside ridge regression, and lists the top of the class.
#[derive(Parser)]
struct Arguments {
    /// A row for each learner. Cells may be numbers or words, and may be empty
    table: PathBuf,
    /// The column of the final grade
    #[arg(long, default_value = "G3")]
    grade: String,
    /// Columns that the forecast may not use
    #[arg(long, value_delimiter = ',')]
    without: Vec<String>,
    /// Indicators for the ranking in which lower is better, such as absences
    #[arg(long, value_delimiter = ',')]
    lower: Vec<String>,
    /// Indicators in which higher is better, beside the final grade
    #[arg(long, value_delimiter = ',')]
    higher: Vec<String>,
}

fn main() -> Result<()> {
    let Arguments { table, grade, without, lower, higher } = Arguments::parse();
    let sheet = Sheet::open(&table, &[&[&plain(&grade)]])?;
    let places = |names: &[String]| {
        names.iter().map(|name| sheet.column(&[&plain(name)])).collect::<evls::Result<Vec<_>>>()
    };
    let (grades, unused) =
        (sheet.numbers(&[&plain(&grade)])?, places(&[without, vec![grade.clone()]].concat())?);
    let records =
        sheet.features((0..sheet.header().len()).filter(|column| !unused.contains(column)))?;
    let [forecast, ridge] = Forecast::cross_validate(&records, &grades, 10, 0)?;
    println!(
        "RMSE over ten folds: network {:.3}, ridge regression {:.3}",
        rmse(&grades, &forecast)?,
        rmse(&grades, &ridge)?
    );

    let (higher, lower) = (places(&[vec![grade], higher].concat())?, places(&lower)?);
    let better = [vec![Better::Higher; higher.len()], vec![Better::Lower; lower.len()]].concat();
    let indicators: Features = sheet.features(higher.into_iter().chain(lower))?;
    let mut ranked: Vec<_> = grey_relational_grades(&indicators, &better)?
        .into_iter()
        .zip(0..indicators.len())
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (nearness, row) in ranked.into_iter().take(5) {
        println!("{nearness:.3}  {}", sheet.place(&sheet.rows()[row]));
    }
    Ok(())
}
