//! What the Artifact tool says of watches and of uploaded files.

use crate::wire::*;

#[wire]
pub struct WatchOutcome {
    url: String,
    watching: bool,
    outcome: String,
    reason: Option<String>,
    durable_skip_reason: Option<String>,
    task_id: Option<String>,
    since: Option<f64>,
    token_expires_at: Option<f64>,
    rail: Option<String>,
    trigger_id: Option<String>,
    durable_since: Option<String>,
    status: Option<u32>,
    detail: Option<String>,
    note: Option<String>,
    events: Option<Vec<String>>,
}

#[wire]
pub struct UnwatchOutcome {
    url: String,
    was_watching: bool,
}

#[wire]
#[serde(untagged)]
pub enum ArtifactWatch {
    Live {
        url: String,
        task_id: String,
        since: f64,
        explicit: bool,
        connected: bool,
        connecting: Option<bool>,
        token_expires_at: f64,
        armed_via: Option<String>,
    },
    Durable {
        url: String,
        #[ts(type = "'durable_wake'")]
        rail: String,
        trigger_id: String,
        since: String,
        events: Option<Vec<String>>,
        restored: Option<bool>,
    },
    Stopped {
        url: String,
        #[ts(type = "'live_stopped'")]
        rail: String,
        since: Option<f64>,
        explicit: Option<bool>,
        armed_via: Option<String>,
        stop_kind: String,
    },
}

#[wire]
pub struct WatchAttempt {
    url: String,
    rail: Option<String>,
    state: String,
    reconnect: Option<bool>,
    failures: Option<u32>,
    max_failures: Option<u32>,
    next_in_s: Option<f64>,
    last_failure: Option<String>,
    reason: Option<String>,
    detail: Option<String>,
    server_message: Option<String>,
    at: Option<f64>,
}

#[wire(flattened)]
pub struct UploadedAsset {
    id: String,
    url: String,
    size_bytes: u32,
    content_type: String,
    sha256: Option<String>,
    file_name: String,
}

#[wire]
pub struct AssetUploads {
    url: String,
    results: NonEmpty<AssetUpload>,
}

#[wire]
#[serde(untagged)]
pub enum AssetUpload {
    Uploaded {
        file_path: String,
        #[ts(type = "'uploaded'")]
        status: String,
        asset: Flat<UploadedAsset>,
    },
    Failed {
        file_path: String,
        #[one_of("failed", "not_attempted")]
        status: UploadFailure,
        reason: String,
        message: String,
        may_be_stored: Option<True>,
    },
}

#[wire]
pub struct AssetList {
    url: String,
    assets: Vec<ListedAsset>,
    usage: AssetUsage,
    next: Option<String>,
    cowritten: Option<True>,
    outside_writer: Option<True>,
}

#[wire]
pub struct ListedAsset {
    id: String,
    url: String,
    content_type: String,
    size_bytes: u32,
    sha256: Option<String>,
    created_at: String,
}

#[wire]
pub struct AssetUsage {
    files: u32,
    bytes: u32,
    max_files: u32,
    max_bytes: u32,
}

#[wire]
pub struct DownloadedAsset {
    id: String,
    path: String,
    size_bytes: u32,
    content_type: String,
    sha256: String,
    cowritten: Option<True>,
    outside_writer: Option<True>,
    public_read: Option<True>,
    foreign: Option<True>,
}

#[wire]
pub struct DeletedAsset {
    id: String,
    deleted: bool,
}
