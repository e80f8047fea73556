use std::cell::RefCell;

use types::command::Argument;
use types::json::{Json, MAX_DEPTH, Text};

use types::options::HookCallbackMatcher;

use super::read::{Properties, Value};
use super::*;

/// JSON in the place of the app's objects. The string `"fn"` stands for a function.
struct Objects(RefCell<Vec<Json>>);

impl Objects {
    fn describe(&self, json: &Json) -> Value {
        let keep = || {
            self.0.borrow_mut().push(json.clone());
            self.0.borrow().len() as u32 - 1
        };
        match json {
            Json::Null => Value::Null,
            Json::Bool(boolean) => Value::Boolean(*boolean),
            Json::Number(number) => Value::Number(number.to_string()),
            Json::String(text) if text == "fn" => Value::Function(keep()),
            Json::String(text) => Value::String(text.clone()),
            Json::Array(_) => Value::Array(keep()),
            Json::Object(_) => Value::Object(keep()),
        }
    }
}

impl AppObjects for Objects {
    fn properties(&self, id: u32, names: &[&str], own: bool) -> Result<Properties, Refusal> {
        let Json::Object(object) = self.0.borrow()[id as usize].clone() else { return Ok(Vec::new()) };
        let wanted = object.into_iter().filter(|(key, _)| own || names.iter().any(|name| key == *name));
        Ok(wanted.map(|(key, value)| (key, self.describe(&value))).collect())
    }

    fn items(&self, id: u32) -> Result<Vec<Value>, Refusal> {
        let array = self.0.borrow()[id as usize].clone();
        Ok(array.items().iter().map(|item| self.describe(item)).collect())
    }
}

fn plan_of(options: Json) -> Result<Plan, Refusal> {
    let host = r#"{"mode":"query","cli":"claude","env":{},"home":"/home/me","cwd":"/project"}"#;
    let first = Json::from_iter([("options", options), ("host", Json::parse(host).unwrap())]);
    plan(&Objects(RefCell::new(vec![first])))
}

fn launch(options: &str) -> Launch {
    plan_of(Json::parse(options).unwrap()).unwrap().launch
}

fn sent(launch: &Launch, field: &str) -> Option<Json> {
    launch.initialize.get(field).map(|raw| Json::parse(raw.get()).unwrap())
}

fn random_text(random: &mut fastrand::Rng) -> Text {
    let pieces: [&[u16]; 10] = [
        &[0x2D],
        &[0x2D, 0x2D],
        &[0x3D],
        &[0x22],
        &[0x5C],
        &[0x0A],
        &[0x61],
        &[0xD83D],
        &[0xDE00],
        &[0x2028],
    ];
    let units = (0..random.usize(..6)).flat_map(|_| random.choice(pieces).unwrap().iter().copied());
    Text::from_utf16(&Vec::from_iter(units))
}

fn random_json(random: &mut fastrand::Rng, depth: u8, words: &[&str]) -> Json {
    let text = |random: &mut fastrand::Rng| match random.u8(..5) {
        0 => random_text(random),
        _ => (*random.choice(words).unwrap()).into(),
    };
    match random.u8(..if depth == 0 { 5 } else { 9 }) {
        0 => Json::Null,
        1 => Json::Bool(random.bool()),
        2 => Json::Number(random.choice([0.0, -1.0, 0.1, 7.0, 1e21, 5e-324]).unwrap()),
        3 | 4 => Json::String(text(random)),
        5 => Json::Array((0..random.usize(..3)).map(|_| random_json(random, depth - 1, words)).collect()),
        _ => (0..random.usize(..4)).map(|_| (text(random), random_json(random, depth - 1, words))).collect(),
    }
}

#[test]
fn any_json_reaches_the_request_unchanged() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let schema = Json::from_iter([("const", random_json(&mut random, 4, &["__proto__", "type", "0"]))]);
        let format =
            Json::from_iter([("type", Json::String("json_schema".into())), ("schema", schema.clone())]);
        let title = Json::String(random_text(&mut random));
        let launch =
            plan_of(Json::from_iter([("outputFormat", format), ("title", title.clone())])).unwrap().launch;
        assert_eq!(sent(&launch, "jsonSchema"), Some(schema));
        assert_eq!(sent(&launch, "title"), Some(title));
    }
}

#[test]
fn a_value_never_becomes_a_flag() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..1000 {
        let text = random_text(&mut random);
        let value = || Json::String(text.clone());
        let options = Json::from_iter([
            ("model", value()),
            ("resume", value()),
            ("additionalDirectories", Json::Array(vec![value()])),
            ("extraArgs", Json::from_iter([("extra", value())])),
        ]);
        let args = plan_of(options).unwrap().launch.command.args;
        assert!(args.contains(&Argument::Text(format!("--add-dir={text}"))));
        let looks_like_flag = text.as_ref().starts_with(b"-") && text.as_ref().len() > 1;
        assert!(!(looks_like_flag && args.contains(&Argument::Text(text.to_string()))), "{text:?}");
    }
}

#[test]
fn any_options_are_planned_or_refused_by_name() {
    let names = "tools skills agents mcpServers hooks sandbox settings thinking systemPrompt plugins env extraArgs \
                 maxTurns idleTimeoutMs outputFormat sessionStore managedSettings";
    let words = "type sdk http local preset custom enabled instance connect fn hooks Stop prompt path command all \
                 filesystem denyRead allowRead network permissions deny {} {\"sandbox\":1} *";
    let [names, words] = [names, words].map(|list| Vec::from_iter(list.split_whitespace()));
    let mut random = fastrand::Rng::with_seed(3);
    let mut planned = 0;
    for _ in 0..2000 {
        let name = *random.choice(&names).unwrap();
        match plan_of(Json::from_iter([(name, random_json(&mut random, 4, &words))])) {
            Ok(_) => planned += 1,
            Err(refusal) => {
                assert!(refusal.to_string().contains(&format!("options.{name}")), "{name}: {refusal}")
            }
        }
    }
    assert!((200..1800).contains(&planned), "{planned}");
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| {
        let schema = (0..depth).fold(Json::Null, |inner, _| Json::from_iter([("not", inner)]));
        let format = Json::from_iter([("type", Json::String("json_schema".into())), ("schema", schema)]);
        plan_of(Json::from_iter([("outputFormat", format)])).err()
    };
    assert_eq!(nested(MAX_DEPTH - 5), None);
    let message = "options.outputFormat is nested more than 200 levels deep";
    assert_eq!(nested(MAX_DEPTH + 5), Some(Refusal::Invalid(message.into())));
    assert!(Json::parse(&("[".repeat(100_000) + &"]".repeat(100_000))).is_err());
}

#[test]
fn limits_come_from_the_options_and_the_environment() {
    let seconds = |seconds| Some(Duration::from_secs(seconds));
    assert_eq!(launch("{}").limits, Limits::default());
    assert_eq!(launch(r#"{"spawnClaudeCodeProcess":"fn"}"#).limits.startup_timeout, None);
    let limits = launch(
        r#"{"startupTimeoutMs":0,"idleTimeoutMs":2000,"maxMessageBytes":9,
            "env":{"CLAUDE_CODE_PRINT_BG_WAIT_CEILING_MS":"3000"}}"#,
    )
    .limits;
    let expected = Limits {
        startup_timeout: None,
        idle_timeout: seconds(2),
        background_ceiling: seconds(3),
        max_message_bytes: 9,
    };
    assert_eq!(limits, expected);
}

#[test]
fn the_config_folder_is_found_as_the_system_would_find_its_variable() {
    let folder = |name| launch(&format!(r#"{{"env":{{"{name}":"/config"}}}}"#)).expected.files.config_dir;
    assert_eq!(folder("CLAUDE_CONFIG_DIR").as_deref(), Some("/config"));
    assert_eq!(folder("Claude_Config_Dir").as_deref(), cfg!(windows).then_some("/config"));
}

#[test]
fn a_query_is_two_way_when_the_cli_may_call_back() {
    for options in [
        r#"{"canUseTool":"fn"}"#,
        r#"{"onElicitation":"fn"}"#,
        r#"{"onUserDialog":"fn"}"#,
        r#"{"hooks":{"Stop":[]}}"#,
        r#"{"mcpServers":{"a":{"type":"sdk","instance":{"connect":"fn"}}}}"#,
    ] {
        assert!(launch(options).two_way, "{options}");
    }
    for options in
        [r#"{"hooks":{}}"#, r#"{"mcpServers":{"a":{"type":"sdk","name":"a"}}}"#, r#"{"stderr":"fn"}"#]
    {
        assert!(!launch(options).two_way, "{options}");
    }
}

#[test]
fn inline_settings_are_on_the_command_line_only_on_request() {
    let way = |rest: &str, settings: &str| {
        let Ok(plan) = plan_of(Json::parse(&format!(r#"{{"settings":{settings}{rest}}}"#)).unwrap()) else {
            return "refused";
        };
        match plan.launch.command.args.last().unwrap() {
            _ if sent(&plan.launch, "settings").is_some() => "request",
            Argument::PrivateFile(_) => "file",
            Argument::Text(_) => "argv",
        }
    };
    let large = format!(r#"{{"language":"{}"}}"#, "x".repeat(140_000));
    for (rest, ways) in [
        ("", ["request"; 2]),
        (r#","spawnClaudeCodeProcess":"fn","pathToClaudeCodeExecutable":"own""#, ["request"; 2]),
        (r#","extraArgs":{"sdk-url":"u"}"#, ["file"; 2]),
        (r#","executableArgs":["--bg"]"#, ["file"; 2]),
        (r#","executableArgs":["--bg"],"spawnClaudeCodeProcess":"fn""#, ["refused"; 2]),
        (r#","settingsDelivery":"argv""#, ["argv", "file"]),
        (r#","spawnClaudeCodeProcess":"fn","settingsDelivery":"argv""#, ["argv"; 2]),
    ] {
        assert_eq!([r#"{"model":"m"}"#, &large].map(|settings| way(rest, settings)), ways, "{rest}");
    }
}

#[test]
fn options_built_in_rust_are_planned_and_checked_alike() {
    let host = Host { cli: "claude".into(), ..Default::default() };
    let refusal = |options| plan_options(&options, &host).err().unwrap().to_string();
    let hook = |matcher: &str| HookCallbackMatcher {
        matcher: Some(matcher.into()),
        hooks: vec![Callback(7)],
        ..Default::default()
    };
    let options = Options {
        model: Some("m".into()),
        system_prompt: Some("Be brief".into()),
        env: Some([("A", "b")].into()),
        hooks: Some([("PreToolUse", vec![hook("Bash")]), ("Stop", vec![hook("")])].into()),
        ..Default::default()
    };
    let Plan { launch, hooks, .. } = plan_options(&options, &host).unwrap();
    assert!(launch.command.args.contains(&Argument::Text("--model=m".into())));
    assert_eq!(hooks[0], ("hook_0".into(), Callback(7)));
    assert_eq!(["hook_0", "hook_1"].map(|id| launch.hook_events[id].blocks_on_failure), [true, false]);

    let hooks =
        |event, matcher| Options { hooks: Some([(event, vec![hook(matcher)])].into()), ..Default::default() };
    assert!(refusal(hooks("PreToolUse", "bash")).ends_with("write Bash"));
    assert!(refusal(hooks("PreToolUser", "Bash")).ends_with("write PreToolUse"));
    assert!(
        refusal(Options { disallowed_tools: Some(vec!["bash".into()]), ..options.clone() }).contains("bash")
    );
    assert!(refusal(Options { max_turns: Some((-1).into()), ..options }).contains("maxTurns"));
}

#[test]
fn an_allowance_under_a_denied_path_is_dropped_however_it_is_spelt() {
    let survives = |allowed: &str, denied: &str| {
        let launch = launch(&format!(
            r#"{{"settings":{{"sandbox":{{"filesystem":{{"allowRead":["{allowed}"]}}}}}},
                 "sandbox":{{"filesystem":{{"denyRead":["{denied}"]}}}}}}"#
        ));
        let settings = sent(&launch, "settings").unwrap();
        let path = ["sandbox", "filesystem", "allowRead"];
        !path.iter().fold(&settings, |json, key| json.get(key).unwrap()).items().is_empty()
    };
    for allowed in ["~/.ssh", "/home/me/.ssh/id", "/home/me/x/../.SSH/", "../home/me/.ssh", "/home/*/notes"] {
        assert!(!survives(allowed, "~/.ssh/**"), "{allowed}");
    }
    for allowed in ["~", "~/.ssh2", "/home/you/*", "/home/**"] {
        assert!(survives(allowed, "~/.ssh"), "{allowed}");
    }
}
