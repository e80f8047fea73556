//! Tools for the projects and triggers of a claude.ai account.

use crate::wire::*;

/// `Projects`: reads and writes the documents of the session's claude.ai project.
#[wire(export)]
pub struct ProjectsInput {
    #[one_of(
        "project_info",
        "project_read",
        "project_search",
        "project_write",
        "project_delete",
        "project_memory_list",
        "project_memory_read"
    )]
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

/// The answer to the `method` that was called.
#[wire(export)]
#[serde(tag = "method", rename_all = "snake_case")]
pub enum ProjectsOutput {
    ProjectInfo {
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
    ProjectRead {
        notice: Option<String>,
        path: String,
        file_kind: Option<String>,
        content: Option<String>,
        local_file: Option<String>,
        created_at: Nullable<String>,
        updated_at: Option<String>,
        dates_notice: Option<String>,
    },
    ProjectSearch {
        notice: Option<String>,
        rag: bool,
        hits: Option<Vec<ProjectHit>>,
        docs: Option<Vec<String>>,
    },
    ProjectWrite {
        notice: Option<String>,
        path: String,
        doc_uuid: String,
        replaced: bool,
        present_to_user: Option<bool>,
        local_path: Option<String>,
    },
    ProjectDelete {
        notice: Option<String>,
        path: String,
        deleted: bool,
    },
    ProjectMemoryList {
        notice: Option<String>,
        files: Vec<ProjectMemory>,
        truncated: bool,
    },
    ProjectMemoryRead {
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
#[wire(export)]
pub struct RemoteTriggerInput {
    #[one_of("list", "get", "create", "update", "run", "create_webhook_trigger", "list_runs", "get_run_log")]
    action: TriggerAction,
    trigger_id: Option<String>,
    /// The run whose log is wanted.
    session_id: Option<String>,
    /// From the page before.
    cursor: Option<String>,
    /// The request, for `create`, `update` and `run`.
    body: Option<JsonObject>,
}

#[wire(export)]
pub struct RemoteTriggerOutput {
    /// The HTTP status.
    status: u32,
    /// The body of the response.
    json: String,
    summary: Option<String>,
}
