use super::rules::{AllowRule, Rule};
use super::{DISABLE, Disable};
use crate::shape::{Trait::*, *};

const LOCKED_RULES: &[&str] = &["allowManagedPermissionRulesOnly"];
const GRANTS: &[&str] = &["allow", "additionalDirectories", "defaultMode"];

literals! {
    DefaultMode = "acceptEdits" | "auto" | "bypassPermissions" | "default" | "dontAsk" | "plan";
}

objects! {
    pub struct PermissionKeys {
        /// Which tool calls are allowed, refused or asked about.
        permissions: Option<PermissionSettings> => [Salvaged],
        /// Managed only: ignore everyone else's permission rules, `allowedTools` included.
        allow_managed_permission_rules_only: Option<bool> => [ManagedOnly, Lock(TRUE), FromParentAs(TRUE)],
        /// Forbids the `auto` mode.
        disable_auto_mode: Option<Disable> => [Lock(DISABLE), FromParent],
        /// Guidance for the model that judges calls in `auto` mode.
        auto_mode: Option<AutoModeSettings> => [NotFromRepo, Salvaged],
        /// Let `auto` mode judge calls while planning. Default `true`.
        use_auto_mode_during_plan: Option<bool> => [NotFromProject, Lock(FALSE), Prevails(FALSE)],
        /// The user has accepted the warning about `auto` mode.
        skip_auto_permission_prompt: Option<bool> => [NotFromRepo, Lock(FALSE)],
        /// The user has accepted the warning about `bypassPermissions`.
        skip_dangerous_mode_permission_prompt: Option<bool> => [NotFromProject, Lock(FALSE)],
    }

    struct PermissionSettings {
        /// Calls that need no approval, as rules such as `Read` or `Bash(npm test:*)`.
        allow: Option<Vec<Lenient<AllowRule>>> => [FromParent, ClosedToParentBy(LOCKED_RULES)],
        /// Calls that are refused. Outranks `ask`.
        deny: Option<Vec<Lenient<Rule>>> => [Limits(GRANTS), FromParent],
        /// Calls that always need approval. Outranks `allow`.
        ask: Option<Vec<Lenient<Rule>>> => [Limits(GRANTS), FromParent],
        /// The mode that a session starts in.
        default_mode: Option<DefaultMode> => [FailsTo(r#""default""#), TopAdminOnly, NullIsUnsetIfManaged],
        /// Forbids the `bypassPermissions` mode.
        disable_bypass_permissions_mode: Option<Disable> => [Lock(DISABLE), FromParent],
        /// Forbids the `auto` mode.
        disable_auto_mode: Option<Disable> => [Lock(DISABLE), FromParent],
        /// Folders to treat like the working directory.
        additional_directories: Option<Vec<String>> => [Salvaged, FromParent, ClosedToParentBy(LOCKED_RULES)],
        /// Keep the file tools from reading anywhere else, whatever the mode and the rules say.
        block_reads_outside_working_directories: Option<bool> => [Lock(TRUE), FromParentAs(TRUE)],
        /// Keep the file tools from writing anywhere else, whatever the mode and the rules say.
        block_writes_outside_working_directories: Option<bool> => [Lock(TRUE), FromParentAs(TRUE)],
        /// `settings` option only: absolute paths that `blockReadsOutsideWorkingDirectories` passes over.
        block_reads_exempt_paths: Option<Lenient<Vec<Lenient<String>>>>,
        /// `settings` option only: working directories at which no symbolic link is followed.
        working_directories_as_given: Option<Lenient<Vec<Lenient<String>>>>,
        /// `settings` option only: absolute paths that count as outside the working directory that holds them.
        working_directories_exclude: Option<Lenient<Vec<Lenient<String>>>>,
        /// Refuse whatever would need approval. `canUseTool` is not called either.
        deny_instead_of_prompting: Option<bool> => [Lock(TRUE), FromParentAs(TRUE)],
        /// Managed only: let sites in the managed `allow` rules past a managed `ask` rule on WebFetch.
        web_fetch_allow_rules_skip_ask: Option<bool> => [Lock(FALSE)],
        ..others: AnyKeys,
    }

    /// In each list, `$defaults` stands for the built-in entries.
    struct AutoModeSettings {
        /// What to let through.
        allow: Option<Vec<String>> => [Salvaged],
        /// What to refuse unless the user asked for it.
        soft_deny as "soft_deny": Option<Vec<String>> => [Salvaged, Limits(&["allow"])],
        /// What to refuse even if the user asked for it.
        hard_deny as "hard_deny": Option<Vec<String>> => [Salvaged, Limits(&["allow"])],
        /// Facts about the surroundings, such as which hosts are yours.
        environment: Option<Vec<String>> => [Salvaged],
        /// Judge every shell command, even one that a rule allows.
        classify_all_shell: Option<bool> => [Lock(TRUE)],
    }
}
