packages:
  - packages/*
  - apps/*
# esbuild's binary comes in an optional package, so its install script is not needed.
ignoredBuiltDependencies:
  - esbuild
