# The unified errors, as [number, description]. A number never changes.
#
# Each name but `unknown` is an ErrorKind of support/error.h. A library needs a
# code for every error in the group `any` and in the groups that it covers.
--- !documented
format: 1

errors:
  any:
    success: [0, no error]
    invalid_value: [1, an argument is null or out of range]
    out_of_memory: [2, out of memory]
    not_supported: [3, the operation is not supported]
    invalid_profile: [4, a profile or an environment variable is invalid]
    internal: [5, internal error]
  translation:
    unknown: [6, the vendor's code has no unified equivalent]
  compiler:
    invalid_program: [100, the program handle is invalid]
    invalid_option: [101, a compiler option is invalid]
    compilation: [102, the source does not compile]
    name_expression_after_compilation: [103, the program is already compiled]
    lowered_name_before_compilation: [104, the program is not compiled]
    invalid_name_expression: [105, the name expression was not added]
  compiler_extras:
    cancelled: [106, the compilation was cancelled]
    time_file_write_failed: [107, the timing file cannot be written]
    time_trace_file_write_failed: [108, the time trace cannot be written]
  device:
    not_initialized: [200, the driver is not initialised in this process]
    no_device: [201, the device is not available]
    invalid_device: [202, the device number is invalid]
    invalid_context: [203, the context is invalid or none is current]
    context_destroyed: [204, the context was destroyed]
    invalid_handle: [205, the handle is invalid]
    not_ready: [206, the work has not finished]
    not_permitted: [207, a host function may not use a device]
    unsupported_limit: [208, the device has no such limit]
    illegal_state: [209, the object is not in a state that allows the call]
    invalid_copy_direction: [300, the direction of the copy is invalid]
    invalid_pitch: [301, the rows are wider than the pitch]
    host_memory_already_registered: [302, the host memory is already registered]
    host_memory_not_registered: [303, the host memory is not registered]
    invalid_image: [400, the image is damaged or of another kind]
    invalid_ptx: [401, the PTX is invalid]
    unsupported_ptx_version: [402, the PTX version is too new]
    no_binary_for_device: [403, the image is for another architecture]
    file_not_found: [404, the file cannot be read]
    not_found: [405, there is nothing of that name]
    link: [406, a symbol is undefined or defined twice]
    invalid_launch: [500, the grid or block is outside the device's limits]
    launch_bound_exceeded: [501, the block has more threads than the kernel allows]
    launch_out_of_resources: [502, the launch needs more than the device has]
    illegal_address: [600, a kernel used an illegal address]
    misaligned_address: [601, a kernel used a misaligned address]
    assert: [602, an assertion failed in a kernel]
    launch_failed: [603, a kernel trapped or deadlocked]
    capture_unsupported: [700, the call cannot be captured]
    capture_invalidated: [701, an earlier call invalidated the capture]
    capture_merge: [702, the call would merge two captures]
    capture_unmatched: [703, the capture began in another stream]
    capture_unjoined: [704, a stream has not rejoined the capture]
    capture_isolation: [705, a capture cannot wait for work outside it]
    capture_implicit: [706, the default stream would wait for a capture]
    captured_event: [707, the event was recorded in a capture]
    capture_wrong_thread: [708, the capture began in another thread]
