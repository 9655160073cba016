# The private calls for memory pools, stream capture and graphs. See private.yaml.
--- !documented
format: 1

functions:
  # Memory pools.
  PoolGetDefault(gpurtcPool* pool, gpurtcDevice device):
    {needs: driver, not_null: [pool]}
  PoolGetCurrent(gpurtcPool* pool, gpurtcDevice device):
    {needs: driver, not_null: [pool]}
  PoolGetByLocation:
    takes: >
      gpurtcPool* pool, const gpurtcLocation* location, int allocation_type, int is_default
    needs: driver
    not_null: [pool, location]
  PoolSetByLocation(const gpurtcLocation* location, int allocation_type, gpurtcPool pool):
    {needs: driver, not_null: [location]}
  PoolGetAccess(int* flags, gpurtcPool pool, const gpurtcLocation* location):
    {needs: driver, not_null: [flags, location]}
  PoolSetAccess(gpurtcPool pool, const gpurtcAccess* accesses, size_t count):
    {needs: driver, not_null: [accesses]}
  PoolSetCurrent(gpurtcDevice device, gpurtcPool pool):
    {needs: driver}
  PoolCreate(gpurtcPool* pool, const gpurtcPoolProperties* properties):
    {needs: driver, not_null: [pool, properties]}
  PoolDestroy(gpurtcPool pool):
    {needs: driver}
  PoolTrim(gpurtcPool pool):
    {needs: driver}
  PoolGetAttribute(gpurtcPool pool, int attribute, void* value):
    {needs: driver, not_null: [value]}
  PoolSetAttribute(gpurtcPool pool, int attribute, void* value):
    {needs: driver, not_null: [value]}
  MemAllocFromPool(void** address, size_t size, gpurtcPool pool, gpurtcStream stream):
    {needs: driver, not_null: [address]}
  MemRangeGetAttributes:
    takes: void** data, const size_t* sizes, const int* attributes, size_t count, const void* address, size_t size
    needs: context
    not_null: [data, sizes, attributes]

  # Stream capture and graphs.
  CaptureBegin(gpurtcStream stream, int mode):
    {needs: driver}
  CaptureBeginToGraph(gpurtcStream stream, gpurtcGraph graph, const gpurtcNode* nodes, size_t count, int mode):
    {needs: driver}
  CaptureEnd(gpurtcStream stream, gpurtcGraph* graph):
    {needs: driver}
  CaptureGetInfo:
    takes: >
      gpurtcStream stream, int* status, uint64_t* id, gpurtcGraph* graph,
      const gpurtcNode** dependencies, const void** edges, size_t* count
    needs: driver
    not_null: [status]
  CaptureUpdateDependencies(gpurtcStream stream, const gpurtcNode* nodes, size_t count, unsigned flags):
    {needs: driver}
  CaptureExchangeMode(int* mode):
    {needs: driver, not_null: [mode]}
  GraphCreate(gpurtcGraph* graph, unsigned flags):
    {needs: driver, not_null: [graph]}
  GraphDestroy(gpurtcGraph graph):
    {needs: driver}
  GraphAddNode:
    takes: >
      gpurtcNode* node, gpurtcGraph graph, const gpurtcNode* dependencies, size_t count,
      gpurtcNodeLayout layout, const void* parameters
    needs: driver
    not_null: [node]
  ConditionCreate:
    takes: uint64_t* handle, gpurtcGraph graph, gpurtcContext context, unsigned default_value, unsigned flags
    needs: driver
    not_null: [handle]
  GraphChangeEdges:
    takes: >
      gpurtcGraph graph, const gpurtcNode* from, const gpurtcNode* to, size_t count, int add
    needs: driver
  GraphGetEdges(gpurtcGraph graph, gpurtcNode* from, gpurtcNode* to, uint64_t* edge_data, size_t* count):
    {needs: driver, not_null: [count]}
  GraphClone(gpurtcGraph* clone, gpurtcGraph graph):
    {needs: driver, not_null: [clone]}
  NodeGetNeighbors(gpurtcNode node, gpurtcNode* nodes, uint64_t* edge_data, size_t* count, int later):
    {needs: driver, not_null: [count]}
  NodeFindInClone(gpurtcNode* node, gpurtcNode original, gpurtcGraph clone):
    {needs: driver, not_null: [node]}
  NodeDestroy(gpurtcNode node):
    {needs: driver}
  GraphGetNodes(gpurtcGraph graph, gpurtcNode* nodes, size_t* count, int roots_only):
    {needs: driver, not_null: [count]}
  NodeGetType(gpurtcNode node, int* type):
    {needs: driver, not_null: [type]}
  NodeGetParameters(gpurtcNode node, gpurtcNodeLayout layout, void* output):
    {needs: driver, not_null: [output]}
  NodeGetAttribute(gpurtcNode node, int attribute, void* value):
    {needs: driver, not_null: [value]}
  NodeSetAttribute(gpurtcNode node, int attribute, const void* value):
    {needs: context, not_null: [value]}
  NodeCopyAttributes(gpurtcNode to, gpurtcNode from):
    {needs: context}
  GraphDraw(gpurtcGraph graph, const char* path):
    {needs: driver, not_null: [path]}
  GraphMemoryGetAttribute(gpurtcDevice device, int attribute, uint64_t* value):
    {needs: driver, not_null: [value]}
  GraphMemorySetAttribute(gpurtcDevice device, int attribute, const uint64_t* value):
    {needs: driver, not_null: [value]}
  GraphMemoryTrim(gpurtcDevice device):
    {needs: driver}
  NodeSetParameters(gpurtcNode node, gpurtcNodeLayout layout, const void* parameters):
    {needs: driver}
  GraphInstantiate(gpurtcExecutable* executable, gpurtcGraph graph, uint64_t flags):
    {needs: driver, not_null: [executable]}
  GraphInstantiateWithReport:
    takes: >
      gpurtcExecutable* executable, gpurtcGraph graph, gpurtcInstantiation* request
    needs: driver
    not_null: [executable, request]
  ExecutableDestroy(gpurtcExecutable executable):
    {needs: driver}
  ExecutableSetParameters:
    takes: >
      gpurtcExecutable executable, gpurtcNode node, gpurtcNodeLayout layout,
      const void* parameters
    needs: driver
  ExecutableUpdate(gpurtcExecutable executable, gpurtcGraph graph, int* result, gpurtcNode* failed_node):
    {needs: driver, not_null: [result]}
  ExecutableGetFlags(gpurtcExecutable executable, uint64_t* flags):
    {needs: driver, not_null: [flags]}
  NodeGetEnabled(gpurtcExecutable executable, gpurtcNode node, unsigned* enabled):
    {needs: driver, not_null: [enabled]}
  NodeSetEnabled(gpurtcExecutable executable, gpurtcNode node, unsigned enabled):
    {needs: driver}
  ExecutableUpload(gpurtcExecutable executable, gpurtcStream stream):
    {needs: driver}
  ExecutableLaunch(gpurtcExecutable executable, gpurtcStream stream):
    {needs: driver}
  UserObjectCreate:
    takes: >
      gpurtcUserObject* object, void* data, gpurtcHostFunction destroy, unsigned count,
      unsigned flags
    needs: driver
    not_null: [object, destroy]
  UserObjectRetain(gpurtcUserObject object, unsigned count):
    {needs: driver}
  UserObjectRelease(gpurtcUserObject object, unsigned count):
    {needs: driver}
  GraphRetainUserObject:
    takes: >
      gpurtcGraph graph, gpurtcUserObject object, unsigned count, unsigned flags
    needs: driver
  GraphReleaseUserObject(gpurtcGraph graph, gpurtcUserObject object, unsigned count):
    {needs: driver}
