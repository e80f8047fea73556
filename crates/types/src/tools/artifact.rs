use ts_rs::TS;

use super::artifact_parts::*;
use crate::markers::{JsonObject, True, Unknown};
use crate::shape::NonEmpty;

/// `Artifact`: publishes and manages pages on claude.ai.
#[derive(TS)]
#[ts(optional_fields)]
pub struct ArtifactInput {
    /// Default `publish`.
    action: Option<ArtifactAction>,
    /// The file to publish or upload.
    file_path: Option<String>,
    /// Several files to upload.
    file_paths: Option<NonEmpty<String>>,
    /// The existing artifact to act on.
    url: Option<String>,
    title: Option<String>,
    description: Option<String>,
    label: Option<String>,
    favicon: Option<String>,
    icon: Option<String>,
    limit: Option<f64>,
    page_token: Option<String>,
    search: Option<String>,
    #[ts(optional, type = "'mine' | 'shared' | 'all'")]
    scope: Option<String>,
    prompt: Option<String>,
    force: Option<bool>,
    pin: Option<bool>,
    out_dir: Option<String>,
    asset_id: Option<String>,
    after: Option<String>,
    #[ts(optional, type = "'person'")]
    origin: Option<String>,
    capabilities: Option<JsonObject>,
    /// A version, or `latest`.
    contract: Option<String>,
}

#[derive(TS)]
#[ts(rename_all = "snake_case")]
enum ArtifactAction {
    Publish,
    List,
    Read,
    ListTypes,
    Watch,
    Unwatch,
    Status,
    UploadAsset,
    ListAssets,
    ReadAsset,
    DeleteAsset,
    Pin,
    Unpin,
}

/// The answer to the `action` that was taken.
#[derive(TS)]
#[ts(untagged)]
pub enum ArtifactOutput {
    Published(Box<PublishedArtifact>),
    Listed(ArtifactList),
    #[ts(optional_fields, rename_all = "camelCase")]
    Read {
        read: ArtifactPage,
        owned: Option<bool>,
        artifact_read: Option<ArtifactVersionRead>,
    },
    Watch {
        watch: Box<WatchOutcome>,
    },
    Unwatch {
        unwatch: UnwatchOutcome,
    },
    #[ts(optional_fields)]
    Status {
        watches: Vec<ArtifactWatch>,
        filter_url: Option<String>,
        arms: Option<Vec<WatchAttempt>>,
    },
    #[ts(optional_fields)]
    Upload {
        written: Option<WrittenArtifact>,
        owned: Option<bool>,
        asset_upload: UploadedAsset,
    },
    #[ts(optional_fields)]
    Uploads {
        written: Option<WrittenArtifact>,
        owned: Option<bool>,
        asset_uploads: AssetUploads,
    },
    Assets {
        asset_list: AssetList,
    },
    Download {
        asset_read: DownloadedAsset,
    },
    #[ts(optional_fields)]
    Delete {
        written: Option<WrittenArtifact>,
        owned: Option<bool>,
        asset_delete: DeletedAsset,
    },
    Pin {
        pin: PinOutcome,
    },
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PublishedArtifact {
    url: String,
    path: String,
    #[ts(rename = "artifact_id")]
    artifact_id: Option<String>,
    title: Option<String>,
    version: Option<String>,
    capabilities: Option<Unknown>,
    stored: Option<StoredContract>,
    warnings: Option<Vec<String>>,
    publishes_remaining: Option<u32>,
    publishes_reset_at: Option<f64>,
    contract: Option<String>,
    updated: Option<bool>,
    owned: Option<bool>,
    icon: Option<String>,
    favicon_sent: Option<True>,
    icon_dropped: Option<True>,
    audience: Option<String>,
    #[ts(optional, rename = "folder_audience", type = "'others' | 'unknown'")]
    folder_audience: Option<String>,
    #[ts(rename = "outsiders_invited")]
    outsiders_invited: Option<True>,
    #[ts(rename = "created_this_turn")]
    created_this_turn: Option<True>,
    seq: Option<u32>,
    unchanged: Option<True>,
    live_subscription: Option<String>,
    pinned: Option<bool>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct StoredContract {
    contract: String,
    preferred_contract: Option<String>,
    capabilities: Option<JsonObject>,
    carried: Option<bool>,
    read: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields)]
pub struct ArtifactList {
    artifacts: Vec<ListedArtifact>,
    truncated: Option<bool>,
    total: Option<u32>,
    total_at_least: Option<True>,
    next_page_token: Option<String>,
    pins_enabled: Option<bool>,
    #[ts(optional, type = "'shared' | 'all'")]
    scope: Option<String>,
    external_listed: Option<True>,
    search: Option<ArtifactSearch>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct ListedArtifact {
    title: String,
    url: String,
    favicon: Option<String>,
    updated_at: Option<String>,
    last_viewed_at: Option<String>,
    #[ts(optional, type = "'mine' | 'shared'")]
    rel: Option<String>,
    external: Option<True>,
    #[ts(optional, type = "'editor' | 'commenter' | 'reader' | 'viewer'")]
    role: Option<String>,
    outsiders_may_have_written: Option<True>,
    listed_kind: Option<String>,
    pinned: Option<bool>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct ArtifactSearch {
    text: Option<String>,
    foreign: Option<True>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct ArtifactPage {
    url: String,
    bytes: u32,
    code: u32,
    code_text: String,
    result: String,
    duration_ms: u32,
    title: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields)]
pub struct ArtifactVersionRead {
    slug: String,
    ver: Option<String>,
    #[ts(optional, type = "false")]
    seeded: Option<bool>,
}

#[derive(TS)]
pub struct WrittenArtifact {
    url: String,
}

#[derive(TS)]
#[ts(optional_fields)]
pub struct PinOutcome {
    #[ts(type = "'pin' | 'unpin'")]
    action: String,
    url: String,
    pinned: bool,
    title: Option<String>,
}
