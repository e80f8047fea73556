//! Tools that read the web.

use super::ArtifactVersionRead;
use crate::wire::*;

/// `WebFetch`: fetches a page and has a model answer a question about it.
#[wire(export)]
pub struct WebFetchInput {
    url: String,
    /// What to find out from the page.
    prompt: String,
    /// How many characters of a long page to skip.
    offset: Option<f64>,
}

#[wire(export, camelCase)]
pub struct WebFetchOutput {
    bytes: u32,
    /// The HTTP status.
    code: u32,
    code_text: String,
    /// The answer to `prompt`.
    result: String,
    duration_ms: u32,
    url: String,
    /// Set if the page is an artifact.
    artifact_read: Option<ArtifactVersionRead>,
}

/// `WebSearch`: searches the web.
#[wire(export)]
pub struct WebSearchInput {
    query: String,
    /// Only results from these.
    allowed_domains: Option<Vec<String>>,
    /// No results from these.
    blocked_domains: Option<Vec<String>>,
}

#[wire(export, camelCase)]
pub struct WebSearchOutput {
    query: String,
    /// The hits of each search, with the model's remarks between them.
    results: Vec<WebSearchResult>,
    duration_seconds: f64,
    search_count: Option<u32>,
}

#[wire]
#[serde(untagged)]
pub enum WebSearchResult {
    Hits { tool_use_id: String, content: Vec<WebSearchHit> },
    Remark(String),
}

#[wire]
pub struct WebSearchHit {
    title: String,
    url: String,
    /// Text from the page. Only PostToolUse hooks get it.
    snippet: Option<String>,
}
