// Ties each tool's name to its types in `sdk-tools`.
import type * as T from '../../sdk-tools.js';
import type { BUILTIN_TOOL_NAMES } from '../common/constants.js';

interface Typed {
  Agent: [T.AgentInput, T.AgentOutput];
  Artifact: [T.ArtifactInput, T.ArtifactOutput];
  AskUserQuestion: [T.AskUserQuestionInput, T.AskUserQuestionOutput];
  Bash: [T.BashInput, T.BashOutput];
  CronCreate: [T.CronCreateInput, T.CronCreateOutput];
  CronDelete: [T.CronDeleteInput, T.CronDeleteOutput];
  CronList: [T.CronListInput, T.CronListOutput];
  Edit: [T.FileEditInput, T.FileEditOutput];
  EnterPlanMode: [T.EnterPlanModeInput, T.EnterPlanModeOutput];
  EnterWorktree: [T.EnterWorktreeInput, T.EnterWorktreeOutput];
  ExitPlanMode: [T.ExitPlanModeInput, T.ExitPlanModeOutput];
  ExitWorktree: [T.ExitWorktreeInput, T.ExitWorktreeOutput];
  Glob: [T.GlobInput, T.GlobOutput];
  Grep: [T.GrepInput, T.GrepOutput];
  ListMcpResourcesTool: [T.ListMcpResourcesInput, T.ListMcpResourcesOutput];
  Monitor: [T.MonitorInput, T.MonitorOutput];
  NotebookEdit: [T.NotebookEditInput, T.NotebookEditOutput];
  OfferChromeSetup: [T.OfferChromeSetupInput, T.OfferChromeSetupOutput];
  Projects: [T.ProjectsInput, T.ProjectsOutput];
  propose_skills: [T.ProposeSkillsInput, T.ProposeSkillsOutput];
  PushNotification: [T.PushNotificationInput, T.PushNotificationOutput];
  Read: [T.FileReadInput, T.FileReadOutput];
  ReadMcpResourceDirTool: [T.ReadMcpResourceDirInput, T.ReadMcpResourceDirOutput];
  ReadMcpResourceTool: [T.ReadMcpResourceInput, T.ReadMcpResourceOutput];
  ReadNotifications: [T.ReadNotificationsInput, T.ReadNotificationsOutput];
  RemoteTrigger: [T.RemoteTriggerInput, T.RemoteTriggerOutput];
  ReportFindings: [T.ReportFindingsInput, T.ReportFindingsOutput];
  ScheduleWakeup: [T.ScheduleWakeupInput, T.ScheduleWakeupOutput];
  SetGoal: [T.ProposeGoalInput, T.ProposeGoalOutput];
  ShowOnboardingRolePicker: [T.ShowOnboardingRolePickerInput, T.ShowOnboardingRolePickerOutput];
  TaskCreate: [T.TaskCreateInput, T.TaskCreateOutput];
  TaskGet: [T.TaskGetInput, T.TaskGetOutput];
  TaskList: [T.TaskListInput, T.TaskListOutput];
  TaskStop: [T.TaskStopInput, T.TaskStopOutput];
  TaskUpdate: [T.TaskUpdateInput, T.TaskUpdateOutput];
  TodoWrite: [T.TodoWriteInput, T.TodoWriteOutput];
  WebFetch: [T.WebFetchInput, T.WebFetchOutput];
  WebSearch: [T.WebSearchInput, T.WebSearchOutput];
  Workflow: [T.WorkflowInput, T.WorkflowOutput];
  Write: [T.FileWriteInput, T.FileWriteOutput];
}

/** A built-in tool, or a tool of an MCP server as `mcp__SERVER__TOOL`. */
export type ToolName = (typeof BUILTIN_TOOL_NAMES)[number] | 'StructuredOutput' | `mcp__${string}__${string}`;

/** What a tool takes. For a tool without declared types, it is any object. */
export type ToolInput<Name extends ToolName> = Name extends keyof Typed
  ? Typed[Name][0]
  : Record<string, unknown>;

/** What a tool gives, as a `PostToolUse` hook sees it. For a tool without declared types, it is `unknown`. */
export type ToolOutput<Name extends ToolName> = Name extends keyof Typed ? Typed[Name][1] : unknown;
