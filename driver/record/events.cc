#include "driver/record/events.h"

#include <algorithm>
#include <tuple>
#include <type_traits>
#include <utility>

namespace gpurtc::journal {
namespace {

auto Fields(Line& x) { return std::tie(x.file, x.number); }
auto Fields(Use& x) {
  return std::tie(x.read, x.loaded, x.types, x.floats_read, x.floats_computed,
                  x.accumulated, x.ordered, x.appended, x.values_vary,
                  x.scheduled, x.timed, x.seeded, x.store, x.variable);
}
auto Fields(WarpSizeUse& x) { return std::tie(x.kind, x.line); }
auto Fields(Print& x) {
  return std::tie(x.format, x.line, x.incidental, x.ordered, x.by_device);
}
auto Fields(Kernel& x) {
  return std::tie(x.id, x.name, x.neutral_name, x.architecture, x.line,
                  x.warp_size_uses, x.prints, x.sources, x.uses);
}
auto Fields(Launch& x) {
  return std::tie(x.kernel, x.identity, x.replay_key, x.grid, x.block,
                  x.dynamic_shared_size, x.arguments, x.warning, x.printed,
                  x.is_print_lost, x.faulted, x.writes_unlisted, x.buffers,
                  x.routes);
}
auto Fields(Failure& x) {
  return std::tie(x.function, x.code, x.kind, x.message, x.kernel, x.is_launch,
                  x.block, x.log, x.sources);
}

// A string or a vector that can be copied as bytes.
template <typename T>
concept FlatArray = std::is_trivially_copyable_v<typename T::value_type> &&
                    requires(T array) { array.data(); };

template <typename T>
void Put(std::string& out, const T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    out.append(reinterpret_cast<const char*>(&value), sizeof(value));
  } else if constexpr (FlatArray<T>) {
    Put(out, static_cast<uint32_t>(value.size()));
    out.append(reinterpret_cast<const char*>(value.data()),
               value.size() * sizeof(value[0]));
  } else if constexpr (requires { value.first; }) {
    Put(out, value.first);
    Put(out, value.second);
  } else if constexpr (requires { value.size(); }) {
    Put(out, static_cast<uint32_t>(value.size()));
    for (const auto& element : value) Put(out, element);
  } else {
    std::apply([&](const auto&... field) { (Put(out, field), ...); },
               Fields(const_cast<T&>(value)));
  }
}

bool GetBytes(std::string_view& in, void* to, size_t size) {
  if (in.size() < size) return false;
  in.copy(static_cast<char*>(to), size);
  in.remove_prefix(size);
  return true;
}

template <typename T>
bool Get(std::string_view& in, T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    return GetBytes(in, &value, sizeof(value));
  } else if constexpr (requires { value.size(); }) {
    uint32_t count = 0;
    if (!Get(in, count) || count > in.size()) return false;
    if constexpr (FlatArray<T>) {
      value.resize(count);
      return GetBytes(in, value.data(), count * sizeof(value[0]));
    } else if constexpr (requires { value.resize(count); }) {
      value.resize(count);
      return std::ranges::all_of(value,
                                 [&](auto& one) { return Get(in, one); });
    } else {
      value.clear();
      for (std::string key; count > 0; --count) {
        if (!Get(in, key) || !Get(in, value[key])) return false;
      }
      return true;
    }
  } else {
    return std::apply([&](auto&... field) { return (Get(in, field) && ...); },
                      Fields(value));
  }
}

// Reuses the memory of an event of the same kind.
template <size_t kIndex>
bool GetAlternative(std::string_view& in, Event& event) {
  if (event.index() != kIndex) event.emplace<kIndex>();
  return Get(in, std::get<kIndex>(event));
}

}  // namespace

void Use::Merge(const Use& other) {
  read |= other.read;
  loaded |= other.loaded;
  types |= other.types;
  floats_read |= other.floats_read;
  floats_computed |= other.floats_computed;
  accumulated |= other.accumulated;
  ordered |= other.ordered;
  appended |= other.appended;
  values_vary |= other.values_vary;
  scheduled |= other.scheduled;
  timed |= other.timed;
  seeded |= other.seeded;
  if (other.store.number != 0 && (store.number == 0 || !other.timed))
    store = other.store;
}

Use UseOf(const Kernel& kernel, const Launch& launch, size_t buffer) {
  // Only a buffer that no argument or variable leads to has the route of a
  // stored pointer, and those come last.
  Use total = kernel.uses[0];
  for (const Route& route : launch.routes) {
    if (route.argument == Route::kStoredPointer) break;
    if (route.buffer == buffer) total.Merge(kernel.uses[route.use]);
  }
  return total;
}

void Encode(const Event& event, std::string& out) {
  Put(out, static_cast<uint8_t>(event.index()));
  std::visit([&](const auto& alternative) { Put(out, alternative); }, event);
}

void Encode(const Kernel& kernel, std::string& out) { Put(out, kernel); }

bool Decode(std::string_view& in, Event& event) {
  uint8_t index = 0;
  if (!Get(in, index)) return false;
  if (index == 0) return GetAlternative<0>(in, event);
  if (index == 1) return GetAlternative<1>(in, event);
  return GetAlternative<2>(in, event);
}

bool Decode(std::string_view& in, Kernel& kernel) { return Get(in, kernel); }

}  // namespace gpurtc::journal
