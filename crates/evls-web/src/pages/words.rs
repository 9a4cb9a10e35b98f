//! One word: its meaning, its comments, and a teacher's say.

use askama::Template;
use evls::Cefr;
use evls_tutor::class::{Comment, CommentId};
use evls_tutor::{Correction, LearnerId, WordEntry};

use crate::failure::Outcome;
use crate::visit::{Visit, go};

#[derive(Template)]
#[template(path = "word.html")]
struct Word<'a> {
    entry: &'a WordEntry,
    other_meanings: Vec<&'a str>,
    is_known: bool,
    correction: Correction,
    comments: Vec<Comment>,
    me: LearnerId,
    is_teacher: bool,
    is_recommended: bool,
}

#[derive(Template)]
#[template(path = "class_words.html")]
struct ClassWords {
    recommended: Vec<WordEntry>,
    comments: Vec<Comment>,
}

/// Back to the page of the form's word.
fn back(visit: &Visit, done: &str) -> Outcome {
    let mut query = form_urlencoded::Serializer::new(String::new());
    go(format!(
        "/word?{}",
        query
            .extend_pairs([
                ("word", visit.field("word")),
                ("pos", visit.field("pos")),
                ("done", done)
            ])
            .finish()
    ))
}

pub fn show(visit: &Visit) -> Outcome {
    let (tutor, entry) =
        (visit.tutor, visit.tutor.word(visit.field("word"), visit.parsed("pos")?)?);
    let (correction, comments) =
        (tutor.correction(&entry.word)?, tutor.comments(Some(&entry.word))?);
    let is_recommended = tutor.class_words()?.contains(&entry.word);
    visit.page(
        &entry.word,
        Word {
            entry: &entry,
            other_meanings: tutor.other_meanings(&entry),
            is_known: tutor.is_marked_known(visit.me(), &entry.word)?,
            correction,
            comments,
            me: visit.me(),
            is_teacher: visit.is_teacher(),
            is_recommended,
        },
    )
}

pub fn learn(visit: &Visit) -> Outcome {
    visit.tutor.learn(visit.me(), visit.field("word"), visit.parsed("pos")?)?;
    back(visit, "learning")
}

pub fn mark_known(visit: &Visit) -> Outcome {
    visit.tutor.mark_known(visit.me(), &[visit.field("word")])?;
    back(visit, "known")
}

pub fn unmark_known(visit: &Visit) -> Outcome {
    visit.tutor.unmark_known(visit.me(), visit.field("word"))?;
    back(visit, "undone")
}

pub fn comment(visit: &Visit) -> Outcome {
    visit.tutor.comment(visit.me(), visit.field("word"), visit.field("comment"))?;
    back(visit, "saved")
}

pub fn delete_comment(visit: &Visit) -> Outcome {
    visit.tutor.delete_comment(visit.me(), CommentId(visit.number(0)))?;
    back(visit, "deleted")
}

pub fn class_words(visit: &Visit) -> Outcome {
    let recommended = visit
        .tutor
        .class_words()?
        .iter()
        .map(|word| visit.tutor.word(word, None))
        .collect::<Result<_, _>>()?;
    visit.page("Class words", ClassWords { recommended, comments: visit.tutor.comments(None)? })
}

pub fn correct(visit: &Visit) -> Outcome {
    let gloss = Some(visit.field("gloss").trim().to_owned()).filter(|gloss| !gloss.is_empty());
    visit
        .tutor
        .correct_word(visit.field("word"), &Correction { cefr: visit.parsed("level")?, gloss })?;
    if visit.field("recommend").is_empty() {
        return back(visit, "saved");
    }
    visit.tutor.recommend_to_class(&[visit.field("word")], true)?;
    back(visit, "recommended")
}

pub fn recommend(visit: &Visit) -> Outcome {
    visit
        .tutor
        .recommend_to_class(&word_list(visit.field("words")), visit.field("stop").is_empty())?;
    go("/class/words?done=saved")
}

/// Words with commas, semicolons or line ends between them.
pub fn word_list(typed: &str) -> Vec<String> {
    typed
        .split([',', ';', '\n'])
        .map(str::trim)
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}
