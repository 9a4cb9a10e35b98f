//! Making an exercise for a word.

use evls::core::Rng;
use evls::nlp::normalize;
use rand::seq::SliceRandom;

use super::{Exercise, ExerciseKind};
use crate::words::{Teachable, sentence_parts};
use crate::{Dictionary, WordEntry};

const GAP: &str = "_____";

/// An exercise with its solution.
pub struct Solved {
    pub exercise: Exercise,
    pub solution: String,
}

/// An exercise in which the solution is shuffled among wrong options.
fn choice(mut exercise: Exercise, solution: &str, rng: &mut Rng) -> Solved {
    exercise.options.push(solution.to_owned());
    exercise.options.shuffle(rng);
    Solved { exercise, solution: solution.to_owned() }
}

fn spellings(words: Vec<&Teachable>) -> Vec<String> {
    words.into_iter().map(|one| one.headword.word.clone()).collect()
}

fn part_of_speech(word: &WordEntry) -> String {
    word.pos.map_or("", |pos| pos.name()).to_owned()
}

impl Dictionary {
    /// An exercise of this kind, or else of one that the word allows.
    pub(crate) fn any_exercise(
        &self,
        kind: ExerciseKind,
        word: &WordEntry,
        sentence: Option<&str>,
        rng: &mut Rng,
    ) -> Solved {
        self.exercise(kind, word, sentence, rng)
            .or_else(|| self.meaning_exercise(word, rng))
            .unwrap_or_else(|| self.spelling_exercise(word))
    }

    /// An exercise of this kind, if the word allows one. `sentence` is where the learner met it.
    pub(crate) fn exercise(
        &self,
        kind: ExerciseKind,
        word: &WordEntry,
        sentence: Option<&str>,
        rng: &mut Rng,
    ) -> Option<Solved> {
        match kind {
            ExerciseKind::Meaning => self.meaning_exercise(word, rng),
            ExerciseKind::Cloze => self.cloze_exercise(word, sentence, rng),
            ExerciseKind::Spelling => Some(self.spelling_exercise(word)),
            ExerciseKind::Synonym => self.synonym_exercise(word, rng),
        }
    }

    fn meaning_exercise(&self, word: &WordEntry, rng: &mut Rng) -> Option<Solved> {
        // A caution such as `(rude)`, or the word itself, would give the right option away.
        if word.gloss.starts_with('(') || self.with_gaps(&word.gloss, word) != word.gloss {
            return None;
        }
        let wrong = self.wrong_options(word, &[word], rng)?;
        let exercise = Exercise {
            kind: ExerciseKind::Meaning,
            prompt: word.word.clone(),
            hint: part_of_speech(word),
            options: wrong.into_iter().map(|other| self.gloss(other).to_owned()).collect(),
        };
        Some(choice(exercise, &word.gloss, rng))
    }

    fn cloze_exercise(
        &self,
        word: &WordEntry,
        sentence: Option<&str>,
        rng: &mut Rng,
    ) -> Option<Solved> {
        let own = sentence
            .and_then(|sentence| self.gapped_sentence(&sentence_parts(sentence).concat(), word));
        let exercise = Exercise {
            kind: ExerciseKind::Cloze,
            prompt: own.or_else(|| self.gapped_sentence(word.example.as_deref()?, word))?,
            // Many words fit `It is too _____`, and only one of them has this meaning.
            hint: format!("{}: {}", part_of_speech(word), self.with_gaps(&word.gloss, word)),
            options: spellings(self.wrong_options(word, &[word], rng)?),
        };
        Some(choice(exercise, &word.word, rng))
    }

    fn spelling_exercise(&self, word: &WordEntry) -> Solved {
        let mut shown = Vec::new();
        for (at, letter) in word.word.chars().enumerate() {
            shown.push(String::from(if at > 0 && letter.is_alphanumeric() { '_' } else { letter }));
        }
        let exercise = Exercise {
            kind: ExerciseKind::Spelling,
            prompt: self.with_gaps(&word.gloss, word),
            hint: shown.join(" "),
            options: Vec::new(),
        };
        Solved { exercise, solution: word.word.clone() }
    }

    fn synonym_exercise(&self, word: &WordEntry, rng: &mut Rng) -> Option<Solved> {
        let synonym = self.synonym(word)?;
        let exercise = Exercise {
            kind: ExerciseKind::Synonym,
            prompt: word.word.clone(),
            hint: part_of_speech(word),
            options: spellings(self.wrong_options(&synonym, &[word, &synonym], rng)?),
        };
        Some(choice(exercise, &synonym.word, rng))
    }

    /// The text with a gap for each form of the word.
    fn with_gaps(&self, text: &str, word: &WordEntry) -> String {
        let mut gapped = text.to_owned();
        for token in self.grader().language().analyze(text).iter().rev() {
            if normalize(&token.lemma) == word.word || normalize(token.text) == word.word {
                gapped.replace_range(token.range(), GAP);
            }
        }
        gapped
    }

    /// There is none if the sentence lacks the word, or is too short to point to it.
    fn gapped_sentence(&self, sentence: &str, word: &WordEntry) -> Option<String> {
        let gapped = self.with_gaps(sentence, word);
        if gapped == sentence || gapped.split(' ').count() <= 3 {
            return None;
        }
        // An article before the gap would give away its first sound.
        let either = format!(" a(n) {GAP}");
        Some(gapped.replace(&format!(" an {GAP}"), &either).replace(&format!(" a {GAP}"), &either))
    }
}

#[cfg(test)]
mod tests {
    use evls::Grader;

    use super::*;
    use crate::assess::meanings;

    #[test]
    fn wrong_options_are_alike_and_no_synonyms() {
        let dictionary = Dictionary::new(Grader::english());
        let mut rng = evls::core::seeded(7);
        let mut made = [0; 4];
        for one in dictionary.all_teachable().iter().step_by(15) {
            let word = dictionary.entry(&one.headword).unwrap();
            for kind in ExerciseKind::ALL {
                let Some(Solved { exercise, solution }) =
                    dictionary.exercise(kind, &word, None, &mut rng)
                else {
                    continue;
                };
                made[kind as usize] += 1;
                let wrong: Vec<_> =
                    exercise.options.iter().filter(|option| **option != solution).collect();
                assert_eq!(wrong.len(), if kind == ExerciseKind::Spelling { 0 } else { 3 });
                if matches!(kind, ExerciseKind::Cloze | ExerciseKind::Synonym) {
                    let answer = dictionary.teachable(&solution).unwrap();
                    for option in wrong {
                        let other = dictionary.teachable(option).unwrap();
                        assert_eq!(
                            (other.pos, other.grade.cefr()),
                            (answer.pos, answer.grade.cefr())
                        );
                        assert_ne!(
                            meanings().of(option, 99).distance(&meanings().of(&solution, 99)),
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
        let dictionary = Dictionary::new(Grader::english());
        for word in ["shit", "bitch", "cock", "slut", "idiot", "brothel", "heroin", "cannabis"] {
            assert!(dictionary.teachable(word).is_none(), "{word}");
        }
        let language = dictionary.grader().language();
        assert!(dictionary.all_teachable().iter().all(|one| !language.is_delicate(one.entry)));
        assert!(dictionary.teachable("broad").is_some() && dictionary.teachable("come").is_some());
    }

    #[test]
    fn another_accepted_spelling_is_right() {
        let dictionary = Dictionary::new(Grader::english());
        let pairs = [
            ("Colour", "color"),
            ("organise", "organize"),
            ("theater", "theatre"),
            ("defence", "defense"),
            ("analyse", "analyze"),
            ("traveler", "traveller"),
        ];
        for (reply, solution) in pairs {
            assert!(dictionary.is_solution(reply, solution), "{reply}");
        }
        assert!(!dictionary.is_solution("four", "for") && !dictionary.is_solution("", "for"));
    }
}
