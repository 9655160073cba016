# The private calls for linking. See private.yaml.
--- !documented
format: 1

private_enums:
  # An input says what it is, so little of its stated kind matters.
  gpurtcLinkInput:
    prefix: GPURTC_INPUT_
    values: {UNKNOWN: 0, ANY: 1, BINARY: 2, HOST_FILE: 3}
  gpurtcLinkSetting:
    prefix: GPURTC_LINK_
    values: {NO_EFFECT: 0, ARCHITECTURE: 1, LINK_TIME: 2, PTX: 3}
  gpurtcLinkOutput:
    prefix: GPURTC_LINKED_
    values: {BINARY: 0, PTX: 1, ERRORS: 2, INFORMATION: 3}

functions:
  LinkCreate(unsigned option_count, const int* options, void** values, gpurtcLink* link):
    {needs: nothing, not_null: [link]}
  LinkCreateForDevice(unsigned option_count, const int* options, void** values, gpurtcLink* link):
    {needs: context, not_null: [link]}
  LinkAddData(gpurtcLink link, gpurtcLinkInput kind, const void* data, size_t size):
    {needs: nothing, not_null: [data]}
  LinkAddFile(gpurtcLink link, gpurtcLinkInput kind, const char* path):
    {needs: nothing, not_null: [path]}
  LinkComplete(gpurtcLink link, void** image, size_t* size):
    {needs: nothing, not_null: [image]}
  LinkDestroy(gpurtcLink link):
    {needs: nothing}
  JitLinkCreate:
    takes: >
      gpurtcLink* link, const gpurtcLinkOption* table, unsigned count, const char* const* options
    needs: nothing
    not_null: [link]
  JitLinkDestroy(gpurtcLink* link):
    {needs: nothing, not_null: [link]}
  JitLinkAddData(gpurtcLink link, int kind, const void* data, size_t size):
    {needs: nothing, not_null: [data]}
  JitLinkAddFile(gpurtcLink link, int kind, const char* path):
    {needs: nothing, not_null: [path]}
  JitLinkComplete(gpurtcLink link):
    {needs: nothing}
  JitLinkGetOutput(gpurtcLink link, gpurtcLinkOutput output, size_t* size, void* data):
    {needs: nothing}
  ImageDescribe(const void* data, size_t size, gpurtcKernelVisitor visit, void* state, uint64_t* constant_size):
    {needs: nothing, not_null: [data, visit, constant_size]}
  ImageReviewAll(const void* data, size_t size, const char* profile):
    {needs: nothing, not_null: [data, profile]}
