//! The program, run as a user runs it.

mod corpus;
mod destinations;
mod grading;
mod tutor;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const TABLE: &str = "word,level\ncat,A1\nhouse,A1\nwater,A2\nimprove,B1\nreluctant,B2\nwan,C2\nobfuscate,C1\nquerulous,C2\n";

/// A temporary folder in which the program is run.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        folder
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_evls"));
        command.args(arguments.split(' ')).current_dir(self.path());
        command
    }

    /// What it printed, or the error.
    fn run(&self, arguments: &str) -> Result<String, String> {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    /// What it printed, read as JSON Lines.
    fn lines(&self, arguments: &str) -> Vec<Value> {
        self.run(arguments)
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }
}
