//! What a session is told, and what it keeps.

use super::Shell;
use super::models::CompactWindow;
use crate::shape::{Trait::*, *};

literals! {
    WorktreeBase = "fresh" | "head";
    Isolation = "worktree" | "none";
}

objects! {
    pub struct SessionKeys {
        /// Environment variables for the CLI and for what it runs.
        env: Option<Map<String>>,
        /// An agent whose prompt, tools and model the main conversation takes on.
        agent: Option<String>,
        /// The name of the style that answers are written in.
        output_style: Option<String>,
        /// The language to answer in, such as `japanese`.
        language: Option<String>,
        /// Managed only: instructions for every session, like those of a `CLAUDE.md`.
        claude_md: Option<String> => [ManagedOnly],
        /// Globs or absolute paths of `CLAUDE.md` files to leave out.
        claude_md_excludes: Option<Vec<String>>,
        /// Let the model keep notes between sessions.
        auto_memory_enabled: Option<bool>,
        /// Where those notes go. Project settings can't move them.
        auto_memory_directory: Option<String>,
        /// Tidy those notes in the background.
        auto_dream_enabled: Option<bool>,
        /// Where plans are saved, relative to the project. Default: in the config folder.
        plans_directory: Option<String>,

        /// Summarise the conversation when the context is nearly full.
        auto_compact_enabled: Option<bool>,
        /// How many tokens count as a full context.
        auto_compact_window: Option<Lenient<CompactWindow>>,
        /// Prepare that summary ahead of need.
        precompute_compaction_enabled: Option<bool>,
        /// Also summarise a long conversation while it is idle. Default `true`.
        idle_compaction: Option<bool>,
        /// Days until a transcript is deleted. Default 30.
        cleanup_period_days: Option<Natural> => [NotFromOverride],
        /// The same for the desktop app's transcripts. Default 0, which is never.
        desktop_session_cleanup_period_days: Option<Count> => [NotFromRepo, NotFromOverride],
        /// Save files before edits, for rewinding. Under the SDK, use the `enableFileCheckpointing` option.
        file_checkpointing_enabled: Option<bool> => [Lock(FALSE)],

        /// The credit added to commits and pull requests. `false` adds none.
        attribution: Option<Either<bool, AttributionSettings>> => [FailsTo(r#"{"sessionUrl":false}"#), NullIsUnsetIfManaged],
        /// Superseded by `attribution`.
        include_co_authored_by: Option<bool>,
        /// Tell the model how to commit and to open pull requests. Default `true`.
        include_git_instructions: Option<bool>,
        /// How git worktrees are made.
        worktree: Option<WorktreeSettings> => [Salvaged],

        /// The shell for commands that the user types after `!`. Default `bash`.
        default_shell: Option<Shell>,
        /// Have the model react to such a command. Default `true`.
        respond_to_bash_commands: Option<bool>,
        /// Report the files that a Bash command changed.
        bash_edit_diff_enabled: Option<bool>,
        /// How much of a command's output the model gets; the rest goes to a file. Default 30000 characters.
        bash_output_max_chars: Option<Lenient<Natural>>,
        /// No longer used.
        task_output_max_chars: Option<Lenient<Natural>>,
        /// Managed only, Windows: pass bash a long command in one piece, at the risk of cutting it short.
        disable_windows_bash_command_split: Option<bool>
            => [ManagedOnly, Lock(TRUE), FromParentAs(TRUE), ParentPrevails],
        /// Fetch pages without first asking Anthropic whether the site is blocked.
        skip_web_fetch_preflight: Option<bool> => [Lock(FALSE), PrevailsOverRepo(FALSE)],
    }

    struct AttributionSettings {
        /// Added to commit messages. May be empty.
        commit: Option<String>,
        /// Added to pull requests. May be empty.
        pr: Option<String>,
        /// Link to the session, if it is on claude.ai. Default `true`.
        session_url: Option<bool>,
        ..others: AnyKeys,
    }

    struct WorktreeSettings {
        /// Folders to share with the main checkout, such as `node_modules`.
        symlink_directories: Option<Vec<String>> => [Salvaged],
        /// Check out these folders only.
        sparse_paths: Option<Vec<String>> => [Salvaged],
        /// Branch from the remote's default branch (`fresh`, the default) or from the local `head`.
        base_ref: Option<WorktreeBase>,
        /// `none` lets background sessions edit the main checkout.
        bg_isolation: Option<Lenient<Isolation>> => [Lock(r#""worktree""#)],
        /// Where the desktop app puts the worktrees of SSH sessions.
        location: Option<Lenient<String>>,
    }
}
