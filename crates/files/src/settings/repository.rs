//! Finds the checkout whose local settings a session shares.

use std::fs;
use std::path::{Path, PathBuf};

/// The root of the git repository around `cwd`, or from a linked worktree the root of the main one.
/// Like the CLI, this passes over the home folder and over a repository that belongs to someone else.
pub fn shared_root(cwd: &Path, home: &Path) -> Option<PathBuf> {
    let cwd = fs::canonicalize(cwd).ok()?;
    let checkout = cwd.ancestors().find(|folder| folder.join(".git").exists())?;
    let root = main_worktree(checkout).unwrap_or_else(|| checkout.into());
    let is_home = fs::canonicalize(home).is_ok_and(|home| home == root);
    let is_ours = ["", ".git", ".claude"].iter().all(|name| is_owned(&root.join(name)));
    (root != cwd && !is_home && is_ours).then_some(root)
}

fn main_worktree(checkout: &Path) -> Option<PathBuf> {
    let follow = |folder: &Path, name: &str, prefix: &str| {
        let file = Some(folder.join(name)).filter(|file| file.is_file())?;
        fs::canonicalize(folder.join(fs::read_to_string(file).ok()?.strip_prefix(prefix)?.trim())).ok()
    };
    let own = follow(checkout, ".git", "gitdir:")?;
    let common = follow(&own, "commondir", "")?;
    // A downloaded folder can name any repository, so the repository must name it in return.
    let is_mutual =
        own.parent()? == common.join("worktrees") && follow(&own, "gitdir", "")? == checkout.join(".git");
    is_mutual.then(|| {
        if common.ends_with(".git") { common.parent().unwrap_or(&common).into() } else { common.clone() }
    })
}

#[cfg(unix)]
fn is_owned(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    fs::symlink_metadata(path).is_ok_and(|metadata| metadata.uid() == rustix::process::geteuid().as_raw())
}

/// WASI has no user ids, so the loader answers.
#[cfg(target_os = "wasi")]
fn is_owned(path: &Path) -> bool {
    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        fn host_owns(path: *const u8, length: usize) -> i32;
    }
    let path = path.as_os_str().as_encoded_bytes();
    // SAFETY: the pointer and the length are those of one slice, which is only read.
    unsafe { host_owns(path.as_ptr(), path.len()) != 0 }
}

/// Without user ids, nothing shows whose it is.
#[cfg(windows)]
fn is_owned(_: &Path) -> bool {
    false
}
