-- Since when the card has been answered rightly. Null until then, and again after a wrong answer.
ALTER TABLE cards ADD COLUMN learned INTEGER;
UPDATE cards SET learned = (
    SELECT min(answered) FROM questions q
    WHERE q.learner = cards.learner AND q.word = cards.word AND purpose = 'study' AND correct
        AND q.id > (
            SELECT coalesce(max(id), 0) FROM questions wrong
            WHERE wrong.learner = cards.learner AND wrong.word = cards.word
                AND purpose = 'study' AND NOT correct
        )
) WHERE reviewed IS NOT NULL;

-- The cards of words that were marked as known, kept whole so that the mark can be undone.
CREATE TABLE shelved_cards (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    word INTEGER NOT NULL REFERENCES words,
    pos TEXT,
    sentence TEXT,
    added INTEGER NOT NULL,
    due INTEGER NOT NULL,
    reviewed INTEGER,
    stability REAL,
    difficulty REAL,
    learned INTEGER,
    PRIMARY KEY (learner, word)
) STRICT, WITHOUT ROWID;
CREATE INDEX shelved_cards_by_word ON shelved_cards (word);

-- Whether the automatic mark is only a suggestion, as it is for a translation that is not exact.
ALTER TABLE test_answers ADD COLUMN is_suggestion INTEGER NOT NULL DEFAULT 0;
UPDATE test_answers SET is_suggestion = 1 WHERE reply != '' AND EXISTS (
    SELECT 1 FROM test_questions q
    WHERE q.test = test_answers.test AND q.number = test_answers.number AND q.word IS NULL
        AND lower(rtrim(solution, '.! ')) != lower(rtrim(reply, '.! '))
);

-- The points that count. A suggestion earns none until a teacher has marked the answer.
CREATE VIEW marked_answers AS
SELECT *, coalesce(overridden, iif(is_suggestion, 0, mark)) AS points,
    is_suggestion AND overridden IS NULL AS is_waiting
FROM test_answers;

-- The highest learner number when the test was published. Later accounts need an admission.
ALTER TABLE tests ADD COLUMN newest_learner INTEGER;
UPDATE tests SET newest_learner = (
    SELECT coalesce(max(id), 0) FROM learners WHERE created <= tests.published
) WHERE published IS NOT NULL;

CREATE TABLE admissions (
    test INTEGER NOT NULL REFERENCES tests ON DELETE CASCADE,
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    PRIMARY KEY (test, learner)
) STRICT, WITHOUT ROWID;
CREATE INDEX admissions_by_learner ON admissions (learner);

-- Learners who deleted their own accounts, until a teacher has seen it. Nothing here names them.
CREATE TABLE departures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    -- The titles of the tests that they had handed in, as a JSON list.
    tests TEXT NOT NULL
) STRICT;

-- A reset used to leave the old password in place beside its link.
UPDATE learners SET password = NULL
WHERE NOT is_teacher AND id IN (SELECT learner FROM links WHERE expires > unixepoch());
