use serde_json::Value;

use crate::shape::{Trait::*, *};

scalars! {
    ServerName as "string" = Text("a name of letters, digits, - and _", |name| is_word(name, "-_"));
}

refined! {
    AllowedServer: McpServerPattern<ServerName> = has_one_criterion;
    DeniedServer: McpServerPattern<Filled> = has_one_criterion;
    ManagedServer: AnyKeys = |server| {
        let is_remote = matches!(server["type"].as_str(), Some("http" | "streamable-http" | "sse"));
        if !is_remote || !server["url"].as_str().is_some_and(|url| url.starts_with("https://")) {
            return Err("a managed server needs the type http or sse, and an https URL");
        }
        let is_fixed = ["command", "headersHelper"].iter().all(|key| server.get(key).is_none());
        if is_fixed && !server.to_string().contains("${") {
            Ok(())
        } else {
            Err("a managed server can't run commands or read variables")
        }
    };
}

fn has_one_criterion(pattern: &Value) -> Verdict {
    match pattern.as_object().map(|criteria| criteria.len()) {
        Some(1) => Ok(()),
        _ => Err("expected exactly one of serverName, serverCommand and serverUrl"),
    }
}

objects! {
    pub struct McpKeys {
        /// Approve every server in the project's `.mcp.json`.
        enable_all_project_mcp_servers: Option<bool> => [Lock(FALSE)],
        /// The servers in `.mcp.json` that are approved.
        enabled_mcpjson_servers: Option<Vec<String>>,
        /// The servers in `.mcp.json` that are refused.
        disabled_mcpjson_servers: Option<Vec<String>>,
        /// Don't connect to the connectors of a claude.ai account. One `true` in any source is enough.
        disable_claude_ai_connectors: Option<bool> => [Lock(TRUE), FromParentAs(TRUE), Prevails(TRUE)],
        /// Managed only: HTTP and SSE servers that everyone gets, written as in `.mcp.json`.
        managed_mcp_servers: Option<Lenient<Map<Lenient<ManagedServer>>>> => [ManagedOnly, EntriesReplaced],
        /// The only servers that users may add.
        allowed_mcp_servers: Option<Lenient<Vec<Lenient<AllowedServer>>>>
            => [FailsTo(EMPTY), FromParent, ReplacedAmongManaged],
        /// Servers that are blocked, even if allowed.
        denied_mcp_servers: Option<Lenient<Vec<Lenient<DeniedServer>>>> => [FromParent],
        /// Managed only: ignore everyone else's `allowedMcpServers`.
        allow_managed_mcp_servers_only: Option<bool> => [ManagedOnly, Lock(TRUE), FromParentAs(TRUE)],
        /// Managed only: how far the two lists reach in the desktop app: `code`, `all` or `off`.
        desktop_mcp_servers_list_scope: Option<Lenient<String>> => [ManagedOnly, FailsTo(r#""all""#)],
        /// Managed only: keep claude.ai connectors although `managed-mcp.json` exists.
        allow_all_claude_ai_mcps: Option<bool> => [ManagedOnly],
        /// Managed only: keep the Chrome integration although `managed-mcp.json` exists.
        allow_claude_in_chrome_with_managed_mcp: Option<bool> => [ManagedOnly],
    }

    /// Picks out servers by exactly one of these.
    struct McpServerPattern<Name> {
        server_name: Option<Name>,
        /// The whole command line of a stdio server.
        server_command: Option<NonEmpty<String>>,
        /// The URL of a remote server. `*` matches anything.
        server_url: Option<String>,
    }
}
