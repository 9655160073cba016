# mthreads-gmi 2.3, from its users' logs and parsers. docs/internals/management.md explains the keys.
--- !seen
format: 1

options:
  -h --help: {sets: help}
  -v --version: {shows: version}
  -L --list-gpus: {shows: list}
  -q --query: {shows: query}
  -d --display: {sets: sections, takes: "@(MEMORY|UTILIZATION|TEMPERATURE|POWER|CLOCK)"}
  -i --id: {sets: devices, takes: "*"}
  --json: {sets: json}

line: !assumed "${label:-48}: ${value}"
json:
  head: '{"Timestamp": "${time}", "Driver Version": "${driver_version}", "Attached GPUs": "${count}", "GPU": ['
  device: ${values}
  tail: "]}\n"

reports:
  summary:
    head: |
      ${time}
      ---------------------------------------------------------------------
          mthreads-gmi:${command_version:-15} Driver Version:${driver_version}
      ---------------------------------------------------------------------
      ID   Name                 |PCIe                |%GPU  Mem
           Device Type          |Pcie Lane Width     |Temp  MPC Capable
                                                     |      ECC Mode
      +-------------------------------------------------------------------+
    device: |
      ${index:-4} ${name:-21}|${pci_domain:08x}:${pci_bus:02x}:${pci_slot:02x}.0    |N/A   ${used_memory/1048576}MiB(${total_memory/1048576}MiB)
           Physical             |N/A                 |N/A   NO
                                                     |      N/A
      ---------------------------------------------------------------------
    tail: |

      ---------------------------------------------------------------------
      Processes:
      ID   PID       Process name                               GPU Memory
                                                                     Usage
      +-------------------------------------------------------------------+
         No running processes found
      ---------------------------------------------------------------------
  list:
    device: |
      GPU ${index} : ${name} (UUID : ${uuid})
  version:
    head: |
      mthreads-gmi version : ${command_version}
  query:
    head: |
      Timestamp                                       : ${time}
      Driver Version                                  : ${driver_version}
      Attached GPUs                                   : ${count}
    device: !assumed |

      GPU${index} ${pci_domain:08x}:${pci_bus:02x}:${pci_slot:02x}.0
    values:
      Index: ${index}
      Product Name: ${name}
      Product Brand: MTT
      GPU UUID: ${uuid}
      Serial Number: N/A
      MTBios Version: N/A
      PCI:
        Bus: 0x${pci_bus:02X}
        Bus ID: ${pci_domain:08x}:${pci_bus:02x}:${pci_slot:02x}.0
        Vendor ID: "0x1ED5"
      FB Memory Usage:
        Total: ${total_memory/1048576}MiB
        Used: ${used_memory/1048576}MiB
        Free: ${free_memory/1048576}MiB
      Utilization: {Gpu: N/A, Memory: N/A}
      Temperature: {GPU Current Temp: N/A}
      Power Readings: {"Power Draw ": N/A, Current Power Limit: N/A}
      Clocks: {Graphics: N/A}
    sections:
      {MEMORY: [Index, FB Memory Usage], UTILIZATION: [Index, Utilization], TEMPERATURE: [Index, Temperature],
       POWER: [Index, Power Readings], CLOCK: [Index, Clocks]}
