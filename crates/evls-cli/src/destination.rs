//! Where results are written. A slip of the hand must not cost a text, a model or a database.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use evls::core::persist::write_atomically;

/// Refuses, before any long work, a place that cannot be written to.
pub fn require_place(out: &Path) -> Result<()> {
    ensure!(!out.is_dir(), "{}: this is a folder; name a file in it", out.display());
    let has_folder = std::path::absolute(out)?.parent().is_some_and(Path::is_dir);
    ensure!(has_folder, "{}: its folder does not exist; make it first", out.display());
    Ok(())
}

/// Also refuses to write over one of the `inputs`, or over any file but one of the `kind` that is to
/// be written, which `is_of_kind` tells by its contents.
pub fn require_free<'p>(
    out: &Path,
    inputs: impl IntoIterator<Item = &'p Path>,
    kind: &str,
    is_of_kind: impl FnOnce(&Path) -> bool,
) -> Result<()> {
    require_place(out)?;
    let has_contents = out.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if out == "-" || !has_contents {
        return Ok(());
    }
    let own = out.canonicalize()?;
    let mut files = inputs.into_iter().flat_map(evls_io::files_in).flatten();
    ensure!(
        !files.any(|input| input.canonicalize().is_ok_and(|input| input == own)),
        "{}: this is the input itself; write to another file",
        out.display()
    );
    ensure!(
        is_of_kind(out),
        "{}: this would replace a file that is not {kind}; remove it, or choose another name",
        out.display()
    );
    Ok(())
}

/// Writes a file in one step. Without a name, or for `-`, it writes to standard output.
pub fn deliver(bytes: &[u8], out: Option<&Path>) -> Result<()> {
    if let Some(path) = out
        && path != "-"
    {
        return Ok(write_atomically(path, bytes)?);
    }
    // These are the first bytes of a ZIP archive, and of evls's own files.
    let is_binary = bytes.starts_with(b"PK") || bytes.starts_with(b"\x89");
    ensure!(
        !(is_binary && io::stdout().is_terminal()),
        "the result is no text; name a file with --out"
    );
    io::stdout().write_all(bytes)?;
    Ok(io::stdout().flush()?)
}
