# hy-smi, from its users' logs and parsers. DTK's rocm-smi runs it. docs/internals/management.md explains the keys.
--- !seen
format: 1
extends: !assumed common/rocm_smi_options.yaml

head: |

  ================================= System Management Interface ==================================
tail: |
  ======================================== End of SMI Log ========================================
rule: "================================================================================================"
line: "HCU[${index}]\t\t: ${label}: ${value}"

reports:
  version: !assumed {alone: true, head: "hy-smi version: ${command_version}\n"}
  summary:
    head: |
      HCU     Temp     AvgPwr     Perf     PwrCap     VRAM%      HCU%      Dec%      Enc%      Mode
    device: |
      ${index:-7} N/A      N/A        N/A      N/A        ${percent:-10} N/A       N/A       N/A       Normal
  driver: {system: {Driver Version: "${driver_version}"}}
  id: !assumed {values: {Device ID: N/A}}
  product: {values: {Card Series: "${name}", Card Vendor: "${vendor_name}"}}
  unique_id: {values: {Unique ID: !assumed "0x${unique_id:x}"}}
  memory:
    values:
      vram Total Memory (MiB): ${total_memory/1048576}
      vram Total Used Memory (MiB): ${used_memory/1048576}
      vis_vram Total Memory (MiB): ${total_memory/1048576}
      vis_vram Total Used Memory (MiB): ${used_memory/1048576}
      gtt Total Memory (MiB): N/A
      gtt Total Used Memory (MiB): N/A
    sections: {VRAM: ["vram *"], VIS_VRAM: ["vis_vram *"], GTT: ["gtt *"], ALL: ["*"]}
  memory_use: {values: {HCU memory use (%): "${used_percent}"}}
  processes: {head: "No KFD PIDs currently running!\n"}
  use: {values: {HCU use (%): N/A}}

phrases:
  percent: ${used_percent}%
