# Descriptions that programs match or users search for. Any other code is
# described by the words of its name.
format: 1

result:
  descriptions: !seen
    0: no error
    1: invalid argument
    2: out of memory
    3: initialization error
    9: invalid configuration argument
    101: invalid device ordinal
    200: device kernel image is invalid
    201: invalid device context
    209: no kernel image is available for execution on the device
    400: invalid resource handle
    500: named symbol not found
    600: device not ready
    700: an illegal memory access was encountered
    701: too many resources requested for launch
    710: device-side assert triggered
    719: unspecified launch failure
    801: operation not supported
    999: unknown error
