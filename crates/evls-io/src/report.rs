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

fn overall(evaluation: &Evaluation) -> Vec<(&'static str, Option<f64>)> {
    let of_levels = evaluation.levels.iter().flat_map(|LevelEvaluation { confusion, .. }| {
        [
            ("accuracy", Some(confusion.accuracy())),
            ("macro_f1", Some(confusion.macro_f1())),
            ("quadratic_kappa", confusion.quadratic_kappa()),
        ]
    });
    let of_scores = [
        ("pearson", evaluation.pearson),
        ("spearman", evaluation.spearman),
        ("rmse", Some(evaluation.rmse)),
    ];
    of_levels.chain(of_scores).collect()
}

fn of_level(levels: &LevelEvaluation, level: Level) -> [Option<f64>; 6] {
    let class = levels.confusion.classes()[level as usize];
    if class.support() + class.false_positives == 0 {
        return [None; 6];
    }
    let [a, b, c, d, e] =
        [class.accuracy(), class.precision(), class.sensitivity(), class.specificity(), class.f1()]
            .map(Some);
    [a, b, c, d, e, levels.curves[level as usize].as_ref().map(Roc::auc)]
}

/// The measures as aligned text. One that the data leave undefined is a dash.
pub fn text(evaluation: &Evaluation) -> String {
    let figure = |value: Option<f64>| value.map_or("-".to_owned(), |value| format!("{value:.3}"));
    let row = |name: &str, cells: &[String]| {
        format!("{name:16}{}\n", cells.iter().map(|cell| format!("{cell:>13}")).collect::<String>())
    };
    let mut text = row("rows", &[evaluation.truth.len().to_string()]);
    text.extend(overall(evaluation).into_iter().map(|(name, value)| row(name, &[figure(value)])));
    if let Some(levels) = &evaluation.levels {
        text += &format!("\n{}", row("", &LEVEL_MEASURES.map(String::from)));
        text.extend(
            Level::ALL.map(|level| row(level.name(), &of_level(levels, level).map(figure))),
        );
        text +=
            &format!("\n{}", row("true \\ predicted", &Level::ALL.map(|level| level.to_string())));
        for (level, counts) in Level::ALL.iter().zip(levels.confusion.counts().rows()) {
            text += &row(level.name(), &counts.iter().map(usize::to_string).collect::<Vec<_>>());
        }
    }
    text
}

fn figures(evaluation: &Evaluation) -> Value {
    let object = |pairs: Vec<(&str, Option<f64>)>| -> Map<String, Value> {
        pairs.into_iter().map(|(name, value)| (name.to_owned(), json!(value))).collect()
    };
    let mut all = object(overall(evaluation));
    all.insert("training_seconds".into(), json!(evaluation.training_time.as_secs_f64()));
    all.insert("predicting_seconds".into(), json!(evaluation.predicting_time.as_secs_f64()));
    all.insert("rows".into(), json!(evaluation.truth.len()));
    if let Some(levels) = &evaluation.levels {
        for level in Level::ALL {
            all.insert(
                level.to_string(),
                object(LEVEL_MEASURES.into_iter().zip(of_level(levels, level)).collect()).into(),
            );
        }
        let counts = levels.confusion.counts();
        all.insert("confusion".into(), counts.rows().into_iter().map(|row| row.to_vec()).collect());
    }
    all.into()
}

fn bars(name: &str, heights: impl IntoIterator<Item = Option<f64>>) -> Series {
    let points = (0..).zip(heights).filter_map(|(at, height)| Some((f64::from(at), height?)));
    Series { name: name.to_owned(), points: points.collect() }
}

/// Writes `metrics.json` and `scores.svg` into `folder`, with `time.svg`. For levels there are also
/// `measures.svg`, `roc.svg` and `confusion.svg`.
pub fn write(evaluation: &Evaluation, folder: &Path) -> Result<()> {
    let Evaluation { truth, predictions, levels, .. } = evaluation;
    let scores =
        predictions.iter().map(|p| if levels.is_some() { p.grade.score() } else { p.score });
    let points = truth.iter().copied().zip(scores).step_by(truth.len() / MOST_DOTS + 1).collect();
    let scatter = Chart { title: "Predicted and true scores", x: "true", y: "predicted" };
    let mut files = vec![
        ("metrics.json", format!("{:#}\n", figures(evaluation))),
        ("scores.svg", scatter.dots(&[Series { name: "one row".into(), points }])?),
    ];
    let times =
        [evaluation.training_time, evaluation.predicting_time].map(|time| time.as_secs_f64());
    let chart = Chart { title: "Time", x: "", y: "seconds" };
    files.push((
        "time.svg",
        chart.bars(&["training", "predicting"], &[bars("all rows", times.map(Some))])?,
    ));
    if let Some(levels) = levels {
        let chart = Chart { title: "Each level against the rest", x: "", y: "" };
        files.push((
            "measures.svg",
            chart.bars(
                &LEVEL_MEASURES,
                &Level::ALL.map(|level| bars(level.name(), of_level(levels, level))),
            )?,
        ));
        let said = |level: Level| {
            let counts = levels.confusion.counts();
            bars(
                &format!("predicted {level}"),
                counts.column(level as usize).iter().map(|&count| Some(count as f64)),
            )
        };
        let chart = Chart { title: "Confusion matrix", x: "true level", y: "rows" };
        files.push((
            "confusion.svg",
            chart.bars(&Level::ALL.map(Level::name), &Level::ALL.map(said))?,
        ));
        let curve = |(level, roc): (Level, &Option<Roc>)| {
            let roc = roc.as_ref()?;
            let points = roc
                .points()
                .iter()
                .map(|p| (p.false_positive_rate, p.true_positive_rate))
                .collect();
            Some(Series { name: format!("{level}, AUC {:.3}", roc.auc()), points })
        };
        let curves: Vec<_> = Level::ALL.into_iter().zip(&levels.curves).filter_map(curve).collect();
        let chart = Chart {
            title: "Each level against the rest",
            x: "false positive rate",
            y: "true positive rate",
        };
        files.push(("roc.svg", chart.lines(&curves)?));
    }
    fs::create_dir_all(folder).map_err(|cause| Error::io(folder, cause))?;
    files
        .iter()
        .try_for_each(|(name, contents)| write_atomically(&folder.join(name), contents.as_bytes()))
}
