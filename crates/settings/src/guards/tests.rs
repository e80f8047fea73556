use serde_json::json;
use types::tool_names::BUILTIN_TOOL_NAMES;

use super::*;

fn keys_of(settings: Value) -> Vec<String> {
    slips(settings.as_object().unwrap()).into_iter().map(|slip| slip.key).collect()
}

#[test]
fn rules_that_work_or_may_work_pass() {
    let rules = "Bash(git push:*);Bash(*);Ba*;*;Task;Task(Explore);Read(./.env);Write(*);WebFetch(domain:a.test);\
                 mcp__a;mcp__a__*;mcp__my-app__do_it;mcp__*;mcp__Other__x;MultiEdit;LS;TodoRead;NotebookRead;\
                 mcp__a__b(x:1);Grep(output_mode:content);BashOutput;TaskOutput;TaskSet;SlashCommand;FutureTool(x);future_tool;Bash(echo $(date) x)";
    for rule in rules.split(';').chain(BUILTIN_TOOL_NAMES.iter().copied()) {
        assert_eq!(dead_rule(&[rule], &["my-app"]), None);
    }
    assert_eq!(dead_rule(&["bash", "Bash", "Write(a)", "Edit(a)", "Write(b)", "Read(b)"], &[]), None);
}

#[test]
fn a_dead_rule_comes_with_its_fix() {
    for (rule, fix) in [
        ("bash", "write Bash"),
        ("BASH(rm:*)", "write Bash(rm:*)"),
        ("Wirte", "write Write"),
        ("web_fetch", "write WebFetch"),
        ("Bash:*", "write Bash"),
        ("Bash:rm", "write Bash(rm)"),
        ("Bash( rm:*)", "write Bash(rm:*)"),
        ("Bash(command:rm *)", "write Bash(rm *)"),
        ("Bash(rm:* )", "write Bash(rm:*)"),
        ("Write(C:/x)", "write Edit(C:/x)"),
        ("Write(.env)", "write Edit(.env)"),
        ("Grep(secrets/**)", "write Read(secrets/**)"),
        ("mcp__my.app__ping", "write mcp__my_app__ping"),
        ("mcp__GitHub", "write mcp__github"),
        ("mcp__github__.*", "write mcp__github__*"),
        ("mcp_github_push", "mcp__SERVER__TOOL"),
        ("shell", "capital letter"),
        ("Bash|Write", "letters, digits, _ and -"),
        ("WebFetch(https://a.test)", "domain:example.com)"),
    ] {
        let (index, reason) = dead_rule(&["Read", rule], &["github"]).expect(rule);
        assert!(index == 1 && reason.ends_with(fix), "{reason}");
    }
}

#[test]
fn matchers() {
    let live = "*;;Bash;Bash,Edit;Edit | Bash;Bash|bash;Bash*;Bash(.*);Bash(Output)?;Task(Get|List);Web.*;\
                ^(Write|Edit)$;^(?!Read$).*;mcp__.*__write.*;mcp__github__.*;mcp__a__*;mcp__a__b;FutureTool;[(]|Bash";
    for matcher in live.split(';') {
        assert_eq!(dead_matcher(matcher, &["github"]), None);
    }
    let dead = "bash;Edit|bash;Bash(;Bash);[a;Bash(touch:*);Bash(touch *);Edit|Read(./.env);Edit Bash;^bash$;\
                ^(?:Edit|bash)$;(?i)bash;/Bash/;*Bash;**;Edit.* | Bash;mcp__a;mcp__a__;mcp__GitHub__.*";
    for matcher in dead.split(';') {
        assert!(dead_matcher(matcher, &["github"]).is_some(), "{matcher}");
    }
}

#[test]
fn only_keys_that_would_restrict_are_slips() {
    let hook = json!([{ "matcher": "bash", "hooks": [] }]);
    let slipped = json!({
        "permission": { "deny": ["Bash"] },
        "disallowedTools": ["Bash"],
        "permissions": { "denied": ["Bash"], "ask": ["Read", "bash"] },
        "sandbox": { "enable": true, "network": { "blockedDomains": ["a.test"] } },
        "hooks": { "PreToolUser": hook, "PreToolUse": hook },
    });
    let expected = "permission disallowedTools permissions.denied sandbox.enable sandbox.network.blockedDomains \
                    hooks.PreToolUser permissions.ask[1] hooks.PreToolUse[0].matcher";
    assert_eq!(keys_of(slipped).join(" "), expected);
    let harmless = json!({
        "permission": { "allow": ["Bash"], "deny": [] },
        "allowedTools": ["Bash"],
        "defaultMode": "acceptEdits",
        "futureKey": 1,
        "Model": "m",
        "env": { "deny": "1" },
        "permissions": { "allow": ["bash"] },
        "hooks": { "FutureEvent": hook, "PostToolUse": hook, "Stop": hook },
    });
    assert_eq!(keys_of(harmless), [""; 0]);
}

#[test]
fn any_text_is_judged_without_a_panic() {
    let pieces = ["Bash", "mcp_", "_", "(", ")", "[", "]", "\\", "|", ",", " ", "*", ":", "é", "^", "$", "."];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let text = String::from_iter((0..random.usize(..7)).map(|_| random.choice(pieces).unwrap()));
        _ = (dead_matcher(&text, &["é"]), dead_rule(&[&text], &["é"]), resembles(&text, GUARD_KEYS));
        if let Ok(rules) = split_rules(&text) {
            let bare = |text: &str| text.replace([',', ' '], "");
            assert_eq!(bare(&rules.concat()), bare(&text));
        }
    }
}
