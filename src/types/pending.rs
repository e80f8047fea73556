//! Stand-ins until the option types exist.

macro_rules! pending {
    ($($name:ident),+) => { $(pub struct $name; super::written_as!($name => "unknown");)+ };
}
pending!(
    AgentDefinition,
    SdkPluginConfig,
    McpServerConfigForProcessTransport,
    McpServerToolPolicy,
    EffortLevel
);
