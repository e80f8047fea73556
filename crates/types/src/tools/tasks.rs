//! The model's list of things to do.

use crate::wire::*;

/// `TodoWrite`: replaces the whole list. The four Task tools supersede it.
#[wire(export)]
pub struct TodoWriteInput {
    todos: Vec<Todo>,
}

#[wire(export, camelCase)]
pub struct TodoWriteOutput {
    old_todos: Vec<Todo>,
    new_todos: Vec<Todo>,
}

#[wire(camelCase)]
pub struct Todo {
    content: String,
    #[one_of("pending", "in_progress", "completed")]
    status: TaskStatus,
    /// What to show while it is in progress, such as "Running the tests".
    active_form: String,
}

/// `TaskCreate`: adds a task.
#[wire(export, camelCase)]
pub struct TaskCreateInput {
    /// Its title.
    subject: String,
    description: String,
    /// What to show while it is in progress, such as "Running the tests".
    active_form: Option<String>,
    metadata: Option<JsonObject>,
}

#[wire(export)]
pub struct TaskCreateOutput {
    task: CreatedTask,
}

#[wire]
pub struct CreatedTask {
    id: String,
    subject: String,
    description: Option<String>,
}

/// `TaskGet`: reads one task.
#[wire(export, camelCase)]
pub struct TaskGetInput {
    task_id: String,
}

#[wire(export)]
pub struct TaskGetOutput {
    /// `null` if no task has that id.
    task: Nullable<TaskDetails>,
}

#[wire(camelCase)]
pub struct TaskDetails {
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
#[wire(export, camelCase)]
pub struct TaskUpdateInput {
    task_id: String,
    subject: Option<String>,
    description: Option<String>,
    active_form: Option<String>,
    #[one_of("pending", "in_progress", "completed", "deleted")]
    status: Option<TaskUpdateStatus>,
    /// More tasks that wait for this one.
    add_blocks: Option<Vec<String>>,
    /// More tasks that this one waits for.
    add_blocked_by: Option<Vec<String>>,
    owner: Option<String>,
    /// Merged into what is there. `null` removes a key.
    metadata: Option<JsonObject>,
}

#[wire(export, camelCase)]
pub struct TaskUpdateOutput {
    success: bool,
    task_id: String,
    updated_fields: Vec<String>,
    error: Option<String>,
    status_change: Option<StatusChange>,
    /// In a team: unfinished tasks that this one waits for.
    open_blockers: Option<Vec<String>>,
}

#[wire]
pub struct StatusChange {
    from: String,
    to: String,
}

/// `TaskList`: lists the tasks.
#[wire(export)]
pub struct TaskListInput(pub Empty);

#[wire(export)]
pub struct TaskListOutput {
    tasks: Vec<ListedTask>,
}

#[wire(camelCase)]
pub struct ListedTask {
    id: String,
    subject: String,
    status: TaskStatus,
    owner: Option<String>,
    /// The tasks that this one waits for.
    blocked_by: Vec<String>,
}
