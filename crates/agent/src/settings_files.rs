//! Reads the settings files that a run's CLI has read, for the state machine to compare.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use proto::launch::SettingsSearch;
use proto::run::SettingsFile;

/// `rejected` files come first, so that they keep the CLI's name for them.
pub fn read(rejected: Vec<String>, search: SettingsSearch) -> Vec<SettingsFile> {
    let cwd = Path::new(".").join(search.cwd.unwrap_or_default());
    let cwd = std::path::absolute(&cwd).unwrap_or(cwd);
    let home = search.home.map(PathBuf::from).or_else(std::env::home_dir).unwrap_or_default();
    let config_dir = cwd.join(files::config::config_dir(search.config_dir.as_deref(), &home));
    let project = cwd.join(search.project_root.unwrap_or_default());
    let usual = files::settings::paths(&project, &home, &config_dir, search.sources.as_deref());
    let usual =
        usual.into_iter().flat_map(|(_, paths)| paths).chain(search.named_file.map(|file| cwd.join(file)));

    let mut seen = HashSet::new();
    let mut found = Vec::new();
    let rejected_count = rejected.len();
    for (index, path) in rejected.into_iter().map(PathBuf::from).chain(usual).enumerate() {
        let missing = || (index < rejected_count).then(|| Err("it is not on this machine".into()));
        if let Some(contents) = files::settings::read_bytes(&path).or_else(missing)
            && seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()))
        {
            found.push(SettingsFile { path: path.display().to_string(), contents });
        }
    }
    found
}
