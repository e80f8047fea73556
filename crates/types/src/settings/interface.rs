//! The interactive terminal. Little here matters to a session that the SDK runs.

use super::CommandType;
use crate::shape::{Trait::*, *};

literals! {
    Renderer = "default" | "fullscreen";
    ViewMode = "default" | "verbose" | "focus";
    View = "chat" | "transcript";
    BuiltInTheme = "auto" | "dark" | "light" | "light-daltonized" | "dark-daltonized" | "light-ansi" | "dark-ansi";
    ClockFormat = "auto" | "12-hour" | "24-hour" | "24-hour-utc";
    EditorMode = "normal" | "vim";
    KeyFlavor = "classic" | "readline";
    Notifier = "auto" | "iterm2" | "terminal_bell" | "iterm2_with_bell" | "kitty" | "ghostty" | "notifications_disabled";
    Drafts = "notify" | "quiet" | "off";
    VerbMode = "append" | "replace";
    VoiceMode = "hold" | "tap";
    RegexType = "regex";
}

scalars! {
    CustomTheme as "string" = Text("a name that starts with custom:", |name| name.starts_with("custom:"));
    Columns as "number" = Number("a whole number, 40 or more", |n| is_whole(n) && n >= 40.0);
    Seconds as "number" = Number("a number, 1 or more", |n| n >= 1.0);
    Probability as "number" = Number("a number from 0 to 1", |n| (0.0..=1.0).contains(&n));
}

objects! {
    pub struct InterfaceKeys {
        /// Draw in the terminal's own scrollback, or on the whole screen.
        tui: Option<Renderer>,
        /// The colours.
        theme: Option<Lenient<Either<BuiltInTheme, CustomTheme>>>,
        /// How much detail is shown at first.
        view_mode: Option<Lenient<ViewMode>>,
        /// Open on the messages to the user, or on the whole transcript.
        default_view: Option<View>,
        /// Show tools' output in full.
        verbose: Option<bool>,
        /// Show diffs without syntax colours.
        syntax_highlighting_disabled: Option<bool>,
        /// Wrap prose at this many columns.
        max_prose_width: Option<Lenient<Columns>>,
        /// Animate less.
        prefers_reduced_motion: Option<bool>,
        /// On the whole screen, follow new output.
        auto_scroll_enabled: Option<bool>,
        /// On the whole screen, scroll faster as the wheel spins faster.
        wheel_scroll_acceleration_enabled: Option<bool>,
        /// Show how long each turn took.
        show_turn_duration: Option<bool>,
        /// Show when each message came.
        show_message_timestamps: Option<bool>,
        /// A named format for times, or a `strftime` pattern.
        time_format: Option<Either<ClockFormat, String>>,
        /// An IANA zone for times. Default: the system's.
        time_zone: Option<String>,
        /// Offer to clear the context when a plan is approved.
        show_clear_context_on_plan_accept: Option<bool>,
        /// Give the terminal's tab the session's new name. Default `true`.
        terminal_title_from_rename: Option<bool>,
        /// Report progress to terminals that can show it.
        terminal_progress_bar_enabled: Option<bool>,
        /// How to get the user's attention.
        preferred_notif_channel: Option<Lenient<Notifier>>,

        /// The prompt's key bindings.
        editor_mode: Option<Lenient<EditorMode>>,
        /// No longer used.
        keybinding_flavor: Option<Lenient<KeyFlavor>>,
        /// Pairs of keys that leave vim's insert mode, as in `{ "jj": "<Esc>" }`.
        vim_insert_mode_remaps: Option<Lenient<AnyKeys>> => [NotFromRepo],
        /// Complete `:names:` to emoji. Default `true`.
        emoji_completion_enabled: Option<bool>,
        /// A command that suggests files after `@`.
        file_suggestion: Option<ShellCommandSetting>,
        /// Don't suggest files that git ignores. Default `true`.
        respect_gitignore: Option<bool>,
        /// Mark misspelt words in the prompt.
        spellcheck: Option<Lenient<SpellcheckSettings>> => [NotFromRepo],
        /// Dictation.
        voice: Option<VoiceSettings>,
        /// Turns dictation on.
        voice_enabled: Option<bool>,

        /// A command that prints the status line.
        status_line: Option<StatusLineSettings>,
        /// The same for each subagent. Due to be removed.
        subagent_status_line: Option<Lenient<ShellCommandSetting>>,
        /// Where pull requests link to, with `{host}`, `{owner}`, `{repo}`, `{number}` or `{url}`.
        pr_url_template: Option<String>,
        /// Links to show in the footer when output matches a pattern.
        footer_links_regexes: Option<Lenient<Vec<Lenient<Either<FooterLink, OtherFooterLink>>>>> => [NotFromRepo],
        /// Messages, one of which is shown at each start.
        company_announcements: Option<Vec<String>>,
        /// Show tips while waiting.
        spinner_tips_enabled: Option<bool>,
        /// Tips of your own.
        spinner_tips_override: Option<Lenient<SpinnerTips>>,
        /// Words of your own for the spinner.
        spinner_verbs: Option<SpinnerVerbs>,
        /// How likely the survey is to appear.
        feedback_survey_rate: Option<Probability>,
        /// No longer used.
        feedback_drafts: Option<Drafts> => [NotFromRepo, Lock(r#""off""#)],
    }

    struct ShellCommandSetting {
        r#type: CommandType,
        command: String,
    }

    struct StatusLineSettings {
        padding: Option<f64>,
        /// Also run the command at this interval, in seconds.
        refresh_interval: Option<Lenient<Seconds>>,
        /// For a command that shows vim's mode itself.
        hide_vim_mode_indicator: Option<bool>,
        ..command: ShellCommandSetting,
    }

    struct FooterLink {
        r#type: RegexType,
        pattern: String,
        /// `{name}` stands for the pattern's group of that name.
        url: String,
        /// Default: the text that matched.
        label: Option<String>,
        ..others: AnyKeys,
    }

    /// Kept for the versions that understand it.
    struct OtherFooterLink {
        r#type: String,
        ..others: AnyKeys,
    }

    struct SpinnerTips {
        /// Texts, or objects with an `id` and a `text`.
        tips: Option<Vec<Lenient<Either<String, AnyKeys>>>> => [Otherwise(EMPTY)],
        /// A JSON file with more of them.
        tips_file: Option<Lenient<String>>,
        /// Shown before each. Default `Tip`.
        label: Option<Lenient<String>>,
        /// Leave out the built-in tips.
        exclude_default: Option<Lenient<bool>>,
        ..others: AnyKeys,
    }

    struct SpinnerVerbs {
        mode: VerbMode,
        verbs: Vec<String>,
    }

    struct SpellcheckSettings {
        enabled: Option<Lenient<bool>>,
        /// `aspell`, `hunspell` or `ispell`. Default: the first that is installed.
        checker: Option<Lenient<String>>,
        /// The checker's name for a dictionary, such as `en_GB`.
        language: Option<Lenient<String>>,
        /// Such as `red` or `#ff0000`.
        color: Option<Lenient<String>>,
        ..others: AnyKeys,
    }

    struct VoiceSettings {
        enabled: Option<bool>,
        /// Hold a key while speaking (the default), or tap it before and after.
        mode: Option<VoiceMode>,
        /// Send the prompt when the key is let go.
        auto_submit: Option<bool>,
    }
}
