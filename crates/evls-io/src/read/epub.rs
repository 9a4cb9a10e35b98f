//! The text of an EPUB book, chapter by chapter.

use std::collections::{HashMap, HashSet};

use evls::{Error, Result};
use percent_encoding::percent_decode_str;

use super::archive::{Archive, damaged};
use super::extract::{Extract, PARAGRAPH};
use super::html;
use super::tags::{Item, Tag, items};

pub const CONTAINER: &str = "META-INF/container.xml";
const ENCRYPTION: &str = "META-INF/encryption.xml";

/// The opening tags that are called `name`.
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

/// The path of the package file, which lists the book's files and their reading order.
fn package_path(archive: &mut Archive) -> Result<String> {
    let container = archive.text(CONTAINER)?;
    let link = tags(&container, "rootfile")
        .find_map(|tag| tag.attribute("full-path"))
        .ok_or_else(|| damaged(archive.name, "the EPUB names no package"))?;
    Ok(resolve("", &link))
}

/// The paths of the files that are encrypted.
fn encrypted_paths(archive: &mut Archive) -> Result<HashSet<String>> {
    if !archive.has(ENCRYPTION) {
        return Ok(HashSet::new());
    }
    let encryption = archive.text(ENCRYPTION)?;
    let links = tags(&encryption, "CipherReference").filter_map(|tag| tag.attribute("URI"));
    Ok(links.map(|link| resolve("", &link)).collect())
}

/// The paths of the chapters, in reading order.
pub fn chapters(archive: &mut Archive) -> Result<Vec<String>> {
    let package_path = package_path(archive)?;
    let package = archive.text(&package_path)?;
    let mut links_by_id: HashMap<String, String> = tags(&package, "item")
        .filter(|item| item.attribute("media-type").is_none_or(|kind| kind.contains("html")))
        .filter_map(|item| item.attribute("id").zip(item.attribute("href")))
        .collect();
    let mut chapters = Vec::new();
    for id in tags(&package, "itemref").filter_map(|item| item.attribute("idref")) {
        // Removed, so that a chapter that is listed twice is read once.
        if let Some(link) = links_by_id.remove(&id) {
            chapters.push(resolve(&package_path, &link));
        }
    }
    // Many free books encrypt their fonts, and nothing else.
    let encrypted = encrypted_paths(archive)?;
    if chapters.iter().any(|chapter| encrypted.contains(chapter)) {
        return Err(Error::data(archive.name, "the EPUB is locked by DRM; use a copy without it"));
    }
    if chapters.is_empty() {
        return Err(damaged(archive.name, "the EPUB has no chapters"));
    }
    Ok(chapters)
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
