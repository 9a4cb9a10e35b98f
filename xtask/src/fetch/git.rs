//! Reads chosen files of a repository at one commit, without downloading the others.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::tree::Tree;

/// A blobless clone. It knows the names of all its files, and downloads those that are read.
pub struct Checkout {
    folder: PathBuf,
    /// The full hash of the pinned commit.
    commit: String,
    pub tree: Tree,
}

impl Checkout {
    /// Clones `url` into `folder`, unless an earlier run did. `pin` may be a short hash.
    pub fn open(url: &str, pin: &str, folder: &Path) -> Result<Self> {
        if !folder.join(".git").exists() {
            fs::create_dir_all(folder)
                .with_context(|| format!("could not create {}", folder.display()))?;
            git(folder, &["clone", "--quiet", "--filter=blob:none", "--no-checkout", url, "."])
                .context("the clone failed; check the connection and run this again")?;
        }

        let revision = format!("{pin}^{{commit}}");
        let commit = git(folder, &["rev-parse", "--verify", &revision]).with_context(|| {
            format!("commit {pin} was not found; delete {} to clone it afresh", folder.display())
        })?;
        let commit = commit.trim().to_owned();
        // Git prefers a branch or a tag to a short hash that is spelled the same.
        ensure!(commit.starts_with(pin), "{pin} names commit {commit}; pin the full hash");

        let listing = git(folder, &["ls-tree", "-r", "-z", "--name-only", &commit])?;
        let tree = Tree::new(listing.split_terminator('\0'));
        Ok(Self { folder: folder.to_owned(), commit, tree })
    }

    /// The contents of the file called `name`, in whichever folder it is.
    pub fn read_named(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.tree.named(name)?;
        Ok(self.read(&[path])?.remove(0))
    }

    /// The contents of each of `paths`, in order.
    pub fn read(&self, paths: &[&str]) -> Result<Vec<Vec<u8>>> {
        self.check_out(paths)?;
        let mut files = Vec::new();
        for path in paths {
            let file = self.folder.join(path);
            let contents =
                fs::read(&file).with_context(|| format!("could not read {}", file.display()))?;
            if contents.starts_with(b"version https://git-lfs") {
                bail!(
                    "{path} is kept in Git LFS; install git-lfs, delete {} and run this again",
                    self.folder.display()
                );
            }
            files.push(contents);
        }
        Ok(files)
    }

    /// A sparse checkout downloads its files in one request, however many thousands there are.
    fn check_out(&self, paths: &[&str]) -> Result<()> {
        let info = self.folder.join(".git/info");
        let patterns: String = paths.iter().map(|path| pattern(path)).collect();
        fs::create_dir_all(&info)?;
        fs::write(info.join("sparse-checkout"), patterns)?;

        let settings = [
            ("core.sparseCheckout", "true"),
            ("core.sparseCheckoutCone", "false"),
            // The user's own settings must not change the published line endings.
            ("core.autocrlf", "false"),
            ("core.eol", "lf"),
        ];
        for (key, value) in settings {
            git(&self.folder, &["config", key, value])?;
        }
        git(&self.folder, &["checkout", "--quiet", "--force", "--detach", &self.commit])
            .context("the download failed; check the connection and run this again")?;

        let head = git(&self.folder, &["rev-parse", "HEAD"])?;
        ensure!(
            head.trim() == self.commit,
            "the clone is at {}, not {}; delete {} and run this again",
            head.trim(),
            self.commit,
            self.folder.display()
        );
        Ok(())
    }
}

/// The line of a sparse-checkout file that matches `path` and nothing else.
fn pattern(path: &str) -> String {
    let mut line = String::from("/");
    for character in path.chars() {
        if matches!(character, '\\' | '*' | '?' | '[' | ' ') {
            line.push('\\');
        }
        line.push(character);
    }
    line.push('\n');
    line
}

/// Runs git in `folder`, and returns what it prints.
pub fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let mut command = Command::new("git");
    command.current_dir(folder).args(arguments);
    // GitHub asks for a password when a repository is gone.
    command.env("GIT_TERMINAL_PROMPT", "0");
    // A git hook sets these, and they would turn the command on the caller's own repository.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"] {
        command.env_remove(variable);
    }
    // If the clone is broken, git would otherwise use a repository above it.
    if let Some(parent) = std::path::absolute(folder)?.parent() {
        command.env("GIT_CEILING_DIRECTORIES", parent);
    }

    let output = command.output().context("could not run git; install it and run this again")?;
    if !output.status.success() {
        bail!("git {}: {}", arguments.join(" "), String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
