//! What the columns of a table may be called.

/// The names of one column, the best first, in lower case and without spaces or punctuation.
pub type Names<'a> = &'a [&'a str];

/// A word or phrase.
pub const WORD: Names = &[
    "word",
    "words",
    "headword",
    "token",
    "target",
    "targetword",
    "term",
    "lemma",
    "vocabulary",
    "vocab",
    "phrase",
    "expression",
    "entry",
    "english",
];
/// Its part of speech.
pub const POS: Names = &["pos", "partofspeech", "upos", "wordclass", "postag"];
/// A sentence that has it.
pub const SENTENCE: Names = &["sentence", "context", "example", "examplesentence"];
/// The column to train on. Its cells, not its name, tell levels from scores.
pub const LABEL: Names = &[
    "level",
    "cefr",
    "cefrlevel",
    "difficultylevel",
    "score",
    "difficulty",
    "complexity",
    "difficultyscore",
    "grade",
    "label",
    "rating",
];

/// The first word of a pair.
pub const WORD_1: Names = &["word1", "w1", "first", "firstword", "worda"];
/// The second word of a pair.
pub const WORD_2: Names = &["word2", "w2", "second", "secondword", "wordb"];
/// The text of a document.
pub const TEXT: Names = &["text", "body", "content", "document", "article", "review", "sentence"];
/// Its category.
pub const CATEGORY: Names = &["category", "field", "subject", "topic", "genre", "class", "label"];
/// Its name.
pub const TITLE: Names = &["id", "title", "name"];

/// Who answered.
pub const LEARNER: Names =
    &["learner", "student", "pupil", "user", "learnerid", "studentid", "userid", "name"];
/// Whether they knew the word.
pub const KNOWN: Names =
    &["known", "knows", "know", "correct", "right", "response", "answer", "result"];

/// A column's name as [`Names`] holds it.
pub fn plain(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase()
}

/// The place of a column. Letter case, spaces and punctuation do not count.
pub(crate) fn find(header: &[String], names: Names) -> Option<usize> {
    let plain: Vec<String> = header.iter().map(|name| plain(name)).collect();
    names.iter().find_map(|name| plain.iter().position(|cell| cell == name))
}

/// How many of the `columns` a row names.
pub(crate) fn count(row: &[String], columns: &[Names]) -> usize {
    columns.iter().filter_map(|names| find(row, names)).count()
}

/// The first three names of a column. Unlike the later ones, they are seldom meant as anything else.
pub(crate) fn surest(names: Names<'_>) -> Names<'_> {
    &names[..names.len().min(3)]
}
