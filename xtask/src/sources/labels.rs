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
        Some((word.to_owned(), score.trim().parse().ok().filter(|&score: &f64| score > 0.0)?))
    };
    Ok(file.lines().filter_map(rated).collect())
}

/// The mean complexity of each single word in the training part of CompLex.
pub fn complex(folders: &Folders) -> Result<Map<String, f64>> {
    let mut all: Map<String, Vec<f64>> = Map::default();
    rows(&folders.data.join("complex/lcp_single_train.tsv"), |[_, _, _, word, complexity]| {
        all.entry(word.to_owned()).or_default().push(complexity.parse()?);
        Ok(())
    })?;
    Ok(all
        .into_iter()
        .map(|(word, all)| (word, all.iter().sum::<f64>() / all.len() as f64))
        .collect())
}

/// The training sentences of CEFR-SP, with the mean of their two levels, from 1 to 6.
pub fn sentences(folders: &Folders) -> Result<Vec<(String, f64)>> {
    rows(&folders.data.join("cefr-sp/train.tsv"), |[sentence, a, b]| {
        Ok((sentence.to_owned(), a.parse::<f64>()?.midpoint(b.parse()?)))
    })
}

/// The title, version and text of each OneStop article.
pub fn onestop(folders: &Folders) -> Result<Vec<[String; 3]>> {
    rows(&folders.data.join("onestop/texts.tsv"), |cells| Ok(cells.map(str::to_owned)))
}
