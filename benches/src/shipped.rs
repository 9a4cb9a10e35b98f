//! Measurements of the shipped model.

use anyhow::Result;
use evls::core::metrics::spearman;
use evls::{Grader, WordRow, Words};

use crate::Figure;
use crate::data::{self, path, read, rows};

// The columns of a treebank file.
const ID: usize = 0;
const FORM: usize = 1;
const LEMMA: usize = 2;
const TAG: usize = 3;

/// What the tagger got right about one word.
struct Correct {
    tag: bool,
    lemma: bool,
    lemma_ignoring_case: bool,
}

/// Tags and lemmas on `dev` or `test` of the English Web Treebank (UD EWT), cut into its own tokens.
pub fn treebank(part: &str) -> Result<[Figure; 3]> {
    let file = read(&path(&format!("ud-ewt/{part}.conllu"))?)?;
    let language = evls::english();
    let mut results = Vec::new();
    for sentence in file.split("\n\n") {
        let lines = sentence.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let words: Vec<_> = lines.filter(|cells| cells[ID].parse::<u32>().is_ok()).collect();
        let tagged = language.tag(&words.iter().map(|cells| cells[FORM]).collect::<Vec<_>>());
        for (truth, (pos, lemma)) in words.iter().zip(tagged) {
            results.push(Correct {
                tag: pos.tag() == truth[TAG],
                lemma: lemma == truth[LEMMA],
                lemma_ignoring_case: lemma.to_lowercase() == truth[LEMMA].to_lowercase(),
            });
        }
    }
    let name = |measure: &str| format!("UD EWT {part}, {measure}");
    Ok([
        Figure::mean(name("UPOS"), &results, |correct| correct.tag),
        Figure::mean(name("lemma"), &results, |correct| correct.lemma),
        Figure::mean(name("lemma ignoring case"), &results, |correct| correct.lemma_ignoring_case),
    ])
}

/// Learners' test results against the score, the bare rating and frequency: for the mean of three
/// first languages, and then for each. The first figure is the score against the mean.
///
/// The results are the British Council's Knowledge-based Vocabulary Lists (KVL).
pub fn learners() -> Result<Vec<Figure>> {
    let rows = rows(&path("kvl/easiness.tsv")?)?;
    let words: Words = rows
        .iter()
        .map(|row| WordRow { pos: row[1].parse().ok(), ..WordRow::new(&row[0]) })
        .collect();
    let grader = Grader::english();
    let language = grader.language();
    let entries: Vec<_> =
        words.iter().map(|row| language.entry_of(row).map(|entry| entry.id)).collect();
    // Each rises with easiness. A word outside the lexicon has the least rating and frequency.
    let scores: Vec<f64> =
        grader.predict(&words)?.iter().map(|prediction| -prediction.score).collect();
    let ratings =
        entries.iter().map(|id| id.map_or(0.0, |id| language.rating(id).percent())).collect();
    let frequency = |id: &Option<_>| language.statistic((*id)?, "frequency.written");
    let frequencies = entries.iter().map(|id| frequency(id).unwrap_or(0.0)).collect();
    let predictors = [("score", scores), ("bare rating", ratings), ("frequency", frequencies)];

    let mut figures = Vec::new();
    for (learners, columns) in
        [("all", 2..5), ("Spanish", 2..3), ("German", 3..4), ("Chinese", 4..5)]
    {
        let sum =
            |row: &Vec<String>| row[columns.clone()].iter().map(|cell| cell.parse::<f64>()).sum();
        let easiness: Vec<f64> = rows.iter().map(sum).collect::<Result<_, _>>()?;
        for (predictor, values) in &predictors {
            let pairs: Vec<_> = easiness.iter().copied().zip(values.iter().copied()).collect();
            let name = format!("KVL, {learners} learners, {predictor}, Spearman");
            figures.push(Figure::correlation(name, &pairs, spearman));
        }
    }
    Ok(figures)
}

/// The share of CEFR list entries at their listed level, and two levels off it.
pub fn consistency() -> Result<[Figure; 2]> {
    let entries = data::cefr()?;
    let predictions =
        Grader::english().predict(&entries.iter().map(|(row, _)| row.clone()).collect())?;
    let mut gaps = Vec::new();
    for ((_, listed), prediction) in entries.iter().zip(predictions) {
        gaps.push((listed.level() as u8).abs_diff(prediction.grade.level() as u8));
    }
    Ok([
        Figure::mean("CEFR lists, same level", &gaps, |&gap| gap == 0),
        Figure::mean("CEFR lists, two levels off", &gaps, |&gap| gap == 2),
    ])
}

/// Whether the three versions of an article are put in order, for the articles left out of fitting.
///
/// The middle version lost its curly quotes and dashes upstream, so the others lose them here.
pub fn versions() -> Result<Figure> {
    let grader = Grader::english();
    // A row is an article's name, its version and its text.
    let mut rows = rows(&path("onestop/texts.tsv")?)?;
    rows.sort();
    // The text score was fitted on every other article, from the first.
    let unseen: Vec<_> = rows.chunk_by(|a, b| a[0] == b[0]).skip(1).step_by(2).collect();
    Ok(Figure::mean("OneStop, three versions in order", &unseen, |article| {
        let score = |version: &str| {
            let row = article.iter().find(|row| row[1] == version)?;
            grader.profile(&row[2].replace(['‘', '’', '“', '”', '–', '—'], "")).score()
        };
        ["ele", "int", "adv"].map(score).is_sorted_by(|a, b| a.is_some() && a < b)
    }))
}

/// The text score against the level of each test sentence of CEFR-SP.
pub fn sentences() -> Result<Figure> {
    let grader = Grader::english();
    let mut pairs = Vec::new();
    for row in rows(&path("cefr-sp/test.tsv")?)? {
        // A row is a sentence and the levels that two raters gave it.
        let level = row[1].parse::<f64>()? + row[2].parse::<f64>()?;
        pairs.push((level, grader.profile(&row[0]).score().unwrap_or(0.0)));
    }
    Ok(Figure::correlation("CEFR-SP test sentences, Spearman", &pairs, spearman))
}
