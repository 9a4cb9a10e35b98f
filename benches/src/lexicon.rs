//! Checks of the model-labelled lexicon. They need no outside data.

use std::path::{Path, PathBuf};

use anyhow::Result;
use evls::core::metrics::spearman;
use evls::{Cefr, Grader};

use crate::Figure;
use crate::data::rows;

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../lexicon").join(name)
}

/// How well the batches agree on the words that all of them rated.
pub fn agreement() -> Result<[Figure; 2]> {
    let ratings = |row: &Vec<String>| {
        row[2..].iter().map(|cell| cell.parse()).collect::<Result<Vec<f64>, _>>()
    };
    let anchors = rows(&file("anchors.tsv"))?.iter().map(ratings).collect::<Result<Vec<_>, _>>()?;
    let batches = anchors.first().map_or(0, Vec::len);
    let pairs: Vec<_> = (0..batches).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    let mean_over_pairs = |measure: &dyn Fn(usize, usize) -> f64| {
        pairs.iter().map(|&(a, b)| measure(a, b)).sum::<f64>() / pairs.len() as f64
    };
    Ok([
        Figure::new("Anchor words, Spearman between two batches", &anchors, |words| {
            let of = |batch: usize| words.iter().map(|word| word[batch]).collect::<Vec<_>>();
            mean_over_pairs(&|a, b| spearman(&of(a), &of(b)).ok().flatten().unwrap_or(f64::NAN))
        }),
        Figure::mean("Anchor words, points between two batches", &anchors, |word| {
            mean_over_pairs(&|a, b| (word[a] - word[b]).abs())
        }),
    ])
}

/// A gloss, and those of its words that are too hard for it.
#[derive(Debug)]
pub struct GlossCheck {
    /// The headword, its part of speech, its level and the gloss, with tabs between.
    pub line: String,
    /// The words that are neither easy nor easier than the headword.
    pub too_hard: Vec<String>,
}

/// Grades every gloss of the lexicon's files with the shipped model.
pub fn glosses() -> Result<Vec<GlossCheck>> {
    let (grader, mut checks) = (Grader::english(), Vec::new());
    for row in [rows(&file("words.tsv"))?, rows(&file("phrases.tsv"))?].concat() {
        let entry = grader.language().look_up(&row[0], Some(row[1].parse()?));
        let Some(head) = entry.and_then(|entry| grader.grade_entry(entry.id)) else { continue };
        for gloss in row.iter().skip(4).take(2).filter(|gloss| !gloss.is_empty()) {
            let labelled = gloss.strip_prefix('(').and_then(|rest| rest.split_once(')'));
            let words = grader.grade(labelled.map_or(gloss, |(_, meaning)| meaning));
            let hard = words
                .iter()
                .filter(|word| word.grade.is_some_and(|g| g >= head && g.cefr() > Cefr::A2));
            let line = format!("{}\t{}\t{}\t{gloss}", row[0], row[1], head.cefr());
            checks.push(GlossCheck {
                line,
                too_hard: hard.map(|word| word.text.to_owned()).collect(),
            });
        }
    }
    Ok(checks)
}
