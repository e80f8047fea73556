//! The name that the CLI gives a project's folder.

use std::path::{Path, PathBuf};

use super::ends::Ends;
use super::{is_plain_file, read_folder};
use crate::transcripts::{Error, Transcript};

const MAX_LENGTH: usize = 200;

/// The name of the project's folder, which is also its key in a session store.
pub fn project_key(dir: &Path) -> String {
    key_of(&resolve(dir))
}

/// An absolute `dir` as a CLI that runs there sees it. A folder that no longer exists stands for itself.
pub fn resolve(dir: &Path) -> PathBuf {
    // Windows tells a process its working directory as it was given, with links and short names unresolved.
    let canonical = if types::os() == "windows" { None } else { dir.canonicalize().ok() };
    let resolved = canonical.unwrap_or_else(|| dir.into());
    match resolved.to_str() {
        // The CLI composes accents on macOS, whose file systems may have taken them apart.
        Some(text) if types::os() == "macos" => {
            String::from_iter(unicode_normalization::UnicodeNormalization::nfc(text)).into()
        }
        _ => resolved,
    }
}

/// Different folders can have the same slug: `a-b` and `a_b` do.
pub fn slug(dir: &str) -> String {
    let plain = |unit: u16| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric);
    dir.encode_utf16().map(|unit| plain(unit).map_or('-', char::from)).collect()
}

fn key_of(dir: &Path) -> String {
    let dir = dir.to_string_lossy();
    let slug = slug(&dir);
    if slug.len() <= MAX_LENGTH {
        return slug;
    }
    let hash = dir.encode_utf16().fold(0_i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
    let quotients =
        std::iter::successors(Some(hash.unsigned_abs()), |&rest| (rest >= 36).then_some(rest / 36));
    let digits = Vec::from_iter(quotients.filter_map(|rest| char::from_digit(rest % 36, 36)));
    format!("{}-{}", &slug[..MAX_LENGTH], String::from_iter(digits.iter().rev()))
}

/// The project folders of a resolved `dir`. Older CLIs used another hash for a long one, so it may have several.
pub fn folders_of(projects: &Path, dir: &Path) -> Result<Vec<PathBuf>, Error> {
    let key = key_of(dir);
    let mut folders = vec![projects.join(&key)];
    if key.len() > MAX_LENGTH {
        for entry in read_folder(projects)? {
            let name = entry.file_name();
            if name != *key
                && name.to_string_lossy().starts_with(&key[..=MAX_LENGTH])
                && was_used_in(&entry.path(), dir)
            {
                folders.push(entry.path());
            }
        }
    }
    Ok(folders)
}

fn was_used_in(folder: &Path, dir: &Path) -> bool {
    let paths = read_folder(folder).unwrap_or_default().into_iter().map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "jsonl") && is_plain_file(path))
        .any(|path| {
            let ends =
                Transcript::open(&path).and_then(|transcript| Ends::read(&transcript, &mut Vec::new()));
            ends.is_ok_and(|ends| ends.summary.cwd.is_some_and(|cwd| Path::new(&*cwd.lossy()) == dir))
        })
}
