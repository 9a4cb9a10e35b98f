//! The project's own model-labelled lexicon.

use anyhow::{Result, bail, ensure};
use evls::nlp::build::PhraseKind;
use evls::{Pos, SenseKey};

use super::{Folders, rows};

/// What the `label` column says.
pub enum Label {
    /// The last part of the sense's key.
    Own(String),
    /// `=color`: it is another spelling of that lemma, and has its key.
    SpellingOf(String),
}

/// One line of `words.tsv` or `phrases.tsv`.
pub struct Rated {
    pub lemma: String,
    pub pos: Pos,
    pub label: Label,
    /// From 0 to 100. A better-known word has a higher one.
    pub rating: f64,
    pub glosses: Vec<String>,
    pub example: Option<String>,
    /// How to find it in text, unless it is one word or mostly literal.
    pub phrase: Option<PhraseKind>,
    /// Whether a phrase's words may be plain motion, as in `run up the hill`.
    pub motion: bool,
}

fn parse_label(cell: &str) -> Result<Label> {
    if let Some(main) = cell.strip_prefix('=') {
        return Ok(Label::SpellingOf(main.to_owned()));
    }
    ensure!(
        !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-'),
        "a label has small letters and hyphens, or is = and a lemma"
    );
    Ok(Label::Own(cell.to_owned()))
}

fn parse_phrase_kind(cell: &str) -> Result<Option<PhraseKind>> {
    match cell {
        "" => Ok(None),
        "fixed" => Ok(Some(PhraseKind::Fixed)),
        "intransitive" => Ok(Some(PhraseKind::Intransitive)),
        "separable" => Ok(Some(PhraseKind::Separable)),
        _ => bail!("a phrase is fixed, intransitive or separable"),
    }
}

fn unless_empty(cell: &str) -> Option<String> {
    if cell.is_empty() { None } else { Some(cell.to_owned()) }
}

fn parse_rated(cells: [&str; 9]) -> Result<Rated> {
    let [lemma, pos, label, rating, gloss, second_gloss, example, usage, caution] = cells;
    let label = parse_label(label)?;
    let rating = rating.parse()?;
    ensure!((0.0..=100.0).contains(&rating), "a rating is from 0 to 100");
    let phrase = parse_phrase_kind(usage)?;
    ensure!(["", "motion", "literal"].contains(&caution), "a caution is motion or literal");
    Ok(Rated {
        lemma: lemma.to_owned(),
        pos: pos.parse()?,
        label,
        rating,
        glosses: [gloss, second_gloss].into_iter().filter_map(unless_empty).collect(),
        example: unless_empty(example),
        phrase: if caution == "literal" { None } else { phrase },
        motion: caution == "motion",
    })
}

/// The words and the phrases.
pub fn rated(folders: &Folders) -> Result<Vec<Rated>> {
    let mut all = rows(&folders.lexicon.join("words.tsv"), parse_rated)?;
    all.extend(rows(&folders.lexicon.join("phrases.tsv"), parse_rated)?);
    Ok(all)
}

/// What other sources list as a word, and is none.
pub fn rejected(folders: &Folders) -> Result<Vec<(String, Pos)>> {
    rows(&folders.lexicon.join("rejected.tsv"), |[lemma, pos]| Ok((lemma.to_owned(), pos.parse()?)))
}

/// A sentence that teaches the tagger a lemma in one part of speech.
pub struct ContextSentence {
    pub lemma: String,
    pub pos: Pos,
    pub sentence: String,
}

pub fn contexts(folders: &Folders) -> Result<Vec<ContextSentence>> {
    rows(&folders.lexicon.join("contexts.tsv"), |[lemma, pos, sentence]| {
        Ok(ContextSentence {
            lemma: lemma.to_owned(),
            pos: pos.parse()?,
            sentence: sentence.to_owned(),
        })
    })
}

/// Sense keys that are no longer used, each with the one that has taken its place.
pub fn retired(folders: &Folders) -> Result<Vec<(SenseKey, SenseKey)>> {
    rows(&folders.lexicon.join("retired.tsv"), |[key, successor]| {
        Ok((key.parse()?, successor.parse()?))
    })
}
