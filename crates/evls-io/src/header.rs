//! What the columns of a table of words may be called.

/// The names of one column, the best first.
pub type Names = &'static [&'static str];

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
pub const POS: Names = &["pos", "partofspeech", "upos", "wordclass", "postag"];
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

/// The place of a column. Letter case, spaces and punctuation do not count.
pub fn find(header: &[String], names: Names) -> Option<usize> {
    let plain = |cell: &String| cell.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    let plain: Vec<String> = header.iter().map(plain).collect();
    names.iter().find_map(|name| plain.iter().position(|cell| cell == name))
}

/// How many of the known columns a row names.
pub fn known_columns(row: &[String]) -> usize {
    [WORD, POS, SENTENCE, LABEL].into_iter().filter_map(|names| find(row, names)).count()
}
