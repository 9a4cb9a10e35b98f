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

/// Anki also obeys `[sound:…]`, `[latex]` and MathJax's `\(`.
fn text(plain: &str) -> String {
    escape_text(plain).replace('[', "[\u{2060}").replace('\\', "\\\u{2060}")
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
        let (types, decks) = (
            json!({NOTE_TYPE.to_string(): note_type()}),
            json!({"1": deck(1, "Default"), DECK.to_string(): deck(DECK, name)}),
        );
        let settings = params![EPOCH, types.to_string(), decks.to_string()];
        db.execute(
            "INSERT INTO col VALUES (1, ?1, ?1, ?1, 11, 0, 0, 0, '{}', ?2, ?3, '{}', '{}')",
            settings,
        )?;
        for (place, Card { lemma, pos, cefr, gloss, sentence }) in (1_i64..).zip(self.cards()) {
            let [before, word, after] = sentence.each_ref().map(|part| text(part));
            let fields = [
                text(lemma),
                pos.name().into(),
                text(gloss),
                cefr.to_string(),
                format!("{before}<b>{word}</b>{after}"),
            ];
            let (id, guid) = (DECK + place, format!("evls:{lemma}:{pos}"));
            let note = params![
                id,
                guid,
                NOTE_TYPE,
                EPOCH,
                format!(" evls {cefr} "),
                fields.join("\x1f"),
                lemma
            ];
            db.execute("INSERT INTO notes VALUES (?, ?, ?, ?, 0, ?, ?, ?, 0, 0, '')", note)?;
            let card = params![id, DECK, EPOCH, place];
            db.execute("INSERT INTO cards VALUES (?1, ?1, ?2, 0, ?3, 0, 0, 0, ?4, 0, 0, 0, 0, 0, 0, 0, 0, '')", card)?;
        }
        let mut package = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, contents) in [(COLLECTION, &*db.serialize(MAIN_DB)?), ("media", b"{}")] {
            package.start_file(path, zip::write::SimpleFileOptions::default())?;
            package.write_all(contents)?;
        }
        Ok(package.finish()?.into_inner())
    }
}
