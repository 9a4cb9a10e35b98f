//! Finds a repository's files by their names, so that its folders can be laid out in any way.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

const REMEDY: &str = "see what `git ls-tree -r` lists, and correct the name in xtask/src/fetch";

/// The paths of a commit's files, those nearest the root first, and then in order of name.
pub struct Tree(Vec<String>);

impl Tree {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let mut paths: Vec<&str> = paths.into_iter().collect();
        paths.sort_by_key(|&path| (depth(path), path));
        Self(paths.into_iter().map(str::to_owned).collect())
    }

    /// The file called `name`, in any case. Of several, it is the one nearest the root.
    pub fn named(&self, name: &str) -> Result<&str> {
        for path in &self.0 {
            if file_name(path).eq_ignore_ascii_case(name) {
                return Ok(path);
            }
        }
        bail!("the repository has no file named {name}; {REMEDY}")
    }

    /// The files whose names end in `suffix`, in order of name. Only the folder with the most of
    /// them counts, which leaves out stray notes and second copies.
    pub fn collection(&self, suffix: &str) -> Result<Vec<&str>> {
        let mut folders: BTreeMap<(usize, &str), Vec<&str>> = BTreeMap::new();
        for path in &self.0 {
            if path.ends_with(suffix) {
                let folder = &path[..path.len() - file_name(path).len()];
                folders.entry((depth(path), folder)).or_default().push(path);
            }
        }
        let mut fullest = Vec::new();
        for paths in folders.into_values() {
            if paths.len() > fullest.len() {
                fullest = paths;
            }
        }
        if fullest.is_empty() {
            bail!("the repository has no files named *{suffix}; {REMEDY}");
        }
        Ok(fullest)
    }
}

pub fn file_name(path: &str) -> &str {
    match path.rsplit_once('/') {
        Some((_, name)) => name,
        None => path,
    }
}

fn depth(path: &str) -> usize {
    path.matches('/').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_finds_the_file_nearest_the_root() {
        let tree = Tree::new(["a/old/list.tsv", "b/List.tsv", "long-list.tsv"]);
        assert_eq!(tree.named("list.tsv").unwrap(), "b/List.tsv");
        assert!(tree.named("other.tsv").unwrap_err().to_string().contains("other.tsv"));
    }

    #[test]
    fn a_collection_leaves_out_notes_and_second_copies() {
        let tree = Tree::new(["notes.txt", "x/b.txt", "x/a.txt", "x/x/a.txt", "x/x/b.txt"]);
        assert_eq!(tree.collection(".txt").unwrap(), ["x/a.txt", "x/b.txt"]);
        assert!(tree.collection(".csv").unwrap_err().to_string().contains("*.csv"));
    }
}
