#include "ir/gcn/written_inputs.h"

#include <optional>
#include <string>
#include <vector>

#include "ir/asm_statements.h"
#include "ir/gcn/definitions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace gpurtc::gcn {
namespace {

// Calls `change` on the number of each operand in LLVM's text.
std::string Renumber(llvm::StringRef text,
                     llvm::function_ref<size_t(size_t)> change) {
  std::string changed;
  while (!text.empty()) {
    const size_t length =
        text.starts_with("$$") || text.starts_with("${") ? 2 : 1;
    const llvm::StringRef start = text.take_front(length);
    changed += start;
    text = text.drop_front(length);
    if (size_t index = 0;
        (start == "$" || start == "${") && !text.consumeInteger(10, index))
      changed += std::to_string(change(index));
  }
  return changed;
}

// The numbers of the inputs that are destinations and are not tied. Immediates
// are not known yet, so the parser cannot be used.
std::vector<size_t> WrittenInputs(const llvm::CallInst& call,
                                  ptx::InstructionSet& instructions) {
  const llvm::InlineAsm& assembly = AssemblyOf(call);
  const auto constraints = assembly.ParseConstraints();
  std::vector<size_t> written;
  for (const llvm::StringRef line :
       llvm::split(assembly.getAsmString(), '\n')) {
    auto [mnemonic, rest] = llvm::getToken(line.split(';').first);
    rest = rest.ltrim();
    size_t index = 0;
    if (!rest.consume_front("$") || rest.consumeInteger(10, index) ||
        index >= constraints.size() || rest.contains("lds") ||
        constraints[index].Type != llvm::InlineAsm::isInput ||
        llvm::isDigit(constraints[index].Codes[0][0]))
      continue;
    const std::optional<Definition> definition =
        FindDefinition(instructions, WithoutEncoding(mnemonic));
    // A comparison may leave out its result.
    if (definition && !definition->parameters.empty() &&
        definition->parameters[0].is_result &&
        definition->parameters[0].kind != Parameter::Kind::kMask)
      written.push_back(index);
  }
  return written;
}

// Adds an output, ties input `index` to it, and stores it where `input` was.
llvm::CallInst* AddOutput(llvm::CallInst& call, size_t index,
                          llvm::LoadInst& input) {
  const llvm::InlineAsm& assembly = AssemblyOf(call);
  llvm::Type* const old_type = call.getType();
  llvm::SmallVector<llvm::Type*> types(ResultTypes(old_type));
  const unsigned outputs = types.size();
  types.push_back(input.getType());

  llvm::SmallVector<std::string> codes(
      llvm::split(assembly.getConstraintString(), ','));
  const std::string output =
      "=" + std::exchange(codes[index], std::to_string(outputs));
  codes.insert(codes.begin() + outputs, output);
  const std::string text = Renumber(assembly.getAsmString(), [&](size_t each) {
    return each < outputs ? each : each + 1;
  });
  llvm::Type* type =
      outputs == 0 ? types[0] : llvm::StructType::get(call.getContext(), types);
  llvm::IRBuilder<> builder(&call);
  llvm::CallInst* made = builder.CreateCall(
      llvm::InlineAsm::get(llvm::FunctionType::get(
                               type, call.getFunctionType()->params(), false),
                           text, llvm::join(codes, ","),
                           /*hasSideEffects=*/true),
      ptx::Values(call.args()));
  made->setConvergent();

  ptx::Values results;
  for (unsigned i = 0; i <= outputs; ++i)
    results.push_back(outputs == 0 ? made
                                   : builder.CreateExtractValue(made, i));
  builder.CreateAlignedStore(results.pop_back_val(), input.getPointerOperand(),
                             input.getAlign());
  if (outputs != 0)
    call.replaceAllUsesWith(outputs == 1 ? results[0]
                                         : ptx::MakeResults(builder, results));
  call.eraseFromParent();
  return made;
}

// Null once no written input is a local variable.
llvm::CallInst* DeclareOne(llvm::CallInst& call,
                           ptx::InstructionSet& instructions) {
  if (AssemblyOf(call).getConstraintString().contains('*')) return nullptr;
  llvm::Type* const type = call.getType();
  for (const size_t index : WrittenInputs(call, instructions)) {
    auto* input = llvm::dyn_cast<llvm::LoadInst>(
        call.getArgOperand(index - ResultTypes(type).size()));
    if (input != nullptr &&
        llvm::isa<llvm::AllocaInst>(
            llvm::getUnderlyingObject(input->getPointerOperand(), 0)))
      return AddOutput(call, index, *input);
  }
  return nullptr;
}

}  // namespace

void DeclareWrittenInputs(llvm::Module& module,
                          ptx::InstructionSet& instructions) {
  for (llvm::Function& function : module) {
    for (llvm::Instruction& each :
         llvm::make_early_inc_range(llvm::instructions(function))) {
      auto* call =
          IsAssembly(each) ? llvm::dyn_cast<llvm::CallInst>(&each) : nullptr;
      while (call != nullptr) call = DeclareOne(*call, instructions);
    }
  }
}

bool OnlyWritesAnInput(const llvm::CallInst& call,
                       ptx::InstructionSet& instructions) {
  return llvm::any_of(WrittenInputs(call, instructions), [&](size_t index) {
    int uses = 0;
    Renumber(AssemblyOf(call).getAsmString(), [&](size_t each) {
      uses += each == index ? 1 : 0;
      return each;
    });
    return uses == 1;
  });
}

}  // namespace gpurtc::gcn
