//! Tools that change files.

use crate::wire::*;

/// `Edit`: replaces text in a file.
#[wire(export)]
pub struct FileEditInput {
    /// Meant to be absolute.
    file_path: String,
    /// Must occur exactly once, unless `replace_all` is set.
    old_string: String,
    new_string: String,
    replace_all: Option<bool>,
}

#[wire(export, camelCase)]
pub struct FileEditOutput {
    file_path: String,
    old_string: String,
    new_string: String,
    /// The whole file before the edit.
    original_file: Nullable<String>,
    structured_patch: Vec<Hunk>,
    /// The user altered the edit before approving it.
    user_modified: bool,
    replace_all: bool,
    git_diff: Option<GitDiff>,
    /// The edit awaits review, and the file is as it was.
    staged: Option<bool>,
}

/// `Write`: creates a file, or replaces all of it.
#[wire(export)]
pub struct FileWriteInput {
    /// Meant to be absolute.
    file_path: String,
    content: String,
}

#[wire(export, camelCase)]
pub struct FileWriteOutput {
    #[one_of("create", "update")]
    r#type: WriteKind,
    file_path: String,
    content: String,
    /// Empty for a new file, or when no diff was made.
    structured_patch: Vec<Hunk>,
    /// `null` for a new file, or a very large one.
    original_file: Nullable<String>,
    git_diff: Option<GitDiff>,
    /// The user altered the content before approving it.
    user_modified: Option<bool>,
    /// The write awaits review, and the file is as it was.
    staged: Option<bool>,
}

/// A piece of a unified diff.
#[wire(camelCase)]
pub struct Hunk {
    old_start: u32,
    old_lines: u32,
    new_start: u32,
    new_lines: u32,
    /// Each begins with a space, `-` or `+`.
    lines: Vec<String>,
}

#[wire]
pub struct GitDiff {
    filename: String,
    #[one_of("modified", "added")]
    status: GitFileStatus,
    additions: u32,
    deletions: u32,
    changes: u32,
    patch: String,
    /// `owner/name` on GitHub.
    repository: Option<Nullable<String>>,
}

/// `NotebookEdit`: changes one cell of a Jupyter notebook.
#[wire(export)]
pub struct NotebookEditInput {
    /// Meant to be absolute.
    notebook_path: String,
    /// The cell to change, or to insert after.
    cell_id: Option<String>,
    new_source: String,
    /// Needed for an insert. Default: as it was.
    #[one_of("code", "markdown")]
    cell_type: Option<CellType>,
    /// Default `replace`.
    #[one_of("replace", "insert", "delete")]
    edit_mode: Option<NotebookEditMode>,
}

#[wire(export)]
pub struct NotebookEditOutput {
    new_source: String,
    /// Absent for an insert.
    old_source: Option<String>,
    #[one_of("code", "markdown", "raw")]
    old_cell_type: Option<PreviousCellType>,
    cell_id: Option<String>,
    cell_type: CellType,
    /// The notebook's programming language.
    language: String,
    edit_mode: String,
    error: Option<String>,
    notebook_path: String,
    /// The whole notebook before.
    original_file: String,
    /// The whole notebook after.
    updated_file: String,
}
