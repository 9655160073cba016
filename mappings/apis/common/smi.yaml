# What nvidia-smi and ppu-smi share. docs/internals/management.md explains the keys.
--- !seen
format: 1
statuses: {option: 255, value: 2, device: 6, driver: 9}

options:
  -h --help: {sets: help}
  --version: {shows: version}
  -q --query: {shows: query}
  -d --display:
    sets: sections
    takes: "@(MEMORY|UTILIZATION|ECC|TEMPERATURE|POWER|CLOCK|COMPUTE|PIDS)"
  -i --id: {sets: devices, takes: "*"}
  --query-compute-apps: {sets: process_fields, takes: "*"}
  --format: {sets: format, takes: "@(csv|noheader|nounits)"}
  -l --loop: {sets: seconds, takes: "+([0-9])"}
  -lms --loop-ms: {sets: milliseconds, takes: "+([0-9])"}

# A key is a field's names and its unit. The first name heads the column, unless it is a glob. An empty value is a
# reading that a simulated device lacks.
fields:
  timestamp: ${timestamp}
  driver_version: ${driver_version}
  count: ${count}
  index: ${index}
  name gpu_name: ${name}
  uuid gpu_uuid: GPU-${uuid}
  pci.bus_id gpu_bus_id: ${pci_domain:08X}:${pci_bus:02X}:${pci_slot:02X}.0
  pci.domain: 0x${pci_domain:04X}
  pci.bus: 0x${pci_bus:02X}
  pci.device: 0x${pci_slot:02X}
  compute_cap: ${major}.${minor}
  compute_mode: Default
  memory.total [MiB]: ${total_memory/1048576}
  memory.used [MiB]: ${used_memory/1048576}
  memory.free [MiB]: ${free_memory/1048576}
  memory.reserved [MiB]: "0"
  clocks.max.sm [MHz]: ${clock_khz/1000}
  clocks.max.memory clocks.max.mem [MHz]: ${clock_khz/1000}
  serial gpu_serial: ""
  clocks.current.sm clocks.sm [MHz]: ""
  clocks.current.memory clocks.mem [MHz]: ""
  clocks.current.video clocks.video [MHz]: ""
  clocks.?(default_)applications.@(graphics|gr|memory|mem) [MHz]: ""
  "@(fan.speed|utilization.@(memory|encoder|decoder|jpeg|ofa)) [%]": ""
  "@(power.@(draw?(.average|.instant)|?(default_|min_|max_)limit)|enforced.power.limit) [W]": ""
  "@(pstate|persistence_mode|vbios_version|temperature.memory|power.management|pci.?(sub_)device_id)": ""
  "@(mig|ecc).mode.@(current|pending)": ""
  pcie.link.@(gen|width).@(current|max): ""
  ecc.errors.?(un)corrected.@(volatile|aggregate).*: ""
  "@(retired_pages|remapped_rows|clocks_@(event|throttle)_reasons).*": ""

# Each process has a simulated device to itself, so this table has no rows.
process_fields:
  timestamp: ""
  pid: ""
  process_name name: ""
  used_gpu_memory used_memory [MiB]: ""
  "@(gpu|ppu)_@(name|bus_id|serial|uuid)": ""
