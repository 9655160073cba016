// A library's call on the simulated device, which works on its operands in
// place.
#ifndef GPURTC_BACKENDS_CPU_ROUTINE_COMMAND_H_
#define GPURTC_BACKENDS_CPU_ROUTINE_COMMAND_H_

#include <memory>

#include "backends/cpu/check/routine_checker.h"
#include "backends/cpu/engine/executable.h"
#include "backends/cpu/timeline.h"
#include "backends/routine.h"

namespace gpurtc::cpu {

// `checker` is null unless the device is checked.
std::unique_ptr<Command> MakeRoutineCommand(
    std::shared_ptr<const Routine> routine, WorkerPool& pool,
    ForbiddenAccesses forbidden,
    std::unique_ptr<check::RoutineChecker> checker);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ROUTINE_COMMAND_H_
