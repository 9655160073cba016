# DTK's management library and commands come with the driver, and not with a release of the toolkit.
--- !seen
format: 1
extends: dtk/management.yaml
