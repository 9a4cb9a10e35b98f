//! What the comparisons share: their task, their table and their chart.

#[cfg(feature = "neural")]
pub mod neural;
pub mod pairs;
#[cfg(feature = "neural")]
pub mod styles;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use evls::core::persist::write_atomically;
use evls::core::validation::folds;
use evls::{Grader, Level, Training, WordRow, Words};
use evls_io::Table;

/// The options of every comparison.
#[derive(Debug, clap::Args)]
pub struct Study {
    /// A table of words and levels [default: a sample of the shipped lexicon, with its shipped levels]
    #[arg(long)]
    pub table: Option<PathBuf>,
    /// The runs of each contestant. Each has its own seed and its own split of the words
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..))]
    pub seeds: u64,
    /// Where to write the chart [default: the example's name, with .svg]
    #[arg(long)]
    pub svg: Option<PathBuf>,
}

/// A seed, the rows to train on, and the rows to test on.
pub type Split = (u64, Training<Words>, Training<Words>);

impl Study {
    /// For each seed, the rows to train on and the fifth of the words that is held out.
    pub fn splits(&self) -> Result<Vec<Split>> {
        let data = match &self.table {
            Some(path) => Table::open(path)?.training()?,
            None => shipped_sample()?,
        };
        if data.targets().and_then(|targets| targets.class_names()).is_none() {
            bail!("the table has scores; give levels");
        }
        let split = |seed| {
            let fold = folds(&data, 5, seed)?.swap_remove(0);
            Ok((seed, data.select(&fold.train), data.select(&fold.test)))
        };
        (0..self.seeds).map(split).collect()
    }

    /// Writes the chart, and says where.
    pub fn save(&self, name: &str, svg: &str) -> Result<()> {
        let path = self.svg.clone().unwrap_or_else(|| format!("{name}.svg").into());
        write_atomically(&path, svg.as_bytes())?;
        eprintln!("Wrote {}", path.display());
        Ok(())
    }
}

fn shipped_sample() -> Result<Training<Words>> {
    eprintln!(
        "Without --table the labels are the shipped levels, so the figures compare and are not accuracies."
    );
    let grader = Grader::english();
    let language = evls::english();
    let common = language
        .entries()
        .filter(|entry| language.rating(entry.id).labelled > Some(10.0))
        .step_by(5);
    let mut rows = Vec::new();
    let mut levels = Vec::new();
    for entry in common {
        if let Some(grade) = grader.grade_entry(entry.id) {
            rows.push(WordRow::new(entry.lemma).with_pos(entry.pos));
            levels.push(grade.level());
        }
    }
    Ok(Training::labelled(rows.into_iter().collect(), Level::targets(levels)?)?.grouped_by_word())
}

/// The macro-F1 of the three levels on `test`.
pub fn macro_f1(grader: &Grader, test: &Training<Words>) -> Result<f64> {
    let evaluation = evls::Evaluation::of_grader(grader, test)?;
    let levels = evaluation.levels.context("there are no levels")?;
    Ok(levels.confusion.macro_f1())
}

/// The mean and the standard deviation, as `0.750 ± 0.010`.
pub fn spread(values: impl IntoIterator<Item = f64>, digits: usize) -> String {
    let values = evls::core::ndarray::Array1::from_iter(values);
    let deviation = if values.len() > 1 { values.std(1.0) } else { 0.0 };
    format!("{:.digits$} ± {deviation:.digits$}", values.mean().unwrap_or(f64::NAN))
}

/// The median over several runs of the best cost so far, at 100 points of a `budget`.
pub fn median_curve(runs: &[Vec<(u64, f64)>], budget: u64) -> Vec<(f64, f64)> {
    let median = |spent: u64| {
        let mut costs: Vec<f64> = runs.iter().map(|run| best_cost(run, spent)).collect();
        costs.sort_by(f64::total_cmp);
        (spent as f64, costs.get(costs.len() / 2).copied().unwrap_or(f64::NAN))
    };
    (1..=100).map(|step| median(budget * step / 100)).collect()
}

/// The cost at a run's last improvement within `spent` evaluations, or NaN if there was none.
fn best_cost(improvements: &[(u64, f64)], spent: u64) -> f64 {
    let last = improvements.iter().rfind(|&&(evaluations, _)| evaluations <= spent);
    last.map_or(f64::NAN, |&(_, cost)| cost)
}

/// `ga, tournament = 2, mutation = 'gaussian'` as `ga gaussian`, to fit a legend.
pub fn short_name(optimizer: &str) -> String {
    let settings = optimizer.split(',').filter(|part| !part.contains(char::is_numeric));
    let words: Vec<&str> = settings
        .filter_map(|part| {
            let quoted = part.split('\'').nth(1);
            let first_word = part.split_whitespace().next();
            quoted.or(first_word)
        })
        .collect();
    words.join(" ")
}

/// Runs the Rust snippets of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../crates/evls/README.md")]
#[doc = include_str!("../../docs/embedding.md")]
#[doc = include_str!("../../docs/stages.md")]
struct Manual;
