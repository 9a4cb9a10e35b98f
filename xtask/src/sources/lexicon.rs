//! The project's own model-labelled lexicon.

use anyhow::{Result, bail, ensure};
use evls::Pos;
use evls::nlp::build::PhraseKind;

use super::{Folders, rows};

pub struct Rated {
    pub lemma: String,
    pub pos: Pos,
    pub rating: f64,
    pub glosses: Vec<String>,
    pub example: Option<String>,
    /// How to find it in text, unless it is one word or mostly literal.
    pub phrase: Option<PhraseKind>,
    pub motion: bool,
}

/// The words and the phrases.
pub fn rated(folders: &Folders) -> Result<Vec<Rated>> {
    let read = |[lemma, pos, rating, gloss, second, example, usage, caution]: [&str; 8]| {
        let rating = rating.parse()?;
        ensure!((0.0..=100.0).contains(&rating), "a rating is from 0 to 100");
        let phrase = match usage {
            "" => None,
            "fixed" => Some(PhraseKind::Fixed),
            "intransitive" => Some(PhraseKind::Intransitive),
            "separable" => Some(PhraseKind::Separable),
            _ => bail!("a phrase is fixed, intransitive or separable"),
        };
        ensure!(["", "motion", "literal"].contains(&caution), "a caution is motion or literal");
        let (phrase, motion) = (phrase.filter(|_| caution != "literal"), caution == "motion");
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let glosses = [gloss, second].into_iter().filter_map(given).collect();
        Ok(Rated {
            lemma: lemma.to_owned(),
            pos: pos.parse()?,
            rating,
            glosses,
            example: given(example),
            phrase,
            motion,
        })
    };
    let mut all = rows(&folders.lexicon.join("words.tsv"), read)?;
    all.extend(rows(&folders.lexicon.join("phrases.tsv"), read)?);
    Ok(all)
}

/// What other sources list as a word, and is none.
pub fn rejected(folders: &Folders) -> Result<Vec<(String, Pos)>> {
    rows(&folders.lexicon.join("rejected.tsv"), |[lemma, pos]| Ok((lemma.to_owned(), pos.parse()?)))
}

/// Sentences that teach the tagger a lemma in one part of speech.
pub fn contexts(folders: &Folders) -> Result<Vec<(String, Pos, String)>> {
    rows(&folders.lexicon.join("contexts.tsv"), |[lemma, pos, sentence]| {
        Ok((lemma.to_owned(), pos.parse()?, sentence.to_owned()))
    })
}
