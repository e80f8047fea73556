//! What the built-in tools take and give. `sdk-tools.d.ts` is generated from these.
//!
//! Messages and hooks carry these as JSON. Read one with `BashInput::deserialize(&input.tool_input)`.

mod agent;
mod artifact;
mod artifact_parts;
mod claude_ai;
mod files;
mod mcp;
mod proposals;
mod questions;
mod read;
mod schedule;
mod search;
mod shell;
mod tasks;
mod web;
mod workspace;

pub use self::{
    agent::*, artifact::*, artifact_parts::*, claude_ai::*, files::*, mcp::*, proposals::*, questions::*,
    read::*, schedule::*, search::*, shell::*, tasks::*, web::*, workspace::*,
};

macro_rules! tools {
    ($($tool:ident($input:ty, $output:ty),)+) => {
        /// The input of any built-in tool. Like the official declaration, it admits the outputs too.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[ts(untagged)]
        enum ToolInputSchemas {
            $($tool(Box<$input>),)+
            Output(ToolOutputSchemas),
        }

        /// The output of any built-in tool.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[ts(untagged)]
        enum ToolOutputSchemas {
            $($tool(Box<$output>),)+
        }

        crate::exports![ToolInputSchemas, ToolOutputSchemas, $($input, $output),+];
    };
}

tools! {
    Agent(AgentInput, AgentOutput),
    Artifact(ArtifactInput, ArtifactOutput),
    AskUserQuestion(AskUserQuestionInput, AskUserQuestionOutput),
    Bash(BashInput, BashOutput),
    CronCreate(CronCreateInput, CronCreateOutput),
    CronDelete(CronDeleteInput, CronDeleteOutput),
    CronList(CronListInput, CronListOutput),
    EnterPlanMode(EnterPlanModeInput, EnterPlanModeOutput),
    EnterWorktree(EnterWorktreeInput, EnterWorktreeOutput),
    ExitPlanMode(ExitPlanModeInput, ExitPlanModeOutput),
    ExitWorktree(ExitWorktreeInput, ExitWorktreeOutput),
    FileEdit(FileEditInput, FileEditOutput),
    FileRead(FileReadInput, FileReadOutput),
    FileWrite(FileWriteInput, FileWriteOutput),
    Glob(GlobInput, GlobOutput),
    Grep(GrepInput, GrepOutput),
    ListMcpResources(ListMcpResourcesInput, ListMcpResourcesOutput),
    Mcp(McpInput, McpOutput),
    Monitor(MonitorInput, MonitorOutput),
    NotebookEdit(NotebookEditInput, NotebookEditOutput),
    OfferChromeSetup(OfferChromeSetupInput, OfferChromeSetupOutput),
    Projects(ProjectsInput, ProjectsOutput),
    ProposeGoal(ProposeGoalInput, ProposeGoalOutput),
    ProposeSkills(ProposeSkillsInput, ProposeSkillsOutput),
    PushNotification(PushNotificationInput, PushNotificationOutput),
    ReadMcpResource(ReadMcpResourceInput, ReadMcpResourceOutput),
    ReadMcpResourceDir(ReadMcpResourceDirInput, ReadMcpResourceDirOutput),
    ReadNotifications(ReadNotificationsInput, ReadNotificationsOutput),
    RefreshMcpTools(RefreshMcpToolsInput, RefreshMcpToolsOutput),
    RemoteTrigger(RemoteTriggerInput, RemoteTriggerOutput),
    ReportFindings(ReportFindingsInput, ReportFindingsOutput),
    ScheduleWakeup(ScheduleWakeupInput, ScheduleWakeupOutput),
    ShowOnboardingRolePicker(ShowOnboardingRolePickerInput, ShowOnboardingRolePickerOutput),
    TaskCreate(TaskCreateInput, TaskCreateOutput),
    TaskGet(TaskGetInput, TaskGetOutput),
    TaskList(TaskListInput, TaskListOutput),
    TaskStop(TaskStopInput, TaskStopOutput),
    TaskUpdate(TaskUpdateInput, TaskUpdateOutput),
    TodoWrite(TodoWriteInput, TodoWriteOutput),
    WebFetch(WebFetchInput, WebFetchOutput),
    WebSearch(WebSearchInput, WebSearchOutput),
    Workflow(WorkflowInput, WorkflowOutput),
}
