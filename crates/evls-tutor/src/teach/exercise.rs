use evls::core::Rng;
use evls::nlp::normalize;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::texts::{AFTER, BEFORE};
use crate::WordEntry;
use crate::words::{Catalogue, Teachable};

const GAP: &str = "_____";

/// A way to ask about a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExerciseKind {
    /// Choose what it means.
    Meaning,
    /// Choose it for the gap in a sentence.
    Cloze,
    /// Type it, from its meaning and its first letter.
    Spelling,
    /// Choose a word that means about the same.
    Synonym,
}

impl ExerciseKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Meaning, Self::Cloze, Self::Spelling, Self::Synonym];

    /// What the learner is to do.
    pub fn instruction(self) -> &'static str {
        [
            "What does this mean?",
            "Which word fills the gap? Its form may change.",
            "Type the word that means this.",
            "Which word means about the same?",
        ][self as usize]
    }
}

/// What a learner is shown. It does not hold the solution.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exercise {
    /// Its kind.
    pub kind: ExerciseKind,
    /// The word, the sentence or the meaning that is asked about.
    pub prompt: String,
    /// The part of speech, with the meaning if there is a gap; or the first letter and the length.
    pub hint: String,
    /// What to choose from. If there are no options, the answer is typed.
    pub options: Vec<String>,
}

impl Catalogue {
    /// The text with a gap for each form of the word.
    fn hidden(&self, text: &str, word: &WordEntry) -> String {
        let mut gapped = text.to_owned();
        for token in self.grader.language().analyze(text).iter().rev() {
            if normalize(&token.lemma) == word.word || normalize(token.text) == word.word {
                gapped.replace_range(token.range(), GAP);
            }
        }
        gapped
    }

    /// The learner's own `sentence`, or else our example, with a gap wherever the word is.
    fn gapped(&self, word: &WordEntry, sentence: Option<&str>) -> Option<String> {
        let gapped = |sentence: &str| {
            let text = sentence.replace([BEFORE, AFTER], "");
            let gapped = self.hidden(&text, word);
            let found = gapped != text;
            // An article before the gap would give away its first sound.
            let fair = gapped
                .replace(&format!(" an {GAP}"), &format!(" a {GAP}"))
                .replace(&format!(" a {GAP}"), &format!(" a(n) {GAP}"));
            (found && fair.split(' ').count() > 3).then_some(fair)
        };
        sentence.and_then(gapped).or_else(|| gapped(word.example.as_deref()?))
    }

    /// An exercise of this kind, or else of one that the word allows, and its solution.
    pub(crate) fn any_exercise(
        &self,
        kind: ExerciseKind,
        word: &WordEntry,
        sentence: Option<&str>,
        rng: &mut Rng,
    ) -> (Exercise, String) {
        let made = [kind, ExerciseKind::Meaning]
            .into_iter()
            .find_map(|kind| self.exercise(kind, word, sentence, rng));
        made.unwrap_or_else(|| (spelling(word, self.hidden(&word.gloss, word)), word.word.clone()))
    }

    /// An exercise and its solution, if the word allows one of this kind. Spelling always works.
    pub(crate) fn exercise(
        &self,
        kind: ExerciseKind,
        word: &WordEntry,
        sentence: Option<&str>,
        rng: &mut Rng,
    ) -> Option<(Exercise, String)> {
        let mut hint = word.pos.map_or("", |pos| pos.name()).to_owned();
        // Many words fit `It is too _____`, and only one of them has this meaning.
        if kind == ExerciseKind::Cloze {
            hint = format!("{hint}: {}", self.hidden(&word.gloss, word));
        }
        let as_words = |others: Vec<&Teachable>| {
            others.into_iter().map(|other| other.word.clone()).collect::<Vec<_>>()
        };
        let (prompt, solution, mut options) = match kind {
            ExerciseKind::Spelling => {
                return Some((spelling(word, self.hidden(&word.gloss, word)), word.word.clone()));
            }
            // A label such as `(rude)`, or the word itself, would give the right option away.
            ExerciseKind::Meaning
                if word.gloss.starts_with('(') || self.hidden(&word.gloss, word) != word.gloss =>
            {
                return None;
            }
            ExerciseKind::Meaning => {
                let others = self.wrong_options(word, &[word], rng)?;
                (
                    word.word.clone(),
                    word.gloss.clone(),
                    others.into_iter().map(|other| self.gloss(other).to_owned()).collect(),
                )
            }
            ExerciseKind::Cloze => (
                self.gapped(word, sentence)?,
                word.word.clone(),
                as_words(self.wrong_options(word, &[word], rng)?),
            ),
            ExerciseKind::Synonym => {
                let synonym = self.synonym(word)?;
                (
                    word.word.clone(),
                    synonym.word.clone(),
                    as_words(self.wrong_options(&synonym, &[word, &synonym], rng)?),
                )
            }
        };
        options.push(solution.clone());
        options.shuffle(rng);
        Some((Exercise { kind, prompt, hint, options }, solution))
    }
}

fn spelling(word: &WordEntry, prompt: String) -> Exercise {
    let letters = word
        .word
        .chars()
        .enumerate()
        .map(|(at, letter)| if at > 0 && letter.is_alphanumeric() { '_' } else { letter });
    let hint = letters.map(String::from).collect::<Vec<_>>().join(" ");
    Exercise { kind: ExerciseKind::Spelling, prompt, hint, options: Vec::new() }
}

#[cfg(test)]
mod tests {
    use evls::Grader;

    use super::*;
    use crate::assess::meanings;

    #[test]
    fn wrong_options_are_alike_inoffensive_and_no_synonyms() {
        let (catalogue, mut rng) = (Catalogue::new(Grader::english()), evls::core::seeded(7));
        let (language, mut made) = (catalogue.grader.language(), [0; 4]);
        for one in catalogue.all().iter().step_by(15) {
            let (gloss, example) = (
                catalogue.gloss(one).to_owned(),
                language.meaning(one.entry).example.map(String::from),
            );
            let word = WordEntry {
                word: one.word.clone(),
                pos: Some(one.pos),
                grade: one.grade,
                gloss,
                example,
            };
            for kind in ExerciseKind::ALL {
                let Some((exercise, solution)) = catalogue.exercise(kind, &word, None, &mut rng)
                else {
                    continue;
                };
                made[kind as usize] += 1;
                let wrong: Vec<_> =
                    exercise.options.iter().filter(|option| **option != solution).collect();
                assert_eq!(wrong.len(), if kind == ExerciseKind::Spelling { 0 } else { 3 });
                if matches!(kind, ExerciseKind::Cloze | ExerciseKind::Synonym) {
                    let answer = catalogue.teachable(&solution).unwrap();
                    for other in wrong.iter().map(|option| catalogue.teachable(option).unwrap()) {
                        assert_eq!(
                            (other.pos, other.grade.cefr()),
                            (answer.pos, answer.grade.cefr())
                        );
                        assert_ne!(
                            meanings().of(&other.word, 99).distance(&meanings().of(&solution, 99)),
                            Some(0)
                        );
                    }
                }
            }
        }
        assert!(made.iter().all(|&count| count > 30), "{made:?}");
    }

    #[test]
    fn no_sexual_insulting_or_drug_word_can_be_an_option() {
        let catalogue = Catalogue::new(Grader::english());
        for word in ["shit", "bitch", "cock", "slut", "idiot", "brothel", "heroin", "cannabis"] {
            assert!(catalogue.teachable(word).is_none(), "{word}");
        }
        let language = catalogue.grader.language();
        assert!(catalogue.all().iter().all(|one| !language.is_delicate(one.entry)));
        assert!(catalogue.teachable("broad").is_some() && catalogue.teachable("come").is_some());
    }
}
