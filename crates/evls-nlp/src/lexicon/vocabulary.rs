use std::cmp::Ordering;

use bytestring::ByteString;

use evls_core::persist::{Reader, Writer};
use evls_core::{Error, Pos, Result};
use rustc_hash::FxHashSet;
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::{Form, FormSource};
use crate::table::{KeyedTable, Table, key, require_size};
use crate::tagger::Tag;
use crate::word::{normalize, respell, stems};

/// The place of an entry in its [`Language`](crate::Language). Another language has other ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(pub(crate) u32);

impl EntryId {
    /// The place as a number from 0, for a table with a row for each entry.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A lemma or phrase in one part of speech.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry<'a> {
    /// Its id.
    pub id: EntryId,
    /// The dictionary form. It has a capital only if it is always written with one.
    pub lemma: &'a str,
    /// The part of speech.
    pub pos: Pos,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct EntryRow {
    start: U32,
    length: u8,
    pos: u8,
}

/// The entries of a language, and the spellings that lead to them.
#[derive(Clone)]
pub struct Vocabulary {
    lemmas: ByteString,
    entries: Table<EntryRow>,
    /// The ids, sorted by lemma without regard to case.
    alphabetical: Table<U32>,
    /// Most look-ups end in this small table, which stays in the processor's cache.
    common_forms: KeyedTable<Form>,
    forms: KeyedTable<Form>,
    readings: Table<U32>,
}

const COMMON_FORMS: usize = 4500;

fn alphabetical(a: &str, b: &str) -> Ordering {
    a.bytes().map(|byte| byte.to_ascii_lowercase()).cmp(b.bytes().map(|b| b.to_ascii_lowercase()))
}

impl Vocabulary {
    /// Numbers the entries in their order. Look-ups are fastest if the commonest come first.
    /// They have no forms until [`Vocabulary::with_forms`].
    pub fn new(entries: &[(&str, Pos)]) -> Result<Self> {
        let mut ids: Vec<U32> = (0..entries.len() as u32).map(U32::new).collect();
        ids.sort_by(|a, b| {
            let (a, b) = (entries[a.get() as usize], entries[b.get() as usize]);
            alphabetical(a.0, b.0).then(b.0.cmp(a.0)).then(a.1.cmp(&b.1))
        });
        let (mut lemmas, mut rows) = (String::new(), Vec::new());
        for &(lemma, pos) in entries {
            let too_long = |_| Error::data(lemma, "a lemma has at most 255 bytes; shorten it");
            let length = u8::try_from(lemma.len()).map_err(too_long)?;
            if !lemmas.ends_with(lemma) {
                lemmas.push_str(lemma);
            }
            let start = ((lemmas.len() - lemma.len()) as u32).into();
            rows.push(EntryRow { start, length, pos: pos as u8 });
        }
        Ok(Self {
            lemmas: lemmas.into(),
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
        let (mut forms, mut readings) = (Vec::new(), Vec::new());
        for source in &sources {
            let capital = |&(_, id): &(_, _)| self.entry(id).lemma.starts_with(char::is_uppercase);
            let form = Form::new(source, readings.len(), source.readings.iter().any(capital));
            forms.push((key(&source.spelling), form));
            let reading = |tag| source.readings.iter().find(|reading| reading.0 == tag);
            readings.extend(Tag::ALL.into_iter().filter_map(reading).map(|r| U32::new(r.1.0)));
        }

        let rare = forms.split_off(COMMON_FORMS.min(forms.len()));
        let [common_forms, forms] = [forms, rare].map(|forms| KeyedTable::new(forms.into_iter()));
        Self { common_forms, forms, readings: Table::new(&readings), ..self }
    }

    /// Every entry, in the order of their ids.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> {
        (0..self.entries.rows().len() as u32).map(|id| self.entry(EntryId(id)))
    }

    /// The entry that has this id. An id from another vocabulary may give an empty one.
    #[inline]
    pub fn entry(&self, id: EntryId) -> Entry<'_> {
        let row = self.entries.get(id.index());
        let pos = row.and_then(|row| Pos::ALL.get(usize::from(row.pos)).copied());
        Entry { id, lemma: row.map_or("", |row| self.lemma(row)), pos: pos.unwrap_or(Pos::X) }
    }

    #[inline]
    fn lemma(&self, row: &EntryRow) -> &str {
        let start = row.start.get() as usize;
        self.lemmas.get(start..start.saturating_add(row.length.into())).unwrap_or("")
    }

    /// The entries whose lemma is `lemma`, in any letter case.
    pub fn homographs<'s>(&'s self, lemma: &str) -> impl Iterator<Item = Entry<'s>> + use<'s> {
        let (ids, entry) = (self.alphabetical.rows(), |id: &U32| self.entry(EntryId(id.get())));
        let first = ids.partition_point(|id| alphabetical(entry(id).lemma, lemma).is_lt());
        let count = ids[first..]
            .iter()
            .take_while(|id| entry(id).lemma.eq_ignore_ascii_case(lemma))
            .count();
        ids[first..first + count].iter().map(entry)
    }

    /// The entry with exactly this lemma and part of speech.
    pub fn find(&self, lemma: &str, pos: Pos) -> Option<EntryId> {
        self.homographs(lemma).find(|entry| entry.lemma == lemma && entry.pos == pos).map(|e| e.id)
    }

    #[inline]
    pub(crate) fn form_by_key(&self, key: u64) -> Form {
        self.common_forms.get(key).or_else(|| self.forms.get(key)).unwrap_or(Form::UNKNOWN)
    }

    pub(crate) fn form(&self, spelling: &str) -> Form {
        self.form_by_key(key(spelling))
    }

    #[inline]
    pub(crate) fn reading(&self, form: &Form, tag: Tag) -> Option<Entry<'_>> {
        Some(self.entry(EntryId(self.readings.get(form.reading(tag)?)?.get())))
    }

    /// The entry that an unlisted spelling is a regular inflection of.
    pub(crate) fn inflected(&self, spelling: &str, tag: Tag) -> Option<Entry<'_>> {
        stems(spelling, tag).iter().find_map(|stem| self.reading(&self.form(stem), tag.base()))
    }

    pub(crate) fn readings(&self, word: &str) -> Vec<Entry<'_>> {
        let mut spelling = normalize(word.trim());
        let mut form = self.form(&spelling);
        if !form.is_known() && self.homographs(&spelling).next().is_none() {
            let spaced = spelling.split_whitespace().collect::<Vec<_>>().join(" ");
            spelling = respell(self, &spelling).unwrap_or(spaced);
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

    pub(crate) fn look_up(&self, word: &str, pos: Option<Pos>) -> Option<Entry<'_>> {
        // With a part of speech the word is taken as a headword: `found`, VERB is not `find`.
        let misfit = |entry: &Entry| match pos {
            Some(pos) => {
                (entry.pos != pos, !entry.lemma.eq_ignore_ascii_case(word), entry.lemma != word)
            }
            None => (false, false, false),
        };
        self.readings(word).into_iter().min_by_key(misfit)
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        out.blob(self.lemmas.as_bytes())?;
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

    pub(crate) fn read(input: &mut Reader) -> Result<Self> {
        let lemmas = input.blob()?;
        let not_text = |_| Error::Corrupt("its lemmas are not text".into());
        let vocabulary = Self {
            lemmas: lemmas.try_into().map_err(not_text)?,
            entries: Table::read(input)?,
            alphabetical: Table::read(input)?,
            common_forms: KeyedTable::read(input)?,
            forms: KeyedTable::read(input)?,
            readings: Table::read(input)?,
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
