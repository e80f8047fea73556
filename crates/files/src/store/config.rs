//! What a resumed session takes along from the user's config folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use types::json::{RawObject, raw};

use super::write::write_private;
use super::{Error, failed_to};

/// Where the CLI would have found the user's configuration.
pub struct UserConfig {
    pub dir: PathBuf,
    /// `.claude.json`, which by default lies beside the folder and not in it.
    pub state_file: PathBuf,
}

impl UserConfig {
    pub(super) fn carry_over(&self, target: &Path) -> Result<(), Error> {
        if let Some(state) = read_if_usable(&self.state_file)? {
            write_private(&target.join(".claude.json"), &[&state])?;
        }
        for name in ["settings.json", "cowork_settings.json"] {
            if let Some(file) = read_if_usable(&self.dir.join(name))? {
                write_private(&target.join(name), &[&portable_settings(&file).unwrap_or(file)])?;
            }
        }
        #[cfg(unix)]
        self.link_instructions(target)?;
        Ok(())
    }

    /// A conversation keeps, when it is resumed, the instructions and abilities that it began with.
    #[cfg(unix)]
    fn link_instructions(&self, target: &Path) -> Result<(), Error> {
        for name in ["CLAUDE.md", "agents", "commands", "output-styles", "rules", "skills"] {
            if let Ok(source) = self.dir.join(name).canonicalize() {
                std::os::unix::fs::symlink(&source, target.join(name)).map_err(failed_to("link", &source))?;
            }
        }
        Ok(())
    }
}

/// `None` for what the CLI could not read either. Other errors count: deny rules must not vanish by accident.
pub(super) fn read_if_usable(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let content = fs::metadata(path).and_then(|found| found.is_file().then(|| fs::read(path)).transpose());
    content.or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::PermissionDenied => Ok(None),
        _ => Err(failed_to("read", path)(error)),
    })
}

pub(super) fn parse_object(file: &[u8]) -> Option<RawObject> {
    serde_json::from_slice(file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file)).ok()
}

/// Plugins would be downloaded afresh into each temporary folder, and `CLAUDE_CONFIG_DIR` would lead out of it.
fn portable_settings(file: &[u8]) -> Option<Vec<u8>> {
    let mut settings = parse_object(file)?;
    settings.shift_remove("enabledPlugins");
    settings.shift_remove("extraKnownMarketplaces");
    remove_nested(&mut settings, "env", "CLAUDE_CONFIG_DIR");
    Some(raw(&settings).get().into())
}

fn remove_nested(object: &mut RawObject, outer: &str, inner: &str) {
    if let Some(value) = object.get_mut(outer)
        && let Some(mut fields) = parse_object(value.get().as_bytes())
    {
        fields.shift_remove(inner);
        *value = raw(&fields);
    }
}
