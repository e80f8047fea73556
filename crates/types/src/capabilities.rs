//! What a session has to work with: its account, models, commands and subagents.

use crate::wire::*;

/// The account that the session runs under. With a cloud provider, only `apiProvider` is known.
#[wire(export, camelCase)]
pub struct AccountInfo {
    email: Option<String>,
    organization: Option<String>,
    subscription_type: Option<String>,
    token_source: Option<String>,
    api_key_source: Option<String>,
    /// Who serves the model. `firstParty` is Anthropic's own API.
    api_provider: Option<ApiProvider>,
}

#[wire(camelCase)]
pub enum ApiProvider {
    FirstParty,
    Bedrock,
    Vertex,
    Foundry,
    AnthropicAws,
    AnthropicGoogleCloud,
    Mantle,
    Gateway,
}

/// Where the API key was found.
#[wire(export, camelCase)]
pub enum ApiKeySource {
    #[serde(rename = "ANTHROPIC_API_KEY")]
    AnthropicApiKey,
    ApiKeyHelper,
    #[serde(rename = "/login managed key")]
    LoginManagedKey,
    None,
    User,
    Project,
    Org,
    Temporary,
    Oauth,
}

/// A model that the session can switch to.
#[wire(export, camelCase)]
pub struct ModelInfo {
    /// What to pass as `model`. It may be an alias.
    value: String,
    /// The full id behind `value`.
    resolved_model: Option<String>,
    display_name: String,
    description: String,
    supports_effort: Option<bool>,
    #[ts(as = "Option<Vec<crate::options::EffortLevel>>")]
    supported_effort_levels: Option<Vec<Effort>>,
    /// Whether the model can choose for itself how much to think.
    supports_adaptive_thinking: Option<bool>,
    supports_fast_mode: Option<bool>,
    supports_auto_mode: Option<bool>,
}

/// A command or skill that a prompt can invoke as `/name`.
#[wire(export, camelCase)]
pub struct SlashCommand {
    /// The name, with no slash.
    name: String,
    description: String,
    /// A placeholder for its arguments, such as `<file>`.
    argument_hint: String,
    aliases: Option<Vec<String>>,
    /// It ships with Claude Code.
    builtin: Option<bool>,
}

/// A subagent that the model can delegate to.
#[wire(export)]
pub struct AgentInfo {
    name: String,
    /// Tells the model when to pick it.
    description: String,
    /// An alias, a model id or `inherit`.
    model: Option<String>,
}

/// Whether fast mode is in use. It pauses in `cooldown` after a rate limit.
#[wire(export)]
pub enum FastModeState {
    Off,
    Cooldown,
    On,
}

/// What stands in the way of fast mode.
#[wire(export)]
pub enum FastModeDisabledReason {
    Free,
    Preference,
    ExtraUsageDisabled,
    NetworkError,
    Unknown,
    NotFirstParty,
    DisabledByEnv,
    ModelNotAllowed,
    SdkOptInRequired,
    Pending,
}

#[wire]
pub enum Effort {
    Low,
    Medium,
    High,
    Xhigh,
    Max,
}
