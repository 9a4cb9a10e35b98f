-- Times are seconds since 1970. Whatever is a learner's goes when their row goes.

CREATE TABLE learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    -- The name in lower case.
    key TEXT NOT NULL UNIQUE,
    field TEXT NOT NULL DEFAULT '',
    style INTEGER NOT NULL DEFAULT 0,
    ability REAL NOT NULL,
    deviation REAL NOT NULL,
    -- When the ability was last updated.
    updated INTEGER NOT NULL,
    -- The running placement test has the questions after this number.
    placing_after INTEGER,
    placed INTEGER,
    created INTEGER NOT NULL
) STRICT;
CREATE INDEX learners_by_ability ON learners (ability);

-- Six bytes for each word that the learner has shown to know or not: see `Evidence`.
CREATE TABLE evidence (
    learner INTEGER PRIMARY KEY REFERENCES learners ON DELETE CASCADE,
    records BLOB NOT NULL
) STRICT;

CREATE TABLE words (
    id INTEGER PRIMARY KEY,
    word TEXT NOT NULL UNIQUE,
    -- What the answers add to the difficulty that the grade implies, and their precision.
    shift REAL NOT NULL DEFAULT 0,
    information REAL NOT NULL DEFAULT 0,
    slope REAL NOT NULL DEFAULT 1,
    -- A teacher's corrections. The grade is in thousandths.
    grade INTEGER,
    gloss TEXT,
    -- When a teacher recommended it to the class.
    recommended INTEGER
) STRICT;
CREATE INDEX words_recommended ON words (recommended) WHERE recommended IS NOT NULL;

-- Every question that was asked. With its answer, it is the behaviour log.
CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    word INTEGER NOT NULL REFERENCES words,
    purpose TEXT NOT NULL,
    exercise TEXT NOT NULL,
    solution TEXT NOT NULL,
    asked INTEGER NOT NULL,
    answered INTEGER,
    reply TEXT,
    correct INTEGER
) STRICT;
CREATE INDEX questions_by_learner ON questions (learner, answered);
CREATE INDEX questions_by_word ON questions (word);

CREATE TABLE cards (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    word INTEGER NOT NULL REFERENCES words,
    pos TEXT,
    -- Where the learner met it, with the word between U+0002 and U+0003.
    sentence TEXT,
    added INTEGER NOT NULL,
    due INTEGER NOT NULL,
    reviewed INTEGER,
    stability REAL,
    difficulty REAL,
    PRIMARY KEY (learner, word)
) STRICT, WITHOUT ROWID;
CREATE INDEX cards_by_due ON cards (learner, due);
CREATE INDEX cards_by_word ON cards (word);

-- The words that are next to be introduced.
CREATE TABLE plans (
    id INTEGER PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    word TEXT NOT NULL,
    reason TEXT NOT NULL
) STRICT;
CREATE INDEX plans_by_learner ON plans (learner);

CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    title TEXT NOT NULL,
    grade INTEGER NOT NULL,
    length INTEGER NOT NULL,
    added INTEGER NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX texts_by_learner ON texts (learner);

CREATE TABLE text_words (
    text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    word TEXT NOT NULL,
    pos TEXT NOT NULL,
    grade INTEGER NOT NULL,
    count INTEGER NOT NULL,
    sentence TEXT NOT NULL,
    PRIMARY KEY (text, word)
) STRICT, WITHOUT ROWID;

-- A corpus file that was given to the tutor, without its vectors.
CREATE TABLE corpus (id INTEGER PRIMARY KEY CHECK (id = 1), file BLOB NOT NULL) STRICT;

-- What the corpus says, as JSON lists of words. The field of the whole corpus is empty.
CREATE TABLE keywords (field TEXT PRIMARY KEY, words TEXT NOT NULL) STRICT;
CREATE TABLE partners (word TEXT PRIMARY KEY, words TEXT NOT NULL) STRICT, WITHOUT ROWID;
