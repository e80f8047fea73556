//! What the Artifact tool says of watches and of uploaded files.

use ts_rs::TS;

use crate::markers::True;
use crate::shape::NonEmpty;

#[derive(TS)]
#[ts(optional_fields)]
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

#[derive(TS)]
pub struct UnwatchOutcome {
    url: String,
    was_watching: bool,
}

#[derive(TS)]
#[ts(untagged)]
pub enum ArtifactWatch {
    #[ts(optional_fields)]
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
    #[ts(optional_fields)]
    Durable {
        url: String,
        #[ts(type = "'durable_wake'")]
        rail: String,
        trigger_id: String,
        since: String,
        events: Option<Vec<String>>,
        restored: Option<bool>,
    },
    #[ts(optional_fields)]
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

#[derive(TS)]
#[ts(optional_fields)]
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

#[derive(TS)]
#[ts(optional_fields)]
pub struct UploadedAsset {
    id: String,
    url: String,
    size_bytes: u32,
    content_type: String,
    sha256: Option<String>,
    file_name: String,
}

#[derive(TS)]
pub struct AssetUploads {
    url: String,
    results: NonEmpty<AssetUpload>,
}

#[derive(TS)]
#[ts(untagged)]
enum AssetUpload {
    Uploaded {
        file_path: String,
        #[ts(type = "'uploaded'")]
        status: String,
        #[ts(flatten)]
        asset: UploadedAsset,
    },
    #[ts(optional_fields)]
    Failed {
        file_path: String,
        #[ts(type = "'failed' | 'not_attempted'")]
        status: String,
        reason: String,
        message: String,
        may_be_stored: Option<True>,
    },
}

#[derive(TS)]
#[ts(optional_fields)]
pub struct AssetList {
    url: String,
    assets: Vec<ListedAsset>,
    usage: AssetUsage,
    next: Option<String>,
    cowritten: Option<True>,
    outside_writer: Option<True>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct ListedAsset {
    id: String,
    url: String,
    content_type: String,
    size_bytes: u32,
    sha256: Option<String>,
    created_at: String,
}

#[derive(TS)]
struct AssetUsage {
    files: u32,
    bytes: u32,
    max_files: u32,
    max_bytes: u32,
}

#[derive(TS)]
#[ts(optional_fields)]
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

#[derive(TS)]
pub struct DeletedAsset {
    id: String,
    deleted: bool,
}
