//! What a spelling can be a form of, by the dictionary and the rules of inflection.

use evls::Pos;
use evls::nlp::build::{Tag, Vocabulary, stems};
use evls::nlp::{Entry, EntryId};
use rustc_hash::FxHashSet;

use super::Corpora;

/// Verbs whose past tense and participle are the base form.
const UNCHANGED: [&str; 30] = [
    "beat",
    "bet",
    "bid",
    "broadcast",
    "burst",
    "cast",
    "cost",
    "cut",
    "fit",
    "forecast",
    "hit",
    "hurt",
    "let",
    "offset",
    "put",
    "quit",
    "read",
    "reset",
    "rid",
    "set",
    "shed",
    "shut",
    "slit",
    "split",
    "spread",
    "thrust",
    "undercut",
    "upset",
    "wed",
    "wet",
];
const UNCHANGED_PARTICIPLES: [&str; 6] = ["become", "come", "overcome", "outrun", "overrun", "run"];

/// Each inflection, with about the share of a lemma's uses that it has.
const INFLECTIONS: [(Tag, f64); 7] = [
    (Tag::Nouns, 0.3),
    (Tag::VerbS, 0.08),
    (Tag::VerbPast, 0.18),
    (Tag::VerbParticiple, 0.2),
    (Tag::VerbIng, 0.16),
    (Tag::AdjGraded, 0.03),
    (Tag::AdvGraded, 0.01),
];

#[derive(Clone, Copy)]
pub struct Reading {
    pub tag: Tag,
    pub id: EntryId,
    /// About how often the spelling is used so.
    pub weight: f64,
}

pub struct Analyzer<'a> {
    corpora: &'a Corpora,
    vocabulary: &'a Vocabulary,
    shares: &'a [f64],
    /// Verbs that have a past tense without `-ed`.
    strong: FxHashSet<&'a str>,
}

impl<'a> Analyzer<'a> {
    pub fn new(corpora: &'a Corpora, vocabulary: &'a Vocabulary, shares: &'a [f64]) -> Self {
        let is_strong = |(form, pos): &(String, Pos)| {
            *pos == Pos::Verb
                && !form.ends_with("ed")
                && !form.ends_with("ing")
                && !form.ends_with('s')
        };
        let irregular = corpora.wordnet.irregular.iter().filter(|(key, _)| is_strong(key));
        let strong =
            irregular.flat_map(|(_, lemmas)| lemmas).map(String::as_str).chain(UNCHANGED).collect();
        Self { corpora, vocabulary, shares, strong }
    }

    fn uses(&self, entry: &Entry) -> f64 {
        10_f64.powf(self.corpora.frequencies.zipf(&entry.lemma.to_lowercase()))
            * self.shares[entry.id.index()]
    }

    fn rating(&self, id: EntryId) -> Option<f64> {
        let entry = self.vocabulary.entry(id);
        self.corpora.rated(entry.lemma, entry.pos).map(|rated| rated.rating)
    }

    pub fn is_rated(&self, id: EntryId) -> bool {
        self.rating(id).is_some()
    }

    /// The entry that `spelling` inflects under `tag`.
    fn inflected(&self, spelling: &str, tag: Tag, is_headword: bool) -> Option<Entry<'a>> {
        let find =
            |lemma: &String| self.vocabulary.homographs(lemma).find(|entry| entry.pos == tag.pos());
        if let Some(lemmas) = self.corpora.wordnet.irregular.get(&(spelling.to_owned(), tag.pos()))
        {
            let fits = match tag {
                Tag::VerbIng => spelling.ends_with("ing"),
                Tag::VerbS => spelling.ends_with('s') && spelling != "was",
                Tag::VerbPast | Tag::VerbParticiple => {
                    !spelling.ends_with("ing")
                        && !spelling.ends_with("es")
                        && !["is", "has"].contains(&spelling)
                }
                _ => true,
            };
            // WordNet lists a word as its own lemma to say that it only looks inflected.
            let others = lemmas.iter().filter(|lemma| fits && *lemma != spelling).filter_map(find);
            let commonest = others.max_by(|a, b| self.uses(a).total_cmp(&self.uses(b)));
            if commonest.is_some_and(|entry| self.is_rated(entry.id))
                || lemmas.iter().any(|lemma| lemma == spelling)
            {
                return commonest;
            }
            return self
                .regular(spelling, tag, is_headword)
                .filter(|entry| self.is_rated(entry.id))
                .or(commonest);
        }
        self.regular(spelling, tag, is_headword)
    }

    fn regular(&self, spelling: &str, tag: Tag, is_headword: bool) -> Option<Entry<'a>> {
        let own_zipf = self.corpora.frequencies.zipf(spelling);
        let is_plausible = |entry: &Entry| {
            let is_strong = self.strong.contains(entry.lemma) && spelling.ends_with("ed");
            let is_graded = matches!(tag, Tag::AdjGraded | Tag::AdvGraded);
            let margin = if is_graded { 0.0 } else { 1.5 };
            // `Seed` is not from `see`, and a long adjective takes `more`.
            let is_false = is_strong && entry.lemma.len() <= 3 && is_headword
                || is_graded && entry.lemma.len() > 8;
            !is_false
                && (!is_headword
                    || self.uses(entry).log10() + margin >= own_zipf
                    || spelling.len() > 5 && !is_graded)
        };
        let candidates = stems(spelling, tag).into_iter().enumerate().filter_map(|(rank, stem)| {
            let entry = self.vocabulary.homographs(&stem).find(|entry| entry.pos == tag.pos())?;
            let unrated = if self.is_rated(entry.id) { 0.0 } else { 3.0 };
            Some((self.uses(&entry).log10() - 2.5 * rank as f64 - unrated, entry))
        });
        candidates
            .filter(|(_, entry)| is_plausible(entry))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|c| c.1)
    }

    pub fn readings(&self, spelling: &str) -> Vec<Reading> {
        let own: Vec<Entry> = self.vocabulary.homographs(spelling).collect();
        let reading = |tag, entry: &Entry, share: f64| Reading {
            tag,
            id: entry.id,
            weight: share * self.uses(entry),
        };
        let mut readings = Vec::new();
        for (tag, share) in INFLECTIONS {
            readings.extend(
                self.inflected(spelling, tag, !own.is_empty())
                    .map(|entry| reading(tag, &entry, share)),
            );
        }
        let inflections = readings.clone();
        for entry in &own {
            // `Worse` and `eyes` are no words of their own, unless our lexicon says so.
            let is_inflection = |other: &Reading| {
                other.tag.pos() == entry.pos
                    || other.tag.pos() == Pos::Verb
                        && (entry.pos == Pos::Adj || other.tag == Tag::VerbIng)
            };
            if !self.is_rated(entry.id)
                && inflections.iter().any(|other| is_inflection(other) && self.is_rated(other.id))
            {
                continue;
            }
            // `Trousers` is better known than its singular, and so is the lemma. `Shoes` is not.
            if let Some(plural) =
                readings.iter_mut().find(|other| other.tag == Tag::Nouns && entry.pos == Pos::Noun)
            {
                if self.rating(entry.id) > self.rating(plural.id).map(|singular| singular + 7.0) {
                    plural.id = entry.id;
                } else if !spelling.ends_with("ics") {
                    continue;
                }
            }
            // `Worst` is a form of `bad` however it is tagged.
            let is_irregular =
                self.corpora.wordnet.irregular.contains_key(&(spelling.to_owned(), entry.pos));
            let graded = inflections.iter().find(|other| {
                matches!(other.tag, Tag::AdjGraded | Tag::AdvGraded) && other.tag.pos() == entry.pos
            });
            if is_irregular && graded.is_some_and(|graded| self.rating(graded.id) > Some(80.0)) {
                continue;
            }
            // `Fell` is so much likelier the past of `fall` that only `to fell` may say otherwise.
            let is_past = |other: &Reading| {
                other.tag == Tag::VerbPast
                    && !spelling.ends_with("ed")
                    && self.rating(other.id) > Some(60.0)
            };
            let is_outshone =
                |limit| inflections.iter().any(is_past) && self.rating(entry.id) < Some(limit);
            // Nor is `despite` or `off` ever worth reading as a noun.
            let is_preposition =
                own.iter().any(|other| other.pos == Pos::Adp && self.rating(other.id) > Some(50.0));
            let is_stray_noun =
                entry.pos == Pos::Noun && is_preposition && self.rating(entry.id) < Some(30.0);
            if is_stray_noun || entry.pos != Pos::Verb && is_outshone(12.0) {
                continue;
            }
            let share = if inflections.is_empty() { 0.6 } else { 0.25 };
            readings.push(reading(
                Tag::plain(entry.pos),
                entry,
                if entry.pos == Pos::Verb { share / 2.0 } else { share },
            ));
            if entry.pos == Pos::Verb {
                readings
                    .extend((!is_outshone(45.0)).then(|| reading(Tag::VerbPresent, entry, 0.1)));
                let (both, one) =
                    (UNCHANGED.contains(&spelling), UNCHANGED_PARTICIPLES.contains(&spelling));
                readings.extend(both.then(|| reading(Tag::VerbPast, entry, 0.15)));
                readings.extend((both || one).then(|| reading(Tag::VerbParticiple, entry, 0.15)));
            }
            if entry.pos == Pos::Noun && spelling.ends_with('s') && !spelling.ends_with("ss") {
                readings.push(Reading { weight: 0.0, ..reading(Tag::Nouns, entry, 0.0) });
            }
            if entry.pos == Pos::Noun && entry.lemma.starts_with(char::is_uppercase) {
                readings.push(reading(Tag::Name, entry, 0.6));
            }
        }
        // Any participle can serve as an adjective, and any `-ing` form as a noun.
        for verb in inflections {
            let tags: &[Tag] = match verb.tag {
                Tag::VerbIng => &[Tag::Adj, Tag::Noun],
                Tag::VerbParticiple => &[Tag::Adj],
                Tag::Nouns
                    if self.vocabulary.entry(verb.id).lemma.starts_with(char::is_uppercase) =>
                {
                    &[Tag::Name]
                }
                _ => &[],
            };
            readings.extend(tags.iter().map(|&tag| Reading {
                tag,
                weight: verb.weight / 50.0,
                ..verb
            }));
        }
        let mut seen = FxHashSet::default();
        readings.retain(|reading| seen.insert(reading.tag));
        readings
    }
}
