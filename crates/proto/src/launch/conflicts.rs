//! Options that are each of the right type, yet can't work or won't do what they seem to.

use types::options::{Amount, Options, OutputFormat};

use super::{Mode, Refusal, Warning, filled};

pub fn refuse(options: &Options, mode: Mode) -> Result<(), Refusal> {
    let amounts = [
        ("maxMessageBytes", options.max_message_bytes, 1.0, "must be 1 or more"),
        ("maxTurns", options.max_turns, 0.0, "must be 0 or more"),
        (
            "maxBudgetUsd",
            options.max_budget_usd,
            f64::MIN_POSITIVE,
            "must be above 0: leave it out for no limit",
        ),
    ];
    for (name, amount, least, reason) in amounts {
        if amount.is_some_and(|Amount(amount)| amount < least || amount.is_nan()) {
            return Err(Refusal::at(format_args!("options.{name}"), reason));
        }
    }
    let on = |flag: Option<bool>| flag == Some(true);
    let store = options.session_store.as_ref().map(|store| &store.0);
    let resumes = filled(&options.resume).is_some();
    let conflicts = [
        (
            mode == Mode::Prewarm && (resumes || on(options.r#continue) || on(options.fork_session)),
            "prewarm() cannot be used with resume, continue or forkSession: a spare belongs to no session yet. \
             Give them to query() or startup()",
        ),
        (
            options.can_use_tool.is_some() && filled(&options.permission_prompt_tool_name).is_some(),
            "canUseTool cannot be used with permissionPromptToolName: only one of them can decide on tool calls",
        ),
        (
            filled(&options.model).is_some() && options.model == options.fallback_model,
            "fallbackModel cannot be the same as model: name another one, or leave it out",
        ),
        (
            options.supported_dialog_kinds.as_ref().is_some_and(|kinds| !kinds.is_empty())
                && options.on_user_dialog.is_none(),
            "supportedDialogKinds requires onUserDialog: without it, nothing would answer those dialogs",
        ),
        (
            store.is_some() && options.persist_session == Some(false),
            "sessionStore cannot be used with persistSession: false, since the store is fed from the saved \
             transcript. To keep nothing on disk, set CLAUDE_CONFIG_DIR in env to a temporary folder",
        ),
        (
            store.is_some() && on(options.enable_file_checkpointing),
            "sessionStore cannot be used with enableFileCheckpointing: the store does not get the files' backups",
        ),
        (
            on(options.r#continue) && !resumes && store.is_some_and(|store| store.list_sessions.is_none()),
            "continue with sessionStore requires the store to have listSessions, to find the latest session",
        ),
    ];
    match conflicts.into_iter().find(|(applies, _)| *applies) {
        Some((_, message)) => Err(Refusal::Conflict(message.into())),
        None => Ok(()),
    }
}

pub fn warnings(options: &Options) -> impl Iterator<Item = Warning> {
    let unlimited = (options.max_turns == Some(Amount(0.0))).then(|| {
        Warning::new(
            "CLAUDE_SDK_MAX_TURNS_ZERO",
            "options.maxTurns is 0, which sets no limit on the number of turns",
        )
    });
    let format = match &options.output_format {
        Some(OutputFormat::Other(format)) => Some(Warning::new(
            Warning::UNKNOWN,
            format!("options.outputFormat has no effect: its type is '{}', not 'json_schema'", format.r#type),
        )),
        _ => None,
    };
    let overridden = options.settings.is_some()
        && options.extra_args.as_ref().is_some_and(|flags| flags.contains_key("settings"));
    let overridden = overridden
        .then(|| Warning::ignored("options.extraArgs.settings is not used when options.settings is set"));
    [unlimited, format, overridden, shadowed_callback(options)].into_iter().flatten()
}

fn shadowed_callback(options: &Options) -> Option<Warning> {
    options.can_use_tool?;
    let whole_tools =
        options.allowed_tools.iter().flatten().filter(|rule| !rule.is_empty() && !rule.contains('('));
    let whole_tools = Vec::from_iter(whole_tools.map(|tool| &**tool));
    let cause = if filled(&options.permission_mode) == Some("bypassPermissions") {
        "at all, since permissionMode 'bypassPermissions' approves calls first".into()
    } else if whole_tools.is_empty() {
        return None;
    } else {
        format!("about {}, since allowedTools approves those calls first", whole_tools.join(", "))
    };
    let message = format!("canUseTool is not asked {cause}. A PreToolUse hook sees every call");
    Some(Warning::new("CLAUDE_SDK_CAN_USE_TOOL_SHADOWED", message))
}
