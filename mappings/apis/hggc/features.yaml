# What only some PPUs have. Instructions are in TIX's spelling, without the prefix.
# docs/internals/schemas.md explains the keys.
--- !documented
format: 1
features:
  first tensor cell:
    architectures: [ppu001]
    instructions: [tc01, cp.async.aiu]
  second tensor cell:
    architectures: [ppu0015]
    instructions: [!seen tc02]
