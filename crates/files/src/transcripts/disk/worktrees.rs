//! A repository's working trees, read from the files that gitrepository-layout(5) describes. Git need not be installed.

use std::fs;
use std::path::{Path, PathBuf};

use super::read_folder;

/// Every working tree of the repository that `dir` is in. None if it has just the one.
pub fn of(dir: &Path) -> Vec<PathBuf> {
    let Some(repository) = dir.ancestors().find_map(repository_at) else { return Vec::new() };
    let linked = read_folder(&repository.join("worktrees")).unwrap_or_default().into_iter();
    let dot_gits = linked.filter_map(|entry| pointed_to(&entry.path(), "gitdir", ""));
    let mut trees = Vec::from_iter(dot_gits.filter_map(|dot_git| dot_git.parent().map(PathBuf::from)));
    if !trees.is_empty() {
        trees
            .push(repository.parent().filter(|_| repository.ends_with(".git")).unwrap_or(&repository).into());
    }
    trees
}

/// The folder that all the working trees share, if `tree` is the root of one.
fn repository_at(tree: &Path) -> Option<PathBuf> {
    let dot_git = tree.join(".git");
    let own = if dot_git.is_dir() { dot_git } else { pointed_to(tree, ".git", "gitdir: ")? };
    dunce::canonicalize(pointed_to(&own, "commondir", "").unwrap_or(own)).ok()
}

/// The path that a one-line file holds after `prefix`. It may be relative to the file's folder.
fn pointed_to(folder: &Path, name: &str, prefix: &str) -> Option<PathBuf> {
    let text = fs::read_to_string(Some(folder.join(name)).filter(|file| file.is_file())?).ok()?;
    Some(folder.join(text.strip_prefix(prefix)?.trim_end_matches(['\r', '\n'])))
}
