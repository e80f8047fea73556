//! What to run: made by `launch`, started by `process`.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    pub program: String,
    pub args: Vec<Argument>,
    /// The child's whole environment.
    pub env: Vec<(String, String)>,
    pub cwd: Option<String>,
    /// What the child can read once from descriptor 3. Unlike a variable, its own children don't inherit it.
    /// Not on Windows, where the CLI has no such way to take one.
    pub secret: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Text(String),
    /// Content too secret or too long for argv. The child gets the path of a file that holds it.
    PrivateFile(String),
}
