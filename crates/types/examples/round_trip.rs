//! Reads JSON as one of the types, and writes it back. `__test__/types` feeds it what the real CLI prints.
//!
//! Each line of input is `[type, value]`. Each line of output is `{ debug, json }` or `{ error }`.

use claude_agent_types::{
    control::*, hooks::*, mcp_status::*, messages::*, permissions::*, sessions::*, store::*, tools::*,
    usage::*,
};
use serde_json::{Value, json};

fn through<T: serde::de::DeserializeOwned + serde::Serialize + std::fmt::Debug>(value: &Value) -> Value {
    match T::deserialize(value) {
        Ok(typed) => json!({ "debug": format!("{typed:?}"), "json": serde_json::to_value(&typed).unwrap() }),
        Err(error) => json!({ "error": error.to_string() }),
    }
}

macro_rules! types {
    ($($name:ident)+; $($tool:literal $input:ident $output:ident)+) => {
        fn round_trip(name: &str, value: &Value) -> Value {
            match name {
                $(stringify!($name) => through::<$name>(value),)+
                $(concat!($tool, " input") => through::<$input>(value),
                concat!($tool, " output") => through::<$output>(value),)+
                _ => json!({ "error": "not listed in round_trip.rs" }),
            }
        }
    };
}

types! {
    SDKMessage HookInput SDKControlRequest SDKControlResponse
    SDKSessionInfo SessionMessage SessionStoreEntry UsageStats ForkSessionResult
    McpServerStatus McpSetServersResult RewindFilesResult
    SDKControlGetContextUsageResponse SDKControlGetSettingsResponse SDKControlGetUsageResponse
    SDKControlInitializeResponse SDKControlInterruptResponse SDKControlListPermissionRulesResponse
    SDKControlReadFileResponse SDKControlReloadOutputStylesResponse SDKControlReloadPluginsResponse
    SDKControlReloadSkillsResponse SDKControlSetPermissionModeResponse;

    "Agent" AgentInput AgentOutput
    "AskUserQuestion" AskUserQuestionInput AskUserQuestionOutput
    "Bash" BashInput BashOutput
    "Edit" FileEditInput FileEditOutput
    "EnterPlanMode" EnterPlanModeInput EnterPlanModeOutput
    "ExitPlanMode" ExitPlanModeInput ExitPlanModeOutput
    "Glob" GlobInput GlobOutput
    "Grep" GrepInput GrepOutput
    "ListMcpResourcesTool" ListMcpResourcesInput ListMcpResourcesOutput
    "Monitor" MonitorInput MonitorOutput
    "NotebookEdit" NotebookEditInput NotebookEditOutput
    "Read" FileReadInput FileReadOutput
    "ReadMcpResourceTool" ReadMcpResourceInput ReadMcpResourceOutput
    "TaskCreate" TaskCreateInput TaskCreateOutput
    "TaskGet" TaskGetInput TaskGetOutput
    "TaskList" TaskListInput TaskListOutput
    "TaskStop" TaskStopInput TaskStopOutput
    "TaskUpdate" TaskUpdateInput TaskUpdateOutput
    "TodoWrite" TodoWriteInput TodoWriteOutput
    "WebSearch" WebSearchInput WebSearchOutput
    "Write" FileWriteInput FileWriteOutput
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for line in std::io::stdin().lines() {
        let (name, value): (String, Value) = serde_json::from_str(&line?)?;
        println!("{}", round_trip(&name, &value));
    }
    Ok(())
}
