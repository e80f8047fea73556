//! Tools for the projects and triggers of a claude.ai account.

use ts_rs::TS;

use crate::markers::{JsonObject, Nullable};

/// `Projects`: reads and writes the documents of the session's claude.ai project.
#[derive(TS)]
#[ts(optional_fields)]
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

#[derive(TS)]
enum ProjectMethod {
    #[ts(rename = "project_info")]
    Info,
    #[ts(rename = "project_read")]
    Read,
    #[ts(rename = "project_search")]
    Search,
    #[ts(rename = "project_write")]
    Write,
    #[ts(rename = "project_delete")]
    Delete,
    #[ts(rename = "project_memory_list")]
    MemoryList,
    #[ts(rename = "project_memory_read")]
    MemoryRead,
}

/// The answer to the `method` that was called.
#[derive(TS)]
#[ts(tag = "method")]
pub enum ProjectsOutput {
    #[ts(optional_fields, rename = "project_info")]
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
    #[ts(optional_fields, rename = "project_read")]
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
    #[ts(optional_fields, rename = "project_search")]
    Search { notice: Option<String>, rag: bool, hits: Option<Vec<ProjectHit>>, docs: Option<Vec<String>> },
    #[ts(optional_fields, rename = "project_write")]
    Write {
        notice: Option<String>,
        path: String,
        doc_uuid: String,
        replaced: bool,
        present_to_user: Option<bool>,
        local_path: Option<String>,
    },
    #[ts(optional_fields, rename = "project_delete")]
    Delete { notice: Option<String>, path: String, deleted: bool },
    #[ts(optional_fields, rename = "project_memory_list")]
    MemoryList { notice: Option<String>, files: Vec<ProjectMemory>, truncated: bool },
    #[ts(optional_fields, rename = "project_memory_read")]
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

#[derive(TS)]
#[ts(optional_fields)]
pub struct ProjectDocument {
    path: String,
    created_at: Nullable<String>,
    updated_at: Option<String>,
}

#[derive(TS)]
pub struct ProjectFile {
    path: String,
    file_kind: String,
    created_at: Nullable<String>,
}

#[derive(TS)]
pub struct ProjectSyncSource {
    r#type: Nullable<String>,
    config: JsonObject,
}

#[derive(TS)]
pub struct ProjectKnowledge {
    knowledge_size: u32,
    max_knowledge_size: u32,
}

#[derive(TS)]
#[ts(optional_fields)]
pub struct ProjectHit {
    name: Option<String>,
    doc_uuid: Option<String>,
    text: Option<String>,
    updated_at: Option<String>,
    image_attached: Option<bool>,
    page: Option<u32>,
}

#[derive(TS)]
pub struct ProjectMemory {
    path: String,
    size_bytes: u32,
    updated_at: Nullable<String>,
    truncated: bool,
}

/// `RemoteTrigger`: manages the triggers that start sessions in the cloud.
#[derive(TS)]
#[ts(optional_fields)]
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

#[derive(TS)]
#[ts(rename_all = "snake_case")]
enum TriggerAction {
    List,
    Get,
    Create,
    Update,
    Run,
    CreateWebhookTrigger,
    ListRuns,
    GetRunLog,
}

#[derive(TS)]
#[ts(optional_fields)]
pub struct RemoteTriggerOutput {
    /// The HTTP status.
    status: u32,
    /// The body of the response.
    json: String,
    summary: Option<String>,
}
