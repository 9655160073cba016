# ROCm SMI, in which a device is an index. Each SDK's file extends this one.
--- !documented
format: 1
name: rocm_smi64
api: hip
profile: dcu
group: management

header:
  name: rocm_smi/rocm_smi.h
  guards: [ROCM_SMI_ROCM_SMI_H_]
  includes: [stdbool.h, stddef.h, stdint.h]
  wrappers:
    rocm_smi/rocm_smi64Config.h: {guards: [INCLUDE_ROCM_SMI_ROCM_SMI64CONFIG_H_], only_macros: rocm_smi_VERSION.*}

result:
  type: rsmi_status_t
  success: RSMI_STATUS_SUCCESS
  prefix: RSMI_STATUS_
  codes:
    INVALID_ARGS: [1, invalid_value, invalid_device]
    NOT_SUPPORTED: [2, not_supported]
    FILE_ERROR: 3
    PERMISSION: 4
    OUT_OF_RESOURCES: [5, out_of_memory]
    INTERNAL_EXCEPTION: [6, internal]
    INPUT_OUT_OF_BOUNDS: 7
    INIT_ERROR: [8, not_initialized, no_device, invalid_profile]
    NOT_YET_IMPLEMENTED: 9
    NOT_FOUND: [10, not_found]
    INSUFFICIENT_SIZE: [11, buffer_too_small]
    INTERRUPT: 12
    UNEXPECTED_SIZE: 13
    NO_DATA: 14
    UNEXPECTED_DATA: 15
    BUSY: 16
    REFCOUNT_OVERFLOW: 17
    SETTING_UNAVAILABLE: 18
    AMDGPU_RESTART_ERR: 19
    UNKNOWN_ERROR: -1  # AMD writes the same bits as 0xFFFFFFFF, which standard C does not allow here.

macros:
  RSMI_MAX_NUM_FREQUENCIES: 33
  RSMI_MAX_FAN_SPEED: 255
  RSMI_INIT_FLAG_ALL_GPUS: 1

enums:
  rsmi_sw_component_t: {prefix: RSMI_SW_COMP_, values: {FIRST: 0, DRIVER: 0, LAST: 0}}
  rsmi_memory_type_t: {prefix: RSMI_MEM_TYPE_, values: {FIRST: 0, VRAM: 0, VIS_VRAM: 1, GTT: 2, LAST: 2}}
  rsmi_clk_type_t: {prefix: RSMI_CLK_TYPE_, values: {FIRST: 0, SYS: 0, DF: 1, DCEF: 2, SOC: 3, MEM: 4, PCIE: 5, LAST: 4}}
  rsmi_temperature_type_t:
    prefix: RSMI_TEMP_TYPE_
    values: {FIRST: 0, EDGE: 0, JUNCTION: 1, MEMORY: 2, HBM_0: 3, HBM_1: 4, HBM_2: 5, HBM_3: 6, LAST: 6}
  rsmi_temperature_metric_t:
    prefix: RSMI_TEMP_
    values:
      {FIRST: 0, CURRENT: 0, MAX: 1, MIN: 2, MAX_HYST: 3, MIN_HYST: 4, CRITICAL: 5, CRITICAL_HYST: 6, EMERGENCY: 7,
       EMERGENCY_HYST: 8, CRIT_MIN: 9, CRIT_MIN_HYST: 10, OFFSET: 11, LOWEST: 12, HIGHEST: 13, LAST: 13}
  rsmi_dev_perf_level_t:
    prefix: RSMI_DEV_PERF_LEVEL_
    values:
      {AUTO: 0, LOW: 1, HIGH: 2, MANUAL: 3, STABLE_STD: 4, STABLE_PEAK: 5, STABLE_MIN_MCLK: 6, STABLE_MIN_SCLK: 7,
       DETERMINISM: 8, UNKNOWN: 0x100}
  RSMI_POWER_TYPE: {prefix: RSMI_, values: {AVERAGE_POWER: 0, CURRENT_POWER: 1}}
  RSMI_IO_LINK_TYPE:
    {tag: _RSMI_IO_LINK_TYPE, prefix: RSMI_IOLINK_TYPE_, values: {UNDEFINED: 0, PCIEXPRESS: 1, XGMI: 2, NUMIOLINKTYPES: 3}}

structs:
  rsmi_version_t: {fields: [uint32_t major, uint32_t minor, uint32_t patch, const char* build]}
  rsmi_frequencies_t:
    fields: [bool has_deep_sleep, uint32_t num_supported, uint32_t current, "uint64_t frequency[33]"]

conversions:
  AT(index): (const void*)((uintptr_t)GPURTC_MANAGED_FIRST_DEVICE + (index))

functions:
  rsmi_init(uint64_t flags): ManagementStart(NULL)
  rsmi_shut_down(): ManagementStop
  rsmi_status_string(rsmi_status_t status, const char** text): ErrorDescription
  rsmi_version_get(rsmi_version_t* version):
    requires: [version]
    calls: ReportText(&version->build, "0")
    after: version->major = rocm_smi_VERSION_MAJOR, version->minor = rocm_smi_VERSION_MINOR, version->patch = 0;
  rsmi_version_str_get(rsmi_sw_component_t component, char* version, uint32_t size):
    requires: [component == RSMI_SW_COMP_DRIVER, size > 0]
    calls: SystemText("${driver_version}", version, size)
  rsmi_num_monitor_devices(uint32_t* count): SystemNumber("${count}", count, sizeof *count)

  rsmi_dev_name_get(uint32_t index, char* name, size_t size):
    {requires: [size > 0], calls: 'ManagedText(AT(index), "${name}", name, size)'}
  rsmi_dev_brand_get(uint32_t index, char* name, uint32_t size):
    {requires: [size > 0], calls: 'ManagedText(AT(index), "${name}", name, size)'}
  rsmi_dev_vendor_name_get(uint32_t index, char* name, size_t size):
    {requires: [size > 0], calls: 'ManagedText(AT(index), "${vendor_name}", name, size)'}
  rsmi_dev_vendor_id_get(uint32_t index, uint16_t* id): ManagedNumber(AT(index), "${vendor_number}", id, sizeof *id)
  rsmi_dev_unique_id_get(uint32_t index, uint64_t* id): ManagedNumber(AT(index), "${unique_id}", id, sizeof *id)
  rsmi_dev_pci_id_get(uint32_t index, uint64_t* id): ManagedNumber(AT(index), "${pci_number}", id, sizeof *id)
  # The CPU is node 0.
  rsmi_dev_node_id_get(uint32_t index, uint32_t* node): ManagedNumber(AT(index), "${index+1}", node, sizeof *node)
  rsmi_dev_target_graphics_version_get(uint32_t index, uint64_t* version):
    ManagedNumber(AT(index), "${gfx_number}", version, sizeof *version)
  # GTT is host memory that the kernel's driver lends, which a profile does not describe.
  rsmi_dev_memory_total_get(uint32_t index, rsmi_memory_type_t type, uint64_t* bytes):
    requires: [(unsigned)type <= RSMI_MEM_TYPE_LAST]
    calls: 'ManagedNumber(AT(index), type == RSMI_MEM_TYPE_GTT ? NULL : "${total_memory}", bytes, sizeof *bytes)'
  rsmi_dev_memory_usage_get(uint32_t index, rsmi_memory_type_t type, uint64_t* bytes):
    requires: [(unsigned)type <= RSMI_MEM_TYPE_LAST]
    calls: 'ManagedNumber(AT(index), type == RSMI_MEM_TYPE_GTT ? NULL : "${used_memory}", bytes, sizeof *bytes)'

  # What monitors poll, and a simulated device lacks.
  rsmi_dev_id_get(uint32_t index, uint16_t* id): ManagedLacks(AT(index))
  rsmi_dev_revision_get(uint32_t index, uint16_t* revision): ManagedLacks(AT(index))
  rsmi_dev_subsystem_id_get(uint32_t index, uint16_t* id): ManagedLacks(AT(index))
  rsmi_dev_guid_get(uint32_t index, uint64_t* id): ManagedLacks(AT(index))
  rsmi_dev_serial_number_get(uint32_t index, char* serial, uint32_t size): ManagedLacks(AT(index))
  rsmi_dev_vbios_version_get(uint32_t index, char* version, uint32_t size): ManagedLacks(AT(index))
  rsmi_dev_drm_render_minor_get(uint32_t index, uint32_t* minor): ManagedLacks(AT(index))
  rsmi_dev_temp_metric_get(uint32_t index, uint32_t sensor, rsmi_temperature_metric_t metric, int64_t* millidegrees):
    ManagedLacks(AT(index))
  rsmi_dev_power_get(uint32_t index, uint64_t* microwatts, RSMI_POWER_TYPE* type): ManagedLacks(AT(index))
  rsmi_dev_power_ave_get(uint32_t index, uint32_t sensor, uint64_t* microwatts): ManagedLacks(AT(index))
  rsmi_dev_current_socket_power_get(uint32_t index, uint64_t* microwatts): ManagedLacks(AT(index))
  rsmi_dev_power_cap_get(uint32_t index, uint32_t sensor, uint64_t* microwatts): ManagedLacks(AT(index))
  rsmi_dev_power_cap_range_get(uint32_t index, uint32_t sensor, uint64_t* most, uint64_t* least):
    ManagedLacks(AT(index))
  rsmi_dev_energy_count_get(uint32_t index, uint64_t* count, float* resolution, uint64_t* time): ManagedLacks(AT(index))
  rsmi_dev_busy_percent_get(uint32_t index, uint32_t* percent): ManagedLacks(AT(index))
  rsmi_dev_memory_busy_percent_get(uint32_t index, uint32_t* percent): ManagedLacks(AT(index))
  rsmi_dev_fan_rpms_get(uint32_t index, uint32_t sensor, int64_t* speed): ManagedLacks(AT(index))
  rsmi_dev_fan_speed_get(uint32_t index, uint32_t sensor, int64_t* speed): ManagedLacks(AT(index))
  rsmi_dev_fan_speed_max_get(uint32_t index, uint32_t sensor, uint64_t* speed): ManagedLacks(AT(index))
  rsmi_dev_gpu_clk_freq_get(uint32_t index, rsmi_clk_type_t type, rsmi_frequencies_t* frequencies):
    ManagedLacks(AT(index))
  rsmi_dev_perf_level_get(uint32_t index, rsmi_dev_perf_level_t* level): ManagedLacks(AT(index))
  rsmi_dev_pci_throughput_get(uint32_t index, uint64_t* sent, uint64_t* received, uint64_t* packet_size):
    ManagedLacks(AT(index))
  rsmi_dev_xgmi_hive_id_get(uint32_t index, uint64_t* id): ManagedLacks(AT(index))
  rsmi_topo_get_numa_node_number(uint32_t index, uint32_t* node): ManagedLacks(AT(index))
  rsmi_topo_numa_affinity_get(uint32_t index, int32_t* node): ManagedLacks(AT(index))
  rsmi_topo_get_link_weight(uint32_t index, uint32_t peer, uint64_t* weight): ManagedLacks(AT(index))
  rsmi_topo_get_link_type(uint32_t index, uint32_t peer, uint64_t* hops, RSMI_IO_LINK_TYPE* type):
    ManagedLacks(AT(index))
  rsmi_minmax_bandwidth_get(uint32_t index, uint32_t peer, uint64_t* least, uint64_t* most): ManagedLacks(AT(index))
  rsmi_is_P2P_accessible(uint32_t index, uint32_t peer, bool* accessible): ManagedLacks(AT(index))
  rsmi_dev_ecc_count_get(uint32_t index): {calls: ManagedLacks(AT(index)), declared: false}

public_symbols:
  others:
    [rsmi_compute_process_gpus_get, rsmi_compute_process_info_by_device_get, rsmi_compute_process_info_by_pid_get,
     rsmi_compute_process_info_get, rsmi_counter_available_counters_get, rsmi_counter_control, rsmi_counter_read,
     rsmi_dev_activity_avg_mm_get, rsmi_dev_activity_metric_get, rsmi_dev_clk_extremum_set, rsmi_dev_clk_range_set,
     rsmi_dev_compute_partition_get, rsmi_dev_compute_partition_set, rsmi_dev_counter_create, rsmi_dev_counter_destroy,
     rsmi_dev_counter_group_supported, rsmi_dev_device_identifiers_get, rsmi_dev_ecc_enabled_get,
     rsmi_dev_ecc_status_get, rsmi_dev_fan_reset, rsmi_dev_fan_speed_set, rsmi_dev_firmware_version_get,
     rsmi_dev_gpu_clk_freq_set, rsmi_dev_gpu_metrics_info_get, rsmi_dev_gpu_reset, rsmi_dev_market_name_get,
     rsmi_dev_mem_overdrive_level_get, rsmi_dev_memory_partition_capabilities_get, rsmi_dev_memory_partition_get,
     rsmi_dev_memory_partition_set, rsmi_dev_memory_reserved_pages_get, rsmi_dev_metrics_header_info_get,
     rsmi_dev_metrics_log_get, rsmi_dev_metrics_xcd_counter_get, rsmi_dev_od_clk_info_set,
     rsmi_dev_od_volt_curve_regions_get, rsmi_dev_od_volt_info_get, rsmi_dev_od_volt_info_set,
     rsmi_dev_overdrive_level_get, rsmi_dev_overdrive_level_set, rsmi_dev_overdrive_level_set_v1,
     rsmi_dev_partition_id_get, rsmi_dev_pci_bandwidth_get, rsmi_dev_pci_bandwidth_set,
     rsmi_dev_pci_replay_counter_get, rsmi_dev_perf_level_set, rsmi_dev_perf_level_set_v1,
     rsmi_dev_power_cap_default_get, rsmi_dev_power_cap_set, rsmi_dev_power_profile_presets_get,
     rsmi_dev_power_profile_set, rsmi_dev_sku_get, rsmi_dev_subsystem_name_get, rsmi_dev_subsystem_vendor_id_get,
     rsmi_dev_supported_func_iterator_close, rsmi_dev_supported_func_iterator_open,
     rsmi_dev_supported_variant_iterator_open, rsmi_dev_volt_metric_get, rsmi_dev_vram_vendor_get,
     rsmi_dev_xgmi_error_reset, rsmi_dev_xgmi_error_status, rsmi_dev_xgmi_physical_id_get, rsmi_event_notification_get,
     rsmi_event_notification_init, rsmi_event_notification_mask_set, rsmi_event_notification_stop, rsmi_func_iter_next,
     rsmi_func_iter_value_get, rsmi_perf_determinism_mode_set, rsmi_utilization_count_get]
