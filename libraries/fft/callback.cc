#include "libraries/fft/callback.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "driver/code/jit_link.h"
#include "driver/code/launch.h"
#include "mappings/dialect.h"
#include "rtc/program.h"
#include "support/refusal.h"

namespace gpurtc::fft {
namespace {

constexpr char kKernelName[] = "fft_callback";
constexpr uint32_t kBlockSize = 128;
constexpr int64_t kMostBlocks = 4096;

constexpr char kKernel[] = R"(
typedef unsigned long long Offset;
#if $LOADS
typedef $ELEMENT Callback(void*, Offset, void*, void*);
#else
typedef void Callback(void*, Offset, $ELEMENT, void*, void*);
#endif
$DECLARATION
struct PerAxis { Offset of[4]; };
extern "C" __global__ void fft_callback(Callback* address, void* data,
    void* array, $ELEMENT* dense, PerAxis counts, PerAxis strides, Offset all) {
  extern __shared__ double2 shared[];
  for (Offset i = blockIdx.x * blockDim.x + threadIdx.x; i < all;
       i += gridDim.x * blockDim.x) {
    Offset offset = 0, rest = i;
    for (int axis = 0; axis < 4; rest /= counts.of[axis++])
      offset += rest % counts.of[axis] * strides.of[axis];
#if $LOADS
    dense[i] = $CALLEE(array, offset, data, shared);
#else
    $CALLEE(array, offset, dense[i], data, shared);
#endif
  }
})";

std::string KernelFor(const CallbackSource& source) {
  const CallbackType& type = source.type;
  const std::string number =
      type.precision == Precision::kSingle ? "float" : "double";
  const bool is_linked = source.address == nullptr;
  return absl::StrReplaceAll(
      kKernel, {{"$LOADS", type.side == Side::kInput ? "1" : "0"},
                {"$ELEMENT", type.is_complex ? number + "2" : number},
                {"$DECLARATION",
                 is_linked ? "__device__ Callback " + source.name + ";" : ""},
                {"$CALLEE", is_linked ? "::" + source.name : "address"}});
}

absl::StatusOr<Image> Build(const driver::CallingLibrary& library,
                            Device& device, const CallbackSource& source) {
  const bool is_linked = source.address == nullptr;
  if (!is_linked && device.profile().backend == "gpu") {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "An FFT callback that is given by its address is not "
                       "supported on a real GPU. Use cufftXtSetJITCallback.");
  }
  ASSIGN_OR_RETURN(const Dialect* dialect, LoadDialect(library.dialect));
  Dialect for_device = *dialect;
  for_device.default_architecture.clear();
  ASSIGN_OR_RETURN(const auto program,
                   Program::Create(for_device, {.name = kKernelName,
                                                .text = KernelFor(source),
                                                .headers = {}}));
  std::vector<std::string> options;
  if (is_linked) options.emplace_back("-rdc=true");
  if (!program->Compile(options, device.profile(), true).ok())
    return MakeError(ErrorKind::kCompilation, program->log());
  ASSIGN_OR_RETURN(std::string_view image,
                   program->Output(OutputKind::kBinary));

  driver::JitLink link(library);
  if (is_linked) {
    RETURN_IF_ERROR(
        link.SetArchitecture(driver::ChoiceFor(library, device).architecture));
    link.EnableLinkTimeIr();
    RETURN_IF_ERROR(link.Add(driver::JitLink::Input::kAny, source.code));
    RETURN_IF_ERROR(link.Add(driver::JitLink::Input::kAny, image));
    RETURN_IF_ERROR(link.Complete());
    ASSIGN_OR_RETURN(image, link.Binary());
  }
  return driver::ReadForLoading(library, device, image.data(), image.size());
}

}  // namespace

absl::StatusOr<std::unique_ptr<Callback>> Callback::Load(
    driver::Driver& driver, const driver::CallingLibrary& library,
    const std::shared_ptr<driver::Context>& context,
    const CallbackSource& source) {
  ASSIGN_OR_RETURN(Image image, Build(library, context->device(), source));
  ASSIGN_OR_RETURN(const driver::Handle module,
                   driver.modules().Load(context, std::move(image)));
  return std::make_unique<Callback>(driver, module, source);
}

Callback::Callback(driver::Driver& driver, driver::Handle module,
                   const CallbackSource& source)
    : driver_(driver),
      module_(module),
      type_(source.type),
      address_(source.address),
      data_(source.data) {}

Callback::~Callback() {
  // A reset of the device may have unloaded it.
  driver_.modules()
      .Unload(module_, driver::PendingWork::kKeepsTheModule)
      .IgnoreError();
}

absl::Status Callback::Launch(const driver::Stream& stream, DeviceArray array,
                              void* dense) const {
  ASSIGN_OR_RETURN(const auto module,
                   driver_.modules().modules().Find(module_));
  ASSIGN_OR_RETURN(const driver::Handle kernel,
                   module->FindFunction(kKernelName));
  void* address = address_;
  void* data = data_;
  int64_t elements = array.layout.elements();
  std::array<void*, 7> values = {&address,
                                 &data,
                                 &array.address,
                                 &dense,
                                 &array.layout.counts,
                                 &array.layout.strides,
                                 &elements};
  LaunchShape shape;
  shape.block[0] = kBlockSize;
  shape.grid[0] = std::min((elements - 1) / kBlockSize + 1, kMostBlocks);
  shape.dynamic_shared_size = shared_size_;
  return driver::Launch(
      driver_, stream,
      {.kernel = {kernel}, .shape = shape, .values = values.data()});
}

}  // namespace gpurtc::fft
