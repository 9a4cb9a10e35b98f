//! The Schools selection of Wikipedia. Only counts are taken from it.

use anyhow::Result;
use serde::Deserialize;

use super::{Folders, text};

#[derive(Deserialize)]
pub struct Article {
    pub category: String,
    pub text: String,
}

pub fn read(folders: &Folders) -> Result<Vec<Article>> {
    let file = text(&folders.data.join("wikipedia/articles.jsonl.gz"))?;
    Ok(file.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}
