//! Every kind of document, sound and damaged.

use std::io::{Cursor, Read, Write};

use evls::core::seeded;
use evls::{Cefr, Grader, Learner};
use evls_io::{Deck, Format, GradeWriter, Input, Page, Table, gloss};
use rand::Rng;
use rand::seq::SliceRandom;
use serde_json::Value;

fn text(name: &str, bytes: impl AsRef<[u8]>) -> evls::Result<String> {
    Input::new(name, bytes.as_ref())?.text()?.read_all(usize::MAX)
}

fn words(name: &str, source: &str) -> Vec<Value> {
    let mut out = Vec::new();
    let reader = Input::new(name, source.as_bytes()).unwrap().text().unwrap();
    GradeWriter::new(&Grader::english(), Format::JsonLines, &mut out).write(reader).unwrap();
    serde_json::Deserializer::from_slice(&out).into_iter().map(Result::unwrap).collect()
}

fn range(word: &Value) -> std::ops::Range<usize> {
    word["start"].as_u64().unwrap() as usize..word["end"].as_u64().unwrap() as usize
}

fn glossed(name: &str, bytes: &[u8]) -> evls::Result<Vec<u8>> {
    gloss(Input::new(name, bytes)?, &Learner::new(&Grader::english()).at(Cefr::B1))
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzipped_utf16(text: &str) -> Vec<u8> {
    let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let bytes: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    gzip.finish().unwrap()
}

fn epub(extra: &[(&str, &str)]) -> Vec<u8> {
    let package = r#"<package><manifest><item id="a" href="t/a%20b.xhtml"/><item id='b' href='../z.xhtml'/></manifest>
        <spine><itemref idref="b"/><itemref idref="a"/></spine></package>"#;
    let files = [
        ("META-INF/container.xml", r#"<container><rootfile full-path="o/p.opf"/></container>"#),
        ("o/p.opf", package),
        ("o/t/a b.xhtml", "<html><head><title/></head><body><p>We commence.</p></body></html>"),
        ("z.xhtml", "<html><head><title>Hidden</title></head><body>First</body></html>"),
    ];
    zipped(&[&files[..], extra].concat())
}

#[test]
fn only_the_prose_is_read() {
    for (name, source, expected) in [
        (
            "a.html",
            "<p title='a>b'>W<i>in</i>ter\n <!-- x -->came<sup>1</sup></p><style>p{}</style>\
             <td>a<td>caf&eacute;",
            "Winter came 1\n\na\n\ncafé\n",
        ),
        (
            "page",
            "<!DOCTYPE html><script>if (a<b) x('</p>')</script>1 < 2 &amp; R&D",
            "1 < 2 & R&D\n",
        ),
        (
            "a.MD",
            "---\ntitle: x\n---\n# One\n\nun**tie** [it](http://a.b) `x`\n\n```\ncode\n```\n|a|b\
             |\n|-|-|\n",
            "One\n\nuntie it \n\na\n\nb\n",
        ),
        (
            "a.srt",
            "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>Go</i> on\r\n2\
             \r\n00:00:03,000 --> 00:00:04,000\r\nnow\r\n",
            "Go on\nnow\n",
        ),
        (
            "-",
            "WEBVTT\n\nNOTE no\n\nid\n00:01.000 --> 00:02.000 align:start\n \n<v Al>Hi\
             <00:01.500><c> you</c>\n\nSTYLE\n::cue{}\n",
            "Hi you\n",
        ),
        (
            "a.ass",
            "[Events]\nFormat: Layer, Start, Text\nComment: 0,1,no\
             \nDialogue: 0,1,{\\p1}m 0 l{\\p0}Yes, go\\Non\n",
            "Yes, go\non\n",
        ),
        (
            "a.jsonl",
            "{\"title\":\"no\",\"text\":\"one\"}\n\n{\"Text\":\"two\"}\n",
            "one\n\ntwo\n\n",
        ),
    ] {
        assert_eq!(text(name, source).unwrap(), expected, "{name}");
        assert_eq!(text(&format!("{name}.gz"), gzipped_utf16(source)).unwrap(), expected, "{name}");
    }
    let body = "<w:p><w:r><w:t>Win</w:t></w:r><w:r><w:t>ter </w:t><w:delText>no</w:delText>\
        <w:t>came</w:t></w:r></w:p><w:p><w:t>Two</w:t></w:p>";
    assert_eq!(
        text("a.docx", zipped(&[("word/document.xml", body)])).unwrap(),
        "Winter came\n\nTwo\n"
    );
    assert_eq!(text("a.epub", epub(&[])).unwrap(), "First\n\nWe commence.\n");
}

#[test]
fn the_reference_markup_cases_pass() {
    for line in include_str!("markup_cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let [source, wanted, format] =
            ["text", "word", "format"].map(|key| case[key].as_str().unwrap());
        let start = source.find(wanted).unwrap();
        let expect = &case["expect"];
        let found = words(&format!("a.{format}"), source)
            .into_iter()
            .find(|word| range(word).contains(&start));
        assert_eq!(found.is_none(), expect["graded"] == false, "{line}");
        if let Some(word) = found {
            assert_eq!(&source[range(&word)], wanted);
            assert_eq!(word["lemma"], expect["lemma"]);
            assert_eq!(word["level"], expect["level"][0]);
        }
    }
}

#[test]
fn a_workbook_is_a_table() {
    let cell = |place: &str, text: &str| {
        format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
    };
    let sheet = format!(
        r#"<worksheet><sheetData><row r="1">{}</row><row r="3">{}{}</row><row r="4">{}<c r="C4"><v>0.5</v></c></row><row r="6">{}<c r="C6"><v>2</v></c></row></sheetData></worksheet>"#,
        cell("B1", "Unit 1"),
        cell("B3", "Word"),
        cell("C3", "Score"),
        cell("B4", "cat"),
        cell("B6", "wan"),
    );
    let book = zipped(&[
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="S" sheetId="1" r:id="a"/></sheets></workbook>"#,
        ),
        (
            "xl/_rels/workbook.xml.rels",
            r#"<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml"/></Relationships>"#,
        ),
        ("xl/worksheets/sheet1.xml", &sheet),
    ]);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, book).unwrap();
    let data = Table::open(file.path()).unwrap().training().unwrap();
    assert_eq!(data.rows()[1].word, "wan");
    assert_eq!(data.targets().unwrap().values(), [0.5, 2.0]);
}

#[test]
fn known_words_come_from_lists_and_anki_exports() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for source in [
        "wan\ndwindle\n",
        "wan, dwindle",
        "# saved: today\nword,known\nwan,1\ncore,0\ndwindle,1\n",
        "1;wan\n2;dwindle\n",
        "word;known\nwan;yes\ncore;no\nmotion;\ndwindle;TRUE\n",
        "Word;Note\nwan;x\ndwindle;y\n",
        "wan\tpale\ndwindle\tshrink\n",
        "#separator:tab\n#html:true\n#guid column:1\na#1\t<b>wan</b>[sound:wan.mp3]\tpale\
         \nb\t\"dwindle<br>\n\"\tshrink\n",
    ] {
        std::fs::write(&file, source).unwrap();
        assert_eq!(evls_io::read_known(file.path()).unwrap(), ["wan", "dwindle"], "{source}");
    }
}

#[test]
fn glossing_adds_hints_and_changes_nothing_else() {
    let page = b"<meta charset=windows-1252><p a=commence>Caf\xe9s <b>com</b>mence&hellip;</p>";
    let hint =
        br#"<span class="evls-hint" style="font-size:0.8em;opacity:0.75"> (to begin)</span>"#;
    let (before, after) = page.split_at(page.len() - "&hellip;</p>".len());
    assert_eq!(glossed("a.html", page).unwrap(), [before, hint, after].concat());
    let book = glossed("a.epub", &epub(&[("cover.png", "picture")])).unwrap();
    let mut book = zip::ZipArchive::new(Cursor::new(book)).unwrap();
    assert_eq!(book.by_name("cover.png").unwrap().size(), 7);
    assert_eq!(
        text("a.epub", book.into_inner().into_inner()).unwrap(),
        "First\n\nWe commence (to begin).\n"
    );
}

#[test]
fn bad_files_say_what_they_are() {
    let locked = epub(&[("META-INF/encryption.xml", r#"<enc:CipherReference URI="z.xhtml"/>"#)]);
    let mut bomb = zipped(&[("word/document.xml", "<w:t>a</w:t>")]);
    let directory = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    // The archive's directory now claims that the file unpacks to 900 MiB.
    bomb[directory + 24..][..4].copy_from_slice(&(900_u32 << 20).to_le_bytes());
    for (name, bytes, cause) in [
        ("a.epub", locked, "DRM"),
        ("a.epub", epub(&[])[..200].to_vec(), "damaged"),
        ("a.docx", bomb, "expands past"),
        ("a.zip", zipped(&[("x", "y")]), "format is unknown"),
        ("a.pdf", b"%PDF-1.4\nrubbish".to_vec(), "damaged"),
        ("a.html", "<div>".repeat(100_000).into(), "nested past"),
        ("a.md", "> ".repeat(100_000).into(), "nested past"),
        ("a.jsonl", b"{\"text\":\"a\"}\n{oops".to_vec(), "a.jsonl, line 2"),
    ] {
        let error = text(name, bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn markup_in_a_text_stays_text() {
    let source = "=1+1 <img src=x> [sound:a] we commence.";
    let learner = Learner::new(&Grader::english()).at(Cefr::B1);
    let mut deck = Deck::default();
    let mut page = Page::new(&learner);
    page.add("<img>", source);
    deck.add(source, &learner);
    assert!(!page.html().contains("<img"));
    assert!(String::from_utf8(deck.csv()).unwrap().contains(",'=1+1"));
    let mut package = zip::ZipArchive::new(Cursor::new(deck.anki("d").unwrap())).unwrap();
    let mut notes = Vec::new();
    package.by_name("collection.anki2").unwrap().read_to_end(&mut notes).unwrap();
    let notes = String::from_utf8_lossy(&notes);
    assert!(notes.contains("&lt;img src=x&gt;"));
    assert!(notes.contains("<b>commence</b>"));
    assert!(!notes.contains("[sound:"));
}

/// Seeded fuzzing of the parsers that are ours. `EVLS_FUZZ` sets the number of rounds.
#[test]
fn no_mix_of_markup_breaks_a_parser() {
    let parts: Vec<&str> = "<|>|</|/>|<p|<b>|</b>|<script>|</script|<!--|-->|<![CDATA[|=|\"|'|&|\
        &eacute;|&#x|&#10;|&nLt;|;|{|}|\\N|\\p1|\\|\n|\n\n|\r| | |é|中|\u{feff}|wan|commence|put\
        |off|'s|-|*|`|[|](|00:01 --> 00:02\n|Dialogue:,,,,,,,,,|Format: text|<rt>"
        .split('|')
        .collect();
    let mut rng = seeded(7);
    let learner = Learner::new(&Grader::english());
    let rounds = std::env::var("EVLS_FUZZ").map_or(500, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let source: String =
            (0..rng.gen_range(0..25)).map(|_| *parts.choose(&mut rng).unwrap()).collect();
        for name in ["a.html", "a.md", "a.srt", "a.ass"] {
            if text(name, &source).is_err() {
                continue;
            }
            assert!(
                words(name, &source).iter().all(|word| source.get(range(word)).is_some()),
                "{name}: {source:?}"
            );
            assert!(glossed(name, source.as_bytes()).unwrap().len() >= source.len());
        }
        Deck::default().add(&source, &learner);
        Page::new(&learner).add("", &source);
        // These may refuse the text, but must not panic.
        let _ = Table::parse("t", &source);
        let _ = text("a.docx", zipped(&[("word/document.xml", &source)]));
    }
}

#[test]
fn a_known_list_may_have_the_name_of_a_column_but_not_a_whole_class() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "wan, term, meagre\nfig, pear, plum\n").unwrap();
    assert_eq!(evls_io::read_known(file.path()).unwrap().len(), 6);
    std::fs::write(&file, "learner,word,known\nAda,wan,1\nBob,fig,1\n").unwrap();
    assert!(evls_io::read_known(file.path()).unwrap_err().to_string().contains("several learners"));
}

#[test]
fn a_timetable_is_prose_and_inline_code_is_not() {
    assert!(text("day.txt", "10:30 --> 11:00 we met").unwrap().contains("we met"));
    let source = "Call <code>frob *nicate*</code> now.\n\nAn open <kbd> ends\n\nhere.";
    let prose = text("a.md", source).unwrap();
    assert!(!prose.contains("frob") && prose.contains("now") && prose.contains("here"), "{prose}");
}
