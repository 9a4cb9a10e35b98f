//! The training part of Universal Dependencies English EWT.

use anyhow::Result;
use evls::nlp::build::Tag;

use super::{Folders, text};

pub struct Word {
    pub form: String,
    pub lemma: String,
    pub tag: Tag,
    pub is_typo: bool,
}

pub fn read(folders: &Folders) -> Result<Vec<Vec<Word>>> {
    let word = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [id, form, lemma, pos, penn, features, ..] if id.parse::<u32>().is_ok() => Some(Word {
            form: form.to_owned(),
            lemma: lemma.to_owned(),
            tag: Tag::from_treebank(pos.parse().ok()?, penn, lemma),
            is_typo: features.contains("Typo=Yes") || lemma == "_",
        }),
        _ => None,
    };
    let file = text(&folders.data.join("ud-ewt/train.conllu"))?;
    Ok(file.split("\n\n").map(|sentence| sentence.lines().filter_map(word).collect()).collect())
}
