# The private calls for single-source programs and textures. See private.yaml.
--- !documented
format: 1

functions:
  RunCommand(const char* name, const char* const* arguments, size_t count):
    {needs: nothing}

  RegisterBinary(void*** unit, const void* record):
    {needs: nothing, not_null: [record]}
  UnregisterBinary(const void* unit):
    {needs: nothing}
  RegisterSymbol(const void* unit, const void* address, const char* name):
    {needs: nothing, not_null: [name]}
  RegisterManaged(const void* unit, void** pointer, void* initial, const char* name):
    {needs: nothing, not_null: [pointer, name]}
  PushConfiguration(const unsigned* grid, const unsigned* block, size_t shared_size, void* stream):
    {needs: nothing}
  PopConfiguration(unsigned* grid, unsigned* block, size_t* shared_size, void** stream):
    {needs: nothing, not_null: [grid, block, shared_size, stream]}
  SymbolGetFunction(gpurtcFunction* function, const void* symbol):
    {needs: context, not_null: [function]}
  SymbolGetVariable(void** address, size_t* size, const void* symbol):
    {needs: context}

  ChannelsDescribe(gpurtcChannels* channels, int x, int y, int z, int w, int kind):
    {needs: nothing}
  ArrayCreate:
    takes: >
      void** array, const gpurtcChannels* channels, size_t width, size_t height, size_t depth,
      unsigned flags
    needs: context
    not_null: [array, channels]
  ArrayCreateCoded(void** array, const gpurtcCodedArray* shape):
    {needs: context, not_null: [array, shape]}
  ArrayDescribe(gpurtcChannels* channels, size_t* extent, unsigned* flags, const void* array):
    {needs: driver}
  ArrayDescribeCoded(gpurtcCodedArray* shape, const void* array):
    {needs: driver, not_null: [shape]}
  ArrayDestroy(const void* array):
    {needs: driver}
  TextureCreate:
    takes: >
      uint64_t* texture, const gpurtcResource* resource, const gpurtcSampling* how, const void*
      view
    needs: context
    not_null: [texture, resource, how]
  TextureCreateCoded:
    takes: >
      uint64_t* texture, const gpurtcCodedResource* coded, const gpurtcSampling* how, const void*
      view
    needs: context
    not_null: [texture, coded, how]
  SurfaceCreate(uint64_t* surface, const gpurtcResource* resource):
    {needs: context, not_null: [surface, resource]}
  TextureGetResource(gpurtcResource* resource, uint64_t object):
    {needs: driver, not_null: [resource]}
  TextureGetResourceCoded(gpurtcCodedResource* coded, uint64_t object):
    {needs: driver, not_null: [coded]}
  TextureGetSampling(gpurtcSampling* how, uint64_t texture):
    {needs: driver, not_null: [how]}
  TextureDestroy(uint64_t object):
    {needs: driver}
