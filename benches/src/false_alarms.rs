//! Easy words that a wrong tag makes look hard, on the running text of a treebank.

use anyhow::Result;
use evls::{Cefr, Grader, Level, Pos, Word};

use crate::data::{path, read};

/// What happened to the content words of one part of UD EWT, the English Web Treebank.
#[derive(Debug, Clone, Copy, Default)]
pub struct Alarms {
    /// The content words.
    pub words: usize,
    /// Those that are easy with their right tag, and B2 or harder with the tag that they got.
    pub false_alarms: usize,
    /// The same among misspelt words, which look hard with any tag. They are not in `false_alarms`.
    pub misspelt: usize,
    /// Those that are B2 or harder with their right tag, and easy with the tag that they got.
    pub misses: usize,
}

/// Grades each sentence of `dev` or `test` as plain text, and compares the tags with the treebank's.
pub fn count(grader: &Grader, part: &str) -> Result<Alarms> {
    let mut alarms = Alarms::default();
    for sentence in read(&path(&format!("ud-ewt/{part}.conllu"))?)?.split("\n\n") {
        let Some(text) = sentence.lines().find_map(|line| line.strip_prefix("# text = ")) else {
            continue;
        };
        let graded = grader.grade(text);
        let mut end = 0;
        for line in sentence.lines() {
            let [id, form, lemma, pos, _, features, ..] = line.split('\t').collect::<Vec<_>>()[..]
            else {
                continue;
            };
            // An id such as `3-4` or `8.1` is not a word of its own.
            if id.parse::<u32>().is_err() {
                continue;
            }
            let Some(offset) = text[end..].find(form) else {
                continue;
            };
            let range = end + offset..end + offset + form.len();
            end = range.end;
            let pos: Pos = pos.parse()?;
            if pos.is_content() {
                alarms.words += 1;
                if let Some(word) =
                    graded.iter().find(|word| word.range == range && word.pos != pos)
                {
                    alarms.add_wrong_tag(grader, word, lemma, pos, features.contains("Typo=Yes"));
                }
            }
        }
    }
    Ok(alarms)
}

impl Alarms {
    fn add_wrong_tag(
        &mut self,
        grader: &Grader,
        word: &Word,
        right_lemma: &str,
        right_pos: Pos,
        is_misspelt: bool,
    ) {
        let entry = grader.language().look_up(right_lemma, Some(right_pos));
        let Some(right) = entry.and_then(|entry| grader.grade_entry(entry.id)) else { return };
        if word.lemma.contains(' ') {
            return;
        }
        if right.level() == Level::Easy && word.cefr() >= Some(Cefr::B2) {
            if is_misspelt {
                self.misspelt += 1;
            } else {
                self.false_alarms += 1;
            }
        } else if right.cefr() >= Cefr::B2 && word.level() == Some(Level::Easy) {
            self.misses += 1;
        }
    }
}
