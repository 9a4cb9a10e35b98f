//! Reads an upload in another process, so that no file can exhaust or crash the server.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::failure::{Failure, Outcome};

pub fn text_of(program: Option<&Path>, name: &str, bytes: &[u8]) -> Outcome<String> {
    let program = program
        .ok_or_else(|| Failure::refused("this server reads no files; paste the text instead"))?;
    let name = name.replace(char::is_control, " ");
    let mut command = Command::new(program);
    command
        .args(["--threads", "1", "read-upload", "--", &name])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().map_err(Failure::internal)?;
    // It reads all before it writes. If it stops early, its exit says why.
    child.stdin.take().map(|mut input| input.write_all(bytes));
    let output = child.wait_with_output().map_err(Failure::internal)?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    match text(&output.stderr).strip_prefix("evls: ") {
        _ if output.status.success() => Ok(text(&output.stdout)),
        Some(problem) => {
            Err(Failure::refused(format!("the file could not be used: {}", problem.trim())))
        }
        None => Err(Failure::refused(
            "the file needs too much time or memory to read; save it as text, or paste it",
        )),
    }
}
