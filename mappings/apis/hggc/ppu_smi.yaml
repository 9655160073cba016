# ppu-smi 1.28, as its manual shows it. docs/internals/management.md explains the keys.
--- !documented
format: 1
extends: !assumed common/smi.yaml

options:
  -L --list-ppus: {shows: list}
  --query-ppu: {sets: fields, takes: "*"}

fields: !seen
  utilization.ppu [%]: ""
  temperature.ppu: ""
  clocks.current.cu [MHz]: ""

line: "${label:-44}: ${value}"
reports:
  summary:
    head: |
      ${time}
      +---------------------------------------------------------------------------------+
      | PPU-SMI ${command_version:-13} Driver Version: ${driver_version:-13} HGGC Version: ${api_version:-13} |
      +---------------------------------+------------------------+----------------------+
      | PPU  Name        Persistence M. | Bus-Id                 | Volatile Uncorr. ECC |
      | Fan  Temp  Perf   Pwr:Usage/Cap | Memory-Usage           | PPU-Util  Compute M. |
      |                                 |                        |               MIG M. |
      +=================================+========================+======================+
    device: |
      | ${index:-2} ${name:-17} N/A        | ${pci_domain:08X}:${pci_bus:02X}:${pci_slot:02X}.0       |                  N/A |
      | N/A  N/A   N/A        N/A / N/A | ${memory_usage:-22} |  N/A        Default  |
      |                                 |                        |                  N/A |
      +---------------------------------+------------------------+----------------------+
    tail: |

      +---------------------------------------------------------------------------------+
      | Processes:                                                                      |
      | PPU    GI   CI   PID      Type  Process name                         PPU Memory |
      |        ID   ID                                                       Usage      |
      +=================================================================================+
      | No running processes found                                                      |
      +---------------------------------------------------------------------------------+
  list:
    device: |
      PPU ${index}: ${name} (UUID: GPU-${uuid})
  version: !assumed
    head: |
      PPU-SMI version  : ${command_version}
      Driver version   : ${driver_version}
      HGGC version     : ${api_version}
  query:
    head: |

      ==============PPUSMI LOG==============

      Timestamp                                   : ${time}
      Driver Version                              : ${driver_version}
      HGGC Version                                : ${api_version}
      SDK Version                                 : ${sdk_version}

      Attached PPUs                               : ${count}
    device: |
      PPU ${pci_domain:08X}:${pci_bus:02X}:${pci_slot:02X}.0
    values:
      Product Name: ${name}
      Compute Capability: ${major}.${minor}
      Persistence Mode: N/A
      MIG Mode: {Current: N/A, Pending: N/A}
      Serial Number: N/A
      PPU UUID: GPU-${uuid}
      Minor Number: ${index}
      PCI:
        Bus: 0x${pci_bus:02X}
        Device: 0x${pci_slot:02X}
        Domain: 0x${pci_domain:04X}
        Bus Id: ${pci_domain:08X}:${pci_bus:02X}:${pci_slot:02X}.0
      Memory Usage:
        Total: ${total_memory/1048576} MiB
        Used: ${used_memory/1048576} MiB
        Free: ${free_memory/1048576} MiB
      Compute Mode: Default
      Utilization: {Ppu: N/A, Core: N/A, Memory: N/A, Encoder: N/A, Decoder: N/A}
      Ecc Mode: {Current: N/A, Pending: N/A}
      Temperature: !assumed {PPU Current Temp: N/A}
      Power Readings: !assumed {Power Draw: N/A, Power Limit: N/A}
      Clocks: !assumed {CU: N/A, Memory: N/A}
      Processes: None
    sections:
      {MEMORY: [Memory Usage], UTILIZATION: [Utilization], ECC: [Ecc Mode], TEMPERATURE: [Temperature],
       POWER: [Power Readings], CLOCK: [Clocks], COMPUTE: [Compute Mode], PIDS: [Processes]}

phrases:
  memory_usage: ${used_memory/1048576}MiB / ${total_memory/1048576}MiB
