use serde_json::{Value, json};

use super::*;

#[test]
fn options_go_through_json_and_back_unchanged() {
    let given = json!({
        "model": "m",
        "systemPrompt": { "type": "preset", "preset": "claude_code", "append": "a" },
        "thinking": { "type": "enabled", "budgetTokens": 0.5 },
        "outputFormat": { "type": "json_schema", "schema": { "const": null } },
        "tools": ["Read"],
        "skills": "all",
        "agents": { "a": { "description": "d", "prompt": "p", "effort": "low", "mcpServers": ["s"], "later": [1] } },
        "mcpServers": {
            "local": { "command": "c", "args": ["1"] },
            "web": { "type": "http", "url": "u", "oauth": { "clientId": "c" } },
            "socket": { "type": "ws", "url": "u" },
        },
        "plugins": [{ "type": "local", "path": "p" }],
        "settings": { "permissions": { "deny": ["Bash"] } },
        "continue": true,
        "extraArgs": { "flag": null },
    });
    let options: Options = serde_json::from_str(&given.to_string()).unwrap();
    assert_eq!(serde_json::to_value(&options).unwrap(), given);
}

#[test]
fn a_mistake_in_json_is_named() {
    let error = |given: Value| serde_json::from_value::<Options>(given).unwrap_err().to_string();
    assert!(error(json!({ "disalowedTools": [] })).starts_with("unknown field `disalowedTools`"));
    assert!(error(json!({ "mcpServers": { "a": { "type": "http" } } })).contains("missing field `url`"));
    assert!(error(json!({ "skills": "pdf" })).contains("an array of strings or 'all', not 'pdf'"));
}

#[test]
fn the_lists_of_keys_have_every_field() {
    fn assert_listed<T: ts_rs::TS>(keys: &[&str]) {
        let declaration = T::decl(&ts_rs::Config::new());
        let words = declaration.lines().filter(|line| !line.trim_start().starts_with(['*', '/']));
        let fields =
            Vec::from_iter(words.flat_map(str::split_whitespace).filter_map(|it| it.strip_suffix(':')));
        assert!(fields.len() > 5);
        fields.iter().for_each(|field| assert!(keys.contains(&field.trim_end_matches('?')), "{field}"));
    }
    assert_listed::<AgentDefinition>(AgentDefinition::KEYS);
    assert_listed::<McpStdioServerConfig>(McpServerConfig::Stdio(Default::default()).other_keys().unwrap().1);
    assert_listed::<McpHttpServerConfig>(McpServerConfig::Http(Default::default()).other_keys().unwrap().1);
}
