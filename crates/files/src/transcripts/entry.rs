//! The fields of a transcript's line that any reader needs.

use tape::syntax::Parsed;

use super::scan::{Cursor, Value};

/// Declares a struct of [`Value`]s, and how to read each from its key.
macro_rules! fields {
    ($name:ident { $($field:ident: $key:literal),+ $(,)? } $($other:tt)*) => {
        #[derive(Default)]
        pub struct $name<'a> {
            $(pub $field: Value<'a>,)+
            $($other)*
        }

        impl<'a> $name<'a> {
            #[inline]
            fn read_field(&mut self, key: &[u8], cursor: &mut Cursor<'a>) -> Parsed<()> {
                let value = cursor.value()?;
                match key {
                    $($key => self.$field = value,)+
                    _ => {}
                }
                Ok(())
            }
        }
    };
}

fields! {
    Entry {
        kind: b"type",
        subtype: b"subtype",
        uuid: b"uuid",
        parent_uuid: b"parentUuid",
        session_id: b"sessionId",
        timestamp: b"timestamp",
        is_sidechain: b"isSidechain",
        is_meta: b"isMeta",
        team_name: b"teamName",
        attachment: b"attachment",
        logical_parent_uuid: b"logicalParentUuid",
        compact_metadata: b"compactMetadata",
        is_compact_summary: b"isCompactSummary",
        forked_from: b"forkedFrom",

        cwd: b"cwd",
        relocated_cwd: b"relocatedCwd",
        git_branch: b"gitBranch",
        entrypoint: b"entrypoint",
        session_kind: b"sessionKind",
        user_type: b"userType",
        is_unmetered: b"isUnmetered",
        custom_title: b"customTitle",
        ai_title: b"aiTitle",
        last_prompt: b"lastPrompt",
        summary: b"summary",
        tag: b"tag",

        origin: b"origin",
        interrupted_by_shutdown: b"interruptedByShutdown",
        is_visible_in_transcript_only: b"isVisibleInTranscriptOnly",
        is_queued_command: b"isQueuedCommand",
        is_completed_local_command: b"isCompletedLocalCommand",
        result_ends_in_waiting_note: b"resultEndsInWaitingNote",
        spoken_on_call: b"spokenOnCall",
        report_pointer: b"reportPointer",
        queue_transcript_only: b"queueTranscriptOnly",
        host_hidden_tool_use_ids: b"hostHiddenToolUseIds",

        tool_use_result: b"toolUseResult",
        permission_decision: b"permissionDecision",
        tool_denial_kind: b"toolDenialKind",
        tool_denial_unanswered: b"toolDenialUnanswered",
        tool_input_invalid: b"toolInputInvalid",
        tool_result_rewritten: b"toolResultRewritten",
        tool_result_for_claude: b"toolResultForClaude",
        tool_result_parts: b"toolResultParts",
        tool_result_remedy: b"toolResultRemedy",
        tool_result_file_refusal: b"toolResultFileRefusal",
        tool_result_write_kind: b"toolResultWriteKind",
        tool_denial_from_host: b"toolDenialFromHost",
        tool_refusal: b"toolRefusal",
        tool_call_ended: b"toolCallEnded",
        executed_input: b"executedInput",
        remote_sourced: b"remoteSourced",
    }
    pub message: Message<'a>,
}

fields! {
    Message { id: b"id", model: b"model", usage: b"usage", paused_responses: b"pausedResponses" }
    pub whole: Value<'a>,
    /// A string, or the array that holds `blocks`.
    pub content: Value<'a>,
    pub blocks: Vec<Block<'a>>,
}

fields! {
    Block { kind: b"type", id: b"id", tool_use_id: b"tool_use_id", text: b"text" }
}

/// The entries that have a `uuid` and a `parentUuid`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    User,
    Assistant,
    System,
    Attachment,
    /// Older CLIs chained these between messages.
    Progress,
}

impl Kind {
    pub fn of(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"user" => Self::User,
            b"assistant" => Self::Assistant,
            b"system" => Self::System,
            b"attachment" => Self::Attachment,
            b"progress" => Self::Progress,
            _ => return None,
        })
    }

    pub fn is_message(self) -> bool {
        matches!(self, Self::User | Self::Assistant)
    }
}

/// The `type` of a line that starts with it, as all but the linked entries do. Lets a reader pass over most unread.
pub fn leading_type(line: &[u8]) -> Option<&[u8]> {
    let rest = line.strip_prefix(br#"{"type":""#)?;
    Some(&rest[..rest.iter().position(|&byte| byte == b'"')?])
}

impl<'a> Entry<'a> {
    /// `None` unless the whole line is a JSON object.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let (mut entry, mut cursor) = (Self::default(), Cursor::new(line));
        let whole = cursor.object(|key, cursor| match key {
            b"message" => Message::read(cursor).map(|message| entry.message = message),
            _ => entry.read_field(key, cursor),
        });
        (whole.ok()?.is_object() && cursor.is_done()).then_some(entry)
    }

    pub fn linked_kind(&self) -> Option<Kind> {
        Kind::of(self.kind.name())
    }
}

impl<'a> Message<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Parsed<Self> {
        let mut message = Self::default();
        message.whole = cursor.object(|key, cursor| {
            if key != b"content" {
                return message.read_field(key, cursor);
            }
            message.blocks.clear();
            message.content = cursor.array(|cursor| {
                let mut block = Block::default();
                cursor.object(|key, cursor| block.read_field(key, cursor))?;
                message.blocks.push(block);
                Ok(())
            })?;
            Ok(())
        })?;
        Ok(message)
    }

    pub fn blocks_of(&self, kind: &'static str) -> impl Iterator<Item = &Block<'a>> {
        self.blocks.iter().filter(move |block| block.kind.is(kind))
    }

    pub fn has(&self, kind: &'static str) -> bool {
        self.blocks_of(kind).next().is_some()
    }

    /// Each piece of text, whether the content is a string or blocks.
    pub fn texts(&self) -> impl Iterator<Item = Value<'a>> {
        let blocks = self.blocks_of("text").map(|block| block.text);
        std::iter::once(self.content).chain(blocks).filter(|text| text.is_string())
    }
}
