# rocminfo, with the fields that a profile has values for. Parsers rely on the CPU being the first agent.
--- !documented
format: 1

options:
  -h --help: {sets: help}

reports:
  summary:
    head: |
      ROCk module version ${driver_version} is loaded
      =====================
      HSA System Attributes
      =====================
      Runtime Version:         ${runtime_version}
      Machine Model:           LARGE
      System Endianness:       LITTLE

      ==========
      HSA Agents
      ==========
      *******
      Agent 1
      *******
        Name:                    CPU
        Uuid:                    CPU-XX
        Marketing Name:          CPU
        Vendor Name:             CPU
        Feature:                 None specified
        Profile:                 FULL_PROFILE
        Node:                    0
        Device Type:             CPU
        Compute Unit:            ${host_threads}
        ISA Info:
    device: |
      *******
      Agent ${index+2}
      *******
        Name:                    ${architecture:-35}
        Uuid:                    GPU-${unique_id:016x}
        Marketing Name:          ${name:-35}
        Vendor Name:             ${vendor_short_name}
        Feature:                 KERNEL_DISPATCH
        Profile:                 BASE_PROFILE
        Float Round Mode:        NEAR
        Node:                    ${index+1}
        Device Type:             GPU
        Cache Info:
          L2:                      ${cache_size/1024}(0x${cache_size/1024:x}) KB
        Max Clock Freq. (MHz):   ${clock_khz/1000}
        BDFID:                   ${pci_number}
        Internal Node ID:        ${index+1}
        Compute Unit:            ${multiprocessors}
        Features:                KERNEL_DISPATCH
        Wavefront Size:          ${warp_size}(0x${warp_size:x})
        Workgroup Max Size:      ${threads_per_block}(0x${threads_per_block:x})
        Max Waves Per CU:        ${warps_per_multiprocessor}(0x${warps_per_multiprocessor:x})
        Max Work-item Per CU:    ${threads_per_multiprocessor}(0x${threads_per_multiprocessor:x})
        Pool Info:
          Pool 1
            Segment:                 GLOBAL; FLAGS: COARSE GRAINED
            Size:                    ${total_memory/1024}(0x${total_memory/1024:x}) KB
            Allocatable:             TRUE
          Pool 2
            Segment:                 GROUP
            Size:                    ${shared_memory/1024}(0x${shared_memory/1024:x}) KB
            Allocatable:             FALSE
        ISA Info:
          ISA 1
            Name:                    amdgcn-amd-amdhsa--${target}
            Machine Models:          HSA_MACHINE_MODEL_LARGE
            Profiles:                HSA_PROFILE_BASE
    tail: |
      *** Done ***
