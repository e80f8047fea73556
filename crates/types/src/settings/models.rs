use crate::shape::{Trait::*, *};

const EXACT: &str = r#""exact""#;

literals! {
    ModelMatch = "prefix" | "exact";
    Effort = "low" | "medium" | "high" | "xhigh";
    EffortCap = "low" | "medium" | "high" | "xhigh" | "max";
    CacheLife = "5m" | "1h";
    Auto = "auto";
}

scalars! {
    pub CompactWindow as "number" = Number("a whole number, 100000 or more", |n| is_whole(n) && n >= 1e5);
    Multiplier as "number" = Number("a number above 0 and at most 10", |n| n > 0.0 && n <= 10.0);
    Price as "number" = Number("a price from 0 to 10000", |n| (0.0..=1e4).contains(&n));
}

refined! {
    CompletePrices: ModelPrices = |prices| {
        let has = |key| prices.get(key).is_some();
        let is_complete = has("cacheWrite") || has("cacheWrite5m") && has("cacheWrite1h");
        if is_complete { Ok(()) } else { Err("it needs cacheWrite, or both cacheWrite5m and cacheWrite1h") }
    };
}

objects! {
    pub struct ModelKeys {
        /// The model to use, by alias or id.
        model: Option<String>,
        /// Models to try in turn when the first is overloaded or unavailable.
        fallback_model: Option<Vec<String>> => [Replaced],
        /// The only models that may be chosen: families, versions or ids. Empty leaves just the default one.
        available_models: Option<Vec<String>> => [Salvaged, FailsTo(EMPTY), FromParent, ReplacedByManaged],
        /// Hold the default model to `availableModels` too.
        enforce_available_models: Option<bool> => [Lock(TRUE), FromParentAs(TRUE)],
        /// Managed only: with `exact`, a version in `availableModels` does not admit its later minor versions.
        available_models_match: Option<Lenient<ModelMatch>> => [ManagedOnly, FailsTo(EXACT), FromParentAs(EXACT), ParentPrevails, Strict(EXACT), NullIsUnsetIfManaged],
        /// Managed only: families, versions or ids that can't be chosen. See `matchDeniedModels`.
        denied_models: Option<Lenient<Vec<Lenient<String>>>> => [ManagedOnly, FromParent],
        /// For each Anthropic model id, what your provider calls it.
        model_overrides: Option<Map<String>> => [ReplacedAmongManaged],
        /// Your own rows for the list of models.
        model_picker: Option<Lenient<ModelPicker>> => [NotFromRepo, Replaced, TopAdminOnly],
        /// Managed only: your contract's prices, for every cost that is reported or limited.
        model_pricing: Option<Lenient<ModelPricing>> => [ManagedOnly],
        /// Settings for single models, by id.
        model_settings: Option<Lenient<Map<Lenient<PerModelSettings>>>>,
        /// The model that the advisor tool consults.
        advisor_model: Option<String>,
        /// `false` turns thinking off.
        always_thinking_enabled: Option<bool>,
        /// Ask for summaries of the model's thinking, and show them.
        show_thinking_summaries: Option<bool>,
        /// How hard the model works.
        effort_level: Option<Lenient<Effort>>,
        /// Managed only: an effort that nobody can change.
        locked_effort_level: Option<Lenient<Effort>> => [ManagedOnly],
        /// A ceiling on effort. The lowest of all sources applies.
        max_effort_level: Option<Lenient<EffortCap>> => [LowestWins],
        /// Use fast mode, on models that have it.
        fast_mode: Option<bool>,
        /// Begin every session with fast mode off.
        fast_mode_per_session_opt_in: Option<bool> => [Lock(TRUE)],
        /// How long the main conversation stays in the prompt cache. An hour costs more to write.
        prompt_cache_ttl: Option<Lenient<CacheLife>>,
        /// The same, for subagents and other side requests.
        subagent_prompt_cache_ttl: Option<Lenient<CacheLife>>,
        /// Carry on with another model when safeguards flag a message, instead of pausing.
        switch_models_on_flag: Option<bool>,
    }

    struct PerModelSettings {
        effort_level: Option<Lenient<Effort>>,
        max_effort_level: Option<Lenient<EffortCap>>,
        auto_compact_window: Option<Lenient<Either<Auto, CompactWindow>>>,
        ..others: AnyKeys,
    }

    struct ModelPicker {
        options: Vec<Lenient<ModelPickerRow>>,
        /// Show these rows in place of the built-in ones, not after them.
        replace_built_in_options: Option<Lenient<bool>>,
    }

    struct ModelPickerRow {
        model: String,
        label: Option<String>,
        description: Option<String>,
        /// For a model that the CLI doesn't know: a known one to treat it like.
        behaves_as: Option<String>,
    }

    struct ModelPricing {
        /// Scales every price.
        multiplier: Option<Lenient<Multiplier>>,
        /// Prices by model id.
        overrides: Option<Lenient<Map<Lenient<CompletePrices>>>>,
    }

    /// In US dollars for a million tokens.
    struct ModelPrices {
        input: Price,
        output: Price,
        cache_read: Price,
        cache_write5m: Option<Price>,
        cache_write1h: Option<Price>,
        /// Stands in for whichever of the two above is missing.
        cache_write: Option<Price>,
        /// Other prices for long prompts.
        long_prompt: Option<LongPromptPrices>,
    }

    struct LongPromptPrices {
        above_prompt_tokens: Natural,
        input: Price,
        output: Price,
        cache_read: Price,
        cache_write5m: Price,
        cache_write1h: Price,
    }
}
