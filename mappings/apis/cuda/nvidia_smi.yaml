# nvidia-smi of driver 580. docs/internals/management.md explains the keys.
--- !seen
format: 1
extends: common/smi.yaml
defers: true

options:
  -L --list-gpus: {shows: list}
  --query-gpu: {sets: fields, takes: "*"}

fields:
  hostname: ${host_name}
  clocks.max.graphics clocks.max.gr [MHz]: ${clock_khz/1000}
  clocks.current.graphics clocks.gr [MHz]: ""
  utilization.gpu [%]: ""
  temperature.gpu?(.tlimit): ""
  "@(display_@(mode|attached|active)|addressing_mode|accounting.@(mode|buffer_size)|gpu_recovery_action)": ""
  "@(driver_model|gom|gpu_operation_mode).@(current|pending)": ""
  pcie.link.gen.@(gpucurrent|gpumax|hostmax): ""
  "@(inforom|encoder.stats|gsp.mode|c2c|fabric|platform).*": ""

line: "${label:-55}: ${value}"
reports:
  summary:
    head: |
      ${time:-31}
      +-----------------------------------------------------------------------------------------+
      | NVIDIA-SMI ${driver_version:-22} Driver Version: ${driver_version:-14} CUDA Version: ${api_version:-8} |
      +-----------------------------------------+------------------------+----------------------+
      | GPU  Name                 Persistence-M | Bus-Id          Disp.A | Volatile Uncorr. ECC |
      | Fan  Temp   Perf          Pwr:Usage/Cap |           Memory-Usage | GPU-Util  Compute M. |
      |                                         |                        |               MIG M. |
      |=========================================+========================+======================|
    device: |
      | ${index:3}  ${name:-29} N/A  |   ${pci_domain:08X}:${pci_bus:02X}:${pci_slot:02X}.0 N/A |                  N/A |
      | N/A   N/A   N/A             N/A  /  N/A | ${used_memory/1048576:7}MiB / ${total_memory/1048576:6}MiB |     N/A      Default |
      |                                         |                        |                  N/A |
      +-----------------------------------------+------------------------+----------------------+
    tail: |

      +-----------------------------------------------------------------------------------------+
      | Processes:                                                                              |
      |  GPU   GI   CI              PID   Type   Process name                        GPU Memory |
      |        ID   ID                                                               Usage      |
      |=========================================================================================|
      |  No running processes found                                                             |
      +-----------------------------------------------------------------------------------------+
  list:
    device: |
      GPU ${index}: ${name} (UUID: GPU-${uuid})
  version:
    head: |
      NVIDIA-SMI version  : ${driver_version}
      NVML version        : ${driver_version:.6}
      DRIVER version      : ${driver_version}
      CUDA Version        : ${api_version}
  query:
    head: |

      ==============NVSMI LOG==============

      Timestamp                                              : ${time}
      Driver Version                                         : ${driver_version}
      CUDA Version                                           : ${api_version}

      Attached GPUs                                          : ${count}
    device: |
      GPU ${pci_domain:08X}:${pci_bus:02X}:${pci_slot:02X}.0
    values:
      Product Name: ${name}
      Persistence Mode: N/A
      MIG Mode: {Current: N/A, Pending: N/A}
      Serial Number: N/A
      GPU UUID: GPU-${uuid}
      Minor Number: ${index}
      VBIOS Version: N/A
      PCI:
        Bus: 0x${pci_bus:02X}
        Device: 0x${pci_slot:02X}
        Domain: 0x${pci_domain:04X}
        Bus Id: ${pci_domain:08X}:${pci_bus:02X}:${pci_slot:02X}.0
      Fan Speed: N/A
      Performance State: N/A
      FB Memory Usage:
        Total: ${total_memory/1048576} MiB
        Reserved: 0 MiB
        Used: ${used_memory/1048576} MiB
        Free: ${free_memory/1048576} MiB
      Compute Mode: Default
      Utilization: {GPU: N/A, Memory: N/A, Encoder: N/A, Decoder: N/A}
      ECC Mode: {Current: N/A, Pending: N/A}
      Temperature: {GPU Current Temp: N/A}
      GPU Power Readings: {Average Power Draw: N/A, Instantaneous Power Draw: N/A, Current Power Limit: N/A}
      Clocks: {Graphics: N/A, SM: N/A, Memory: N/A}
      Max Clocks: {Graphics: "${clock_khz/1000} MHz", SM: "${clock_khz/1000} MHz", Memory: "${clock_khz/1000} MHz"}
      Processes: None
    sections:
      {MEMORY: [FB Memory Usage], UTILIZATION: [Utilization], ECC: [ECC Mode], TEMPERATURE: [Temperature],
       POWER: [GPU Power Readings], CLOCK: [Clocks, Max Clocks], COMPUTE: [Compute Mode], PIDS: [Processes]}
    tail: "\n"
