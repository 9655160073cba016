# What rocm-smi and hy-smi share. docs/internals/management.md explains the keys.
--- !seen
format: 1
statuses: {option: 2, value: 2, device: 255, driver: 255}

options:
  -h --help: {sets: help}
  -V --version: {shows: version}
  -d --device: {sets: devices, takes: "+([0-9])"}
  --json: {sets: json}
  --csv: {sets: csv}
  -a --showallinfo: {shows: [driver, id, unique_id, temperature, power, use, memory_use, serial, processes, bus, product]}
  -i --showid: {shows: id}
  --showdriverversion: {shows: driver}
  --showproductname: {shows: product}
  --showuniqueid: {shows: unique_id}
  --showserial: {shows: serial}
  --showbus: {shows: bus}
  --showmeminfo: {shows: memory, sets: sections, takes: "@(vram|vis_vram|gtt|all)"}
  --showmemuse: {shows: memory_use}
  --showpids: {shows: processes}
  -u --showuse: {shows: use}
  -t --showtemp: {shows: temperature}
  -P --showpower: {shows: power}

json:
  head: "{"
  device: '"card${index}": ${values}'
  system: '"system": ${values}'
  tail: "}\n"
row_name: card${index}

reports:
  serial: {values: {Serial Number: N/A}}
  bus: {values: {PCI Bus: "${pci_domain:04X}:${pci_bus:02X}:${pci_slot:02X}.0"}}
  temperature: {values: {Temperature (Sensor edge) (C): N/A}}
  power: {values: {Average Graphics Package Power (W): N/A}}
