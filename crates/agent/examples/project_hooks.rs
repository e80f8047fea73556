//! Loads a project's CLAUDE.md, skills and hooks, and adds a hook of its own.
//!
//! `cargo run -p claude-agent --example project_hooks -- PATH_TO_CLAUDE PROJECT`, with `ANTHROPIC_API_KEY` set.

use claude_agent::types::hook_event::HookEvent;
use claude_agent::types::hooks::{
    HookInput, HookJSONOutput, HookPermissionDecision, PreToolUseHookSpecificOutput,
};
use claude_agent::types::messages::{SDKMessage, SDKResultMessage};
use claude_agent::{Callbacks, Failure, Options, query};
use futures::TryStreamExt;

async fn refuse_rm_rf(input: HookInput) -> HookJSONOutput {
    match input {
        HookInput::PreToolUse(call)
            if call.tool_input["command"].as_str().is_some_and(|it| it.contains("rm -rf")) =>
        {
            HookJSONOutput::specific(PreToolUseHookSpecificOutput {
                permission_decision: Some(HookPermissionDecision::Deny),
                permission_decision_reason: Some("Delete files one by one".into()),
                ..Default::default()
            })
        }
        _ => HookJSONOutput::default(),
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Failure> {
    let mut arguments = std::env::args().skip(1);
    let options = Options {
        path_to_claude_code_executable: arguments.next(),
        cwd: arguments.next(),
        setting_sources: Some(vec!["project".into()]),
        allowed_tools: Some(vec!["Bash".into()]),
        ..Default::default()
    };
    let callbacks = Callbacks::default().hook(HookEvent::PreToolUse, Some("Bash"), refuse_rm_rf);

    let mut agent = query("Tidy up the build folder", options, callbacks)?;
    while let Some(message) = agent.try_next().await? {
        if let SDKMessage::Result(SDKResultMessage::Success(success)) = message {
            println!("{}", success.result);
        }
    }
    Ok(())
}
