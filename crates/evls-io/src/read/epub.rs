use std::collections::{HashMap, HashSet};

use evls::{Error, Result};
use percent_encoding::percent_decode_str;

use super::archive::{Archive, damaged};
use super::extract::{Extract, PARAGRAPH};
use super::html;
use super::tags::{Item, Tag, items};

pub const CONTAINER: &str = "META-INF/container.xml";
const ENCRYPTION: &str = "META-INF/encryption.xml";

fn tags<'a>(xml: &'a str, name: &'a str) -> impl Iterator<Item = Tag<'a>> {
    items(xml).filter_map(move |item| match item {
        Item::Tag(tag) if tag.opens && tag.name == name => Some(tag),
        _ => None,
    })
}

/// The path in the archive of a link from the file `from`.
fn resolve(from: &str, link: &str) -> String {
    let link = percent_decode_str(link.split('#').next().unwrap_or(link)).decode_utf8_lossy();
    let mut path: Vec<&str> = from.split('/').collect();
    path.pop();
    for step in link.split('/').filter(|step| !["", "."].contains(step)) {
        if step == ".." {
            path.pop();
        } else {
            path.push(step);
        }
    }
    path.join("/")
}

/// The paths of the chapters, in the order of the spine.
pub fn chapters(archive: &mut Archive) -> Result<Vec<String>> {
    let container = archive.text(CONTAINER)?;
    let root = tags(&container, "rootfile").find_map(|tag| tag.attribute("full-path"));
    let root =
        resolve("", &root.ok_or_else(|| damaged(archive.name, "the EPUB names no package"))?);
    let package = archive.text(&root)?;
    let pages = tags(&package, "item")
        .filter(|item| item.attribute("media-type").is_none_or(|kind| kind.contains("html")));
    let mut pages: HashMap<_, _> =
        pages.filter_map(|item| item.attribute("id").zip(item.attribute("href"))).collect();
    let spine =
        tags(&package, "itemref").filter_map(|item| pages.remove(&item.attribute("idref")?));
    let chapters: Vec<String> = spine.map(|link| resolve(&root, &link)).collect();
    // Many free books encrypt their fonts, and nothing else.
    let encryption =
        if archive.has(ENCRYPTION) { archive.text(ENCRYPTION)? } else { String::new() };
    let locked: HashSet<_> = tags(&encryption, "CipherReference")
        .filter_map(|tag| Some(resolve("", &tag.attribute("URI")?)))
        .collect();
    if chapters.iter().any(|chapter| locked.contains(chapter)) {
        return Err(Error::data(archive.name, "the EPUB is locked by DRM; use a copy without it"));
    }
    if chapters.is_empty() {
        Err(damaged(archive.name, "the EPUB has no chapters"))
    } else {
        Ok(chapters)
    }
}

/// The text of all the chapters.
pub fn epub(archive: &mut Archive) -> Result<String> {
    let mut out = Extract::default();
    for chapter in chapters(archive)? {
        html(archive.name, &archive.text(&chapter)?, 0, &mut out)?;
        out.gap(PARAGRAPH);
    }
    Ok(out.finish().text)
}
