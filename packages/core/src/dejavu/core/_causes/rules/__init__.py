"""One module for each cause. Each has a `CAUSE`, which `registry` lists."""
