#include "backends/cpu/check/objects.h"

#include <algorithm>
#include <iterator>

namespace gpurtc::cpu::check {
namespace {

uint64_t Distance(const Allocation& allocation, uintptr_t address) {
  return address < allocation.begin
             ? allocation.begin - address
             : address - std::min(address, allocation.begin + allocation.size);
}

}  // namespace

std::string Object::Describe() const {
  if (allocation != nullptr) return check::Describe(*allocation);
  return check::Describe({.size = size, .space = space});
}

Objects::Objects(CheckedLaunch& launch)
    : launch_(launch),
      checks_races_(launch.kernel().kinds.Has(Kind::kSharedRace) ||
                    launch.kernel().kinds.Has(Kind::kGlobalRace)) {}

void Objects::StartBlock(const RunningBlock& block) {
  shared_memory_ = block.shared_memory;
  stacks_ = block.local_memory;
  arguments_ = {{.begin = AddressOf(block.state.arguments),
                 .size = block.kernel->argument_size},
                Space::kArguments};
  for (const auto& [variable, object] : shared_) {
    object->written->ClearUnshared();
    object->written_size = 0;
  }
}

void Objects::MeasureWritten() {
  for (const auto& [variable, object] : shared_)
    object->written_size = object->written->Prefix(object->size);
}

Object* Objects::Declare(Thread& thread, uintptr_t address, uint64_t size) {
  if (thread.depth == thread.locals.size())
    thread.locals.push_back(std::make_unique<Object>());
  Object& local = *thread.locals[thread.depth++];
  local.begin = address;
  local.size = local.unrecorded_size = size;
  return &local;
}

Object* Objects::Search(const Thread& thread, uintptr_t address) {
  if (Spans(stacks_, address)) {
    Object* ending_there = nullptr;
    for (uint32_t i = thread.depth; i-- > 0;) {
      Object& local = *thread.locals[i];
      if (local.Holds(address, 1)) return &local;
      if (local.Holds(address, 0)) ending_there = &local;
    }
    return ending_there;
  }
  Object* const object = SearchBeyondThread(address);
  if (object != nullptr) recent_[Hash(address)] = {address, object};
  return object;
}

Object* Objects::SearchBeyondThread(uintptr_t address) {
  if (Spans(shared_memory_, address)) {
    Object* const object = Near(address);
    return object != nullptr && object->Holds(address, 0) ? object : nullptr;
  }
  if (arguments_.size != 0 && arguments_.Holds(address, 0)) return &arguments_;
  if (const auto next = by_address_.upper_bound(address);
      next != by_address_.begin()) {
    Object* const known = std::prev(next)->second;
    if (known->Holds(address, 1) && !known->IsFreed()) return known;
  }
  const std::shared_ptr<Allocation> before =
      Memory::Get().Around(address).first;
  if (before != nullptr && address - before->begin < before->size)
    return ViewOf(before);
  if (const auto unmapped = Memory::Get().Unmapped(address))
    return ViewOf(unmapped);
  return before != nullptr && Distance(*before, address) == 0 ? ViewOf(before)
                                                              : nullptr;
}

Object* Objects::Near(uintptr_t address) {
  if (Spans(shared_memory_, address)) {
    const std::vector<SharedVariable>& variables =
        launch_.kernel().shared_variables;
    const auto next = std::ranges::upper_bound(
        variables, address - AddressOf(shared_memory_.data()), {},
        &SharedVariable::offset);
    return next == variables.begin() ? nullptr : SharedObject(*std::prev(next));
  }
  constexpr uint64_t kReach = uint64_t{1} << 20;
  auto [nearest, after] = Memory::Get().Around(address);
  if (nearest == nullptr ||
      (after != nullptr &&
       Distance(*after, address) < Distance(*nearest, address)))
    nearest = after;
  return nearest != nullptr && Distance(*nearest, address) < kReach
             ? ViewOf(nearest)
             : nullptr;
}

Object* Objects::Across(uintptr_t address, uint64_t size) {
  for (uintptr_t at = address; at - address < size;) {
    const Object* const part = SearchBeyondThread(at);
    if (part == nullptr || !IsExternal(part->space) || part->IsFreed() ||
        !part->Holds(at, 1))
      return nullptr;
    spanning_.space = part->space;
    at = part->begin + part->size;
  }
  spanning_.begin = address;
  spanning_.size = size;
  return &spanning_;
}

Object* Objects::SharedObject(const SharedVariable& variable) {
  Object*& object = shared_[&variable];
  if (object != nullptr) return object;
  auto allocation = std::make_shared<Allocation>();
  allocation->begin = AddressOf(shared_memory_.data()) + variable.offset;
  allocation->size =
      variable.size.value_or(launch_.launch().shape.dynamic_shared_size);
  allocation->space = Space::kShared;
  allocation->name = variable.name;
  allocation->written.emplace(allocation->size);
  object = ViewOf(allocation);
  if (checks_races_)
    object->shared =
        &shared_shadows_.emplace_back(object->size / kWordSize + 1);
  return object;
}

Object* Objects::ViewOf(const std::shared_ptr<Allocation>& allocation) {
  Object*& object = by_allocation_[allocation.get()];
  if (object != nullptr) return object;
  object = &objects_.emplace_back();
  object->begin = allocation->begin;
  object->size = allocation->size;
  object->space = allocation->space;
  object->written = allocation->written ? &*allocation->written : nullptr;
  object->allocation = allocation;
  const bool may_race = allocation->space < Space::kShared &&
                        !allocation->freed && launch_.MayRace(*allocation);
  if (may_race && checks_races_)
    object->pages = launch_.shadow().PagesOf(allocation);
  object->has_footprint = allocation->space <= Space::kConstant &&
                          allocation->space != Space::kShared &&
                          launch_.needs_footprint();
  if (!may_race && !object->has_footprint && !object->IsFreed())
    object->unrecorded_size = object->written != nullptr
                                  ? object->written->Prefix(object->size)
                                  : object->size;
  by_address_[allocation->begin] = object;
  return object;
}

}  // namespace gpurtc::cpu::check
