--- !documented
format: 1

functions: {}
