"""The code of each stage that `derived.declarations` lists: a module with a function `build`."""
