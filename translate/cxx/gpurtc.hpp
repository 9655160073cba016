// gpurtc.h for C++17: objects that free themselves, launches whose arguments
// are checked, and exceptions in place of error codes.
#ifndef GPURTC_HPP_
#define GPURTC_HPP_

#include <gpurtc.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace gpurtc {
inline namespace v1 {

class Error : public std::runtime_error {
 public:
  Error(gpurtcError code, const std::string& detail)
      : std::runtime_error(gpurtcGetErrorName(code) + (": " + detail)),
        code_(code) {}
  gpurtcError code() const noexcept { return code_; }

 private:
  gpurtcError code_;
};

// For calls of the C API beside these classes.
inline void Check(gpurtcError code) {
  if (code != GPURTC_SUCCESS) throw Error(code, gpurtcGetErrorDetail());
}

namespace detail {

// Makes a device current for as long as it lives.
class OnDevice {
 public:
  explicit OnDevice(gpurtcDevice device) noexcept : previous_(device) {
    gpurtcGetDevice(&previous_);
    gpurtcSetDevice(device);
  }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice() { gpurtcSetDevice(previous_); }

 private:
  gpurtcDevice previous_;
};

template <auto Destroy>
struct Deleter {
  template <typename Handle>
  void operator()(Handle handle) const noexcept {
    const OnDevice scope(device);
    Destroy(handle);
  }
  gpurtcDevice device = 0;
};

template <typename Handle, auto Destroy>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Deleter<Destroy>>;

// Calls `function` on the device, and throws if it fails.
template <typename Function, typename... Arguments>
void Call(gpurtcDevice device, Function function, Arguments... arguments) {
  const OnDevice scope(device);
  Check(function(arguments...));
}

template <typename Handle, auto Destroy, typename Function, typename... Rest>
Owner<Handle, Destroy> Create(gpurtcDevice device, Function create,
                              Rest... rest) {
  Handle handle = nullptr;
  Call(device, create, &handle, rest...);
  return {handle, {device}};
}

}  // namespace detail

// A profile's device, which stays open. Each object below belongs to the one
// that it was made with, whichever is current.
class Device {
 public:
  // NAME, NAME:ARCH or a YAML file. Empty means GPURTC_PROFILE, else "cuda".
  explicit Device(std::string profile = "") : profile_(std::move(profile)) {
    Check(gpurtcDeviceOpen(&id_, this->profile()));
  }

  std::string Name() const { return Text(gpurtcDeviceGetName); }
  std::string Architecture() const { return Text(gpurtcDeviceGetArchitecture); }
  int64_t Attribute(gpurtcDeviceAttribute attribute) const {
    int64_t value = 0;
    Check(gpurtcDeviceGetAttribute(&value, attribute, id_));
    return value;
  }
  void Synchronize() const { detail::Call(id_, gpurtcDeviceSynchronize); }

  // As the C API takes them.
  gpurtcDevice get() const { return id_; }
  const char* profile() const {
    return profile_.empty() ? nullptr : profile_.c_str();
  }

 private:
  std::string Text(gpurtcError (*get_text)(char*, int, gpurtcDevice)) const {
    char text[256];
    Check(get_text(text, sizeof text, id_));
    return text;
  }

  std::string profile_;
  gpurtcDevice id_ = 0;
};

class Stream {
 public:
  explicit Stream(const Device& device = Device(),
                  gpurtcStreamFlags flags = GPURTC_STREAM_DEFAULT)
      : stream_(detail::Create<gpurtcStream, gpurtcStreamDestroy>(
            device.get(), gpurtcStreamCreate, flags)) {}

  void Synchronize() const {
    detail::Call(stream_.get_deleter().device, gpurtcStreamSynchronize, get());
  }
  gpurtcStream get() const { return stream_.get(); }

 private:
  detail::Owner<gpurtcStream, gpurtcStreamDestroy> stream_;
};

class Event {
 public:
  explicit Event(const Device& device = Device())
      : event_(detail::Create<gpurtcEvent, gpurtcEventDestroy>(
            device.get(), gpurtcEventCreate)) {}

  void Record() { detail::Call(device(), gpurtcEventRecord, get(), nullptr); }
  void Record(const Stream& stream) {
    detail::Call(device(), gpurtcEventRecord, get(), stream.get());
  }
  // Holds back what the stream is given from now on, until this is reached.
  void Block(const Stream& stream) const {
    detail::Call(device(), gpurtcStreamWaitEvent, stream.get(), get());
  }
  void Synchronize() const {
    detail::Call(device(), gpurtcEventSynchronize, get());
  }
  // Waits for this event.
  float MillisecondsSince(const Event& start) const {
    Synchronize();
    float time = 0;
    detail::Call(device(), gpurtcEventElapsedTime, &time, start.get(), get());
    return time;
  }
  gpurtcEvent get() const { return event_.get(); }

 private:
  gpurtcDevice device() const { return event_.get_deleter().device; }

  detail::Owner<gpurtcEvent, gpurtcEventDestroy> event_;
};

// Device memory. A kernel takes it for a T*. Copies wait for the default
// stream.
template <typename T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>,
                "A device holds only what can be copied as bytes.");

 public:
  // Of zeros.
  explicit Buffer(size_t size, const Device& device = Device()) : size_(size) {
    if (size > SIZE_MAX / sizeof(T)) {
      throw Error(GPURTC_ERROR_OUT_OF_MEMORY, "The buffer's size overflows.");
    }
    if (size == 0) return;
    memory_ = detail::Create<void*, gpurtcMemFree>(device.get(), gpurtcMemAlloc,
                                                   size * sizeof(T));
    detail::Call(device.get(), gpurtcMemset, data(), 0, size * sizeof(T));
  }
  explicit Buffer(const std::vector<T>& values, const Device& device = Device())
      : Buffer(values.size(), device) {
    Write(values);
  }

  void Write(const std::vector<T>& values) {
    if (values.size() != size()) {
      throw Error(GPURTC_ERROR_INVALID_VALUE,
                  "The buffer holds " + std::to_string(size()) +
                      " values, not " + std::to_string(values.size()) + ".");
    }
    Copy(data(), values.data());
  }
  std::vector<T> Read() const {
    std::vector<T> values(size());
    Copy(values.data(), data());
    return values;
  }

  size_t size() const { return memory_ == nullptr ? 0 : size_; }
  T* data() { return static_cast<T*>(memory_.get()); }
  const T* data() const { return static_cast<const T*>(memory_.get()); }
  // NOLINTBEGIN(google-explicit-constructor): so that it is an argument.
  operator T*() & { return data(); }
  operator const T*() const& { return data(); }
  // NOLINTEND(google-explicit-constructor)

 private:
  void Copy(T* to, const T* from) const {
    if (size() == 0) return;
    detail::Call(memory_.get_deleter().device, gpurtcMemcpy, to, from,
                 size() * sizeof(T));
  }

  size_t size_;
  detail::Owner<void*, gpurtcMemFree> memory_;
};

struct Size {
  // NOLINTNEXTLINE(google-explicit-constructor): one number is a size too.
  Size(unsigned x, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  unsigned x, y, z;
};

struct Launch {
  Launch(Size grid, Size block, unsigned shared_size = 0)
      : grid(grid), block(block), shared_size(shared_size) {}
  Launch(Size grid, Size block, unsigned shared_size, const Stream& stream)
      : grid(grid),
        block(block),
        shared_size(shared_size),
        stream(stream.get()) {}

  Size grid;
  Size block;
  unsigned shared_size;
  gpurtcStream stream = nullptr;
};

// Keeps its module loaded.
template <typename... Parameters>
class Kernel {
  static_assert((std::is_trivially_copyable_v<Parameters> && ...),
                "A kernel takes only what can be copied as bytes.");

 public:
  // Queues it.
  void operator()(const Launch& launch, Parameters... arguments) const {
    const void* addresses[] = {std::addressof(arguments)..., nullptr};
    detail::Call(device_, gpurtcLaunchKernel, function_, launch.grid.x,
                 launch.grid.y, launch.grid.z, launch.block.x, launch.block.y,
                 launch.block.z, launch.shared_size, launch.stream,
                 const_cast<void**>(addresses));
  }
  gpurtcFunction get() const { return function_; }

 private:
  friend class Module;

  Kernel(std::shared_ptr<gpurtcModule_st> module, gpurtcDevice device,
         const std::string& name)
      : module_(std::move(module)), device_(device) {
    const detail::OnDevice scope(device);
    Check(gpurtcModuleGetFunction(&function_, module_.get(), name.c_str()));
    std::vector<size_t> taken;
    for (size_t offset = 0, size = 0;
         gpurtcFuncGetParamInfo(function_, taken.size(), &offset, &size) ==
         GPURTC_SUCCESS;) {
      taken.push_back(size);
    }
    const std::vector<size_t> given = {sizeof(Parameters)...};
    if (given != taken) {
      throw Error(GPURTC_ERROR_INVALID_VALUE, "The parameters of " + name +
                                                  " have sizes " + List(taken) +
                                                  ", not " + List(given) + ".");
    }
  }

  static std::string List(const std::vector<size_t>& sizes) {
    std::string text;
    for (const size_t size : sizes) {
      text += (text.empty() ? "" : ", ") + std::to_string(size);
    }
    return "(" + text + ")";
  }

  std::shared_ptr<gpurtcModule_st> module_;
  gpurtcDevice device_;
  gpurtcFunction function_ = nullptr;
};

struct CompileOptions {
  std::vector<std::string> options{};
  std::vector<std::string> name_expressions{};   // Such as "sum<float>".
  std::map<std::string, std::string> headers{};  // Their text, by name.
  std::string dialect = "cuda";                  // Or hip, musa or hggc.
};

// Code that is loaded on a device. Copies share it.
class Module {
 public:
  // If the source does not compile, the error holds the log.
  static Module Compile(const std::string& source,
                        const CompileOptions& how = {},
                        const Device& device = Device()) {
    std::vector<const char*> options, headers, names;
    options.reserve(how.options.size());
    for (const std::string& option : how.options) {
      options.push_back(option.c_str());
    }
    for (const auto& [name, text] : how.headers) {
      names.push_back(name.c_str());
      headers.push_back(text.c_str());
    }
    gpurtcProgram program = nullptr;
    Check(gpurtcCreateProgram(
        &program, source.c_str(), nullptr, static_cast<int>(headers.size()),
        headers.data(), names.data(), device.profile(), how.dialect.c_str()));
    const std::unique_ptr<gpurtcProgram, decltype(&gpurtcDestroyProgram)> owner(
        &program, gpurtcDestroyProgram);
    for (const std::string& expression : how.name_expressions) {
      Check(gpurtcAddNameExpression(program, expression.c_str()));
    }
    const gpurtcError result = gpurtcCompileProgram(
        program, static_cast<int>(options.size()), options.data());
    const char* log = "";
    Check(gpurtcGetProgramLog(program, &log));
    if (result != GPURTC_SUCCESS && *log != '\0') throw Error(result, log);
    Check(result);

    const void* image = nullptr;
    size_t size = 0;
    Check(gpurtcGetProgramOutput(program, GPURTC_OUTPUT_IMAGE, &image, &size));
    Module module(device, gpurtcModuleLoadData, image);
    module.log_ = log;
    for (const std::string& expression : how.name_expressions) {
      const char* name = nullptr;
      Check(gpurtcGetLoweredName(program, expression.c_str(), &name));
      module.lowered_[expression] = name;
    }
    return module;
  }

  // A file that holds an image or PTX.
  static Module Load(const std::string& path, const Device& device = Device()) {
    return {device, gpurtcModuleLoad, path.c_str()};
  }

  // By symbol or name expression. Throws unless the kernel's parameters have
  // the number and sizes of these; a float and an int cannot be told apart.
  template <typename... Parameters>
  Kernel<Parameters...> GetKernel(const std::string& name) const {
    const auto lowered = lowered_.find(name);
    return {module_, device_,
            lowered == lowered_.end() ? name : lowered->second};
  }

  const std::string& log() const { return log_; }  // The compiler's warnings.
  gpurtcModule get() const { return module_.get(); }

 private:
  template <typename Input>
  Module(const Device& device, gpurtcError (*load)(gpurtcModule*, Input),
         Input input)
      : module_(detail::Create<gpurtcModule, gpurtcModuleUnload>(device.get(),
                                                                 load, input)),
        device_(device.get()) {}

  std::shared_ptr<gpurtcModule_st> module_;
  gpurtcDevice device_;
  std::string log_;
  std::map<std::string, std::string> lowered_;
};

}  // namespace v1
}  // namespace gpurtc

#endif  // GPURTC_HPP_
