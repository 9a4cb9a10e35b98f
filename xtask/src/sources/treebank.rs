//! The training part of Universal Dependencies English EWT.

use anyhow::Result;
use evls::nlp::Tag;

use super::{Folders, text};

pub struct TaggedWord {
    pub form: String,
    pub lemma: String,
    pub tag: Tag,
    pub is_typo: bool,
}

/// Comments, and lines whose id is a range or a fraction, hold no word.
fn word(line: &str) -> Option<TaggedWord> {
    let cells: Vec<&str> = line.split('\t').collect();
    let [id, form, lemma, pos, penn, features, ..] = cells[..] else { return None };
    if id.parse::<u32>().is_err() {
        return None;
    }
    Some(TaggedWord {
        form: form.to_owned(),
        lemma: lemma.to_owned(),
        tag: Tag::from_treebank(pos.parse().ok()?, penn, lemma),
        is_typo: features.contains("Typo=Yes") || lemma == "_",
    })
}

/// The words of each sentence.
pub fn read(folders: &Folders) -> Result<Vec<Vec<TaggedWord>>> {
    let file = text(&folders.data.join("ud-ewt/train.conllu"))?;
    Ok(file.split("\n\n").map(|sentence| sentence.lines().filter_map(word).collect()).collect())
}
