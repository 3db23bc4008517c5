packages:
  - packages/*
  - apps/*
  - examples/two-projects
  - examples/module-tests
# esbuild's binary comes in an optional package, so its install script is not needed.
# ssh2 works without its addons.
ignoredBuiltDependencies:
  - esbuild
  - ssh2
ignoredOptionalDependencies:
  - cpu-features
  - nan
# Plain version ranges between the packages keep `npm pack` working; this links them all the same.
linkWorkspacePackages: true
