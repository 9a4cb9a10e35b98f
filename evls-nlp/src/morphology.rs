//! What a spelling can be a form of, by the dictionary and the rules of inflection.

use evls_core::Pos;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lexicon::{Entry, EntryId, Vocabulary};
use crate::tag::Tag;
use crate::word::stems;

/// What the dictionaries and the corpora say of words, which [`Morphology`] weighs.
pub trait WordFacts {
    /// How common a spelling is, as log10 of uses in a billion words.
    fn zipf(&self, spelling: &str) -> f64;
    /// The percentage of learners who know an entry, if it has been rated.
    fn rating(&self, entry: Entry) -> Option<f64>;
    /// The lemmas of each irregular form, by the form and its part of speech.
    fn irregular(&self) -> &FxHashMap<(String, Pos), Vec<String>>;
}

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
/// Verbs whose participle is the base form, though their past tense is not.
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

/// What each step down the list of [`stems`] costs a lemma, in log10 of its uses.
const RANK_PENALTY: f64 = 2.5;
/// What the lack of a rating costs a lemma, on the same scale.
const UNRATED_PENALTY: f64 = 3.0;
/// A plural is a lemma of its own if this many more learners in a hundred know it than its singular.
const PLURAL_LEAD: f64 = 7.0;

/// One way to read a spelling.
#[derive(Debug, Clone, Copy)]
pub struct Reading {
    /// Its tag.
    pub tag: Tag,
    /// The entry that it is a form of.
    pub id: EntryId,
    /// About how often the spelling is used so.
    pub weight: f64,
}

/// Works out the readings of spellings, once, while a [`Vocabulary`] is being built.
pub struct Morphology<'a> {
    facts: &'a dyn WordFacts,
    vocabulary: &'a Vocabulary,
    shares: &'a [f64],
    /// Verbs that have a past tense without `-ed`.
    strong: FxHashSet<&'a str>,
}

impl<'a> Morphology<'a> {
    /// `shares` has, for each entry, its share of the uses of its lemma.
    pub fn new(facts: &'a dyn WordFacts, vocabulary: &'a Vocabulary, shares: &'a [f64]) -> Self {
        let mut strong = FxHashSet::from_iter(UNCHANGED);
        for ((form, pos), lemmas) in facts.irregular() {
            let has_usual_ending =
                form.ends_with("ed") || form.ends_with("ing") || form.ends_with('s');
            if *pos == Pos::Verb && !has_usual_ending {
                strong.extend(lemmas.iter().map(String::as_str));
            }
        }
        Self { facts, vocabulary, shares, strong }
    }

    /// How often the entry is used in a billion words.
    fn uses(&self, entry: &Entry) -> f64 {
        10_f64.powf(self.facts.zipf(&entry.lemma.to_lowercase())) * self.shares[entry.id.index()]
    }

    /// The percentage of learners who know the entry. In comparisons, `None` is below every rating.
    fn rating(&self, id: EntryId) -> Option<f64> {
        self.facts.rating(self.vocabulary.entry(id))
    }

    /// Whether the entry has a rating.
    pub fn is_rated(&self, id: EntryId) -> bool {
        self.rating(id).is_some()
    }

    /// The first entry with this lemma in the part of speech of `tag`.
    fn find(&self, lemma: &str, tag: Tag) -> Option<Entry> {
        self.vocabulary.homographs(lemma).find(|entry| entry.pos == tag.pos())
    }

    /// A reading that has this `share` of the uses of `entry`.
    fn reading(&self, tag: Tag, entry: &Entry, share: f64) -> Reading {
        Reading { tag, id: entry.id, weight: share * self.uses(entry) }
    }

    /// The entry that `spelling` inflects under `tag`. A headword is a spelling that has an entry
    /// of its own too.
    fn inflected(&self, spelling: &str, tag: Tag, is_headword: bool) -> Option<Entry> {
        let Some(lemmas) = self.facts.irregular().get(&(spelling.to_owned(), tag.pos())) else {
            return self.regular(spelling, tag, is_headword);
        };
        let fits = irregular_form_fits(spelling, tag);
        let commonest = lemmas
            .iter()
            .filter(|lemma| fits && *lemma != spelling)
            .filter_map(|lemma| self.find(lemma, tag))
            .max_by(|a, b| self.uses(a).total_cmp(&self.uses(b)));
        // WordNet lists a word as its own lemma to say that it only looks inflected.
        let only_looks_inflected = lemmas.iter().any(|lemma| lemma == spelling);
        if only_looks_inflected || commonest.is_some_and(|entry| self.is_rated(entry.id)) {
            return commonest;
        }
        match self.regular(spelling, tag, is_headword) {
            Some(entry) if self.is_rated(entry.id) => Some(entry),
            _ => commonest,
        }
    }

    /// The likeliest entry that `spelling` is a regular inflection of under `tag`.
    fn regular(&self, spelling: &str, tag: Tag, is_headword: bool) -> Option<Entry> {
        let mut candidates = Vec::new();
        for (rank, stem) in stems(spelling, tag).iter().enumerate() {
            if let Some(entry) = self.find(stem, tag)
                && self.is_plausible(&entry, spelling, tag, is_headword)
            {
                let unrated = if self.is_rated(entry.id) { 0.0 } else { UNRATED_PENALTY };
                let merit = self.uses(&entry).log10() - RANK_PENALTY * rank as f64 - unrated;
                candidates.push((merit, entry));
            }
        }
        let (_, best) = candidates.into_iter().max_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some(best)
    }

    /// Whether `spelling` may really be an inflection of `entry`, and does not merely look like one.
    fn is_plausible(&self, entry: &Entry, spelling: &str, tag: Tag, is_headword: bool) -> bool {
        // A long adjective takes `more`.
        if is_graded(tag) && entry.lemma.len() > 8 {
            return false;
        }
        if !is_headword {
            return true;
        }
        // `Seed` is not from `see`.
        if self.strong.contains(entry.lemma) && spelling.ends_with("ed") && entry.lemma.len() <= 3 {
            return false;
        }
        // An inflection is seldom much commoner than its lemma.
        let margin = if is_graded(tag) { 0.0 } else { 1.5 };
        let is_common_enough = self.uses(entry).log10() + margin >= self.facts.zipf(spelling);
        is_common_enough || (spelling.len() > 5 && !is_graded(tag))
    }

    /// Every reading of a spelling in lower case, with one for each tag.
    pub fn readings(&self, spelling: &str) -> Vec<Reading> {
        let own: Vec<Entry> = self.vocabulary.homographs(spelling).collect();
        let inflections = self.inflections(spelling, !own.is_empty());
        let mut readings = inflections.clone();
        for entry in &own {
            if self.is_only_inflection(entry, &inflections) {
                continue;
            }
            // `Trousers` is better known than its singular, and so is the lemma. `Shoes` is not.
            if entry.pos == Pos::Noun
                && let Some(plural) = readings.iter_mut().find(|other| other.tag == Tag::Nouns)
            {
                let rating_to_beat = self.rating(plural.id).map(|singular| singular + PLURAL_LEAD);
                if self.rating(entry.id) > rating_to_beat {
                    plural.id = entry.id;
                } else if !spelling.ends_with("ics") {
                    continue;
                }
            }
            if self.is_irregular_grade(spelling, entry, &inflections)
                || self.is_stray_noun(entry, &own)
                || (entry.pos != Pos::Verb && self.is_outshone(spelling, entry, &inflections, 12.0))
            {
                continue;
            }
            readings.extend(self.uninflected(spelling, entry, &inflections));
        }
        for inflection in inflections {
            for &tag in self.other_tags(&inflection) {
                readings.push(Reading { tag, weight: inflection.weight / 50.0, ..inflection });
            }
        }
        let mut seen = FxHashSet::default();
        readings.retain(|reading| seen.insert(reading.tag));
        readings
    }

    /// The readings of `spelling` as an inflection of another word.
    fn inflections(&self, spelling: &str, is_headword: bool) -> Vec<Reading> {
        let mut readings = Vec::new();
        for (tag, share) in INFLECTIONS {
            if let Some(entry) = self.inflected(spelling, tag, is_headword) {
                readings.push(self.reading(tag, &entry, share));
            }
        }
        readings
    }

    /// The readings of `spelling` as the lemma of `entry`.
    fn uninflected(&self, spelling: &str, entry: &Entry, inflections: &[Reading]) -> Vec<Reading> {
        let mut share = if inflections.is_empty() { 0.6 } else { 0.25 };
        if entry.pos == Pos::Verb {
            share /= 2.0;
        }
        let mut readings = vec![self.reading(Tag::plain(entry.pos), entry, share)];
        if entry.pos == Pos::Verb {
            if !self.is_outshone(spelling, entry, inflections, 45.0) {
                readings.push(self.reading(Tag::VerbPresent, entry, 0.1));
            }
            if UNCHANGED.contains(&spelling) {
                readings.push(self.reading(Tag::VerbPast, entry, 0.15));
            }
            if UNCHANGED.contains(&spelling) || UNCHANGED_PARTICIPLES.contains(&spelling) {
                readings.push(self.reading(Tag::VerbParticiple, entry, 0.15));
            }
        }
        if entry.pos == Pos::Noun {
            if spelling.ends_with('s') && !spelling.ends_with("ss") {
                readings.push(Reading { tag: Tag::Nouns, id: entry.id, weight: 0.0 });
            }
            if entry.lemma.starts_with(char::is_uppercase) {
                readings.push(self.reading(Tag::Name, entry, 0.6));
            }
        }
        readings
    }

    /// `Worse` and `eyes` are no words of their own, unless they have a rating.
    fn is_only_inflection(&self, entry: &Entry, inflections: &[Reading]) -> bool {
        let explains_entry = |other: &Reading| {
            other.tag.pos() == entry.pos
                || other.tag == Tag::VerbIng
                || (other.tag.pos() == Pos::Verb && entry.pos == Pos::Adj)
        };
        !self.is_rated(entry.id)
            && inflections.iter().any(|other| explains_entry(other) && self.is_rated(other.id))
    }

    /// `Worst` is a form of `bad` however it is tagged.
    fn is_irregular_grade(&self, spelling: &str, entry: &Entry, inflections: &[Reading]) -> bool {
        let is_irregular = self.facts.irregular().contains_key(&(spelling.to_owned(), entry.pos));
        let graded =
            inflections.iter().find(|other| is_graded(other.tag) && other.tag.pos() == entry.pos);
        is_irregular && graded.is_some_and(|graded| self.rating(graded.id) > Some(80.0))
    }

    /// A well-known preposition such as `despite` or `off` is never worth reading as a rare noun.
    fn is_stray_noun(&self, entry: &Entry, homographs: &[Entry]) -> bool {
        let is_preposition = homographs
            .iter()
            .any(|other| other.pos == Pos::Adp && self.rating(other.id) > Some(50.0));
        entry.pos == Pos::Noun && is_preposition && self.rating(entry.id) < Some(30.0)
    }

    /// Whether `entry` is rated below `limit` and is spelled as the past of a well-known verb.
    /// `Fell` is so much likelier the past of `fall` that only `to fell` may say otherwise.
    fn is_outshone(
        &self,
        spelling: &str,
        entry: &Entry,
        inflections: &[Reading],
        limit: f64,
    ) -> bool {
        let is_known_past =
            |other: &Reading| other.tag == Tag::VerbPast && self.rating(other.id) > Some(60.0);
        !spelling.ends_with("ed")
            && inflections.iter().any(is_known_past)
            && self.rating(entry.id) < Some(limit)
    }

    /// Any participle can serve as an adjective, any `-ing` form as a noun, and `Mondays` as a name.
    fn other_tags(&self, inflection: &Reading) -> &'static [Tag] {
        let lemma = self.vocabulary.entry(inflection.id).lemma;
        match inflection.tag {
            Tag::VerbIng => &[Tag::Adj, Tag::Noun],
            Tag::VerbParticiple => &[Tag::Adj],
            Tag::Nouns if lemma.starts_with(char::is_uppercase) => &[Tag::Name],
            _ => &[],
        }
    }
}

/// Whether the tag is that of a comparative or a superlative.
fn is_graded(tag: Tag) -> bool {
    matches!(tag, Tag::AdjGraded | Tag::AdvGraded)
}

/// Whether an irregular form can have this tag. The list of them gives only the part of speech.
fn irregular_form_fits(spelling: &str, tag: Tag) -> bool {
    match tag {
        Tag::VerbIng => spelling.ends_with("ing"),
        Tag::VerbS => spelling.ends_with('s') && spelling != "was",
        Tag::VerbPast | Tag::VerbParticiple => {
            !spelling.ends_with("ing")
                && !spelling.ends_with("es")
                && !["is", "has"].contains(&spelling)
        }
        _ => true,
    }
}
