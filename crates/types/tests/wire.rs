//! The types as a Rust program uses them. `__test__/types` tries them on what the real CLI prints.

use claude_agent_types::hooks::*;
use claude_agent_types::messages::*;
use claude_agent_types::permissions::PermissionResult;
use claude_agent_types::wire::Open;
use serde_json::{Value, from_value, json, to_value};

/// Reads a message, and checks that it is written back unchanged.
fn message(mut fields: Value) -> SDKMessage {
    fields["uuid"] = "u".into();
    fields["session_id"] = "s".into();
    let message = SDKMessage::from(fields.clone());
    assert_eq!(to_value(&message).unwrap(), fields);
    message
}

#[test]
fn an_assistant_message_gives_its_text() {
    let content = json!([
        { "type": "thinking", "thinking": "Hm" },
        { "type": "text", "text": "Hello, " },
        { "type": "text", "text": "Ada" },
    ]);
    let read = message(
        json!({ "type": "assistant", "message": { "content": content }, "parent_tool_use_id": null }),
    );
    assert!(matches!(read, SDKMessage::Assistant(said) if said.text() == "Hello, Ada"));
}

#[test]
fn unknown_kinds_and_misfits_are_kept_whole() {
    for fields in [
        json!({ "type": "telepathy" }),
        json!({ "type": "system", "subtype": "telepathy" }),
        json!({ "type": "prompt_suggestion", "suggestion": 7 }),
        json!({ "type": "assistant", "message": {} }),
        json!({ "type": "assistant", "message": {}, "parent_tool_use_id": null, "agent_id": null }),
    ] {
        assert!(matches!(message(fields), SDKMessage::Unknown(_)));
    }
}

#[test]
fn unknown_fields_and_strings_leave_the_kind_known() {
    let fields = json!({ "type": "system", "subtype": "status", "status": "dreaming", "permissionMode": "yolo", "new": [1] });
    let SDKMessage::Status(status) = message(fields) else { panic!("not a status") };
    assert_eq!(status.status.0, Some(Activity::Unrecognized("dreaming".into())));
    assert_eq!(status.permission_mode, Some(Open::Unrecognized("yolo".into())));
    assert_eq!(Value::from(status.extra), json!({ "new": [1] }));
}

#[test]
fn null_differs_from_absent() {
    let mut fields = json!({ "type": "system", "subtype": "control_request_progress", "request_id": "1", "status": "started" });
    let error_status = |fields: &Value| match message(fields.clone()) {
        SDKMessage::ControlRequestProgress(progress) => progress.error_status,
        other => panic!("{other:?}"),
    };
    assert_eq!(error_status(&fields), None);
    fields["error_status"] = Value::Null;
    assert_eq!(error_status(&fields), Some(None));
    fields["error_status"] = 529.into();
    assert_eq!(error_status(&fields), Some(Some(529)));
}

#[test]
fn a_replay_is_told_by_its_flag() {
    let user = |flag| {
        message(json!({ "type": "user", "message": {}, "parent_tool_use_id": null, "isReplay": flag }))
    };
    assert!(matches!(user(true), SDKMessage::UserMessageReplay(_)));
    assert!(matches!(user(false), SDKMessage::User(_)));
}

#[test]
fn a_struct_refuses_another_kind() {
    let error = from_value::<StopHookSpecificOutput>(json!({ "hookEventName": "Setup" })).unwrap_err();
    assert_eq!(error.to_string(), r#"`hookEventName` must be "Stop""#);
}

#[test]
fn prompts_and_answers_are_short_to_write() {
    let deny = PreToolUseHookSpecificOutput {
        permission_decision: Some(HookPermissionDecision::Deny),
        ..Default::default()
    };
    assert_eq!(
        json!([
            SDKUserMessage::from("Hi"),
            HookJSONOutput::default(),
            HookJSONOutput::specific(deny),
            PermissionResult::allow(),
            PermissionResult::deny("No")
        ]),
        json!([
            { "type": "user", "message": { "role": "user", "content": "Hi" }, "parent_tool_use_id": null },
            {},
            { "hookSpecificOutput": { "hookEventName": "PreToolUse", "permissionDecision": "deny" } },
            { "behavior": "allow" },
            { "behavior": "deny", "message": "No" },
        ])
    );
}
