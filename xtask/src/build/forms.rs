//! Every spelling that the vocabulary lists: forms of words, common names, and common foreign words.

use std::collections::{BTreeMap, BTreeSet};

use evls::Pos;
use evls::nlp::build::{FormSource, Morphology, NameUse, Reading, Vocabulary, is_fused};
use evls::nlp::{EntryId, Tag, normalize, without_accents};

use super::Corpora;
use super::entries::is_open;
use super::names::Capitals;
use crate::sources::Map;
use crate::sources::treebank::TaggedWord;
use crate::sources::wordfreq::Frequencies;

/// The least frequency of a listed name, and of a listed foreign word.
const NAME_ZIPF: f64 = 2.6;
const FOREIGN_ZIPF: f64 = 4.4;
/// The treebank is trusted for a spelling that it has this often.
const WELL_ATTESTED: f64 = 30.0;
/// Together, the dictionary's readings of a spelling count as this many uses in the treebank.
const DICTIONARY_WEIGHT: f64 = 4.0;
/// A reading with a smaller share of a spelling's uses in the treebank is ignored.
const LEAST_SHARE: f64 = 0.004;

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

/// For each spelling, how often the treebank has it with each tag and entry.
type Attested = Map<String, BTreeMap<(Tag, Option<EntryId>), f64>>;

/// The `s` of `its going` is marked as a typo, and is common all the same.
fn is_bare_clitic(word: &TaggedWord) -> bool {
    ["s", "m", "ve", "ll", "re", "nt"].contains(&word.form.as_str())
}

fn attested(corpora: &Corpora, vocabulary: &Vocabulary) -> Attested {
    let mut counts = Attested::default();
    for word in corpora.treebank.iter().flatten() {
        if word.tag == Tag::Name || (word.is_typo && !is_bare_clitic(word)) {
            continue;
        }
        // The treebank cuts `wanna` in two, but `wan` alone is another word.
        let id = if word.form.eq_ignore_ascii_case("wan") {
            None
        } else {
            vocabulary.find(&word.lemma, word.tag.pos())
        };
        *counts.entry(normalize(&word.form)).or_default().entry((word.tag, id)).or_default() += 1.0;
    }
    counts
}

/// Weighs the dictionary's readings against the treebank's, and adds those that only it has.
fn weigh(morphology: &Morphology, spelling: &str, attested: &Attested) -> Vec<Reading> {
    let mut readings = morphology.readings(spelling);
    let prior: f64 = readings.iter().map(|reading| reading.weight).sum();
    for reading in &mut readings {
        reading.weight *= DICTIONARY_WEIGHT / prior.max(1e-9);
    }
    let Some(uses) = attested.get(spelling) else { return readings };
    let total: f64 = uses.values().sum();
    let mut uses: Vec<_> =
        uses.iter().filter(|&(_, &count)| count >= LEAST_SHARE * total).collect();
    // The commonest comes last, and so has the last word on a tag's entry.
    uses.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    if total >= WELL_ATTESTED {
        let is_attested = |tag: Tag| uses.iter().any(|((seen, _), _)| seen.pos() == tag.pos());
        readings.retain(|reading| is_attested(reading.tag) || morphology.is_rated(reading.id));
    }
    for (&(tag, id), &count) in uses {
        // A rare word's few uses would make its features look more telling in training than they are.
        let weight = if total >= 5.0 { count } else { 0.0 };
        let trusted_id = if count >= 2.0 { id } else { None };
        if let Some(reading) = readings.iter_mut().find(|reading| reading.tag == tag) {
            reading.weight += weight;
            if let Some(id) = trusted_id
                && (morphology.is_rated(id) || !is_open(tag.pos()))
            {
                reading.id = id;
            }
        } else if let Some(id) = trusted_id {
            readings.push(Reading { tag, id, weight });
        }
    }
    readings
}

/// Every spelling that may be worth listing.
fn candidates(corpora: &Corpora, vocabulary: &Vocabulary, attested: &Attested) -> BTreeSet<String> {
    let frequencies = &corpora.frequencies;
    let foreign = frequencies.foreign.iter().flatten();
    let common_abroad = foreign.filter(|&(_, &zipf)| zipf >= FOREIGN_ZIPF).map(|(word, _)| word);
    let mut spellings: BTreeSet<String> = frequencies
        .english
        .keys()
        .chain(common_abroad)
        .filter(|word| word.chars().all(char::is_alphabetic))
        .cloned()
        .collect();
    spellings.extend(vocabulary.entries().map(|entry| normalize(entry.lemma)));
    spellings.extend(corpora.wordnet.irregular.keys().map(|(form, _)| form.clone()));
    spellings.extend(attested.keys().cloned());
    // The frequency lists have no hyphens, so these inflections are made.
    for entry in vocabulary.entries() {
        if entry.lemma.contains('-') && corpora.rated(entry.lemma, entry.pos).is_some() {
            let lemma = normalize(entry.lemma);
            let stem = lemma.trim_end_matches('e');
            spellings.extend([format!("{lemma}s"), format!("{stem}ed"), format!("{stem}ing")]);
        }
    }
    spellings.extend(STANDS_FOR.map(|(form, _)| form.to_owned()));
    spellings
}

/// A spelling that may be listed, and how common it is.
struct Candidate<'a> {
    spelling: &'a str,
    without_accents: String,
    zipf: f64,
    /// Its highest frequency in another language.
    foreign_zipf: f64,
}

impl<'a> Candidate<'a> {
    fn new(spelling: &'a str, frequencies: &Frequencies) -> Self {
        Self {
            spelling,
            without_accents: without_accents(spelling),
            zipf: frequencies.zipf(spelling),
            foreign_zipf: frequencies.abroad(spelling).fold(0.0, f64::max),
        }
    }

    /// Whether English uses it with its accents, as it does `café`.
    fn is_accented_loan(&self, frequencies: &Frequencies) -> bool {
        self.without_accents != self.spelling
            && self.without_accents.len() > 3
            && self.zipf >= 1.5
            && self.zipf + 2.0 >= frequencies.zipf(&self.without_accents)
            && self.foreign_zipf < self.zipf + 2.5
    }

    /// Whether it is like `talkin` or `sooo`, which the subtitles take for names.
    fn is_informal(&self, frequencies: &Frequencies) -> bool {
        let spelling = self.spelling;
        let drops_g =
            spelling.ends_with("in") && frequencies.zipf(&format!("{spelling}g")) > self.zipf;
        let is_drawn_out = spelling.as_bytes().array_windows().any(|[a, b, c]| a == b && b == c);
        drops_g || is_drawn_out
    }

    fn is_foreign(&self) -> bool {
        self.foreign_zipf >= FOREIGN_ZIPF && self.foreign_zipf >= self.zipf + 1.0
    }
}

/// What is needed to tell how a spelling can be read.
struct Evidence<'a> {
    corpora: &'a Corpora,
    vocabulary: &'a Vocabulary,
    morphology: Morphology<'a>,
    attested: Attested,
    capitals: Capitals,
}

impl Evidence<'_> {
    /// Whether a name or a foreign word only happens to look like a form of this entry: `James` is
    /// no plural of `jam`, nor `los` of anything.
    fn is_coincidence(&self, candidate: &Candidate, name_use: NameUse, id: EntryId) -> bool {
        let entry = self.vocabulary.entry(id);
        let is_name = name_use == NameUse::Always;
        let is_commoner_abroad = candidate.foreign_zipf > candidate.zipf + 1.5;
        if !is_name && !is_commoner_abroad {
            return false;
        }
        if entry.pos == Pos::Aux || entry.lemma.starts_with(char::is_uppercase) {
            return false;
        }
        let is_inflection =
            !entry.lemma.eq_ignore_ascii_case(&candidate.without_accents) && entry.pos != Pos::Pron;
        (is_inflection && candidate.zipf < 5.0) || (!self.morphology.is_rated(id) && !is_name)
    }

    /// What is listed for a spelling, if it is a word, a common name or a common foreign word.
    fn form(&self, spelling: &str) -> Option<FormSource> {
        let frequencies = &self.corpora.frequencies;
        let candidate = Candidate::new(spelling, frequencies);
        let standard =
            STANDS_FOR.iter().find(|&&(form, _)| form == spelling).map(|&(_, standard)| standard);
        let mut readings = weigh(&self.morphology, standard.unwrap_or(spelling), &self.attested);
        if readings.is_empty() && candidate.is_accented_loan(frequencies) {
            readings = weigh(&self.morphology, &candidate.without_accents, &self.attested);
        }
        let name_use = self.capitals.name_use(self.corpora, spelling, !readings.is_empty());
        if standard.is_none() {
            readings.retain(|reading| !self.is_coincidence(&candidate, name_use, reading.id));
        }
        readings.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let is_name = name_use == NameUse::Always
            && candidate.zipf >= NAME_ZIPF
            && !candidate.is_informal(frequencies);
        if readings.is_empty() && !is_name && !candidate.is_foreign() {
            return None;
        }
        let total: f64 = readings.iter().map(|reading| reading.weight).sum();
        Some(FormSource {
            spelling: spelling.to_owned(),
            dominance: readings.first().map_or(0.0, |first| first.weight / total.max(1e-9)),
            readings: readings.iter().map(|reading| (reading.tag, reading.id)).collect(),
            name_use,
            zipf: candidate.zipf,
            foreign_zipf: candidate.foreign_zipf,
        })
    }
}

pub fn all(corpora: &Corpora, vocabulary: &Vocabulary, shares: &[f64]) -> Vec<FormSource> {
    let evidence = Evidence {
        corpora,
        vocabulary,
        morphology: Morphology::new(corpora, vocabulary, shares),
        attested: attested(corpora, vocabulary),
        capitals: Capitals::count(corpora),
    };
    candidates(corpora, vocabulary, &evidence.attested)
        .iter()
        .filter(|spelling| !spelling.contains([' ', '_']) && !is_fused(spelling))
        .filter_map(|spelling| evidence.form(spelling))
        .collect()
}
