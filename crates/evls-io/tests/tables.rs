//! Tables as people save them.

use evls::{Grade, Prediction};
use evls_io::Table;

fn read(text: &str) -> evls::Result<(evls::Words, Vec<f64>)> {
    let data = Table::parse("t.csv", text)?.training()?;
    Ok((data.rows().clone(), data.targets().unwrap().values().to_vec()))
}

#[test]
fn every_way_of_saving_gives_the_same_table() {
    let clean = read("word,pos,score\ncat,NOUN,0.1\nwane,VERB,0.9\n").unwrap();
    for text in [
        "Word;POS;Score\r\ncat;noun;0,1\r\n;;\r\nwane;verb;0,9\r\n",
        "Words, unit 3\n\nHEADWORD\tPart of speech\tDifficulty\t\ncat\tn.\t0.1\t\n\nwane\tv.\t0.9",
        "```csv\nword,pos,score\ncat,noun,0.1\nwane,verb,0.9\n```\n",
        "sep=|\nscore | word | pos\n0.1 | cat | noun\n0.9 | wane | verb\n",
        "Vocabulary,,\n\"word\",\"pos\",\"score\"\r\"cat\",\"noun\",\"0,1\"\r\"wane\",\"verb\",\"0,9\"\r",
    ] {
        assert_eq!(read(text).unwrap(), clean, "{text}");
    }
}

#[test]
fn a_stray_quote_in_a_tsv_is_text() {
    let (words, _) =
        read("word\tsentence\tlevel\nnull\t\"It is null\teasy\nnan\tMy nan\thard\n").unwrap();
    assert_eq!((words.len(), words[0].sentence.as_deref()), (2, Some("\"It is null")));
}

#[test]
fn a_bare_list_keeps_every_word() {
    for (text, count) in [
        ("cat\ndog\n", 2),
        ("word\ncat\n", 1),
        ("cat\nterm\nlevel\nword\n", 4),
        ("level\ncat\n", 2),
        ("apple\nword\nfig\n", 3),
        ("Unit 3\nword\nfig\n", 1),
        ("word,synonym\nbig,large\nphrase,sentence\nsmall,little\n", 3),
        ("target\ncat\n", 2),
        ("", 0),
    ] {
        assert_eq!(Table::parse("list", text).unwrap().words().len(), count, "{text}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, cause) in [
        ("item,level\ncat,easy\n", "no column is named `word`"),
        ("cat,easy\ndog,hard\n", "no column is named `word`"),
        ("word,pos\ncat,noun\n", "`level` or `score`"),
        ("word,level\ncat,easy\ndog,EASY\n", "one class"),
        ("word,level\ncat,easy\n\ndog,eazy\n", "t.csv, line 4: level: `eazy`"),
        ("word,level\r\ncat,easy\r\ndog,\r\n", "line 3: `level` is empty"),
        ("word;score\ncat;900\ndog;1,000\n", "line 3: the comma in `1,000`"),
        ("word,score\ncat,0,1\n", "line 2: the row has more cells"),
        ("word,score\ncat,1\ndog,2\nwan,nan\n", "line 4: `nan` is not a number"),
        ("word,level\n\"cat,easy\ndog,hard\n", "line 2: a quotation mark"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn predictions_follow_the_rows_and_formulas_are_disarmed() {
    let table = Table::parse("t", "word;note;predicted_score\n=1+1;a, b;9\ncat;-2.5;9\n").unwrap();
    let mut out = Vec::new();
    table
        .write_predictions(&[0.5, 0.1].map(|score| Prediction::from(Grade::new(score))), &mut out)
        .unwrap();
    let expected = "word,note,predicted_level,predicted_score\n'=1+1,\"a, b\",intermediate,0.5\ncat,-2.5,easy,0.1\n";
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}
