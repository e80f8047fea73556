//! Settings files: reads, checks and merges them as the CLI does, and says what it had to leave out.

mod machine;
mod repository;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use self::machine::{Machine, Registry};
pub use settings_rules::denied_models;
pub use settings_rules::guards::lesser_slips;
use settings_rules::managed::{self, Policy};
use settings_rules::merge::{Layer, merge};
use settings_rules::report::{Report, managed_by};
use settings_rules::{parse, sandbox, source, trust};
use types::resolved_settings::{
    Object, PolicySettingsOrigin as Origin, ProvenanceEntry, ResolvedSettingSource, ResolvedSettings,
    SettingsError, SourceSettings,
};

/// The CLI ignores a larger file.
const MAX_BYTES: u64 = 2 << 20;

/// The paths are absolute.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    cwd: PathBuf,
    home: PathBuf,
    config_dir: PathBuf,
    #[serde(skip, default = "machine::default_folder")]
    managed_dir: PathBuf,
    setting_sources: Option<Vec<Value>>,
    managed_settings: Option<Box<RawValue>>,
    server_managed_settings: Option<Box<RawValue>>,
    managed_settings_override: Option<Box<RawValue>>,
    registry: Option<Registry>,
}

pub fn resolve(request: Request) -> ResolvedSettings {
    let mut resolved = ResolvedSettings::default();
    let mut seen = Vec::new();
    let names =
        |names: &Vec<Value>| Vec::from_iter(names.iter().filter_map(|name| Some(name.as_str()?.into())));
    let sources = request.setting_sources.as_ref().map(names);
    for (source, paths) in paths(&request.cwd, &request.home, &request.config_dir, sources.as_deref()) {
        let Some(SourceSettings { from, settings }) = read(source, &paths, &mut resolved.errors) else {
            continue;
        };
        // In the home folder, the project's file is the user's. Its hooks must not run twice.
        let mut trusted = if seen.contains(&from.path) { Object::new() } else { settings.clone() };
        seen.push(from.path.clone());
        let user = resolved
            .sources
            .first()
            .filter(|it| it.from.source == ResolvedSettingSource::User)
            .map(|it| &it.settings);
        trust::of_unmanaged(&mut trusted, user, &mut Report::new(from.clone(), &mut resolved.errors));
        apply(&mut resolved, SourceSettings { from, settings }, trusted);
    }
    if let Some(Policy { origin, settings }) = policy(request, &mut resolved) {
        let source = SourceSettings { from: managed_by(origin), settings: settings.clone() };
        apply(&mut resolved, source, settings);
    }
    resolved
}

/// The files of each enabled source, lowest first.
pub fn paths(
    cwd: &Path,
    home: &Path,
    config_dir: &Path,
    sources: Option<&[String]>,
) -> Vec<(ResolvedSettingSource, Vec<PathBuf>)> {
    let local = [Some(cwd.into()), repository::shared_root(cwd, home)].into_iter().flatten();
    let mut files = vec![
        (ResolvedSettingSource::User, vec![config_dir.join("settings.json")]),
        (ResolvedSettingSource::Project, vec![cwd.join(".claude").join("settings.json")]),
        (
            ResolvedSettingSource::Local,
            local.map(|folder| folder.join(".claude").join("settings.local.json")).collect(),
        ),
    ];
    files.retain(|(source, _)| sources.is_none_or(|names| names.contains(&source.as_str().into())));
    files
}

/// A source with two files goes by the path of the higher.
fn read(
    source: ResolvedSettingSource,
    paths: &[PathBuf],
    errors: &mut Vec<SettingsError>,
) -> Option<SourceSettings> {
    let files = paths.iter().filter_map(|path| {
        let from = ProvenanceEntry { source, path: Some(path.display().to_string()), policy_origin: None };
        let settings = source::load(read_file(path)?, &mut Report::new(from.clone(), errors))?;
        Some(SourceSettings { from, settings })
    });
    files.reduce(|mut low, high| {
        merge(&mut low.settings, high.settings, Layer::Sibling);
        SourceSettings { from: high.from, ..low }
    })
}

fn policy(request: Request, resolved: &mut ResolvedSettings) -> Option<Policy> {
    let errors = &mut resolved.errors;
    let mut load = |json: Option<Box<RawValue>>, origin| {
        let settings = source::load(parse::text(json?.get()), &mut Report::managed(origin, errors))?;
        Some(Policy { origin, settings })
    };
    let parent = load(request.managed_settings, Origin::Parent).map(|parent| parent.settings);
    if request.managed_settings_override.is_some() {
        let mut admin = load(request.managed_settings_override, Origin::File);
        let report = admin.as_mut().map(|admin| trust::of_override(&mut admin.settings));
        resolved.managed_settings_override = Some(report.unwrap_or_default());
        let admins = Vec::from_iter(admin.filter(|admin| !admin.settings.is_empty()));
        return managed::combine(admins, parent, true, &resolved.effective, errors);
    }
    let mut remote = load(request.server_managed_settings, Origin::Remote);
    if let Some(Policy { settings, .. }) = &mut remote {
        trust::of_server(settings, &mut Report::managed(Origin::Remote, errors));
    }
    let did_not_load = &mut resolved.machine_policy.did_not_load;
    let (machine, own) = Machine { errors, did_not_load }.read(&request.managed_dir, request.registry);
    let admins = remote.filter(|remote| !remote.settings.is_empty()).into_iter().chain(machine).collect();
    managed::combine(admins, parent, false, &resolved.effective, errors).or(own)
}

/// Lays a source over those before it. `trusted` is the part of it that counts.
fn apply(resolved: &mut ResolvedSettings, source: SourceSettings, mut trusted: Object) {
    sandbox::tidy(&mut trusted);
    let keys = Vec::from_iter(trusted.keys().cloned());
    merge(&mut resolved.effective, trusted, Layer::Source(source.from.source));
    for key in keys {
        let value = &resolved.effective[&key];
        // A lower source's switch may have prevailed.
        if value.is_object() || value.is_array() || source.settings.get(&key) == Some(value) {
            resolved.provenance.insert(key, source.from.clone());
        }
    }
    if !source.settings.is_empty() {
        resolved.sources.push(source);
    }
}

/// The JSON in a file, or the reason that it has none. A missing file gives `None`.
fn read_file(path: &Path) -> Option<Result<Value, String>> {
    Some(read_bytes(path)?.and_then(|bytes| parse::contents(&bytes)))
}

/// The same, before it is parsed.
pub fn read_bytes(path: &Path) -> Option<Result<Vec<u8>, String>> {
    Some(match fs::metadata(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return None,
        // To open a named pipe would block.
        Ok(metadata) if !metadata.is_file() => Err("it is not a regular file".into()),
        Ok(metadata) if metadata.len() > MAX_BYTES => Err("it is larger than 2 MiB".into()),
        _ => fs::read(path).map_err(|error| format!("it can't be read: {error}")),
    })
}
