//! One word: its meaning, its comments, and a teacher's say.

use askama::Template;
use evls::Cefr;
use evls_tutor::class::{Comment, CommentId};
use evls_tutor::{Correction, LearnerId, WordEntry};

use crate::failure::Outcome;
use crate::visit::{Visit, go};

#[derive(Template)]
#[template(path = "word.html")]
struct WordPage<'a> {
    entry: &'a WordEntry,
    other_meanings: Vec<&'a str>,
    other_senses: Vec<WordEntry>,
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
fn back(entry: &WordEntry, done: &str) -> Outcome {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.extend_pairs([
        ("word", &*entry.word),
        ("sense", &entry.sense.to_string()),
        ("done", done),
    ]);
    go(format!("/word?{}", query.finish()))
}

pub fn show(visit: &Visit) -> Outcome {
    let me = visit.as_learner()?;
    let dictionary = me.dictionary()?;
    let entry = visit.word()?;
    let mut page = WordPage {
        entry: &entry,
        other_meanings: dictionary.other_meanings(&entry),
        other_senses: dictionary.other_senses(&entry)?,
        is_known: me.is_marked_known(&entry)?,
        correction: Correction::default(),
        comments: me.comments(Some(&entry))?,
        me: me.id(),
        is_teacher: visit.is_teacher(),
        is_recommended: false,
    };
    if visit.is_teacher() {
        let teacher = visit.as_teacher()?;
        page.correction = teacher.correction(&entry)?;
        page.is_recommended = teacher.class_words()?.iter().any(|one| one.sense == entry.sense);
    }
    visit.page(&entry.word, page)
}

pub fn learn(visit: &Visit) -> Outcome {
    let entry = visit.word()?;
    visit.as_learner()?.learn(&entry)?;
    back(&entry, "learning")
}

pub fn mark_known(visit: &Visit) -> Outcome {
    let entry = visit.word()?;
    visit.as_learner()?.mark_known(&[entry.sense.to_string()])?;
    back(&entry, "known")
}

pub fn unmark_known(visit: &Visit) -> Outcome {
    let entry = visit.word()?;
    visit.as_learner()?.unmark_known(&entry)?;
    back(&entry, "undone")
}

pub fn comment(visit: &Visit) -> Outcome {
    let entry = visit.word()?;
    visit.as_learner()?.comment(&entry, visit.field("comment"))?;
    back(&entry, "saved")
}

pub fn delete_comment(visit: &Visit) -> Outcome {
    visit.as_learner()?.delete_comment(CommentId(visit.number(0)))?;
    // The comment is gone whether or not the form says where it was.
    match visit.word() {
        Ok(entry) => back(&entry, "deleted"),
        Err(_) => go("/?done=deleted"),
    }
}

pub fn class_words(visit: &Visit) -> Outcome {
    let recommended = visit.as_teacher()?.class_words()?;
    visit.page(
        "Class words",
        ClassWords { recommended, comments: visit.as_learner()?.comments(None)? },
    )
}

pub fn correct(visit: &Visit) -> Outcome {
    let teacher = visit.as_teacher()?;
    let typed = visit.field("gloss").trim();
    let gloss = if typed.is_empty() { None } else { Some(typed.to_owned()) };
    teacher.correct_word(&visit.word()?, &Correction { cefr: visit.parsed("level")?, gloss })?;
    let corrected = visit.word()?;
    if visit.field("recommend").is_empty() {
        return back(&corrected, "saved");
    }
    teacher.recommend_to_class(std::slice::from_ref(&corrected), true)?;
    back(&corrected, "recommended")
}

pub fn recommend(visit: &Visit) -> Outcome {
    let teacher = visit.as_teacher()?;
    let dictionary = teacher.dictionary()?;
    let mut entries = Vec::new();
    for word in word_list(visit.field("words")) {
        entries.push(dictionary.word(&word, None)?);
    }
    teacher.recommend_to_class(&entries, visit.field("stop").is_empty())?;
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
