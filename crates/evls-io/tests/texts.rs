//! Streams in every encoding, and what is written for them.

use evls::{Grader, Word};
use evls_io::{Format, GradeWriter, TextReader};
use serde_json::{Value, json};

fn graded(bytes: &[u8], format: Format) -> evls::Result<String> {
    let mut out = Vec::new();
    GradeWriter::new(&Grader::english(), format, &mut out)
        .write(TextReader::new("input", bytes))?;
    Ok(String::from_utf8(out).unwrap())
}

fn as_json(word: &Word) -> Value {
    json!({
        "text": word.text,
        "start": word.range.start,
        "end": word.range.end,
        "lemma": word.lemma,
        "pos": word.pos,
        "level": word.level(),
        "cefr": word.cefr(),
        "score": word.score(),
    })
}

#[test]
fn a_stream_gives_what_the_whole_text_gives_on_any_number_of_threads() {
    let grader = Grader::english();
    let sentence = "Then Thorn put the naïve plan off — “again” — 12 times. Thorn glorped. ";
    let text: String = (0..20_000).map(|at| if at % 7 == 0 { "\n\n" } else { sentence }).collect();
    let expected: Vec<Value> = grader.grade(&text).iter().map(as_json).collect();
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let lines = pool.install(|| graded(text.as_bytes(), Format::JsonLines)).unwrap();
        let written = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        assert!(written.eq(expected.iter().cloned()));
        let profile = pool.install(|| {
            evls::parallel::profile(&grader, TextReader::new("input", text.as_bytes()))
        });
        assert_eq!(profile.unwrap().measures(), grader.profile(&text).measures());
    }
}

#[test]
fn encodings_give_one_result() {
    let late = format!("{}a café", "tea ".repeat(400_000));
    for text in ["It’s a café", "naïve", "“Hello” – £5", "don’t", "fiancée’s rôle…", &late]
    {
        let expected = graded(text.as_bytes(), Format::Csv).unwrap();
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        let (windows_1252, ..) = encoding_rs::WINDOWS_1252.encode(text);
        for bytes in [
            windows_1252.into_owned(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
        ] {
            assert!(graded(&bytes, Format::Csv).unwrap() == expected, "{:.20}", text);
        }
    }
}

#[test]
fn empty_input_is_empty_and_binary_input_is_refused() {
    for format in [Format::Marked, Format::JsonLines, Format::Csv] {
        assert_eq!(graded(b"", format).unwrap(), "");
        let error = graded(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", format).unwrap_err().to_string();
        assert!(error.contains("input: it is a binary"), "{error}");
    }
}

#[test]
fn text_stays_text() {
    assert!(graded(b"see @bob", Format::Csv).unwrap().contains("\n'@bob,"));
    assert!(!graded(b"red \x1b[31m", Format::Marked).unwrap().contains('\x1b'));
    assert_eq!(
        graded(b"A wan cat.", Format::Marked).unwrap(),
        "A {wan} cat.\n\neasy 2 (66.7%), [intermediate] 0 (0.0%), {difficult} 1 (33.3%)\n"
    );
}

#[test]
fn the_encoding_does_not_depend_on_where_a_read_ends() {
    let mut bytes = vec![b' '; evls::nlp::Blocks::SIZE - 3];
    bytes.extend(b"na\xefve caf\xe9");
    assert!(graded(&bytes, Format::Csv).unwrap().contains("naïve"));
}
