//! Signing in, updating, and how managed sources combine.

use crate::shape::{Trait::*, *};

literals! {
    LoginMethod = "claudeai" | "console" | "gateway";
    Provider = "anthropic" | "customEndpoint" | "bedrock" | "vertex" | "foundry" | "anthropicAws" | "mantle" | "gateway";
    Combination = "first-wins" | "merge";
    ReleaseChannel = "latest" | "stable" | "rc";
}

scalars! {
    HelperTimeout as "number" = Number("a whole number, 1000 or more", |n| is_whole(n) && n >= 1e3);
    HelperInterval as "number" = Number("0, or a whole number from 60000", |n| n == 0.0 || is_whole(n) && n >= 6e4);
}

objects! {
    pub struct AccessKeys {
        /// A command that prints the API key.
        api_key_helper: Option<String> => [TopAdminOnly],
        /// A command that prints headers for model requests, as a JSON object.
        custom_headers_helper: Option<String> => [NotFromRepo, TopAdminOnly],
        /// A command that prints the value of `Proxy-Authorization`.
        proxy_auth_helper: Option<String> => [TopAdminOnly],
        /// A command that prints headers for OpenTelemetry exports.
        otel_headers_helper: Option<String> => [TopAdminOnly],
        /// A command that prints AWS credentials.
        aws_credential_export: Option<String> => [TopAdminOnly],
        /// A command that signs in to AWS again.
        aws_auth_refresh: Option<String> => [TopAdminOnly],
        /// A command that signs in to Google Cloud again.
        gcp_auth_refresh: Option<String> => [TopAdminOnly],
        /// A launcher to start the CLI's background processes through.
        process_wrapper: Option<String> => [NotFromRepo],

        /// The only way to sign in.
        force_login_method: Option<Lenient<LoginMethod>> => [TopAdminOnly],
        /// The gateway to sign in to.
        force_login_gateway_url: Option<Lenient<Filled>> => [NotFromRepo, TopAdminOnly],
        /// The organizations that an account must belong to one of.
        force_login_org_uuid as "forceLoginOrgUUID": Option<Either<String, Vec<String>>>
            => [FailsTo(EMPTY), FromParent, ReplacedAmongManaged, TopAdminOnly],
        /// Managed only: on a self-hosted runner, let a nested CLI use the runner's model access all the same.
        allow_nested_model_access_under_force_login: Option<bool> => [ManagedOnly, TopAdminOnly],
        /// Managed only: public IPv4 blocks, in CIDR form, that are your internal network.
        gateway_internal_networks: Option<Lenient<Vec<String>>> => [ManagedOnly, FailsTo(r#"["(unreadable)"]"#), TopAdminOnly],
        /// Managed only: the OpenID Connect provider whose tokens your gateway takes.
        inference_idp_oidc: Option<Lenient<AnyKeys>> => [ManagedOnly, TopAdminOnly],
        /// Managed only: the services that model requests may go to.
        allowed_providers: Option<Lenient<Vec<Lenient<Provider>>>>
            => [ManagedOnly, FailsTo(EMPTY), FromParent, ReplacedAmongManaged],
        /// The claude.ai project that usage is reported under.
        attribution_project: Option<String>,
        /// Managed only: the organization's default for `attributionProject`.
        attribution_project_policy: Option<Lenient<AttributionProjectPolicy>> => [ManagedOnly],

        /// Managed only: a program that works out the managed settings at each start.
        policy_helper: Option<Lenient<PolicyHelper>> => [ManagedOnly, TopAdminOnly],
        /// Managed only: `merge` lets the `managedSettings` option add to these settings.
        parent_settings_behavior: Option<Combination> => [ManagedOnly, TopAdminOnly],
        /// Managed only: `merge` takes in the lower managed sources, which are otherwise ignored.
        managed_sources_behavior: Option<Combination> => [ManagedOnly],
        /// Managed only: don't start without fresh settings from the server.
        force_remote_settings_refresh: Option<bool> => [ManagedOnly],
        /// Managed only, on Windows: apply these settings inside WSL too.
        wsl_inherits_windows_settings: Option<bool> => [ManagedOnly, Quotable],

        /// Which releases to update to.
        auto_updates_channel: Option<ReleaseChannel>,
        /// Never update to a version below this.
        minimum_version: Option<String>,
        /// Managed only: an older CLI refuses to start.
        required_minimum_version: Option<String> => [ManagedOnly],
        /// Managed only: a newer CLI refuses to start.
        required_maximum_version: Option<String> => [ManagedOnly],
        /// Managed only: Anthropic's mirror to download releases from.
        downloads_mirror_url: Option<String> => [ManagedOnly],
    }

    struct AttributionProjectPolicy {
        default: Option<String>,
    }

    struct PolicyHelper {
        /// Absolute.
        path: Filled,
        timeout_ms: Option<HelperTimeout>,
        /// How often to run it again. 0 is never.
        refresh_interval_ms: Option<HelperInterval>,
    }
}
