{ global: gpurtcBlasCompute; local: *; };
