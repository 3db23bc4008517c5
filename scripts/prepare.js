// npm runs this when it installs Terrace from a git address, and then packs the command that it builds.
// pnpm runs it too, after every install in a checkout, where there is nothing to do.
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) await import("./setup.js");
