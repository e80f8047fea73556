//! The `Artifact` tool.

use super::*;
use crate::wire::*;

/// `Artifact`: publishes and manages pages on claude.ai.
#[wire(export)]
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
    #[one_of("mine", "shared", "all")]
    scope: Option<ArtifactScope>,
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

#[wire]
pub enum ArtifactAction {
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
#[wire(export)]
#[serde(untagged)]
pub enum ArtifactOutput {
    Published(Box<PublishedArtifact>),
    Listed(ArtifactList),
    #[serde(rename_all = "camelCase")]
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
    Status {
        watches: Vec<ArtifactWatch>,
        filter_url: Option<String>,
        arms: Option<Vec<WatchAttempt>>,
    },
    Upload {
        written: Option<WrittenArtifact>,
        owned: Option<bool>,
        asset_upload: UploadedAsset,
    },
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
    Delete {
        written: Option<WrittenArtifact>,
        owned: Option<bool>,
        asset_delete: DeletedAsset,
    },
    Pin {
        pin: PinOutcome,
    },
}

#[wire(camelCase)]
pub struct PublishedArtifact {
    url: String,
    path: String,
    #[serde(rename = "artifact_id")]
    artifact_id: Option<String>,
    title: Option<String>,
    version: Option<String>,
    capabilities: Option<Value>,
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
    #[serde(rename = "folder_audience")]
    #[one_of("others", "unknown")]
    folder_audience: Option<FolderAudience>,
    #[serde(rename = "outsiders_invited")]
    outsiders_invited: Option<True>,
    #[serde(rename = "created_this_turn")]
    created_this_turn: Option<True>,
    seq: Option<u32>,
    unchanged: Option<True>,
    live_subscription: Option<String>,
    pinned: Option<bool>,
}

#[wire(camelCase)]
pub struct StoredContract {
    contract: String,
    preferred_contract: Option<String>,
    capabilities: Option<JsonObject>,
    carried: Option<bool>,
    read: Option<String>,
}

#[wire]
pub struct ArtifactList {
    artifacts: Vec<ListedArtifact>,
    truncated: Option<bool>,
    total: Option<u32>,
    total_at_least: Option<True>,
    next_page_token: Option<String>,
    pins_enabled: Option<bool>,
    #[one_of("shared", "all")]
    scope: Option<ListedScope>,
    external_listed: Option<True>,
    search: Option<ArtifactSearch>,
}

#[wire(camelCase)]
pub struct ListedArtifact {
    title: String,
    url: String,
    favicon: Option<String>,
    updated_at: Option<String>,
    last_viewed_at: Option<String>,
    #[one_of("mine", "shared")]
    rel: Option<ArtifactRelation>,
    external: Option<True>,
    #[one_of("editor", "commenter", "reader", "viewer")]
    role: Option<ArtifactRole>,
    outsiders_may_have_written: Option<True>,
    listed_kind: Option<String>,
    pinned: Option<bool>,
}

#[wire]
pub struct ArtifactSearch {
    text: Option<String>,
    foreign: Option<True>,
}

#[wire(camelCase)]
pub struct ArtifactPage {
    url: String,
    bytes: u32,
    code: u32,
    code_text: String,
    result: String,
    duration_ms: u32,
    title: Option<String>,
}

#[wire]
pub struct ArtifactVersionRead {
    slug: String,
    ver: Option<String>,
    #[ts(optional, type = "false")]
    seeded: Option<bool>,
}

#[wire]
pub struct WrittenArtifact {
    url: String,
}

#[wire]
pub struct PinOutcome {
    #[one_of("pin", "unpin")]
    action: PinAction,
    url: String,
    pinned: bool,
    title: Option<String>,
}
