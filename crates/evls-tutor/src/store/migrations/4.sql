-- Classes, and senses in place of lemmas. `sense_key(word, pos)` is the lexicon's, and
-- `evidence.rs` in this folder finishes the step.

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Whether it takes new learners, and the code that they need.
    is_open INTEGER NOT NULL DEFAULT 1,
    invitation TEXT,
    -- A new random number after each correction, so that every connection notices.
    revision INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO classes (id, is_open, invitation) VALUES (
    1,
    coalesce((SELECT value FROM settings WHERE name = 'open'), 1),
    (SELECT value FROM settings WHERE name = 'invitation')
);
DROP TABLE settings;

CREATE TABLE memberships (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    class INTEGER NOT NULL REFERENCES classes,
    is_teacher INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (learner, class)
) STRICT, WITHOUT ROWID;
CREATE INDEX memberships_by_class ON memberships (class, is_teacher);
INSERT INTO memberships SELECT id, 1, is_teacher FROM learners;
ALTER TABLE learners DROP COLUMN is_teacher;

ALTER TABLE tests ADD COLUMN class INTEGER NOT NULL DEFAULT 1 REFERENCES classes;
ALTER TABLE offers ADD COLUMN class INTEGER NOT NULL DEFAULT 1 REFERENCES classes;
ALTER TABLE departures ADD COLUMN class INTEGER NOT NULL DEFAULT 1 REFERENCES classes;

-- A corpus file that was given to a class, without its vectors.
CREATE TABLE corpora (class INTEGER PRIMARY KEY REFERENCES classes, file BLOB NOT NULL) STRICT;
INSERT INTO corpora SELECT 1, file FROM corpus;
DROP TABLE corpus;

-- What a class's corpus says, as JSON lists of words. The `kind` is `keywords`, whose subject is a
-- field or nothing, or `partners`, whose subject is a word.
CREATE TABLE word_lists (
    class INTEGER NOT NULL REFERENCES classes,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (class, kind, subject)
) STRICT;
INSERT INTO word_lists SELECT 1, 'keywords', field, words FROM keywords;
INSERT INTO word_lists SELECT 1, 'partners', word, words FROM partners;
DROP TABLE keywords;
DROP TABLE partners;

-- From here on, `sense` is a key such as crane/NOUN/machine, or the number of one in `senses`, and
-- `word` beside it is the spelling in which it was met.
CREATE TEMP TABLE old_words AS SELECT *, sense_key(word, NULL) AS key FROM words;
CREATE UNIQUE INDEX temp.old_words_by_id ON old_words (id);
CREATE TEMP TABLE old_cards AS
SELECT c.*, w.word AS spelling, sense_key(w.word, c.pos) AS key
FROM (SELECT *, 0 AS is_shelved FROM cards UNION ALL SELECT *, 1 FROM shelved_cards) c
JOIN words w ON w.id = c.word;
CREATE INDEX temp.old_cards_by_learner ON old_cards (learner, word);

DELETE FROM words;
DROP INDEX words_recommended;
ALTER TABLE words DROP COLUMN grade;
ALTER TABLE words DROP COLUMN gloss;
ALTER TABLE words DROP COLUMN recommended;
ALTER TABLE words RENAME COLUMN word TO key;
ALTER TABLE words RENAME TO senses;
-- Of two spellings, the one with more answers gives its difficulty.
INSERT OR IGNORE INTO senses (id, key, shift, information, slope)
SELECT id, key, shift, information, slope FROM old_words ORDER BY information DESC, id;
INSERT OR IGNORE INTO senses (key) SELECT key FROM old_cards;

DROP TABLE cards;
CREATE TABLE cards (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    sense INTEGER NOT NULL REFERENCES senses,
    word TEXT NOT NULL,
    -- Where the learner met it, with the word between U+0002 and U+0003.
    sentence TEXT,
    added INTEGER NOT NULL,
    due INTEGER NOT NULL,
    reviewed INTEGER,
    stability REAL,
    difficulty REAL,
    -- Since when it has been answered rightly. Null until then, and again after a wrong answer.
    learned INTEGER,
    PRIMARY KEY (learner, sense)
) STRICT, WITHOUT ROWID;
CREATE INDEX cards_by_due ON cards (learner, due);
CREATE INDEX cards_by_sense ON cards (sense);
INSERT OR IGNORE INTO cards
SELECT learner, s.id, spelling, sentence, added, due, reviewed, stability, difficulty, learned
FROM old_cards JOIN senses s USING (key) WHERE NOT is_shelved ORDER BY stability DESC;

-- The cards of senses that were marked as known, kept whole so that the mark can be undone.
-- The weaker of two cards for two spellings of one sense goes here too.
DROP TABLE shelved_cards;
CREATE TABLE shelved_cards (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    sense INTEGER NOT NULL REFERENCES senses,
    word TEXT NOT NULL,
    sentence TEXT,
    added INTEGER NOT NULL,
    due INTEGER NOT NULL,
    reviewed INTEGER,
    stability REAL,
    difficulty REAL,
    learned INTEGER,
    PRIMARY KEY (learner, sense, word)
) STRICT, WITHOUT ROWID;
CREATE INDEX shelved_cards_by_sense ON shelved_cards (sense);
INSERT OR IGNORE INTO shelved_cards
SELECT learner, s.id, spelling, sentence, added, due, reviewed, stability, difficulty, learned
FROM old_cards o JOIN senses s USING (key)
WHERE NOT EXISTS (SELECT 1 FROM cards c WHERE (c.learner, c.sense, c.word) = (o.learner, s.id, o.spelling));

DROP INDEX questions_by_word;
ALTER TABLE questions RENAME COLUMN word TO sense;
ALTER TABLE questions ADD COLUMN word TEXT NOT NULL DEFAULT '';
UPDATE questions SET
    word = (SELECT word FROM old_words WHERE id = questions.sense),
    sense = (SELECT id FROM senses WHERE key = coalesce(
        (SELECT key FROM old_cards c WHERE purpose = 'study' AND c.learner = questions.learner AND c.word = questions.sense),
        (SELECT key FROM old_words WHERE id = questions.sense)
    ));
CREATE INDEX questions_by_sense ON questions (sense);

-- What a class's teachers have said of a sense. The grade is in thousandths.
CREATE TABLE class_words (
    id INTEGER PRIMARY KEY,
    class INTEGER NOT NULL REFERENCES classes,
    sense TEXT NOT NULL,
    word TEXT NOT NULL,
    grade INTEGER,
    gloss TEXT,
    -- When it was recommended to the class.
    recommended INTEGER,
    UNIQUE (class, sense)
) STRICT;
-- A lemma's correction goes to all its senses, since nothing tells which one the teacher meant.
-- Its recommendation goes to the usual one.
INSERT INTO class_words (class, sense, word, grade, gloss, recommended)
SELECT 1, key, word, grade, gloss, recommended FROM old_words
WHERE coalesce(grade, gloss, recommended) IS NOT NULL ORDER BY id
ON CONFLICT DO UPDATE SET grade = coalesce(grade, excluded.grade), gloss = coalesce(gloss, excluded.gloss),
    recommended = coalesce(recommended, excluded.recommended);
INSERT OR IGNORE INTO class_words (class, sense, word, grade, gloss)
SELECT 1, sense_key(word, tag.value), word, grade, gloss FROM old_words, json_each(
    '["NOUN", "VERB", "ADJ", "ADV", "ADP", "AUX", "CCONJ", "DET", "INTJ", "NUM", "PART", "PRON", "SCONJ"]'
) tag
WHERE coalesce(grade, gloss) IS NOT NULL;

-- Plans are made again when they are needed.
DELETE FROM plans;
ALTER TABLE plans ADD COLUMN sense TEXT NOT NULL DEFAULT '';

-- The senses of a text that have a hint, each with its handiest sentence.
CREATE TABLE text_senses (
    text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    sense TEXT NOT NULL,
    word TEXT NOT NULL,
    grade INTEGER NOT NULL,
    count INTEGER NOT NULL,
    sentence TEXT NOT NULL,
    PRIMARY KEY (text, sense)
) STRICT, WITHOUT ROWID;
INSERT INTO text_senses SELECT text, sense_key(word, pos), word, grade, count, sentence FROM text_words WHERE true
ON CONFLICT DO UPDATE SET count = count + excluded.count;
DROP TABLE text_words;

ALTER TABLE comments RENAME TO old_comments;
CREATE TABLE comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes,
    sense TEXT NOT NULL,
    word TEXT NOT NULL,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    body TEXT NOT NULL,
    added INTEGER NOT NULL,
    UNIQUE (class, sense, word, learner, body)
) STRICT;
INSERT INTO comments SELECT id, 1, sense_key(word, NULL), word, learner, body, added FROM old_comments;
DROP TABLE old_comments;
CREATE INDEX comments_by_learner ON comments (learner);

-- Null for a translation.
ALTER TABLE test_questions ADD COLUMN sense TEXT;
UPDATE test_questions SET sense = sense_key(word, NULL) WHERE word IS NOT NULL;
