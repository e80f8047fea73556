//! The sandbox that confines Bash commands.

mod credentials;
mod filesystem;
mod network;

use credentials::SandboxCredentialsConfig;
use filesystem::SandboxFilesystem;
pub use filesystem::{SandboxPathAsk, SandboxPathDeny};
use network::SandboxNetwork;
pub use network::SandboxRequestRule;

use super::shape::{Trait::*, *};

super::exports![
    SandboxSettings,
    SandboxNetworkConfig,
    SandboxFilesystemConfig,
    SandboxCredentialsConfig,
    SandboxIgnoreViolations,
];

/// One string or several, as a settings file has them. The `sandbox` option also admits an empty list.
pub type OneOrMore = Either<String, NonEmpty<String>>;

#[cfg(test)]
pub use options::*;

#[cfg(test)]
mod options {
    use ts_rs::TS;

    use super::*;

    type Strings = Either<String, Vec<String>>;

    /// Confines the commands that Bash runs. Linux needs `bubblewrap` and `socat` on the `PATH`.
    #[derive(TS)]
    pub struct SandboxSettings(Sandbox<Strings>);

    /// What sandboxed commands may connect to.
    #[derive(TS)]
    pub struct SandboxNetworkConfig(SandboxNetwork<Strings>);

    /// What sandboxed commands may read and write.
    #[derive(TS)]
    pub struct SandboxFilesystemConfig(SandboxFilesystem<Strings>);

    /// For each command pattern, or `*` for all, the paths whose violations go unreported.
    #[derive(TS)]
    pub struct SandboxIgnoreViolations(Map<Vec<String>>);
}

const SANDBOX_USER: &str = r#""sandboxuser""#;

literals! {
    SandboxLimits = "all" | "network";
}

scalars! {
    AbsolutePath as "string" = Text("an absolute path", |path| path.starts_with('/'));
}

objects! {
    pub struct Sandbox<Strings> {
        /// Turns the sandbox on. Default `false`.
        enabled: Option<bool> => [FailsTo(TRUE), FromParentAs(TRUE), Strict(TRUE), Quotable, NullIsUnsetIfManaged],
        /// Refuse to start when the sandbox can't, instead of running commands unconfined.
        /// The `sandbox` option turns this on unless you set it; a settings file does not.
        fail_if_unavailable: Option<bool> => [FromParentAs(TRUE), Strict(TRUE), Quotable],
        /// Skip the permission check for commands that will run confined. Deny rules still apply. Default `false`.
        auto_allow_bash_if_sandboxed: Option<bool> => [Lock(FALSE), FromParentAs(FALSE)],
        /// Whether the model may ask to leave the sandbox with `dangerouslyDisableSandbox`. Default `true`.
        allow_unsandboxed_commands: Option<bool> => [Lock(FALSE), FromParentAs(FALSE)],
        /// What commands may connect to.
        network: Option<SandboxNetwork<Strings>> => [Salvaged],
        /// What commands may read and write.
        filesystem: Option<SandboxFilesystem<Strings>> => [Salvaged],
        /// Secrets to hide from commands.
        credentials: Option<SandboxCredentialsConfig> => [Salvaged],
        /// For each command pattern, or `*` for all, the paths whose violations go unreported.
        ignore_violations: Option<Map<Vec<String>>>,
        /// Linux: do without a private `/proc`, as an unprivileged container must. Commands then see the host's.
        enable_weaker_nested_sandbox: Option<bool> => [Lock(FALSE), FromParentAs(FALSE)],
        /// Linux: let commands make user namespaces, as Chromium does. This weakens the sandbox badly.
        allow_nested_user_namespaces: Option<bool> => [Lock(FALSE), FromParentAs(FALSE)],
        /// macOS: let commands clone or create a git repository in or just below the working directory.
        allow_new_repositories: Option<bool> => [NotFromRepo, Lock(FALSE), FromParentAs(FALSE)],
        /// macOS: open the system's trust service, which Go programs need behind an intercepting proxy.
        /// Data could leak through it.
        enable_weaker_network_isolation: Option<bool> => [Lock(FALSE), FromParentAs(FALSE)],
        /// macOS: let `open` and `osascript` work. Commands can then start unconfined applications.
        allow_apple_events: Option<bool> => [NotFromRepo, Lock(FALSE), FromParentAs(FALSE)],
        /// `network` (macOS) confines connections and leaves most files open. Default `all`.
        limits: Option<SandboxLimits> => [Otherwise(r#""all""#), Lock(r#""all""#), FromParentAs(r#""all""#)],
        /// Commands that run unconfined, written like Bash rules. Every part of a pipeline must match one.
        excluded_commands: Option<Vec<String>> => [Salvaged],
        /// Managed only: ignore everyone else's `excludedCommands`.
        allow_managed_excluded_commands_only: Option<bool> => [ManagedOnly, Lock(TRUE), FromParentAs(TRUE)],
        /// Another ripgrep than the bundled one.
        ripgrep: Option<RipgrepCommand> => [NotFromRepo, ReplacedAmongManaged],
        /// Managed only: where `bwrap` is, if not on the `PATH`.
        bwrap_path: Option<Lenient<AbsolutePath>> => [ManagedOnly],
        /// Managed only: where `socat` is, if not on the `PATH`.
        socat_path: Option<Lenient<AbsolutePath>> => [ManagedOnly],
        // The CLI keeps this, which the official declarations leave out.
        #[ts(skip)]
        windows: Option<Lenient<WindowsSandbox>> => [Salvaged],
        ..others: AnyKeys,
    }

    struct WindowsSandbox {
        backend: Option<Lenient<String>> => [Lock(SANDBOX_USER), FromParentAs(SANDBOX_USER)],
        ..others: AnyKeys,
    }

    struct RipgrepCommand {
        command: String,
        args: Option<Vec<String>>,
    }
}
