//! What `resolveSettings` and `matchDeniedModels` take and give.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Map, Value};
use wire::{declared, output};

use super::string_enum;

super::exports![ResolvedSettingSource, PolicySettingsOrigin];

pub type Object = Map<String, Value>;

#[declared(export, camelCase)]
pub struct ResolveSettingsOptions {
    /// The session's working directory. Default `process.cwd()`.
    cwd: Option<String>,
    /// The folder that holds the user's settings. Default: `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
    config_dir: Option<String>,
    /// Which files to read. Default: all. Managed settings are read in any case.
    setting_sources: Option<Vec<super::options::SettingSource>>,
    /// As in the options of `query()`: of these, only restrictions count.
    managed_settings: Option<super::settings::Settings>,
    /// The organization's settings, as its server gave them. They outrank this machine's managed settings.
    server_managed_settings: Option<super::settings::Settings>,
    /// Stands in for this machine's managed settings and for `serverManagedSettings`.
    managed_settings_override: Option<super::wire::JsonObject>,
    /// Windows: gives the `Settings` value of `SOFTWARE\Policies\ClaudeCode` in each hive, or `null` for none.
    /// Without an answer, the registry is read.
    #[ts(optional, type = "() => { hklm: string | null; hkcu: string | null } | undefined")]
    read_registry_policy: Option<()>,
}

/// The settings that a session would start with.
#[output(export, camelCase)]
#[derive(Default)]
pub struct ResolvedSettings {
    /// All sources merged. Pass the result to `filterEscalatingDefaultMode` before trusting `defaultMode`.
    #[ts(type = "Settings")]
    pub effective: Object,
    /// For each top-level key of `effective`, the highest source that has it.
    #[ts(type = "Partial<Record<keyof Settings | number, ProvenanceEntry>>")]
    pub provenance: IndexMap<String, ProvenanceEntry>,
    /// Each source that has any settings, lowest first.
    pub sources: Vec<SourceSettings>,
    /// Whether this machine's managed settings could be read. Always there.
    #[ts(as = "Option<_>", optional)]
    pub machine_policy: MachinePolicy,
    /// What was left out of the option of this name.
    pub managed_settings_override: Option<OverrideReport>,
    /// Every file and value that the CLI would not take as written. Always there, and empty if all is well.
    #[ts(as = "Option<_>", optional)]
    pub errors: Vec<SettingsError>,
}

string_enum! {
    /// Where a setting came from. `flag` is the `settings` option of `query()`.
    pub enum ResolvedSettingSource {
        User = "user",
        Project = "project",
        Local = "local",
        Managed = "managed",
        Flag = "flag",
    }
}

string_enum! {
    /// Where managed settings came from. `remote` is the organization's server, `parent` the `managedSettings`
    /// option, `plist` a macOS profile, and `hklm` and `hkcu` the Windows registry.
    pub enum PolicySettingsOrigin {
        Helper = "helper",
        Remote = "remote",
        Plist = "plist",
        Hklm = "hklm",
        File = "file",
        Parent = "parent",
        Hkcu = "hkcu",
    }
}

/// One source of settings.
#[output(export, camelCase)]
pub struct ProvenanceEntry {
    pub source: ResolvedSettingSource,
    /// The file's absolute path.
    pub path: Option<String>,
    /// Set when `source` is `managed`.
    pub policy_origin: Option<PolicySettingsOrigin>,
}

#[output]
pub struct SourceSettings {
    #[serde(flatten)]
    pub from: ProvenanceEntry,
    /// Its valid settings, including any that don't count in this source.
    #[ts(type = "Settings")]
    pub settings: Object,
}

#[output(camelCase)]
#[derive(Default)]
pub struct MachinePolicy {
    /// `false`, or the kinds of source that are there but unreadable. `errors` says why.
    #[serde(serialize_with = "false_if_empty")]
    #[ts(type = "false | Array<'profile' | 'registry' | 'file'>")]
    pub did_not_load: Vec<&'static str>,
}

fn false_if_empty<S: serde::Serializer>(kinds: &[&str], serializer: S) -> Result<S::Ok, S::Error> {
    if kinds.is_empty() { serializer.serialize_bool(false) } else { kinds.serialize(serializer) }
}

#[output]
#[derive(Default)]
pub struct OverrideReport {
    /// Keys that an override can't set.
    pub ignored: Vec<String>,
    /// Keys that would keep the CLI from starting.
    pub refused: Vec<String>,
}

/// A file or a value that the CLI would not take as written.
#[output(export)]
pub struct SettingsError {
    #[serde(flatten)]
    pub from: ProvenanceEntry,
    /// The value at fault, such as `permissions.deny[2]`. Absent when the file can't be parsed.
    pub key: Option<String>,
    /// What is wrong, for people to read.
    pub reason: String,
    /// With `source_ignored`, nothing in the file applies, not even its deny rules. With `value_replaced`, a
    /// restrictive value stands in for the invalid one.
    #[ts(inline)]
    pub effect: Effect,
}

string_enum! {
    pub enum Effect {
        SourceIgnored = "source_ignored",
        ValueIgnored = "value_ignored",
        ValueReplaced = "value_replaced",
    }
}

/// The answer of `matchDeniedModels`.
#[output(export)]
pub struct DeniedModelsMatch {
    /// Whether each model is blocked, in the order asked.
    pub denied: Vec<bool>,
    /// Entries that were ignored, or that block more or less than they seem to.
    pub warnings: Vec<String>,
}
