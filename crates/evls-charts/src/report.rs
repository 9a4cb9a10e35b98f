//! An [`Evaluation`] as text, and as a folder of figures and plots.

use std::fs;
use std::path::Path;

use evls::core::metrics::Roc;
use evls::core::persist::write_atomically;
use evls::{Error, Evaluation, Level, LevelEvaluation, Result};
use serde_json::{Map, Value, json};

use crate::chart::{Chart, Series};

/// The files that [`write`](fn@write) may put in its folder.
pub const FILES: [&str; 6] =
    ["metrics.json", "scores.svg", "time.svg", "measures.svg", "confusion.svg", "roc.svg"];

/// A scatter plot shows at most about this many rows.
const MOST_DOTS: usize = 3000;
const LEVEL_MEASURES: [&str; 6] =
    ["accuracy", "precision", "sensitivity", "specificity", "f1", "auc"];

/// The measures of all the rows together, each with its name.
fn overall(evaluation: &Evaluation) -> Vec<(&'static str, Option<f64>)> {
    let mut measures = Vec::new();
    if let Some(LevelEvaluation { confusion, .. }) = &evaluation.levels {
        measures.push(("accuracy", Some(confusion.accuracy())));
        measures.push(("macro_f1", Some(confusion.macro_f1())));
        measures.push(("quadratic_kappa", confusion.quadratic_kappa()));
    }
    measures.push(("pearson", evaluation.pearson));
    measures.push(("spearman", evaluation.spearman));
    measures.push(("rmse", Some(evaluation.rmse)));
    measures
}

/// The [`LEVEL_MEASURES`] of one level. A level that is never true and never predicted has none.
fn of_level(levels: &LevelEvaluation, level: Level) -> [Option<f64>; 6] {
    let class = levels.confusion.classes()[level as usize];
    if class.support() + class.false_positives == 0 {
        return [None; 6];
    }
    [
        Some(class.accuracy()),
        Some(class.precision()),
        Some(class.sensitivity()),
        Some(class.specificity()),
        Some(class.f1()),
        levels.curves[level as usize].as_ref().map(Roc::auc),
    ]
}

fn cell(value: Option<f64>) -> String {
    match value {
        Some(value) => format!("{value:.3}"),
        None => "-".to_owned(),
    }
}

fn row(name: &str, cells: &[String]) -> String {
    let cells: String = cells.iter().map(|cell| format!("{cell:>13}")).collect();
    format!("{name:16}{cells}\n")
}

/// The measures as aligned text. One that the data leave undefined is a dash.
pub fn text(evaluation: &Evaluation) -> String {
    let mut text = row("rows", &[evaluation.truth.len().to_string()]);
    for (name, value) in overall(evaluation) {
        text += &row(name, &[cell(value)]);
    }
    if let Some(levels) = &evaluation.levels {
        text += &format!("\n{}", row("", &LEVEL_MEASURES.map(String::from)));
        for level in Level::ALL {
            text += &row(level.name(), &of_level(levels, level).map(cell));
        }
        text +=
            &format!("\n{}", row("true \\ predicted", &Level::ALL.map(|level| level.to_string())));
        for (level, counts) in Level::ALL.iter().zip(levels.confusion.counts().rows()) {
            text += &row(level.name(), &counts.iter().map(usize::to_string).collect::<Vec<_>>());
        }
    }
    text
}

fn json_object(measures: Vec<(&str, Option<f64>)>) -> Map<String, Value> {
    measures.into_iter().map(|(name, value)| (name.to_owned(), json!(value))).collect()
}

fn metrics_json(evaluation: &Evaluation) -> Value {
    let mut all = json_object(overall(evaluation));
    all.insert("training_seconds".into(), json!(evaluation.training_time.as_secs_f64()));
    all.insert("predicting_seconds".into(), json!(evaluation.predicting_time.as_secs_f64()));
    all.insert("rows".into(), json!(evaluation.truth.len()));
    if let Some(levels) = &evaluation.levels {
        for level in Level::ALL {
            let measures = LEVEL_MEASURES.into_iter().zip(of_level(levels, level)).collect();
            all.insert(level.to_string(), json_object(measures).into());
        }
        let counts = levels.confusion.counts();
        all.insert("confusion".into(), counts.rows().into_iter().map(|row| row.to_vec()).collect());
    }
    all.into()
}

/// A series with a bar for each height that is defined.
fn bars(name: &str, heights: impl IntoIterator<Item = Option<f64>>) -> Series {
    let points = (0..).zip(heights).filter_map(|(at, height)| Some((f64::from(at), height?)));
    Series { name: name.to_owned(), points: points.collect() }
}

/// Whether a file that starts so is one of the [`FILES`] of a report.
pub fn is_part(start: &str) -> bool {
    let (width, height) = crate::chart::SIZE;
    let is_chart =
        start.starts_with(&format!(r#"<svg width="{width}" height="{height}" viewBox="#));
    let is_metrics = start.starts_with('{') && start.contains(r#""predicting_seconds""#);
    is_chart || is_metrics
}

/// Writes `metrics.json` and `scores.svg` into `folder`, with `time.svg`. For levels there are also
/// `measures.svg`, `roc.svg` and `confusion.svg`.
pub fn write(evaluation: &Evaluation, folder: &Path) -> Result<()> {
    let mut files = vec![
        ("metrics.json", format!("{:#}\n", metrics_json(evaluation))),
        ("scores.svg", scores_chart(evaluation)?),
        ("time.svg", time_chart(evaluation)?),
    ];
    if let Some(levels) = &evaluation.levels {
        files.push(("measures.svg", measures_chart(levels)?));
        files.push(("confusion.svg", confusion_chart(levels)?));
        files.push(("roc.svg", roc_chart(levels)?));
    }
    fs::create_dir_all(folder).map_err(|cause| Error::io(folder, cause))?;
    for (name, contents) in files {
        write_atomically(&folder.join(name), contents.as_bytes())?;
    }
    Ok(())
}

fn scores_chart(evaluation: &Evaluation) -> Result<String> {
    let Evaluation { truth, predictions, levels, .. } = evaluation;
    let scores =
        predictions.iter().map(|p| if levels.is_some() { p.grade.score() } else { p.score });
    let points = truth.iter().copied().zip(scores).step_by(truth.len() / MOST_DOTS + 1).collect();
    let chart = Chart { title: "Predicted and true scores", x: "true", y: "predicted" };
    chart.dots(&[Series { name: "one row".into(), points }])
}

fn time_chart(evaluation: &Evaluation) -> Result<String> {
    let seconds =
        [evaluation.training_time, evaluation.predicting_time].map(|time| Some(time.as_secs_f64()));
    let chart = Chart { title: "Time", x: "", y: "seconds" };
    chart.bars(&["training", "predicting"], &[bars("all rows", seconds)])
}

fn measures_chart(levels: &LevelEvaluation) -> Result<String> {
    let series = Level::ALL.map(|level| bars(level.name(), of_level(levels, level)));
    let chart = Chart { title: "Each level against the rest", x: "", y: "" };
    chart.bars(&LEVEL_MEASURES, &series)
}

fn confusion_chart(levels: &LevelEvaluation) -> Result<String> {
    let counts = levels.confusion.counts();
    let series = Level::ALL.map(|level| {
        let column = counts.column(level as usize);
        bars(&format!("predicted {level}"), column.iter().map(|&count| Some(count as f64)))
    });
    let chart = Chart { title: "Confusion matrix", x: "true level", y: "rows" };
    chart.bars(&Level::ALL.map(Level::name), &series)
}

fn roc_chart(levels: &LevelEvaluation) -> Result<String> {
    let mut curves = Vec::new();
    for (level, roc) in Level::ALL.into_iter().zip(&levels.curves) {
        let Some(roc) = roc else { continue };
        let points =
            roc.points().iter().map(|p| (p.false_positive_rate, p.true_positive_rate)).collect();
        curves.push(Series { name: format!("{level}, AUC {:.3}", roc.auc()), points });
    }
    let chart = Chart {
        title: "Each level against the rest",
        x: "false positive rate",
        y: "true positive rate",
    };
    chart.lines(&curves)
}
