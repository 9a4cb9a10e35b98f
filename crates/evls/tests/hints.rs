//! Hints and synonyms that a school can show.

use evls::nlp::Caution;
use evls::{Cefr, Grader, Order};

fn hint(text: &str, written: &str) -> Option<String> {
    let grader = Grader::english();
    let word = grader.grade(text).into_iter().find(|word| word.text == written).unwrap();
    grader.gloss(&word).map(String::from)
}

#[test]
fn a_word_with_an_innocent_meaning_gets_no_delicate_hint() {
    for (text, written) in [
        ("Come, there is no need to cry.", "Come"),
        ("What a queer little house it was!", "queer"),
        ("There was little intercourse between the families.", "intercourse"),
        ("He had a broad, kind face.", "broad"),
        ("The train gave a jerk.", "jerk"),
        ("She left magna cum laude.", "cum"),
        ("The tosser of the coin called heads.", "tosser"),
        ("Dear Fanny", "Fanny"),
        ("Dick ran home.", "Dick"),
        ("He put a faggot on the fire.", "faggot"),
        ("\"Oh!\" he ejaculated.", "ejaculated"),
        ("The garden was gay with flowers.", "gay"),
        ("The mistress of the house rang.", "mistress"),
        ("They watched the erection of the tent.", "erection"),
        ("He would make love to her in verse.", "make love"),
    ] {
        let hint = hint(text, written).unwrap_or_default();
        assert!(Caution::of(&hint).is_none() && !hint.contains("sex"), "{text}: {hint}");
    }
    let grader = Grader::english();
    let listed = grader
        .profile("Dear Fanny. The train gave a jerk.")
        .words_to_learn(Cefr::A1, Order::Frequency);
    assert!(listed.iter().filter_map(|word| word.gloss).all(|gloss| Caution::of(gloss).is_none()));
}

#[test]
fn a_delicate_meaning_is_given_when_looked_up_or_when_there_is_no_other() {
    assert!(hint("They closed the brothel.", "brothel").unwrap().starts_with("(sexual)"));
    let grader = Grader::english();
    let glosses: Vec<_> =
        grader.explain("jerk").unwrap().into_iter().flat_map(|one| one.glosses).collect();
    assert!(glosses.iter().any(|gloss| Caution::of(gloss) == Some(Caution::Insulting)));
}

#[test]
fn no_entry_offers_a_delicate_synonym_or_has_one_for_a_delicate_meaning() {
    let grader = Grader::english();
    let language = grader.language();
    let mut offered = 0;
    for entry in language.entries().filter(|entry| !language.meaning(entry.id).synonyms.is_empty())
    {
        for word in grader.explain(entry.lemma).unwrap() {
            for (easier, _) in &word.easier {
                let other = language.look_up(easier, word.pos).unwrap();
                let mut glosses = language.glosses(other.id).chain(word.glosses.iter().copied());
                assert!(
                    glosses.all(|gloss| Caution::of(gloss).is_none()),
                    "{}: {easier}",
                    word.lemma
                );
                offered += 1;
            }
        }
    }
    assert!(offered > 5000);
    for word in ["faggot", "poof", "semen", "ganja", "fornicate", "wetback", "spic", "nymphomaniac"]
    {
        assert!(grader.explain(word).unwrap().iter().all(|one| one.easier.is_empty()), "{word}");
    }
}

#[test]
fn a_gloss_that_speaks_of_sex_is_labelled() {
    let language = evls::english();
    let signs = [
        "sex",
        "sexual",
        "sexually",
        "sexy",
        "penis",
        "vagina",
        "cocaine",
        "heroin",
        "cannabis",
        "marijuana",
    ];
    for entry in language.entries() {
        for gloss in language.glosses(entry.id).filter(|gloss| Caution::of(gloss).is_none()) {
            let mut words = gloss.split(|c: char| !c.is_alphabetic());
            assert!(!words.any(|word| signs.contains(&word)), "{}: {gloss}", entry.lemma);
        }
    }
}

#[test]
fn an_everyday_adjective_stays_easy_in_a_list() {
    let grader = Grader::english();
    let adjectives = "small young tall funny old big long short cold warm dark clean quiet sweet thin fat wet dry empty heavy";
    for adjective in adjectives.split(' ') {
        for frame in [
            "They found a _, strange box.",
            "I remember her _, tired horse.",
            "Behind the _, grey wall was a field.",
        ] {
            let text = frame.replace('_', adjective);
            let word = grader.grade(&text).into_iter().find(|word| word.text == adjective).unwrap();
            assert!(word.pos == evls::Pos::Adj && word.cefr() < Some(Cefr::B2), "{text}: {word:?}");
        }
    }
}
