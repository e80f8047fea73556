//! A config folder that holds one session from a store, for the CLI to resume.

use std::path::{Component, Path, PathBuf};

use process::PrivateFolder;
use types::command::{Argument, Command};

use super::write::write_private;
use super::{Error, UserConfig, failed_to, metadata};

/// Transcripts are JSONL.
pub struct StoredSession {
    pub project_key: String,
    pub session_id: String,
    pub main: String,
    /// By subpath.
    pub others: Vec<(String, String)>,
}

/// Removed on drop.
pub struct ResumeFolder(PrivateFolder);

impl ResumeFolder {
    /// Also gives the subpaths that were left out, because they are no plain relative paths.
    pub fn create(
        temp_dir: &Path,
        config: &UserConfig,
        session: &StoredSession,
    ) -> Result<(Self, Vec<String>), Error> {
        let StoredSession { project_key, session_id, main, others } = session;
        if let Some(name) = [project_key, session_id].into_iter().find(|name| !is_plain_name(name)) {
            return Err(Error::UnsafeName(name.clone()));
        }
        let folder =
            Self(PrivateFolder::new_in(temp_dir).map_err(failed_to("create a folder in", temp_dir))?);
        let config_dir = folder.config_dir();
        let project = config_dir.join("projects").join(project_key);
        write_private(&project.join(format!("{session_id}.jsonl")), &[main.as_bytes()])?;
        config.carry_over(&config_dir)?;

        let mut refused = Vec::new();
        for (subpath, jsonl) in others {
            if subpath.split('/').all(is_plain_name) {
                write_subagent(&project.join(session_id), subpath, jsonl)?;
            } else {
                refused.push(subpath.clone());
            }
        }
        Ok((folder, refused))
    }

    pub fn config_dir(&self) -> PathBuf {
        // The CLI guards folders of this name against the agent's own edits.
        self.0.path().join(".claude")
    }
}

/// Points the CLI at a [`ResumeFolder`]. `continued_id` is the session that `continue` came to.
pub fn resume_in(command: &mut Command, config_dir: &str, continued_id: Option<&str>) {
    const CONFIG_DIR: &str = "CLAUDE_CONFIG_DIR";
    const LOGIN_DIR: &str = "CLAUDE_SECURESTORAGE_CONFIG_DIR";
    let env = &mut command.env;
    let usual = env.iter().position(|(name, _)| name == CONFIG_DIR).map(|at| env.remove(at).1);
    env.push((CONFIG_DIR.into(), config_dir.into()));
    // The login stays where it is, so no token is copied. An empty value means the default folder.
    if !env.iter().any(|(name, _)| name == LOGIN_DIR) {
        env.push((LOGIN_DIR.into(), usual.unwrap_or_default()));
    }
    command.args.extend(continued_id.map(|id| Argument::Text(format!("--resume={id}"))));
}

fn write_subagent(session_dir: &Path, subpath: &str, jsonl: &str) -> Result<(), Error> {
    let mut lines = Vec::new();
    let mut latest_metadata = None;
    for line in jsonl.split_inclusive('\n').map(str::as_bytes) {
        match metadata::from_entry(line) {
            Some(file) => latest_metadata = Some(file),
            None => lines.push(line),
        }
    }
    if let Some(file) = latest_metadata {
        write_private(&session_dir.join(format!("{subpath}.meta.json")), &[file.as_bytes()])?;
    }
    if lines.is_empty() {
        return Ok(());
    }
    write_private(&session_dir.join(format!("{subpath}.jsonl")), &lines)
}

/// One step down, on every platform: no separator, drive, `.` or `..`.
fn is_plain_name(name: &str) -> bool {
    !name.contains(['/', '\\', ':', '\0'])
        && matches!(Path::new(name).components().next(), Some(Component::Normal(_)))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn session(others: Vec<(String, String)>) -> StoredSession {
        StoredSession { project_key: "p".into(), session_id: "s".into(), main: "{}\n".into(), others }
    }

    fn create(temp_dir: &Path, session: &StoredSession) -> Result<(ResumeFolder, Vec<String>), Error> {
        let config = UserConfig { dir: temp_dir.join("absent"), state_file: temp_dir.join("absent.json") };
        ResumeFolder::create(temp_dir, &config, session)
    }

    fn files_under(dir: &Path) -> Vec<PathBuf> {
        let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn no_subpath_leads_out_of_the_sessions_folder() {
        let temp_dir = tempfile::tempdir().unwrap();
        let pieces = ["a", "b", "..", "..", ".", "/", "/", "\\", "C:", "\0"];
        let mut random = fastrand::Rng::with_seed(4);
        let mut subpath =
            || (0..random.usize(..4)).map(|_| random.choice(pieces).unwrap()).collect::<String>();
        let mut others: Vec<_> = (0..300).map(|_| (format!("x/{}", subpath()), "{}\n".into())).collect();
        let absolute = temp_dir.path().join("outside").display().to_string();
        others.extend([absolute.as_str(), "../t", ""].map(|subpath| (subpath.into(), "{}\n".into())));

        let (folder, refused) = create(temp_dir.path(), &session(others)).unwrap();
        let project = folder.config_dir().join("projects/p");
        let (inside, outside): (Vec<_>, Vec<_>) =
            files_under(temp_dir.path()).into_iter().partition(|path| path.starts_with(project.join("s/x")));
        assert_eq!(outside, [project.join("s.jsonl")]);
        assert!(inside.len() > 10 && refused.contains(&absolute));
    }

    #[test]
    fn a_failure_leaves_nothing() {
        let temp_dir = tempfile::tempdir().unwrap();
        let escaping = StoredSession { project_key: "..".into(), ..session(vec![]) };
        assert!(matches!(create(temp_dir.path(), &escaping), Err(Error::UnsafeName(_))));
        let too_long = session(vec![("a".repeat(300), "{}\n".into())]);
        assert!(matches!(create(temp_dir.path(), &too_long), Err(Error::Io { .. })));
        assert_eq!(fs::read_dir(temp_dir.path()).unwrap().count(), 0);
    }
}
