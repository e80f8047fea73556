//! Tools for the projects and triggers of a claude.ai account.

use crate::wire::*;

/// `Projects`: reads and writes the documents of the session's claude.ai project.
#[wire]
pub struct ProjectsInput {
    method: ProjectMethod,
    /// The document, within the project.
    path: Option<String>,
    /// The text to write.
    content: Option<String>,
    /// A file to write instead.
    local_path: Option<String>,
    present_to_user: Option<bool>,
    /// What to search for.
    query: Option<String>,
    /// How many hits.
    n: Option<f64>,
}

#[wire]
pub enum ProjectMethod {
    #[serde(rename = "project_info")]
    Info,
    #[serde(rename = "project_read")]
    Read,
    #[serde(rename = "project_search")]
    Search,
    #[serde(rename = "project_write")]
    Write,
    #[serde(rename = "project_delete")]
    Delete,
    #[serde(rename = "project_memory_list")]
    MemoryList,
    #[serde(rename = "project_memory_read")]
    MemoryRead,
}

/// The answer to the `method` that was called.
#[wire]
#[serde(tag = "method")]
pub enum ProjectsOutput {
    #[serde(rename = "project_info")]
    Info {
        notice: Option<String>,
        dates_notice: Option<String>,
        name: String,
        description: String,
        instructions: String,
        docs: Vec<ProjectDocument>,
        files: Option<Vec<ProjectFile>>,
        sync_sources: Option<Vec<ProjectSyncSource>>,
        knowledge: ProjectKnowledge,
    },
    #[serde(rename = "project_read")]
    Read {
        notice: Option<String>,
        path: String,
        file_kind: Option<String>,
        content: Option<String>,
        local_file: Option<String>,
        created_at: Nullable<String>,
        updated_at: Option<String>,
        dates_notice: Option<String>,
    },
    #[serde(rename = "project_search")]
    Search { notice: Option<String>, rag: bool, hits: Option<Vec<ProjectHit>>, docs: Option<Vec<String>> },
    #[serde(rename = "project_write")]
    Write {
        notice: Option<String>,
        path: String,
        doc_uuid: String,
        replaced: bool,
        present_to_user: Option<bool>,
        local_path: Option<String>,
    },
    #[serde(rename = "project_delete")]
    Delete { notice: Option<String>, path: String, deleted: bool },
    #[serde(rename = "project_memory_list")]
    MemoryList { notice: Option<String>, files: Vec<ProjectMemory>, truncated: bool },
    #[serde(rename = "project_memory_read")]
    MemoryRead {
        notice: Option<String>,
        path: String,
        content: Option<String>,
        local_file: Option<String>,
        size_bytes: u32,
        updated_at: Nullable<String>,
        truncated: bool,
    },
}

#[wire]
pub struct ProjectDocument {
    path: String,
    created_at: Nullable<String>,
    updated_at: Option<String>,
}

#[wire]
pub struct ProjectFile {
    path: String,
    file_kind: String,
    created_at: Nullable<String>,
}

#[wire]
pub struct ProjectSyncSource {
    r#type: Nullable<String>,
    config: JsonObject,
}

#[wire]
pub struct ProjectKnowledge {
    knowledge_size: u32,
    max_knowledge_size: u32,
}

#[wire]
pub struct ProjectHit {
    name: Option<String>,
    doc_uuid: Option<String>,
    text: Option<String>,
    updated_at: Option<String>,
    image_attached: Option<bool>,
    page: Option<u32>,
}

#[wire]
pub struct ProjectMemory {
    path: String,
    size_bytes: u32,
    updated_at: Nullable<String>,
    truncated: bool,
}

/// `RemoteTrigger`: manages the triggers that start sessions in the cloud.
#[wire]
pub struct RemoteTriggerInput {
    action: TriggerAction,
    trigger_id: Option<String>,
    /// The run whose log is wanted.
    session_id: Option<String>,
    /// From the page before.
    cursor: Option<String>,
    /// The request, for `create`, `update` and `run`.
    body: Option<JsonObject>,
}

#[wire]
#[serde(rename_all = "snake_case")]
pub enum TriggerAction {
    List,
    Get,
    Create,
    Update,
    Run,
    CreateWebhookTrigger,
    ListRuns,
    GetRunLog,
}

#[wire]
pub struct RemoteTriggerOutput {
    /// The HTTP status.
    status: u32,
    /// The body of the response.
    json: String,
    summary: Option<String>,
}
