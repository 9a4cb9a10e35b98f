//! The public data sets that people have labelled.

use anyhow::Result;
use evls::{Cefr, WordRow};
use evls_io::Table;

use super::{Folders, Map, rows};

/// The entries of CEFR-J and Octanove. A headword may join variants with `/`.
pub fn cefr(folders: &Folders) -> Result<Vec<(WordRow, Cefr)>> {
    let mut entries = Vec::new();
    for file in ["cefrj-vocabulary-profile-1.5.csv", "octanove-vocabulary-profile-c1c2-1.0.csv"] {
        let levels = Table::open(&folders.data.join("cefr").join(file))?.levels()?;
        entries.extend(levels.into_iter().map(|(row, grade)| (row, grade.cefr())));
    }
    Ok(entries)
}

/// The mean complexity of each word in Maddela and Xu's lexicon.
pub fn maddela_xu(folders: &Folders) -> Result<Map<String, f64>> {
    let file = super::text(&folders.data.join("maddela-xu/lexicon.tsv"))?;
    let rated = |line: &str| {
        let (word, score) = line.split_once('\t')?;
        let score: f64 = score.trim().parse().ok()?;
        if score > 0.0 { Some((word.to_owned(), score)) } else { None }
    };
    Ok(file.lines().filter_map(rated).collect())
}

/// The mean complexity of each single word in the training part of CompLex.
pub fn complex(folders: &Folders) -> Result<Map<String, f64>> {
    let mut by_word: Map<String, Vec<f64>> = Map::default();
    rows(&folders.data.join("complex/lcp_single_train.tsv"), |[_, _, _, word, complexity]| {
        by_word.entry(word.to_owned()).or_default().push(complexity.parse()?);
        Ok(())
    })?;
    let mean = |scores: &[f64]| scores.iter().sum::<f64>() / scores.len() as f64;
    Ok(by_word.into_iter().map(|(word, scores)| (word, mean(&scores))).collect())
}

/// A text with the level that teachers gave it, from 1 (A1) to 6 (C2).
pub struct LevelledText {
    pub text: String,
    pub level: f64,
}

/// The training sentences of CEFR-SP, with the mean of their two levels.
pub fn sentences(folders: &Folders) -> Result<Vec<LevelledText>> {
    rows(&folders.data.join("cefr-sp/train.tsv"), |[sentence, first, second]| {
        let level = first.parse::<f64>()?.midpoint(second.parse()?);
        Ok(LevelledText { text: sentence.to_owned(), level })
    })
}

/// One of the three versions of a OneStop article. They sort by title, and then by version.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct OneStopText {
    pub title: String,
    pub version: String,
    pub text: String,
}

pub fn onestop(folders: &Folders) -> Result<Vec<OneStopText>> {
    rows(&folders.data.join("onestop/texts.tsv"), |cells| {
        let [title, version, text] = cells.map(str::to_owned);
        Ok(OneStopText { title, version, text })
    })
}
