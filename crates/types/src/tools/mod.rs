//! What the built-in tools take and give. `sdk-tools.d.ts` is generated from these.

mod agent;
mod artifact;
mod artifact_parts;
mod bounded;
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

use ts_rs::TS;

use self::{
    agent::*, artifact::*, claude_ai::*, files::*, mcp::*, proposals::*, questions::*, read::*, schedule::*,
    search::*, shell::*, tasks::*, web::*, workspace::*,
};

/// Exports each tool's input and output, and a union of each.
macro_rules! tools {
    ($($tool:ident($input:ty, $output:ty),)+) => {
        /// The input of any built-in tool. Like the official declaration, it admits the outputs too.
        #[derive(TS)]
        #[ts(untagged)]
        enum ToolInputSchemas {
            $($tool(Box<$input>),)+
            Output(ToolOutputSchemas),
        }

        /// The output of any built-in tool.
        #[derive(TS)]
        #[ts(untagged)]
        enum ToolOutputSchemas {
            $($tool(Box<$output>),)+
        }

        super::exports![ToolInputSchemas, ToolOutputSchemas, $($input, $output),+];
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

/// The input of a tool that takes none.
struct Nothing;
super::written_as!(Nothing => "{}");

#[derive(TS)]
#[ts(rename_all = "snake_case")]
enum Effort {
    Low,
    Medium,
    High,
    Xhigh,
    Max,
}
