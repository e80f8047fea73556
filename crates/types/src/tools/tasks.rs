//! The model's list of things to do.

use ts_rs::TS;

use super::Nothing;
use crate::markers::{JsonObject, Nullable};

#[derive(TS)]
#[ts(rename_all = "snake_case")]
enum TaskStatus {
    Pending,
    InProgress,
    Completed,
}

/// `TodoWrite`: replaces the whole list. The four Task tools supersede it.
#[derive(TS)]
pub struct TodoWriteInput {
    todos: Vec<Todo>,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub struct TodoWriteOutput {
    old_todos: Vec<Todo>,
    new_todos: Vec<Todo>,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
struct Todo {
    content: String,
    status: TaskStatus,
    /// What to show while it is in progress, such as "Running the tests".
    active_form: String,
}

/// `TaskCreate`: adds a task.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct TaskCreateInput {
    /// Its title.
    subject: String,
    description: String,
    /// What to show while it is in progress, such as "Running the tests".
    active_form: Option<String>,
    metadata: Option<JsonObject>,
}

#[derive(TS)]
pub struct TaskCreateOutput {
    task: CreatedTask,
}

#[derive(TS)]
#[ts(optional_fields)]
struct CreatedTask {
    id: String,
    subject: String,
    description: Option<String>,
}

/// `TaskGet`: reads one task.
#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub struct TaskGetInput {
    task_id: String,
}

#[derive(TS)]
pub struct TaskGetOutput {
    /// `null` if no task has that id.
    task: Nullable<TaskDetails>,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
struct TaskDetails {
    id: String,
    subject: String,
    description: String,
    status: TaskStatus,
    /// The tasks that wait for this one.
    blocks: Vec<String>,
    /// The tasks that this one waits for.
    blocked_by: Vec<String>,
}

/// `TaskUpdate`: changes or deletes a task.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct TaskUpdateInput {
    task_id: String,
    subject: Option<String>,
    description: Option<String>,
    active_form: Option<String>,
    #[ts(optional, type = "'pending' | 'in_progress' | 'completed' | 'deleted'")]
    status: Option<String>,
    /// More tasks that wait for this one.
    add_blocks: Option<Vec<String>>,
    /// More tasks that this one waits for.
    add_blocked_by: Option<Vec<String>>,
    owner: Option<String>,
    /// Merged into what is there. `null` removes a key.
    metadata: Option<JsonObject>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct TaskUpdateOutput {
    success: bool,
    task_id: String,
    updated_fields: Vec<String>,
    error: Option<String>,
    status_change: Option<StatusChange>,
    /// In a team: unfinished tasks that this one waits for.
    open_blockers: Option<Vec<String>>,
}

#[derive(TS)]
struct StatusChange {
    from: String,
    to: String,
}

/// `TaskList`: lists the tasks.
#[derive(TS)]
pub struct TaskListInput(Nothing);

#[derive(TS)]
pub struct TaskListOutput {
    tasks: Vec<ListedTask>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct ListedTask {
    id: String,
    subject: String,
    status: TaskStatus,
    owner: Option<String>,
    /// The tasks that this one waits for.
    blocked_by: Vec<String>,
}
