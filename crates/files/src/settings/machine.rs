//! This machine's managed settings: files, a macOS profile, or the Windows registry.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use settings_rules::managed::Policy;
use settings_rules::merge::{Layer, merge};
use settings_rules::report::Report;
use settings_rules::{parse, source};
use types::resolved_settings::{PolicySettingsOrigin as Origin, SettingsError};

use super::{Object, read_file};

pub fn default_folder() -> PathBuf {
    let folder = match types::os() {
        "macos" => "/Library/Application Support/ClaudeCode",
        "windows" => r"C:\Program Files\ClaudeCode",
        _ => "/etc/claude-code",
    };
    folder.into()
}

/// The text of the policy value in each hive.
#[derive(Deserialize)]
pub struct Registry {
    hklm: Option<String>,
    hkcu: Option<String>,
}

type Parsed = Result<Value, String>;

pub struct Machine<'a> {
    pub errors: &'a mut Vec<SettingsError>,
    pub did_not_load: &'a mut Vec<&'static str>,
}

impl Machine<'_> {
    /// The administrator's sources, highest first, and the user's own, which counts only without any other.
    pub fn read(&mut self, folder: &Path, registry: Option<Registry>) -> (Vec<Policy>, Option<Policy>) {
        let [hklm, hkcu] = match registry {
            Some(Registry { hklm, hkcu }) => [hklm, hkcu].map(|text| text.map(Ok)),
            None => system::registry(),
        }
        .map(|text| text.map(|text| (None, text.and_then(|text| parse::text(&text)))));
        let admins = [
            self.load(Origin::Plist, system::profile().map(|(path, parsed)| (Some(path), parsed))),
            self.load(Origin::Hklm, hklm),
            self.load(Origin::File, files(folder).into_iter().map(|(path, parsed)| (Some(path), parsed))),
        ];
        (admins.into_iter().flatten().collect(), self.load(Origin::Hkcu, hkcu))
    }

    fn load(
        &mut self,
        origin: Origin,
        parts: impl IntoIterator<Item = (Option<PathBuf>, Parsed)>,
    ) -> Option<Policy> {
        let mut settings = Object::new();
        let (mut is_written, mut has_failed) = (false, false);
        for (path, parsed) in parts {
            let report = &mut Report::managed(origin, self.errors);
            report.from.path = path.map(|path| path.display().to_string());
            is_written |= matches!(&parsed, Ok(Value::Object(keys)) if !keys.is_empty());
            match source::load(parsed, report) {
                Some(part) => merge(&mut settings, part, Layer::Sibling),
                None => has_failed = true,
            }
        }
        match origin {
            Origin::Plist if has_failed => self.did_not_load.push("profile"),
            Origin::Hklm if has_failed => self.did_not_load.push("registry"),
            Origin::File if has_failed => self.did_not_load.push("file"),
            _ => {}
        }
        is_written.then_some(Policy { origin, settings })
    }
}

/// `managed-settings.json`, then the files of `managed-settings.d` by name.
fn files(folder: &Path) -> Vec<(PathBuf, Parsed)> {
    let drop_ins = folder.join("managed-settings.d");
    let mut found = Vec::new();
    let mut paths = match fs::read_dir(&drop_ins) {
        Ok(entries) => Vec::from_iter(entries.flatten().map(|entry| entry.path())),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Vec::new(),
        Err(error) => {
            found.push((drop_ins, Err(format!("it can't be read: {error}"))));
            Vec::new()
        }
    };
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".json") && !name.starts_with('.') && !path.is_dir()
    });
    paths.sort();
    paths.insert(0, folder.join("managed-settings.json"));
    found.extend(paths.into_iter().filter_map(|path| read_file(&path).map(|parsed| (path, parsed))));
    found
}

mod system {
    use super::*;

    #[cfg(not(target_os = "macos"))]
    pub fn profile() -> Option<(PathBuf, Parsed)> {
        None
    }

    /// The profile for this user, or else the one for the device.
    #[cfg(target_os = "macos")]
    pub fn profile() -> Option<(PathBuf, Parsed)> {
        use std::process::Command;

        let device = Path::new("/Library/Managed Preferences");
        if !device.is_dir() {
            return None;
        }
        // `USER` would let anyone pick another profile.
        let user = Command::new("/usr/bin/id").arg("-un").output().ok();
        let user = user.map(|id| device.join(String::from_utf8_lossy(&id.stdout).trim()));
        let folders = user.into_iter().chain([device.into()]);
        let path = folders.map(|it| it.join("com.anthropic.claudecode.plist")).find(|path| path.exists())?;
        let parsed =
            match Command::new("/usr/bin/plutil").args(["-convert", "json", "-o", "-"]).arg(&path).output() {
                Ok(output) if output.status.success() => parse::contents(&output.stdout),
                Ok(output) => Err(format!("plutil can't convert it to JSON ({})", output.status)),
                Err(error) => Err(format!("plutil can't be run: {error}")),
            };
        Some((path, parsed))
    }

    #[cfg(not(windows))]
    pub fn registry() -> [Option<Result<String, String>>; 2] {
        [None, None]
    }

    #[cfg(windows)]
    pub fn registry() -> [Option<Result<String, String>>; 2] {
        const NOT_FOUND: u32 = 0x8007_0002;
        [windows_registry::LOCAL_MACHINE, windows_registry::CURRENT_USER].map(|hive| {
            match hive.open(r"SOFTWARE\Policies\ClaudeCode").and_then(|key| key.get_string("Settings")) {
                Err(error) if error.code().0.cast_unsigned() == NOT_FOUND => None,
                read => Some(read.map_err(|error| format!("it can't be read: {error}"))),
            }
        })
    }
}
