//! WordNet 3.0: senses, their links, and irregular forms. None of its text is shipped.

use anyhow::{Context, Result};
use evls::Pos;

use super::{Folders, Map, text};

const FILES: [(&str, Pos); 4] =
    [("noun", Pos::Noun), ("verb", Pos::Verb), ("adj", Pos::Adj), ("adv", Pos::Adv)];

/// What a definition says of a slur, or of a sense about sex or drugs.
const DELICATE: [&str; 10] = [
    "derogatory",
    "disparaging",
    "ethnic slur",
    "obscene",
    "offensive name",
    "offensive term",
    "prostitut",
    "sexual",
    "street name",
    "vulgar",
];

pub type SynsetId = (Pos, u32);

pub struct Synset {
    /// With their capitals, and with spaces.
    pub words: Vec<String>,
    /// The number of its lexicographer file, which is a broad field of meaning.
    pub field: u32,
    /// Whether its definition shows it to be a slur, or about sex or drugs.
    pub is_delicate: bool,
    /// The more general synset, or for an adjective the head of its cluster.
    pub parent: Option<SynsetId>,
    /// Derived forms: a word of this synset, and one of another.
    pub derived: Vec<(usize, SynsetId, usize)>,
    /// Antonyms, in the same form.
    pub opposites: Vec<(usize, SynsetId, usize)>,
}

#[derive(Default)]
pub struct WordNet {
    pub synsets: Map<SynsetId, Synset>,
    /// The senses of each lower-case word, the commonest first.
    pub senses: Map<(String, Pos), Vec<SynsetId>>,
    /// How often each lemma was tagged in SemCor.
    pub tagged: Map<(String, Pos), f64>,
    /// The lemmas of each irregular form.
    pub irregular: Map<(String, Pos), Vec<String>>,
}

fn synset(line: &str, pos: Pos) -> Option<(SynsetId, Synset)> {
    let fields: Vec<&str> = line.split(' ').collect();
    let count = usize::from_str_radix(fields.get(3)?, 16).ok()?;
    let word = |word: &&str| word.split('(').next().unwrap_or("").replace('_', " ");
    let words = fields.get(4..4 + 2 * count)?.iter().step_by(2).map(word).collect();
    let definition = line.split_once(" | ")?.1.split('"').next()?;
    let mut synset = Synset {
        words,
        field: fields[1].parse().ok()?,
        is_delicate: DELICATE.iter().any(|sign| definition.contains(sign)),
        parent: None,
        derived: Vec::new(),
        opposites: Vec::new(),
    };
    let links: usize = fields.get(4 + 2 * count)?.parse().ok()?;
    for link in fields.get(5 + 2 * count..)?.chunks(4).take(links) {
        let target =
            (if link[2] == "s" { Pos::Adj } else { link[2].parse().ok()? }, link[1].parse().ok()?);
        let ends = usize::from_str_radix(link[3], 16).ok()?;
        match link[0] {
            "@" => synset.parent = synset.parent.or(Some(target)),
            "&" if fields[2] == "s" => synset.parent = Some(target),
            "+" | "\\" if ends > 0 => synset.derived.push((ends / 256 - 1, target, ends % 256 - 1)),
            "!" if ends > 0 => synset.opposites.push((ends / 256 - 1, target, ends % 256 - 1)),
            _ => {}
        }
    }
    Some(((pos, fields[0].parse().ok()?), synset))
}

impl WordNet {
    pub fn read(folders: &Folders) -> Result<Self> {
        let file =
            |name: &str| text(&folders.packages.join("wordnet-base/usr/share/wordnet").join(name));
        let mut net = Self::default();
        for (name, pos) in FILES {
            for line in file(&format!("data.{name}"))?.lines().filter(|line| !line.starts_with(' '))
            {
                net.synsets
                    .extend([synset(line, pos).with_context(|| format!("WordNet: {line}"))?]);
            }
            for line in
                file(&format!("index.{name}"))?.lines().filter(|line| !line.starts_with(' '))
            {
                let fields: Vec<&str> = line.split_whitespace().collect();
                let word = fields[0].replace('_', " ");
                let offsets = fields[fields.len() - fields[2].parse::<usize>()?..].iter();
                let mut senses =
                    offsets.map(|offset| Ok((pos, offset.parse()?))).collect::<Result<Vec<_>>>()?;
                senses.retain(|sense| net.synsets[sense].words.contains(&word));
                net.senses.extend((!senses.is_empty()).then_some(((word, pos), senses)));
            }
            for line in file(&format!("{name}.exc"))?.lines() {
                let mut words = line.split_whitespace().map(str::to_owned);
                net.irregular
                    .entry((words.next().unwrap_or_default(), pos))
                    .or_default()
                    .extend(words);
            }
        }
        for line in file("cntlist.rev")?.lines() {
            let (word, rest) = line.split_once('%').context("WordNet: a count has no sense")?;
            let pos = [Pos::Noun, Pos::Verb, Pos::Adj, Pos::Adv, Pos::Adj]
                [rest[..1].parse::<usize>()? - 1];
            let count: f64 = rest.rsplit(' ').next().unwrap_or("").parse()?;
            *net.tagged.entry((word.replace('_', " "), pos)).or_default() += count;
        }
        Ok(net)
    }

    pub fn senses(&self, lemma: &str, pos: Pos) -> impl Iterator<Item = &Synset> + use<'_> {
        self.senses.get(&(lemma.to_owned(), pos)).into_iter().flatten().map(|id| &self.synsets[id])
    }

    pub fn tagged(&self, lemma: &str, pos: Pos) -> f64 {
        self.tagged.get(&(lemma.to_owned(), pos)).copied().unwrap_or(0.0)
    }

    /// The synsets above `synset`, the nearest first.
    pub fn ancestors<'a>(&'a self, synset: &'a Synset) -> impl Iterator<Item = &'a Synset> {
        // The limit ends the one cycle among the verbs.
        std::iter::successors(Some(synset), |below| self.synsets.get(&below.parent?))
            .skip(1)
            .take(20)
    }
}
