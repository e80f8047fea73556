//! Tools that find files.

use crate::wire::*;

/// `Glob`: finds files by name.
#[wire(export)]
pub struct GlobInput {
    pattern: String,
    /// The folder to search. Default: the working directory.
    path: Option<String>,
}

#[wire(export, camelCase)]
pub struct GlobOutput {
    duration_ms: u32,
    /// The length of `filenames`.
    num_files: u32,
    filenames: Vec<String>,
    /// More than 100 files matched.
    truncated: bool,
    /// How many matched, or at least this many unless `countIsComplete`.
    total_matches: Option<u32>,
    count_is_complete: Option<bool>,
    /// The search was cut short, so there may be more.
    timed_out: Option<bool>,
    /// A new message was what cut it short.
    stopped_by_message: Option<bool>,
}

/// `Grep`: searches the contents of files, with ripgrep.
#[wire(export)]
pub struct GrepInput {
    /// A regular expression.
    pattern: String,
    /// The file or folder to search. Default: the working directory.
    path: Option<String>,
    /// Only files whose names match this.
    glob: Option<String>,
    /// Only files of this ripgrep type, such as `js`.
    r#type: Option<String>,
    /// Default `files_with_matches`.
    #[one_of("content", "files_with_matches", "count")]
    output_mode: Option<GrepMode>,
    /// Lines to show before each match.
    #[serde(rename = "-B")]
    before: Option<f64>,
    /// Lines to show after each match.
    #[serde(rename = "-A")]
    after: Option<f64>,
    /// The same as `context`.
    #[serde(rename = "-C")]
    around: Option<f64>,
    /// Lines to show on both sides of each match.
    context: Option<f64>,
    /// Number the lines. Default `true`.
    #[serde(rename = "-n")]
    line_numbers: Option<bool>,
    /// Ignore case.
    #[serde(rename = "-i")]
    ignore_case: Option<bool>,
    /// Show only the part of each line that matched.
    #[serde(rename = "-o")]
    only_matching: Option<bool>,
    /// At most this many results.
    head_limit: Option<f64>,
    /// Skip this many results first.
    offset: Option<f64>,
    /// Let a match span lines.
    multiline: Option<bool>,
}

#[wire(export, camelCase)]
pub struct GrepOutput {
    mode: Option<GrepMode>,
    /// 0 in `content` mode.
    num_files: u32,
    /// Filled in `files_with_matches` mode only.
    filenames: Vec<String>,
    /// The matching lines, or the count for each file.
    content: Option<String>,
    num_lines: Option<u32>,
    num_matches: Option<u32>,
    /// Before `offset` and `head_limit`.
    total_files: Option<u32>,
    /// Before `offset` and `head_limit`.
    total_lines: Option<u32>,
    /// Set if the limit left something out.
    applied_limit: Option<u32>,
    applied_offset: Option<u32>,
    /// The search was cut short, so there may be more.
    timed_out: Option<bool>,
    /// A new message was what cut it short.
    stopped_by_message: Option<bool>,
}
