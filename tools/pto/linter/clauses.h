// What the linter says about each way to break a rule.
#ifndef GPURTC_TOOLS_PTO_LINTER_CLAUSES_H_
#define GPURTC_TOOLS_PTO_LINTER_CLAUSES_H_

namespace gpurtc::pto {

struct Clause {
  const char* kind;
  const char* rule;
  const char* fix;
  bool advice = false;
};

inline constexpr Clause kDataAsPointer = {
    "pto-1",
    "In auto mode a tile's data() is a vector, so it cannot serve as a pointer "
    "outside tile functions.",
    "Pass it to a tile function, and call __cce_get_tile_ptr there."};

inline constexpr Clause kDefaultInitializer = {
    "pto-2",
    "A default member initialiser keeps its struct in memory, which hampers "
    "the allocation of tiles.",
    "Remove it, or keep it only under #ifndef __PTO_AUTO__.", true};

inline constexpr Clause kIdleSync = {
    "pto-3",
    "PtoSetWaitFlag and TSYNC do nothing in auto mode, and the compiler adds "
    "no synchronisation in tile functions or their callees.",
    "Use set_flag and wait_flag, or pipe_barrier."};

inline constexpr Clause kRawSync = {
    "pto-3",
    "Above tile functions the compiler synchronises, and raw flags and "
    "barriers get in its way.",
    "Use PtoSetWaitFlag or TSYNC.", true};

inline constexpr Clause kAssignedTile = {
    "pto-4",
    "TASSIGN does nothing to a tile in auto mode, so no instruction can be "
    "built on it.",
    "Alias tiles with TRESHAPE or TSUBVIEW, and leave addresses to the "
    "compiler."};

inline constexpr Clause kNotInternal = {
    "pto-5", "An _IMPL function must be declared PTO_INTERNAL.",
    "Add PTO_INTERNAL, in place of AICORE, inline or PTO_INST."};

inline constexpr Clause kCallNotInlined = {
    "pto-5", "An _IMPL function may call only tile functions and inlined code.",
    "Declare the callee PTO_INTERNAL, or make it a tile function."};

inline constexpr Clause kDataCopied = {
    "pto-5", "An _IMPL function must not copy the result of a tile's data().",
    "Pass it straight to the tile function, or bind it to a reference."};

inline constexpr Clause kDataNotCalled = {
    "pto-5",
    "An _IMPL function gives a tile function data(), and not the tile.",
    "Call data() on the argument."};

inline constexpr Clause kNotTileData = {
    "pto-6", "A tile function takes each tile as a TileDType.",
    "Declare the parameter as typename Tile::TileDType, and pass data()."};

inline constexpr Clause kNotByValue = {
    "pto-6", "A tile function takes each TileDType by value.",
    "Remove the & or *."};

inline constexpr Clause kNoDirection = {
    "pto-6", "Each tile parameter of a tile function needs a direction.",
    "Write __in__ or __out__ before its name."};

inline constexpr Clause kNoTilePointer = {
    "pto-6",
    "A tile function reaches a tile's buffer only through __cce_get_tile_ptr.",
    "Call that on the parameter, and use its result."};

inline constexpr Clause kReturnsValue = {
    "pto-6", "A tile function must return void.",
    "Give the result back through a reference parameter."};

inline constexpr Clause kRunTimeControlFlow = {
    "pto-7",
    "Run-time control flow above tile functions hinders automatic "
    "synchronisation.",
    "Decide at compile time, or move it into the tile function.", true};

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_CLAUSES_H_
