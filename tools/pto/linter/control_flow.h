// Finds the branches and loops that decide, at run time, which tile functions
// run.
#ifndef GPURTC_TOOLS_PTO_LINTER_CONTROL_FLOW_H_
#define GPURTC_TOOLS_PTO_LINTER_CONTROL_FLOW_H_

#include <span>
#include <vector>

#include "tools/pto/linter/program.h"

namespace gpurtc::pto {

// The statements of `function` whose conditions are not constant, and that hold
// one of `calls` or jump over one.
std::vector<const clang::Stmt*> RunTimeGuards(
    const Program& program, const Function& function,
    std::span<const Call* const> calls);

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_CONTROL_FLOW_H_
