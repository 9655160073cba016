# rocm-smi. docs/internals/management.md explains the keys.
--- !documented
format: 1
extends: common/rocm_smi_options.yaml

head: |


  ============================ ROCm System Management Interface ============================
tail: |
  ================================== End of ROCm SMI Log ===================================
rule: "=========================================================================================="
line: "GPU[${index}]\t\t: ${label}: ${value}"

reports:
  version:
    alone: true
    head: |
      ROCM-SMI version: ${command_version}
      ROCM-SMI-LIB version: ${library_version}
  summary:
    title: Concise Info
    head: |
      Device  Node  IDs           Temp    Power  Partitions          SCLK  MCLK  Fan  Perf  PwrCap  VRAM%  GPU%
                    (DID,  GUID)  (Edge)  (Avg)  (Mem, Compute, ID)
      ==========================================================================================
    device: |
      ${index:-7} ${index+1:-5} N/A,   N/A    N/A     N/A    N/A, N/A, 0         N/A   N/A   N/A  N/A   N/A     ${percent:-6} N/A
  driver: {title: Version of System Component, system: {Driver version: "${driver_version}"}}
  id: {title: ID, values: {Device Name: "${name}", Device ID: N/A, Device Rev: N/A, Subsystem ID: N/A, GUID: N/A}}
  product:
    title: Product Info
    values:
      Card Series: ${name}
      Card Model: N/A
      Card Vendor: ${vendor_name}
      Card SKU: N/A
      Node ID: ${index+1}
      GFX Version: ${architecture}
  unique_id: {title: Unique ID, values: {Unique ID: "0x${unique_id:x}"}}
  memory:
    title: Memory Usage (Bytes)
    values:
      VRAM Total Memory (B): ${total_memory}
      VRAM Total Used Memory (B): ${used_memory}
      VIS_VRAM Total Memory (B): ${total_memory}
      VIS_VRAM Total Used Memory (B): ${used_memory}
      GTT Total Memory (B): N/A
      GTT Total Used Memory (B): N/A
    sections: {VRAM: ["VRAM *"], VIS_VRAM: ["VIS_VRAM *"], GTT: ["GTT *"], ALL: ["*"]}
  memory_use: {title: Current Memory Use, values: {GPU Memory Allocated (VRAM%): "${used_percent}"}}
  processes: {title: KFD Processes, head: "No KFD PIDs currently running\n"}
  use: {title: "% time GPU is busy", values: {GPU use (%): N/A}}
  serial: {title: Serial Number}
  bus: {title: PCI Bus ID}
  temperature: {title: Temperature}
  power: {title: Power Consumption}

phrases:
  percent: ${used_percent}%
