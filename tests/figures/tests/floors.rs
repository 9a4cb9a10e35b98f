//! Floors on the public data sets. These need `EVLS_DATA`, and run with `--ignored`.

use evls::core::metrics::Confusion;
use evls::nlp::Caution;
use evls::{Cefr, Grader, Training, pipelines};
use evls_benches::{Figure, data, false_alarms, learners, lexicon, marking, shipped};

#[track_caller]
fn assert_at_least(figure: &Figure, floor: f64) {
    assert!(figure.value >= floor, "{figure}");
}

#[test]
fn glosses_are_easier_than_their_headwords() {
    let checks = lexicon::glosses().unwrap();
    assert_at_least(
        &Figure::mean("easy glosses", &checks, |check| check.too_hard.is_empty()),
        0.985,
    );
}

#[test]
#[ignore = "needs EVLS_DATA"]
fn the_shipped_model_keeps_its_figures() {
    let ([tags, lemmas, _], [same, far]) =
        (shipped::treebank("test").unwrap(), shipped::consistency().unwrap());
    assert_at_least(&tags, 0.945);
    assert_at_least(&lemmas, 0.97);
    assert_at_least(&same, 0.85);
    assert!(far.value < 0.005, "{far}");
    assert_at_least(&shipped::learners().unwrap()[0], 0.77);
    assert_at_least(&shipped::versions().unwrap(), 0.95);
}

#[test]
#[ignore = "needs EVLS_DATA"]
fn a_wrong_tag_seldom_makes_an_easy_word_hard() {
    let alarms = false_alarms::count(&Grader::english(), "dev").unwrap();
    assert!(alarms.words > 9000 && alarms.false_alarms <= 7, "{alarms:?}");
}

#[test]
#[ignore = "needs EVLS_DATA"]
fn no_book_gets_a_delicate_hint_on_a_word_that_has_another_meaning() {
    let grader = Grader::english();
    let language = grader.language();
    let mut hints = 0;
    for book in std::fs::read_dir(data::path("books").unwrap()).unwrap() {
        for word in grader.grade(&data::read(&book.unwrap().path()).unwrap()) {
            let Some(hint) = grader.gloss(&word) else { continue };
            hints += 1;
            if Caution::of(hint).is_some() {
                let readings = language.readings(word.text);
                let mut glosses = readings.iter().flat_map(|entry| language.glosses(entry.id));
                assert!(glosses.all(|gloss| Caution::of(gloss).is_some()), "{}: {hint}", word.text);
            }
        }
    }
    assert!(hints > 100_000);
}

#[test]
#[ignore = "needs EVLS_DATA"]
fn the_default_pipeline_grades_unseen_headwords() {
    let (test, train): (Vec<_>, Vec<_>) =
        data::cefr().unwrap().into_iter().partition(|(row, _)| data::fold(row) == 0);
    let [(train, levels), (test, truth)]: [(Vec<_>, Vec<Cefr>); 2] =
        [train, test].map(|rows| rows.into_iter().unzip());
    let data =
        Training::labelled(train.into_iter().collect(), Cefr::targets(levels).unwrap()).unwrap();
    let pipeline = pipelines::named("default").unwrap().builder(&pipelines::registry()).unwrap();
    let grader = Grader::fit(&pipeline, &data.grouped_by_word()).unwrap();
    let said: Vec<_> = grader
        .predict(&test.into_iter().collect())
        .unwrap()
        .iter()
        .map(|p| p.grade.level() as usize)
        .collect();
    let truth: Vec<_> = truth.iter().map(|cefr| cefr.level() as usize).collect();
    assert!(Confusion::new(&truth, &said, 3).unwrap().macro_f1() > 0.74);
}

#[test]
#[ignore = "needs EVLS_DATA"]
fn real_documents_are_read_or_refused_by_name() {
    for (file, expected) in [
        ("google-doc-document.pdf", "Beautiful"),
        ("imagemagick-images.pdf", "only images"),
        ("libreoffice-writer-password.pdf", "password"),
        ("tables.docx", "left\n\nTop"),
        ("jekyll-and-hyde.epub", "Utterson"),
    ] {
        let input = evls_io::Input::open(&data::path("documents").unwrap().join(file)).unwrap();
        let text = input
            .text()
            .and_then(|text| text.read_all(usize::MAX))
            .unwrap_or_else(|error| error.to_string());
        assert!(text.contains(expected), "{file}");
    }
}

#[test]
#[ignore = "needs EVLS_DATA"]
fn the_tutor_predicts_places_and_marks() {
    assert_at_least(&learners::unseen("wordbank", true).unwrap(), 0.94);
    assert!(learners::adaptive().unwrap().0 <= 10);
    assert_at_least(&marking::similarity("dev").unwrap(), 0.8);
    assert_at_least(&marking::entailment(true).unwrap(), 0.68);
    assert_at_least(&marking::translation("tr-en").unwrap()[1], 0.55);
}
