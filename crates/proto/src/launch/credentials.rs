//! Sees to it that the app's credential is the one used, and on request that the agent's commands can't read it.

use types::json::{Json, Object};
use types::options::Options;

use super::environment::{Variables, is_on};
use super::{Host, Mode};

const OAUTH_TOKEN: &str = "CLAUDE_CODE_OAUTH_TOKEN";
/// Ways to sign in to the same API. Given several, the CLI picks one or sends them all.
const RIVALS: [&str; 3] = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", OAUTH_TOKEN];
const OTHER_SECRETS: [&str; 4] = [
    "ANTHROPIC_CUSTOM_HEADERS",
    "ANTHROPIC_AWS_API_KEY",
    "ANTHROPIC_FOUNDRY_API_KEY",
    "AWS_BEARER_TOKEN_BEDROCK",
];
/// With one of these, the CLI goes to another provider and uses none of the rivals.
const PROVIDERS: [&str; 3] = ["CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"];
const AWS_KEYS: [&str; 3] = ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"];
/// The secrets that the CLI can read from a descriptor, and the variable that says from which.
const BY_DESCRIPTOR: [(&str, &str); 2] = [
    ("ANTHROPIC_API_KEY", "CLAUDE_CODE_API_KEY_FILE_DESCRIPTOR"),
    (OAUTH_TOKEN, "CLAUDE_CODE_OAUTH_TOKEN_FILE_DESCRIPTOR"),
];
/// Has the CLI keep its secrets from the programs that it starts, and ignore what any settings say about providers.
const MANAGED_BY_HOST: &str = "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST";

#[derive(Default)]
pub struct Credentials {
    /// The settings that keep those of the user's files from taking the place of the app's.
    pub pins: Object,
    /// For descriptor 3.
    pub secret: Option<String>,
}

impl Credentials {
    pub fn pinned_variables(&self) -> Vec<String> {
        let Some(Json::Object(variables)) = self.pins.get("env".as_bytes()) else { return Vec::new() };
        variables.keys().map(ToString::to_string).collect()
    }
}

/// `settings` are the inline settings, which outrank both the environment and the files.
pub fn settle(options: &Options, host: &Host, env: &mut Variables, settings: &mut Object) -> Credentials {
    let has_helper = settings.contains_key("apiKeyHelper".as_bytes());
    let mut none = Json::Null;
    let inline = settings.get_mut("env".as_bytes()).unwrap_or(&mut none);
    // What equals the host's own variable was most likely copied along with all the others.
    let given = options.env.iter().flat_map(|env| env.iter());
    let mut own = Vec::from_iter(
        given
            .filter(|(name, value)| is_about_provider(name) && host.env.get(*name) != Some(value))
            .filter(|(_, value)| !value.0.is_empty())
            .map(|(name, value)| (name.as_str(), value.0.as_str())),
    );
    let is_inline = |name: &str| matches!(inline.get(name), Some(Json::String(text)) if !text.is_empty());
    let is_own = |name: &str| is_inline(name) || own.iter().any(|(own, _)| *own == name);
    let signs_in = has_helper || RIVALS.into_iter().any(is_own);
    if signs_in {
        RIVALS.into_iter().filter(|name| !is_own(name)).for_each(|name| env.remove(name));
    }

    let mut secret = None;
    if options.hide_credentials == Some(true) {
        secret = hide(env, inline, types::os() != "windows" && options.spawn_claude_code_process.is_none());
        own.retain(|(name, _)| !is_secret(name));
    }
    if signs_in || secret.is_some() {
        let unset = RIVALS.into_iter().chain(PROVIDERS).filter(|name| env.filled(name).is_none());
        own.extend(unset.map(|name| (name, "")));
    }
    // A claim may bring a token of its own.
    own.retain(|(name, _)| host.mode != Mode::Prewarm || *name != OAUTH_TOKEN);
    if own.is_empty() || env.get(MANAGED_BY_HOST).is_some_and(is_on) {
        return Credentials { secret, ..Credentials::default() };
    }
    let variables = own.into_iter().map(|(name, value)| (name, Json::String(value.into())));
    let helper = signs_in.then(|| ("apiKeyHelper".into(), Json::String("".into())));
    let mut pins = [("env".into(), variables.collect())].into_iter().chain(helper).collect();
    yield_to(&mut pins, settings);
    Credentials { pins, secret }
}

/// A descriptor keeps a secret out of the CLI's own environment too, which `/proc` shows to its commands.
fn hide(env: &mut Variables, inline: &mut Json, has_descriptor: bool) -> Option<String> {
    // The CLI may be about to ignore these in settings.
    if let Json::Object(variables) = inline {
        variables.retain(|name, value| {
            let name = name.lossy();
            if ["ANTHROPIC_", "AWS_", "CLOUD_ML_"].iter().any(|it| name.starts_with(it))
                || is_about_provider(&name)
            {
                let text = if let Json::String(text) = value { text.to_string() } else { value.to_string() };
                env.set(&name, &text);
            }
            !is_secret(&name)
        });
    }
    let mut candidates = BY_DESCRIPTOR.into_iter().filter(|_| has_descriptor);
    let secret = candidates.find_map(|(name, pointer)| {
        let secret = env.filled(name)?.to_owned();
        env.remove(name);
        env.set(pointer, "3");
        Some(secret)
    });
    if RIVALS.iter().chain(&OTHER_SECRETS).any(|name| env.filled(name).is_some()) {
        env.set(MANAGED_BY_HOST, "1");
    }
    secret
}

fn is_secret(name: &str) -> bool {
    RIVALS.contains(&name) || OTHER_SECRETS.contains(&name)
}

/// Whether a variable says where requests go, or who pays for them.
fn is_about_provider(name: &str) -> bool {
    let is_endpoint = name.starts_with("ANTHROPIC_") && name.ends_with("_BASE_URL");
    is_endpoint || is_secret(name) || PROVIDERS.contains(&name) || AWS_KEYS.contains(&name)
}

/// Drops the pins that would take the place of the app's own settings.
fn yield_to(pins: &mut Object, settings: &Object) {
    pins.retain(|key, pin| match (pin, settings.get(key)) {
        (Json::Object(variables), Some(Json::Object(own))) => {
            yield_to(variables, own);
            true
        }
        (_, own) => own.is_none(),
    });
}

/// Adds the pins to the inline settings.
pub fn pin(settings: &mut Object, pins: Object) {
    for (key, value) in pins {
        match (settings.get_mut(&key), value) {
            (Some(Json::Object(own)), Json::Object(more)) => own.extend(more),
            (_, value) => _ = settings.insert(key, value),
        }
    }
}
