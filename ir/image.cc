#include "ir/image.h"

#include <elf.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>

#include "absl/strings/str_join.h"
#include "ir/manifest.h"
#include "ir/ptx/fat_binary.h"
#include "ir/ptx/module_reader.h"
#include "ir/ptx_envelope.h"
#include "ir/untrusted_bytes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include "support/error.h"
#include "support/refusal.h"

namespace gpurtc {
namespace {

constexpr uint32_t kFormatVersion = 1;
constexpr std::array<char, 8> kMagic = {'g', 'p', 'u', 'r', 't', 'c'};

// The start of every image. The manifest and the bitcode follow it directly;
// the section table is for other tools.
struct Preamble {
  Elf64_Ehdr elf;
  std::array<char, 8> magic;
  uint64_t version;
  uint64_t total_size;
  uint64_t checksum;  // Of the whole file, with this field as zero.
  uint64_t manifest_size;
  uint64_t bitcode_size;
};

template <typename T>
std::string_view BytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

uint64_t ChecksumOf(std::string& file) {
  std::memset(file.data() + offsetof(Preamble, checksum), 0, sizeof(uint64_t));
  return llvm::xxh3_64bits(llvm::arrayRefFromStringRef(file));
}

// Appends sections to an ELF file that starts with its header.
class ElfBuilder {
 public:
  void AddSection(std::string_view name, std::string_view contents,
                  Elf64_Word type = SHT_PROGBITS) {
    Elf64_Shdr& section = sections_.emplace_back();
    section.sh_name = names_.size();
    section.sh_type = type;
    section.sh_offset = file_.size();
    section.sh_size = contents.size();
    section.sh_addralign = 1;
    names_.append(name).push_back('\0');
    file_.append(contents);
  }

  std::string Finish() && {
    const std::string name = ".shstrtab";
    AddSection(name, names_ + name + '\0', SHT_STRTAB);
    file_.append(-file_.size() % alignof(Elf64_Shdr), '\0');

    Elf64_Ehdr header = {};
    std::memcpy(header.e_ident, ELFMAG, SELFMAG);
    header.e_ident[EI_CLASS] = ELFCLASS64;
    header.e_ident[EI_DATA] = ELFDATA2LSB;
    header.e_ident[EI_VERSION] = header.e_version = EV_CURRENT;
    header.e_type = ET_REL;
    header.e_ehsize = sizeof(header);
    header.e_shoff = file_.size();
    header.e_shentsize = sizeof(Elf64_Shdr);
    header.e_shnum = sections_.size();
    header.e_shstrndx = sections_.size() - 1;
    std::memcpy(file_.data(), &header, sizeof(header));
    for (const Elf64_Shdr& section : sections_) file_.append(BytesOf(section));
    return std::move(file_);
  }

 private:
  std::string file_ = std::string(sizeof(Elf64_Ehdr), '\0');
  std::string names_ = std::string(1, '\0');
  std::vector<Elf64_Shdr> sections_ = {Elf64_Shdr{}};
};

absl::Status Damaged(const char* how) {
  return MakeError(ErrorKind::kInvalidImage,
                   "The image is damaged: %s. Compile the program again.", how);
}

constexpr char kNvidiaWayOut[] =
    "Build it with PTX (as `-gencode arch=compute_80,code=compute_80` does, in "
    "a program or with `-fatbin`), or with gpurtc's nvcc or NVRTC";
constexpr char kAmdWayOut[] = "Build its source with gpurtc's hipcc or hipRTC";

absl::Status VendorBinary(const char* what, const char* way_out) {
  return MakeRefusal(ErrorKind::kNoBinaryForDevice,
                     "This is %s from the vendor's own compiler, and gpurtc "
                     "does not run vendors' machine code. %s. A program that "
                     "compiles its own kernels does that under `gpurtc run`, "
                     "once any cache of them is cleared.",
                     what, way_out);
}

absl::StatusOr<Image> ReadElf(const UntrustedBytes& bytes) {
  const std::optional<std::string> start = bytes.First(sizeof(Preamble));
  if (!start) return Damaged("it is cut short");
  Preamble preamble;
  std::memcpy(&preamble, start->data(), sizeof(preamble));
  if (preamble.magic != kMagic) {
    if (preamble.elf.e_machine == EM_CUDA)
      return VendorBinary("a cubin", kNvidiaWayOut);
    if (preamble.elf.e_machine == EM_AMDGPU)
      return VendorBinary("a code object", kAmdWayOut);
    static constexpr char kNotOurs[] =
        "This ELF file is damaged, or is not one of gpurtc's images. Compile "
        "the source with gpurtc.";
    // No device loads the host's code, but anything else may be a vendor's.
    return preamble.elf.e_machine == EM_X86_64
               ? MakeError(ErrorKind::kInvalidImage, kNotOurs)
               : MakeRefusal(ErrorKind::kInvalidImage, kNotOurs);
  }
  if (preamble.version > kFormatVersion) {
    return MakeRefusal(ErrorKind::kInvalidImage,
                       "The image has format version %d, and this gpurtc reads "
                       "up to %d. Compile the program again.",
                       preamble.version, kFormatVersion);
  }
  const uint64_t total = preamble.total_size;
  if (preamble.manifest_size > total ||
      preamble.bitcode_size > total - preamble.manifest_size ||
      sizeof(preamble) >
          total - preamble.manifest_size - preamble.bitcode_size ||
      total !=
          preamble.elf.e_shoff + preamble.elf.e_shnum * sizeof(Elf64_Shdr)) {
    return Damaged("its sizes disagree");
  }
  std::optional<std::string> file = bytes.First(total);
  if (!file) return Damaged("it is cut short");
  if (ChecksumOf(*file) != preamble.checksum)
    return Damaged("its checksum is wrong");

  const std::string_view body =
      std::string_view(*file).substr(sizeof(preamble));
  ASSIGN_OR_RETURN(Image image,
                   ReadManifest(body.substr(0, preamble.manifest_size)));
  image.bitcode = body.substr(preamble.manifest_size, preamble.bitcode_size);
  return image;
}

// PTX as we wrote it carries its image, which knows no warp size.
absl::StatusOr<Image> ReadPtx(std::string_view text, ptx::Purpose purpose) {
  const std::string file = UnsealPtx(text).value_or("");
  absl::StatusOr<Image> image = ReadElf({file.data(), file.size()});
  if (!image.ok()) return ptx::ReadModule(text, purpose);
  image->is_virtual = true;
  return image;
}

// With no device to choose for, this takes the first entry.
absl::StatusOr<Image> ReadFatBinary(const UntrustedBytes& bytes,
                                    ptx::Purpose purpose) {
  ASSIGN_OR_RETURN(const auto entries, ptx::ListPtx(bytes));
  if (entries.empty())
    return VendorBinary("a fat binary with no PTX", kNvidiaWayOut);
  ASSIGN_OR_RETURN(const std::string text, entries.front().expand());
  return ReadPtx(text, purpose);
}

absl::StatusOr<Image> ReadAnyFormat(const UntrustedBytes& bytes,
                                    ptx::Purpose purpose) {
  if (bytes.StartsWith(ELFMAG)) return ReadElf(bytes);
  if (ptx::IsFatBinary(bytes)) return ReadFatBinary(bytes, purpose);
  if (bytes.StartsWith("__CLANG_OFFLOAD_BUNDLE__") || bytes.StartsWith("CCOB"))
    return VendorBinary("an offload bundle", kAmdWayOut);
  const std::string_view text = bytes.Text();
  if (text.find(".version") != std::string_view::npos)
    return ReadPtx(text, purpose);
  return MakeError(ErrorKind::kInvalidImage,
                   "The data is neither a compiled image nor PTX.");
}

}  // namespace

absl::Status CheckSupported(const Image& image) {
  if (image.unsupported.empty()) return absl::OkStatus();
  return MakeRefusal(ErrorKind::kNoBinaryForDevice,
                     "The code for %s cannot be loaded: %s.", image.arch,
                     image.unsupported);
}

std::string WriteImage(const Image& image) {
  const std::string manifest = WriteManifest(image);
  Preamble preamble = {};
  ElfBuilder builder;
  builder.AddSection(".gpurtc.header",
                     BytesOf(preamble).substr(sizeof(Elf64_Ehdr)));
  builder.AddSection(".gpurtc.manifest", manifest);
  builder.AddSection(".gpurtc.bitcode", image.bitcode);
  std::string file = std::move(builder).Finish();

  std::memcpy(&preamble.elf, file.data(), sizeof(preamble.elf));
  preamble.magic = kMagic;
  preamble.version = kFormatVersion;
  preamble.total_size = file.size();
  preamble.manifest_size = manifest.size();
  preamble.bitcode_size = image.bitcode.size();
  std::memcpy(file.data(), &preamble, sizeof(preamble));
  preamble.checksum = ChecksumOf(file);
  std::memcpy(file.data(), &preamble, sizeof(preamble));
  return file;
}

absl::StatusOr<Image> ReadImage(const void* data, std::optional<size_t> size) {
  ASSIGN_OR_RETURN(Image image,
                   ReadAnyFormat({data, size}, ptx::Purpose::kLoading));
  if (!image.undefined_symbols.empty()) {
    return MakeError(
        image.is_virtual ? ErrorKind::kInvalidPtx : ErrorKind::kInvalidImage,
        "The image uses symbols that it does not define: %s.",
        absl::StrJoin(image.undefined_symbols, ", "));
  }
  return image;
}

absl::StatusOr<Image> ReadLinkableImage(const void* data, size_t size) {
  return ReadAnyFormat({data, size}, ptx::Purpose::kLinking);
}

}  // namespace gpurtc
