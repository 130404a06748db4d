"""One module for each kind of fix. Each has a `KIND`, which `registry` lists."""
