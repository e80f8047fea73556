//! WASI can't start a process, so every spawn fails. JavaScript starts the CLI there.

use std::io;
use std::path::{Path, PathBuf};

pub use tokio::io::{Empty as Output, Sink as Input};

use super::{Exit, Invocation};

pub const EXTENSIONS: &[&str] = &[""];

pub fn search_folders(_: Option<&str>) -> Vec<PathBuf> {
    Vec::new()
}

pub fn is_executable(_: &Path) -> bool {
    false
}

pub fn error_name(_: i32) -> Option<&'static str> {
    None
}

// None of these types has a value, so none of their methods can be called.
pub enum Guard {}
pub enum Pipes {}
pub enum Process {}
pub enum Adoption {}

impl Guard {
    pub fn new() -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn private_file(&mut self, _: &Path, _: &str) -> io::Result<PathBuf> {
        match *self {}
    }

    pub fn start(&mut self, _: &Invocation) -> io::Result<(Process, Pipes)> {
        match *self {}
    }
}

impl Pipes {
    pub fn register(self) -> io::Result<(Input, Output, Output)> {
        match self {}
    }
}

impl Process {
    pub fn id(&self) -> u32 {
        match *self {}
    }

    pub fn terminate(&self) {}

    pub fn kill(&self) {}

    pub async fn wait(&self) -> Exit {
        match *self {}
    }
}

impl Adoption {
    pub fn of(_: u32) -> Option<Self> {
        None
    }

    pub async fn end(self) {}
}
