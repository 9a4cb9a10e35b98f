//! Every spelling that the vocabulary lists: forms of words, common names, and common foreign words.

use std::collections::{BTreeMap, BTreeSet};

use evls::Pos;
use evls::nlp::build::{FormSource, NameUse, Tag, Vocabulary, is_fused, without_accents};
use evls::nlp::{EntryId, normalize};

use super::Corpora;
use super::names::Capitals;
use super::readings::{Analyzer, Reading};
use crate::sources::Map;
use crate::sources::treebank::Word;

/// The least frequency of a listed name, and of a listed foreign word.
const NAME_ZIPF: f64 = 2.6;
const FOREIGN_ZIPF: f64 = 4.4;
/// The treebank is trusted for a spelling that it has this often.
const WELL_ATTESTED: f64 = 30.0;

/// Old and informal forms, each with a form that it stands for.
const STANDS_FOR: [(&str, &str); 22] = [
    ("hath", "has"),
    ("hast", "have"),
    ("doth", "does"),
    ("dost", "do"),
    ("shalt", "shall"),
    ("saith", "says"),
    ("em", "them"),
    ("ya", "you"),
    ("yer", "your"),
    ("cuz", "because"),
    ("coz", "because"),
    ("tho", "though"),
    ("thru", "through"),
    ("nite", "night"),
    ("luv", "love"),
    ("ol", "old"),
    ("lil", "little"),
    ("plz", "please"),
    ("pls", "please"),
    ("thx", "thanks"),
    ("o'er", "over"),
    ("ne'er", "never"),
];

type Attested = Map<String, BTreeMap<(Tag, Option<EntryId>), f64>>;

/// The `s` of `its going` is marked as a typo, and is common all the same.
fn is_bare_clitic(word: &Word) -> bool {
    ["s", "m", "ve", "ll", "re", "nt"].contains(&word.form.as_str())
}

fn attested(corpora: &Corpora, vocabulary: &Vocabulary) -> Attested {
    let mut counts = Attested::default();
    for word in corpora
        .treebank
        .iter()
        .flatten()
        .filter(|word| word.tag != Tag::Name && (!word.is_typo || is_bare_clitic(word)))
    {
        // The treebank cuts `wanna` in two, but `wan` alone is another word.
        let id = vocabulary
            .find(&word.lemma, word.tag.pos())
            .filter(|_| !word.form.eq_ignore_ascii_case("wan"));
        *counts.entry(normalize(&word.form)).or_default().entry((word.tag, id)).or_default() += 1.0;
    }
    counts
}

/// Weighs the dictionary's readings against the treebank's, and adds those that only it has.
fn weigh(analyzer: &Analyzer, spelling: &str, attested: &Attested) -> Vec<Reading> {
    let mut readings = analyzer.readings(spelling);
    let prior: f64 = readings.iter().map(|reading| reading.weight).sum();
    readings.iter_mut().for_each(|reading| reading.weight *= 4.0 / prior.max(1e-9));
    let Some(uses) = attested.get(spelling) else { return readings };
    let total: f64 = uses.values().sum();
    let mut uses: Vec<_> = uses.iter().filter(|&(_, &count)| count >= 0.004 * total).collect();
    uses.sort_by(|a, b| a.1.total_cmp(b.1));
    if total >= WELL_ATTESTED {
        let is_attested = |tag: Tag| uses.iter().any(|((seen, _), _)| seen.pos() == tag.pos());
        readings.retain(|reading| is_attested(reading.tag) || analyzer.is_rated(reading.id));
    }
    for (&(tag, id), &count) in uses {
        // A rare word's few uses would make its features look more telling in training than they are.
        let weight = if total >= 5.0 { count } else { 0.0 };
        match (readings.iter_mut().find(|reading| reading.tag == tag), id) {
            (Some(reading), _) => {
                reading.weight += weight;
                let better = |&id: &EntryId| {
                    count >= 2.0 && (analyzer.is_rated(id) || !super::entries::is_open(tag.pos()))
                };
                reading.id = id.filter(better).unwrap_or(reading.id);
            }
            (None, Some(id)) if count >= 2.0 => readings.push(Reading { tag, id, weight }),
            (None, _) => {}
        }
    }
    readings
}

pub fn all(corpora: &Corpora, vocabulary: &Vocabulary, shares: &[f64]) -> Vec<FormSource> {
    let (analyzer, attested) =
        (Analyzer::new(corpora, vocabulary, shares), attested(corpora, vocabulary));
    let (capitals, frequencies) = (Capitals::count(corpora), &corpora.frequencies);
    let is_letters = |word: &&String| word.chars().all(char::is_alphabetic);
    let common_abroad =
        frequencies.foreign.iter().flatten().filter(|(_, zipf)| **zipf >= FOREIGN_ZIPF);
    let mut spellings: BTreeSet<String> = frequencies
        .english
        .keys()
        .chain(common_abroad.map(|w| w.0))
        .filter(is_letters)
        .cloned()
        .collect();
    spellings.extend(vocabulary.entries().map(|entry| normalize(entry.lemma)));
    spellings.extend(
        corpora.wordnet.irregular.keys().map(|(form, _)| form).chain(attested.keys()).cloned(),
    );
    // The frequency lists have no hyphens, so these inflections are made.
    for entry in vocabulary.entries().filter(|entry| {
        entry.lemma.contains('-') && corpora.rated(entry.lemma, entry.pos).is_some()
    }) {
        let lemma = normalize(entry.lemma);
        spellings.extend(
            [format!("{lemma}s")]
                .into_iter()
                .chain(["ed", "ing"].map(|end| format!("{}{end}", lemma.trim_end_matches('e')))),
        );
    }
    spellings.extend(STANDS_FOR.map(|(form, _)| form.to_owned()));
    let form = |spelling: &String| {
        let (zipf, bare) = (frequencies.zipf(spelling), without_accents(spelling));
        let foreign_zipf = frequencies.abroad(spelling).fold(0.0, f64::max);
        let is_loan = bare.len() > 3
            && zipf >= 1.5
            && zipf + 2.0 >= frequencies.zipf(&bare)
            && foreign_zipf < zipf + 2.5;
        let standard =
            STANDS_FOR.iter().find(|(form, _)| form == spelling).map(|&(_, standard)| standard);
        let mut readings = weigh(&analyzer, standard.unwrap_or(spelling), &attested);
        if readings.is_empty() && is_loan && bare != *spelling {
            readings = weigh(&analyzer, &bare, &attested);
        }
        let name_use = capitals.name_use(corpora, spelling, !readings.is_empty());
        // `James` is no plural of `jam`, nor `los` of anything.
        let is_chance = |reading: &Reading| {
            let entry = vocabulary.entry(reading.id);
            let is_inflection = !entry.lemma.eq_ignore_ascii_case(&bare) && entry.pos != Pos::Pron;
            let is_odd = name_use == NameUse::Always || foreign_zipf > zipf + 1.5;
            standard.is_none()
                && is_odd
                && entry.pos != Pos::Aux
                && !entry.lemma.starts_with(char::is_uppercase)
                && (is_inflection && zipf < 5.0
                    || !analyzer.is_rated(reading.id) && name_use < NameUse::Always)
        };
        readings.retain(|reading| !is_chance(reading));
        readings.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        // Subtitles take `talkin` and `sooo` for names.
        let is_informal = spelling.ends_with("in")
            && frequencies.zipf(&format!("{spelling}g")) > zipf
            || spelling.as_bytes().array_windows().any(|[a, b, c]| a == b && b == c);
        let is_name = name_use == NameUse::Always && zipf >= NAME_ZIPF && !is_informal;
        let is_foreign = foreign_zipf >= FOREIGN_ZIPF && foreign_zipf >= zipf + 1.0;
        let total: f64 = readings.iter().map(|reading| reading.weight).sum();
        (!readings.is_empty() || is_name || is_foreign).then(|| FormSource {
            spelling: spelling.clone(),
            dominance: readings.first().map_or(0.0, |first| first.weight / total.max(1e-9)),
            readings: readings.iter().map(|reading| (reading.tag, reading.id)).collect(),
            name_use,
            zipf,
            foreign_zipf,
        })
    };
    spellings
        .iter()
        .filter(|spelling| !spelling.contains([' ', '_']) && !is_fused(spelling))
        .filter_map(form)
        .collect()
}
