#include "ir/ptx/moves.h"

#include "ir/ptx/pointers.h"
#include "llvm/ADT/StringSwitch.h"

namespace gpurtc::ptx {
namespace {

using Operands = std::span<const Operand>;

unsigned LanesOf(const Opcode& opcode) {
  return opcode.Has("v2") ? 2 : opcode.Has("v4") ? 4 : opcode.Has("v8") ? 8 : 1;
}

absl::Status CheckOperands(Operands operands, size_t count) {
  const auto is_empty = [](const Operand& operand) {
    return operand.atoms.empty();
  };
  if (operands.size() == count && llvm::none_of(operands, is_empty))
    return absl::OkStatus();
  return Error("there must be %d operands", count);
}

void Fence(Frame& frame, const Opcode& opcode) {
  frame.instructions().Emit(frame.builder(), opcode.Has("cta")   ? "fence.cta"
                                             : opcode.Has("sys") ? "fence.sys"
                                                                 : "fence");
}

absl::Status AccessAtomically(Frame& frame, bool stores, const Atom& data,
                              llvm::Value* address) {
  llvm::IRBuilder<>& builder = frame.builder();
  llvm::Value* value = builder.getIntN(128, 0);
  if (!stores)
    return frame.Write(data,
                       frame.instructions().Emit(builder, "atom.cas.b128",
                                                 {address, value, value})[0]);
  ASSIGN_OR_RETURN(value, frame.Read(data, value->getType()));
  frame.instructions().Emit(builder, "atom.exch.b128", {address, value});
  return absl::OkStatus();
}

llvm::Value* Concatenate(llvm::IRBuilder<>& builder,
                         llvm::ArrayRef<llvm::Value*> parts,
                         llvm::Type* whole) {
  llvm::Value* all = builder.CreateZExt(parts[0], whole);
  for (uint64_t i = 1; i < parts.size(); ++i) {
    all = builder.CreateOr(
        all, builder.CreateShl(builder.CreateZExt(parts[i], whole),
                               i * parts[i]->getType()->getIntegerBitWidth()));
  }
  return all;
}

struct Place {
  llvm::Value* address;
  llvm::Align alignment;
  bool is_volatile;
  llvm::AtomicOrdering order;
};

// Each moves all of `elements` in one access.

absl::Status Store(Frame& frame, const Place& place, Type type,
                   llvm::ArrayRef<Atom> elements) {
  llvm::IRBuilder<>& builder = frame.builder();
  Values parts;
  for (const Atom& element : elements) {
    ASSIGN_OR_RETURN(parts.emplace_back(),
                     frame.Read(element, TypeOf(type, builder.getContext())));
  }
  if (parts.size() > 1) {
    for (llvm::Value*& part : parts)
      part = builder.CreateBitCast(part, builder.getIntNTy(type.bits));
    parts = {Concatenate(builder, parts,
                         builder.getIntNTy(type.bits * parts.size()))};
  }
  builder
      .CreateAlignedStore(parts[0], place.address, place.alignment,
                          place.is_volatile)
      ->setAtomic(place.order);
  return absl::OkStatus();
}

absl::Status Load(Frame& frame, const Place& place, Type type,
                  llvm::ArrayRef<Atom> elements) {
  llvm::IRBuilder<>& builder = frame.builder();
  const bool is_packed = elements.size() > 1;
  llvm::LoadInst* all = builder.CreateAlignedLoad(
      is_packed ? builder.getIntNTy(type.bits * elements.size())
                : TypeOf(type, builder.getContext()),
      place.address, place.alignment, place.is_volatile);
  all->setAtomic(place.order);
  for (uint64_t i = 0; i < elements.size(); ++i) {
    llvm::Value* part =
        is_packed ? builder.CreateTrunc(builder.CreateLShr(all, i * type.bits),
                                        builder.getIntNTy(type.bits))
                  : all;
    RETURN_IF_ERROR(frame.Write(elements[i], part, ExtensionOf(type)));
  }
  return absl::OkStatus();
}

absl::Status Access(Frame& frame, const Opcode& opcode, Operands operands) {
  const bool stores = opcode.base == "st";
  if (opcode.types.size() != 1 || opcode.TypeAt(0).bits < 8 ||
      !opcode.HasOnly({"v2", "v4", "v8", "volatile", "cv", "cg", "relaxed",
                       stores ? "release" : "acquire", "cta", "sys"}))
    return opcode.Unsupported();
  RETURN_IF_ERROR(CheckOperands(operands, 2));
  const Atoms elements = frame.ElementsOf(operands[stores ? 1 : 0]);
  if (elements.size() != LanesOf(opcode))
    return Error("the data must have %d elements", LanesOf(opcode));
  ASSIGN_OR_RETURN(llvm::Value * first,
                   frame.Address(operands[stores ? 0 : 1], opcode.SpaceAt(0)));

  llvm::IRBuilder<>& builder = frame.builder();
  const Type type = opcode.TypeAt(0);
  if (type.bits == 128 && elements.size() == 1 &&
      !opcode.HasOnly({"volatile", "cv", "cg"}))
    return AccessAtomically(frame, stores, elements[0], first);
  // PTX promises less, but a GPU moves up to 16 bytes at once, and CUB relies
  // on it to publish a value together with its status.
  const bool is_strong = !opcode.HasOnly({"v2", "v4", "v8"});
  const bool has_gaps =
      stores && llvm::any_of(elements, [](const Atom& element) {
        return element.name == "_";
      });
  const uint64_t together =
      is_strong && !has_gaps
          ? std::min<uint64_t>(elements.size(), 128 / type.bits)
          : 1;
  const uint64_t size = type.bits / 8;
  const bool is_atomic = opcode.Has("relaxed") || opcode.Has("acquire") ||
                         opcode.Has("release") ||
                         (is_strong && together * size == 16);
  if (opcode.Has("release")) Fence(frame, opcode);
  if (opcode.Has("cta"))
    frame.instructions().NoteRegion(builder, NotedRegion::kBlockScope);
  for (uint64_t i = 0; i < elements.size(); i += together) {
    if (together == 1 && elements[i].name == "_") continue;
    const Place place = {
        i == 0 ? first
               : builder.CreatePtrAdd(first, builder.getInt64(i * size)),
        llvm::commonAlignment(llvm::Align(size * elements.size()), i * size),
        is_strong,
        is_atomic ? llvm::AtomicOrdering::Monotonic
                  : llvm::AtomicOrdering::NotAtomic};
    RETURN_IF_ERROR((stores ? Store : Load)(
        frame, place, type, llvm::ArrayRef(elements).slice(i, together)));
  }
  if (opcode.Has("cta"))
    frame.instructions().NoteRegion(builder, NotedRegion::kNone);
  if (opcode.Has("acquire")) Fence(frame, opcode);
  return absl::OkStatus();
}

// A vector on just one side is packed into, or unpacked from, the other.
absl::Status Move(Frame& frame, const Opcode& opcode, Operands operands) {
  if (opcode.types.size() != 1 || !opcode.HasOnly({"v2", "v4"}))
    return opcode.Unsupported();
  RETURN_IF_ERROR(CheckOperands(operands, 2));
  const Atoms to = frame.ElementsOf(operands[0]);
  const Atoms from = frame.ElementsOf(operands[1]);
  const unsigned bits = opcode.TypeAt(0).bits;
  const size_t parts = std::max(to.size(), from.size()) / LanesOf(opcode);
  const bool regroups = parts > 1 && LanesOf(opcode) == 1;
  if (std::min(to.size(), from.size()) != LanesOf(opcode) ||
      (regroups ? bits % (8 * parts) != 0 : to.size() != from.size()))
    return Error("the operands' sizes do not match");

  llvm::IRBuilder<>& builder = frame.builder();
  llvm::Type* whole = regroups ? builder.getIntNTy(bits)
                               : TypeOf(opcode.TypeAt(0), builder.getContext());
  llvm::Type* part = regroups ? builder.getIntNTy(bits / parts) : whole;
  Values values;
  for (const Atom& atom : from) {
    ASSIGN_OR_RETURN(values.emplace_back(),
                     frame.Read(atom, from.size() > 1 ? part : whole));
  }
  if (from.size() > to.size()) values = {Concatenate(builder, values, whole)};
  for (uint64_t i = 0; i < to.size(); ++i) {
    RETURN_IF_ERROR(frame.Write(
        to[i], to.size() > from.size()
                   ? builder.CreateTrunc(
                         builder.CreateLShr(values[0], i * bits / parts), part)
                   : values[i]));
  }
  return absl::OkStatus();
}

absl::Status ConvertAddress(Frame& frame, const Opcode& opcode,
                            Operands operands) {
  if (opcode.types.size() != 1 || opcode.types[0] != "u64" ||
      opcode.spaces.size() != 1 || !opcode.HasOnly({"to"}))
    return opcode.Unsupported();
  RETURN_IF_ERROR(CheckOperands(operands, 2));
  llvm::IRBuilder<>& builder = frame.builder();
  const Space space = opcode.spaces[0];
  ASSIGN_OR_RETURN(llvm::Value * address,
                   frame.Read(operands[1].atoms[0], builder.getInt64Ty()));
  // Going through a pointer also marks a kernel's argument as one.
  return frame.Write(operands[0].atoms[0],
                     opcode.Has("to") && space != Space::kGlobal
                         ? AddressIn(builder, space, address)
                         : Resize(builder, PointerTo(builder, space, address),
                                  address->getType()));
}

absl::Status Allocate(Frame& frame, const Opcode& opcode, Operands operands) {
  constexpr uint64_t kLeastAlignment = 8;
  if (opcode.text != "alloca.u64") return opcode.Unsupported();
  RETURN_IF_ERROR(CheckOperands(operands, operands.size() == 3 ? 3 : 2));
  const uint64_t alignment =
      operands.size() == 3
          ? std::max(operands[2].atoms[0].bits, kLeastAlignment)
          : kLeastAlignment;
  if (!llvm::isPowerOf2_64(alignment) ||
      alignment > llvm::Value::MaximumAlignment)
    return Error("the alignment must be a power of two");
  llvm::IRBuilder<>& builder = frame.builder();
  ASSIGN_OR_RETURN(llvm::Value * size,
                   frame.Read(operands[1].atoms[0], builder.getInt64Ty()));
  llvm::AllocaInst* memory = builder.CreateAlloca(builder.getInt8Ty(), size);
  memory->setAlignment(llvm::Align(alignment));
  return frame.Write(operands[0].atoms[0],
                     Resize(builder, memory, size->getType()));
}

absl::Status SaveOrRestoreStack(Frame& frame, const Opcode& opcode,
                                Operands operands) {
  if (!opcode.text.ends_with(".u64") || !opcode.words.empty())
    return opcode.Unsupported();
  RETURN_IF_ERROR(CheckOperands(operands, 1));
  llvm::IRBuilder<>& builder = frame.builder();
  const Atom& saved = operands[0].atoms[0];
  if (opcode.base == "stacksave")
    return frame.Write(saved, Resize(builder, builder.CreateStackSave(),
                                     builder.getInt64Ty()));
  ASSIGN_OR_RETURN(llvm::Value * top, frame.Read(saved, builder.getPtrTy()));
  builder.CreateStackRestore(top);
  return absl::OkStatus();
}

}  // namespace

Lowering* FindMove(const Opcode& opcode) {
  return llvm::StringSwitch<Lowering*>(opcode.base)
      .Cases({"ld", "ldu", "st"}, Access)
      .Case("mov", Move)
      .Case("cvta", ConvertAddress)
      .Case("alloca", Allocate)
      .Cases({"stacksave", "stackrestore"}, SaveOrRestoreStack)
      .Default(nullptr);
}

}  // namespace gpurtc::ptx
