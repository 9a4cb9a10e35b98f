//! Forecasts final grades from learners' records, and ranks a class by grey relational analysis.
//!
//! `cargo run --release -p evls-examples --example ability -- records.tsv --without G1,G2`

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use evls::core::metrics::rmse;
use evls::core::{Batch, Features};
use evls_assess::{Better, Forecast, grey_relational_grades};
use evls_io::Sheet;
use evls_io::header::plain;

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

fn columns(sheet: &Sheet, names: &[String]) -> evls::Result<Vec<usize>> {
    names.iter().map(|name| sheet.column(&[&plain(name)])).collect()
}

fn main() -> Result<()> {
    let Arguments { table, grade, without, lower, higher } = Arguments::parse();
    let sheet = Sheet::open(&table, &[&[&plain(&grade)]])?;
    let grades = sheet.numbers(&[&plain(&grade)])?;
    let unused = columns(&sheet, &[without, vec![grade.clone()]].concat())?;
    let records =
        sheet.features((0..sheet.header().len()).filter(|column| !unused.contains(column)))?;
    let [forecast, ridge] = Forecast::cross_validate(&records, &grades, 10, 0)?;
    println!(
        "RMSE over ten folds: network {:.3}, ridge regression {:.3}",
        rmse(&grades, &forecast)?,
        rmse(&grades, &ridge)?
    );

    let higher = columns(&sheet, &[vec![grade], higher].concat())?;
    let lower = columns(&sheet, &lower)?;
    let better = [vec![Better::Higher; higher.len()], vec![Better::Lower; lower.len()]].concat();
    let indicators: Features = sheet.features(higher.into_iter().chain(lower))?;
    let nearness = grey_relational_grades(&indicators, &better)?;
    let mut ranked: Vec<usize> = (0..indicators.len()).collect();
    ranked.sort_by(|&a, &b| nearness[b].total_cmp(&nearness[a]));
    for row in ranked.into_iter().take(5) {
        println!("{:.3}  {}", nearness[row], sheet.place(&sheet.rows()[row]));
    }
    Ok(())
}
