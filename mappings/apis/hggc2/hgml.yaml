# HGML for runtime API v2. Only the versions that it reports differ, and management.yaml has those.
format: 1
extends: !assumed [hggc/hgml.yaml]
