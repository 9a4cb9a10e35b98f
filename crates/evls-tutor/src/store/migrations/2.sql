-- A class: accounts, offered texts, comments and tests. Tokens are stored as their SHA-256.

ALTER TABLE learners ADD COLUMN is_teacher INTEGER NOT NULL DEFAULT 0;
-- In Argon2's own notation. A learner without one cannot sign in.
ALTER TABLE learners ADD COLUMN password TEXT;

CREATE TABLE sessions (
    token BLOB PRIMARY KEY,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_learner ON sessions (learner);

-- One-time links that set a password. One without a learner makes the first teacher.
CREATE TABLE links (
    token BLOB PRIMARY KEY,
    learner INTEGER REFERENCES learners ON DELETE CASCADE,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE settings (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;

-- A learner's ability at the end of each day on which it changed.
CREATE TABLE history (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    day INTEGER NOT NULL,
    ability REAL NOT NULL,
    PRIMARY KEY (learner, day)
) STRICT, WITHOUT ROWID;

CREATE TABLE offers (
    text INTEGER PRIMARY KEY REFERENCES texts ON DELETE CASCADE,
    field TEXT NOT NULL,
    -- Null until a teacher has decided.
    approved INTEGER
) STRICT;

CREATE TABLE comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    word TEXT NOT NULL,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    body TEXT NOT NULL,
    added INTEGER NOT NULL,
    UNIQUE (word, learner, body)
) STRICT;
CREATE INDEX comments_by_learner ON comments (learner);

CREATE TABLE tests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    -- The SHA-256 of the plan that it was made from.
    plan BLOB NOT NULL,
    published INTEGER,
    closed INTEGER
) STRICT;

CREATE TABLE test_questions (
    test INTEGER NOT NULL REFERENCES tests ON DELETE CASCADE,
    number INTEGER NOT NULL,
    task TEXT NOT NULL,
    solution TEXT NOT NULL,
    -- Null for a translation.
    word TEXT,
    PRIMARY KEY (test, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE test_answers (
    test INTEGER NOT NULL REFERENCES tests ON DELETE CASCADE,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    number INTEGER NOT NULL,
    reply TEXT NOT NULL,
    -- From 0 to 10: the automatic mark, and a teacher's.
    mark REAL NOT NULL,
    overridden REAL,
    PRIMARY KEY (test, learner, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX test_answers_by_learner ON test_answers (learner);
