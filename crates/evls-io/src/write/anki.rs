//! A deck as an Anki package.

use std::io::{Cursor, Write};

use evls::{Error, Result};
use htmlize::escape_text;
use rusqlite::{Connection, MAIN_DB, params};
use serde_json::{Value, json};

use super::{Card, Deck};

/// Anki's ids are times in milliseconds. Fixed ones make every package the same kind of note, and
/// an old time of change keeps a second import from overwriting the learner's edits.
const EPOCH: i64 = 1_700_000_000;
const NOTE_TYPE: i64 = EPOCH * 1000 + 1;
const DECK: i64 = EPOCH * 1000 + 2;
pub const NOTE_TYPE_NAME: &str = "evls word";
pub const COLLECTION: &str = "collection.anki2";
const FIELDS: [&str; 5] = ["Word", "Part of speech", "Gloss", "Level", "Sentence"];

/// The fields of a note and the look of its card, in Anki's JSON.
fn note_type() -> Value {
    let field = |(name, ord): (&str, u8)| json!({"name": name, "ord": ord, "sticky": false, "rtl": false, "font": "Arial", "size": 20});
    json!({
        "id": NOTE_TYPE, "name": NOTE_TYPE_NAME, "type": 0, "mod": EPOCH, "usn": 0, "sortf": 0, "did": DECK,
        "flds": FIELDS.into_iter().zip(0..).map(field).collect::<Vec<_>>(),
        "tmpls": [{
            "name": "Recognize", "ord": 0, "did": null, "bqfmt": "", "bafmt": "",
            "qfmt": "<h1>{{Word}}</h1><p>{{Sentence}}</p>",
            "afmt": "{{FrontSide}}<hr id=answer><p>{{Gloss}}</p><small>{{Part of speech}}, {{Level}}</small>",
        }],
        "css": ".card { font: 20px/1.5 sans-serif; text-align: center; }",
        "latexPre": "", "latexPost": "", "req": [[0, "any", [0]]],
    })
}

fn deck(id: i64, name: &str) -> Value {
    json!({
        "id": id, "name": name, "mod": EPOCH, "usn": 0, "desc": "", "dyn": 0, "conf": 1, "collapsed": false,
        "newToday": [0, 0], "revToday": [0, 0], "lrnToday": [0, 0], "timeToday": [0, 0],
    })
}

/// Text that Anki shows as it is. Besides HTML it obeys `[sound:…]`, `[latex]` and MathJax's `\(`,
/// so an invisible word joiner breaks those up.
fn escaped(plain: &str) -> String {
    escape_text(plain).replace('[', "[\u{2060}").replace('\\', "\\\u{2060}")
}

/// Adds the collection's one row of settings, which holds its note types and decks.
fn insert_settings(db: &Connection, deck_name: &str) -> rusqlite::Result<()> {
    let note_types = json!({NOTE_TYPE.to_string(): note_type()});
    let decks = json!({"1": deck(1, "Default"), DECK.to_string(): deck(DECK, deck_name)});
    db.execute(
        "INSERT INTO col VALUES (1, ?1, ?1, ?1, 11, 0, 0, 0, '{}', ?2, ?3, '{}', '{}')",
        params![EPOCH, note_types.to_string(), decks.to_string()],
    )?;
    Ok(())
}

/// Adds a note, which holds the fields, and the card that shows it. The first `place` is 1.
fn insert_card(db: &Connection, place: i64, card: &Card) -> rusqlite::Result<()> {
    const FIELD_SEPARATOR: &str = "\x1f";
    let Card { lemma, pos, cefr, gloss, sentence } = card;
    let [before, word, after] = sentence.each_ref().map(|part| escaped(part));
    let fields = [
        escaped(lemma),
        pos.name().into(),
        escaped(gloss),
        cefr.to_string(),
        format!("{before}<b>{word}</b>{after}"),
    ];
    let id = DECK + place;
    let guid = format!("evls:{lemma}:{pos}");
    let tags = format!(" evls {cefr} ");
    db.execute(
        "INSERT INTO notes VALUES (?, ?, ?, ?, 0, ?, ?, ?, 0, 0, '')",
        params![id, guid, NOTE_TYPE, EPOCH, tags, fields.join(FIELD_SEPARATOR), lemma],
    )?;
    db.execute(
        "INSERT INTO cards VALUES (?1, ?1, ?2, 0, ?3, 0, 0, 0, ?4, 0, 0, 0, 0, 0, 0, 0, 0, '')",
        params![id, DECK, EPOCH, place],
    )?;
    Ok(())
}

impl Deck {
    /// The deck as an `.apkg` file. A note is known by its lemma and part of speech, so importing
    /// it again, or with another deck that has the word, makes no duplicate.
    pub fn anki(&self, name: &str) -> Result<Vec<u8>> {
        self.package(name).map_err(|cause| Error::data("deck", cause.to_string()))
    }

    fn package(&self, name: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let db = Connection::open_in_memory()?;
        db.execute_batch(include_str!("anki.sql"))?;
        insert_settings(&db, name)?;
        for (place, card) in (1..).zip(self.cards()) {
            insert_card(&db, place, card)?;
        }
        let mut package = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, contents) in [(COLLECTION, &*db.serialize(MAIN_DB)?), ("media", b"{}")] {
            package.start_file(path, zip::write::SimpleFileOptions::default())?;
            package.write_all(contents)?;
        }
        Ok(package.finish()?.into_inner())
    }
}
