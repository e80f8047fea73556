use super::marketplaces::{KnownMarketplace, MarketplaceSource};
use crate::shape::{Trait::*, *};

literals! {
    SkillVisibility = "on" | "name-only" | "user-invocable-only" | "off";
    Customization = "skills" | "agents" | "hooks" | "mcp";
}

scalars! {
    Share as "number" = Number("a number above 0 and at most 1", |n| n > 0.0 && n <= 1.0);
}

refined! {
    DeclaredOnly: AnyKeys = |_| Err("expected true, false or a list, but found an object");
}

unions! {
    enum PluginOptionValue {
        Text(String),
        Number(f64),
        Flag(bool),
        List(Vec<String>),
    }
}

objects! {
    pub struct PluginKeys {
        /// Plugins by `name@marketplace`. Only `true` turns one on.
        enabled_plugins: Option<Map<Either<Vec<String>, Either<bool, DeclaredOnly>>>> => [Salvaged],
        /// Options for plugins, by `name@marketplace`.
        plugin_configs: Option<Map<Either<PluginOptions, AnyKeys>>> => [NotFromRepo],
        /// Plugins whose hooks run before all others, in this order.
        prepend_plugins: Option<Lenient<Vec<String>>> => [NotFromRepo, NotFromOverride],
        /// Plugins whose hooks run after all others, in this order.
        append_plugins: Option<Lenient<Vec<String>>> => [NotFromRepo, NotFromOverride],
        /// Managed only: for each old plugin id, the one that its users move to.
        plugin_redirects: Option<Lenient<Map<Lenient<String>>>> => [ManagedOnly],
        /// Managed only: added to the warning shown before a plugin is installed.
        plugin_trust_message: Option<String> => [ManagedOnly],
        /// Managed only: take these kinds of customization from plugins and managed settings alone. `true` is all.
        strict_plugin_only_customization: Option<Lenient<Either<bool, Vec<Lenient<Customization>>>>>
            => [ManagedOnly, FailsTo(TRUE), NullIsUnset, FromParent, Strict(TRUE)],
        /// Managed only: refuse plugins that a marketplace produces by running a command.
        disable_command_plugin_sources: Option<bool> => [ManagedOnly, Lock(TRUE), FromParentAs(TRUE)],
        /// Managed only: refuse plugins, agents and external MCP servers given on the command line.
        disable_sideload_flags: Option<bool> => [ManagedOnly, Lock(TRUE), FromParentAs(TRUE)],
        /// `false` stops the download of plugins enabled on claude.ai.
        sync_claude_ai_plugins: Option<bool>
            => [NotFromProject, NotFromOverride, Lock(FALSE), FromParentAs(FALSE), Prevails(FALSE)],

        /// More marketplaces, by name.
        extra_known_marketplaces: Option<Lenient<Map<Lenient<KnownMarketplace>>>> => [NotFromOverride, EntriesReplaced],
        /// Another name for `extraKnownMarketplaces`.
        additional_marketplaces: Option<Map<KnownMarketplace>> => [NotFromOverride],
        /// Managed only: the only marketplaces that may be added.
        strict_known_marketplaces: Option<Vec<MarketplaceSource>>
            => [ManagedOnly, Salvaged, FailsTo(EMPTY), NullIsUnset, FromParent, ReplacedAmongManaged],
        /// Another name for `strictKnownMarketplaces`.
        allowed_marketplaces: Option<Vec<MarketplaceSource>>,
        /// Managed only: marketplaces that may not be added.
        blocked_marketplaces: Option<Vec<MarketplaceSource>> => [ManagedOnly, Salvaged, NullIsUnset, FromParent],
        /// Managed only: the marketplaces whose plugins may be suggested.
        plugin_suggestion_marketplaces: Option<Vec<String>> => [ManagedOnly],

        /// How much the model is told of each skill, by name. `user-invocable-only` tells it nothing.
        skill_overrides: Option<Map<SkillVisibility>>,
        /// Leave out the skills and workflows that come with the CLI.
        disable_bundled_skills: Option<bool> => [Lock(TRUE)],
        /// Don't run the shell commands embedded in skills and slash commands.
        disable_skill_shell_execution: Option<bool>
            => [Lock(TRUE), FromParentAs(TRUE), ParentPrevails, PrevailsOverRepo(TRUE)],
        /// Where a skill's description is cut off for the model. Default 1536 characters.
        skill_listing_max_desc_chars: Option<Natural>,
        /// The share of the context window that the list of skills may take. Default 0.01.
        skill_listing_budget_fraction: Option<Share>,
        /// `false` stops the download of skills enabled on claude.ai.
        sync_claude_ai_skills: Option<bool>
            => [NotFromProject, NotFromOverride, Lock(FALSE), FromParentAs(FALSE), Prevails(FALSE)],
    }

    struct PluginOptions {
        /// Values for the plugin's MCP servers, by server.
        mcp_servers: Option<Map<Map<PluginOptionValue>>>,
        /// Values for the options in its manifest, secrets excepted.
        options: Option<Map<PluginOptionValue>>,
    }
}
