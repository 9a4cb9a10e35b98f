//! The entries of a language, and the look-ups from a spelling to them.

use std::cmp::Ordering;

use evls_core::persist::{Reader, Writer};
use evls_core::{Error, Pos, Result};
use rustc_hash::FxHashSet;
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::lasting::lasting;
use super::{Entry, EntryId, Form, FormSource};
use crate::table::{KeyedTable, Table, U24, key, pair_key, require_size};
use crate::tag::Tag;
use crate::word::{normalize, respell, stems};

/// An entry as it is stored: where its lemma lies in the text of all lemmas, and its part of speech.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C, packed)]
struct EntryRow<Start = U24> {
    start: Start,
    length: u8,
    pos: u8,
}

/// The entries of a language, and the spellings that lead to them.
#[derive(Clone)]
pub struct Vocabulary {
    /// All the lemmas, one after another.
    lemmas: &'static str,
    entries: Table<EntryRow>,
    /// The ids, sorted by lemma without regard to case.
    alphabetical: Table<U24>,
    /// Most look-ups end in this small table, which stays in the processor's cache.
    common_forms: KeyedTable<Form>,
    forms: KeyedTable<Form>,
    /// The entry for each tag of each form. A form knows where its own start.
    readings: Table<U24>,
}

const COMMON_FORMS: usize = 4500;

fn alphabetical(a: &str, b: &str) -> Ordering {
    a.bytes().map(|byte| byte.to_ascii_lowercase()).cmp(b.bytes().map(|b| b.to_ascii_lowercase()))
}

impl Vocabulary {
    /// Numbers the entries in their order. Look-ups are fastest if the commonest come first.
    /// They have no forms until [`Vocabulary::with_forms`].
    pub fn new(entries: &[(&str, Pos)]) -> Result<Self> {
        let mut ids: Vec<U24> = (0..entries.len() as u32).map(U24::new).collect();
        ids.sort_by(|a, b| {
            let (a_lemma, a_pos) = entries[a.get() as usize];
            let (b_lemma, b_pos) = entries[b.get() as usize];
            // Of two lemmas that differ only in case, the one in lower case comes first.
            alphabetical(a_lemma, b_lemma).then(b_lemma.cmp(a_lemma)).then(a_pos.cmp(&b_pos))
        });
        let mut lemmas = String::new();
        let mut rows = Vec::new();
        for &(lemma, pos) in entries {
            let too_long = |_| Error::data(lemma, "a lemma has at most 255 bytes; shorten it");
            let length = u8::try_from(lemma.len()).map_err(too_long)?;
            // Entries in a row that have one lemma share its text.
            if !lemmas.ends_with(lemma) {
                lemmas.push_str(lemma);
            }
            let start = U24::new((lemmas.len() - lemma.len()) as u32);
            rows.push(EntryRow { start, length, pos: pos as u8 });
        }
        if lemmas.len().max(entries.len()) >= U24::LIMIT {
            return Err(Error::data(
                "vocabulary",
                "its lemmas are over the limit of 16 MB; use fewer",
            ));
        }
        Ok(Self {
            lemmas: lasting(&lemmas),
            entries: Table::new(&rows),
            alphabetical: Table::new(&ids),
            common_forms: KeyedTable::new([].into_iter()),
            forms: KeyedTable::new([].into_iter()),
            readings: Table::new(&[]),
        })
    }

    /// Sets the spellings. Of two readings with one tag, the first counts.
    pub fn with_forms(self, mut sources: Vec<FormSource>) -> Self {
        // Marks have no frequency of their own, and are the commonest of all.
        let zipf = |form: &FormSource| if form.spelling.len() == 1 { f64::MAX } else { form.zipf };
        sources.sort_by(|a, b| zipf(b).total_cmp(&zipf(a)).then(a.spelling.cmp(&b.spelling)));
        let mut forms = Vec::new();
        let mut readings = Vec::new();
        for source in &sources {
            let has_capital_entry = source
                .readings
                .iter()
                .any(|&(_, id)| self.entry(id).lemma.starts_with(char::is_uppercase));
            let form = Form::new(source, readings.len(), has_capital_entry);
            forms.push((key(&source.spelling), form));
            for tag in Tag::ALL {
                if let Some((_, id)) = source.readings.iter().find(|(own, _)| *own == tag) {
                    readings.push(U24::new(id.0));
                }
            }
        }

        let rare = forms.split_off(COMMON_FORMS.min(forms.len()));
        Self {
            common_forms: KeyedTable::new(forms.into_iter()),
            forms: KeyedTable::compact(rare.into_iter()),
            readings: Table::new(&readings),
            ..self
        }
    }

    /// Every entry, in the order of their ids.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry> {
        (0..self.entries.rows().len() as u32).map(|id| self.entry(EntryId(id)))
    }

    /// The entry that has this id. An id from another vocabulary may give an empty one.
    #[inline]
    pub fn entry(&self, id: EntryId) -> Entry {
        let Some(row) = self.entries.get(id.index()) else {
            return Entry { id, lemma: "", pos: Pos::X };
        };
        let pos = Pos::ALL.get(usize::from(row.pos)).copied().unwrap_or(Pos::X);
        Entry { id, lemma: self.lemma(row), pos }
    }

    #[inline]
    fn lemma(&self, row: &EntryRow) -> &'static str {
        let start = row.start.get() as usize;
        self.lemmas.get(start..start.saturating_add(row.length.into())).unwrap_or("")
    }

    /// The entries whose lemma is `lemma`, in any letter case.
    pub fn homographs<'s>(&'s self, lemma: &str) -> impl Iterator<Item = Entry> + use<'s> {
        let ids = self.alphabetical.rows();
        let entry = |id: &U24| self.entry(EntryId(id.get()));
        let first = ids.partition_point(|id| alphabetical(entry(id).lemma, lemma).is_lt());
        let count = ids[first..]
            .iter()
            .take_while(|id| entry(id).lemma.eq_ignore_ascii_case(lemma))
            .count();
        ids[first..first + count].iter().map(entry)
    }

    /// The entry with exactly this lemma and part of speech.
    pub fn find(&self, lemma: &str, pos: Pos) -> Option<EntryId> {
        let entry =
            self.homographs(lemma).find(|entry| entry.lemma == lemma && entry.pos == pos)?;
        Some(entry.id)
    }

    #[inline]
    pub(crate) fn form_by_key(&self, key: u64) -> Form {
        self.common_forms.get(key).or_else(|| self.forms.get(key)).unwrap_or(Form::UNKNOWN)
    }

    pub(crate) fn form(&self, spelling: &str) -> Form {
        self.form_by_key(key(spelling))
    }

    /// The entry that `form` stands for under `tag`.
    #[inline]
    pub(crate) fn reading(&self, form: &Form, tag: Tag) -> Option<Entry> {
        let id = self.readings.get(form.reading(tag)?)?;
        Some(self.entry(EntryId(id.get())))
    }

    /// The listed spelling of an unlisted word that has an accent, a dropped g or stretched letters.
    pub(crate) fn respell(&self, spelling: &str) -> Option<String> {
        respell(spelling, |candidate| {
            let form = self.form(candidate);
            form.is_word().then(|| form.zipf())
        })
    }

    /// The entry that an unlisted spelling is a regular inflection of.
    pub(crate) fn inflected(&self, spelling: &str, tag: Tag) -> Option<Entry> {
        stems(spelling, tag).iter().find_map(|stem| self.reading(&self.form(stem), tag.base()))
    }

    /// The entries that a word or phrase can be a form of, the likeliest first.
    pub(crate) fn readings(&self, word: &str) -> Vec<Entry> {
        let mut spelling = normalize(word.trim());
        let mut form = self.form(&spelling);
        if !form.is_known() && self.homographs(&spelling).next().is_none() {
            let spaced = spelling.split_whitespace().collect::<Vec<_>>().join(" ");
            spelling = self.respell(&spelling).unwrap_or(spaced);
            form = self.form(&spelling);
        }
        let tags = form.usual().into_iter().chain(form.tags().iter());
        let mut found: Vec<_> = tags.filter_map(|tag| self.reading(&form, tag)).collect();
        found.extend(self.homographs(&spelling));
        if found.is_empty() && !form.is_known() {
            found.extend(Tag::ALL.into_iter().filter_map(|tag| self.inflected(&spelling, tag)));
        }
        let mut seen = FxHashSet::default();
        found.retain(|entry| seen.insert(entry.id));
        found
    }

    pub(crate) fn look_up(&self, word: &str, pos: Option<Pos>) -> Option<Entry> {
        let readings = self.readings(word);
        let Some(pos) = pos else { return readings.first().copied() };
        // With a part of speech the word is taken as a headword: `found`, VERB is not `find`.
        readings.into_iter().min_by_key(|entry| {
            let is_other_pos = entry.pos != pos;
            let is_other_word = !entry.lemma.eq_ignore_ascii_case(word);
            let is_other_case = entry.lemma != word;
            (is_other_pos, is_other_word, is_other_case)
        })
    }

    /// A hash of its entries. Tables that have a row for each entry fit only a vocabulary with the same.
    pub(crate) fn fingerprint(&self) -> u64 {
        pair_key(key(self.lemmas), xxhash_rust::xxh3::xxh3_64(self.entries.rows().as_bytes()))
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        out.blob(&self.lemmas.as_bytes().into())?;
        self.entries.write(out)?;
        self.alphabetical.write(out)?;
        self.common_forms.write(out)?;
        self.forms.write(out)?;
        self.readings.write(out)
    }

    /// Refuses forms that point past the table of readings. It reads every form, so the shipped
    /// model, which is opened in place, does without.
    pub(crate) fn check_readings(&self) -> Result<()> {
        let forms = self.common_forms.values().chain(self.forms.values());
        let count: usize = forms.map(|form| form.tags().iter().count()).sum();
        require_size("the table of readings", count == self.readings.len())
    }

    pub(crate) fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let lemmas = input.blob()?;
        let not_text = |_| Error::Corrupt("its lemmas are not text".into());
        let vocabulary = Self {
            lemmas: match lemmas.as_static() {
                Some(embedded) => str::from_utf8(embedded).map_err(not_text)?,
                None => lasting(str::from_utf8(&lemmas).map_err(not_text)?),
            },
            entries: read_entries(input, version)?,
            alphabetical: read_ids(input, version)?,
            common_forms: KeyedTable::read(input, version)?,
            forms: KeyedTable::read(input, version)?,
            readings: read_ids(input, version)?,
        };
        let Self { lemmas, entries, alphabetical, .. } = &vocabulary;
        require_size("the list of entries", entries.len() == alphabetical.len())?;
        let end = entries
            .rows()
            .last()
            .map_or(0, |row| row.start.get() as usize + usize::from(row.length));
        require_size("the text of the lemmas", end == lemmas.len())?;
        Ok(vocabulary)
    }
}

/// Version 1 gave each number four bytes.
fn read_ids(input: &mut Reader, version: u32) -> Result<Table<U24>> {
    if version >= 2 {
        return Table::read(input);
    }
    Ok(Table::<U32>::read(input)?.map(|id| U24::new(id.get())))
}

fn read_entries(input: &mut Reader, version: u32) -> Result<Table<EntryRow>> {
    if version >= 2 {
        return Table::read(input);
    }
    let narrowed = |&EntryRow { start, length, pos }: &EntryRow<U32>| EntryRow {
        start: U24::new(start.get()),
        length,
        pos,
    };
    Ok(Table::read(input)?.map(narrowed))
}
